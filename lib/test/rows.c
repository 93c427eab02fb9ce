/* wf_reduce_rows and wf_reduce_columns, against plain loops. */
#include "support/matrix.h"

static const struct {
    wf_type in, out;
} pairs[] = {{WF_F32, WF_F32},  {WF_F64, WF_F64}, {WF_F32, WF_F64}, {WF_F16, WF_F32},
             {WF_BF16, WF_F32}, {WF_I32, WF_I32}, {WF_U32, WF_U32}, {WF_I64, WF_I64},
             {WF_U64, WF_U64},  {WF_I32, WF_I64}, {WF_U32, WF_U64}};

typedef struct {
    bool of_columns;
    wf_type in, out;
    wf_op op;
    size_t rows, columns;
} fold;

static size_t results_of(fold f)
{
    return f.of_columns ? f.columns : f.rows;
}

static wf_status queue(fold f, void *temp, size_t *bytes, const void *in, void *out)
{
    return (f.of_columns ? wf_reduce_columns_async_typed : wf_reduce_rows_async_typed)(
        temp, bytes, in, f.in, f.rows, f.columns, f.op, out, f.out, NULL);
}

/* Runs it in either layer, at a random alignment, and gives the results in host memory. */
static void *run(fold f, const void *host)
{
    const void *in =
        put_at(host, f.in, f.rows * f.columns, random_bits() & 1 ? 0 : random_below(9));
    void *out = guarded_output(f.out, results_of(f), random_below(4));
    size_t bytes;
    if (where != wf_host() && random_bits() & 1) {
        CHECK_OK(queue(f, NULL, &bytes, NULL, NULL));
        CHECK_OK(queue(f, (char *)temp_storage(bytes + 1) + 1, &bytes, in, out));
    } else {
        CHECK_OK((f.of_columns ? wf_reduce_columns_typed : wf_reduce_rows_typed)(
            where, in, f.in, f.rows, f.columns, f.op, out, f.out));
    }
    return get_guarded(out, f.out, results_of(f));
}

static uint64_t integer_at(const void *array, wf_type type, size_t i)
{
    if (type == WF_I32)
        return (uint64_t)(int64_t)((const int32_t *)array)[i];
    return type == WF_U32 ? ((const uint32_t *)array)[i] : ((const uint64_t *)array)[i];
}

static void check_integers(fold f, const void *in, size_t first, size_t step, size_t count,
                           uint64_t got)
{
    uint64_t wanted = integer_at(in, f.in, first),
             sign = f.in == WF_I32 || f.in == WF_I64 ? 1ULL << 63 : 0;
    for (size_t i = 1; i < count; i++) {
        uint64_t x = integer_at(in, f.in, first + i * step);
        if (f.op == WF_SUM || f.op == WF_PRODUCT)
            wanted = f.op == WF_SUM ? wanted + x : wanted * x;
        else if (((x ^ sign) < (wanted ^ sign)) == (f.op == WF_MIN))
            wanted = x;
    }
    CHECK(size_of(f.out) == 4 ? (uint32_t)got == (uint32_t)wanted : got == wanted);
}

static void check_reals(fold f, const void *in, size_t first, size_t step, size_t count, double got)
{
    long double wanted = real_at(in, f.in, first), magnitudes = fabsl(wanted);
    for (size_t i = 1; i < count; i++) {
        double x = real_at(in, f.in, first + i * step);
        magnitudes += fabs(x);
        if (f.op == WF_SUM || f.op == WF_PRODUCT)
            wanted = f.op == WF_SUM ? wanted + x : wanted * x;
        else if ((x < wanted) == (f.op == WF_MIN))
            wanted = x;
    }
    double bound = f.op != WF_SUM ? 0 : f.out == WF_F32 ? 1e-5 : 2e-14;
    CHECK(fabsl(got - wanted) <= bound * magnitudes);
}

/* A product is exact, and stays in range, on signs with a few twos among them. */
static void *random_input(fold f)
{
    size_t n = f.rows * f.columns, length = n / results_of(f);
    void *in = host_memory(n * size_of(f.in));
    double middle = (double)random_below(3) * 2 - 2; /* all negative, mixed, or all positive */
    for (size_t i = 0; i < n; i++) {
        uint64_t odd = random_bits() | 1;
        if (!is_float(f.in))
            memcpy((char *)in + i * size_of(f.in), &odd, size_of(f.in));
        else if (f.op == WF_PRODUCT)
            set_number(in, f.in, i, (odd & 2 ? -1 : 1) * (random_below(length) < 8 ? 2 : 1));
        else
            set_number(in, f.in, i, middle + random_unit());
    }
    return in;
}

static void check(fold f)
{
    trying("%s of %zu by %zu, op %d, type %d into %d", f.of_columns ? "columns" : "rows", f.rows,
           f.columns, f.op, f.in, f.out);
    const void *in = random_input(f), *got = run(f, in);
    size_t step = f.of_columns ? f.columns : 1, count = f.of_columns ? f.rows : f.columns;
    for (size_t i = 0; i < results_of(f); i++) {
        size_t first = f.of_columns ? i : i * f.columns;
        if (is_float(f.in))
            check_reals(f, in, first, step, count, real_at(got, f.out, i));
        else
            check_integers(f, in, first, step, count, integer_at(got, f.out, i));
    }
    release_all();
}

TEST(every_type_and_operator_at_random_shapes)
{
    for (size_t pair = 0; pair < COUNT_OF(pairs); pair++)
        for (wf_op op = WF_SUM; op <= WF_MAX; op++)
            for (int turn = 0; turn < (max_n() < 1 << 20 ? 2 : 8); turn++) {
                size_t columns = 1 + random_size(2 * modest_n());
                check((fold){turn % 2, pairs[pair].in, pairs[pair].out, op, random_rows(columns),
                             columns});
            }
}

TEST(lengths_either_side_of_a_warp_and_a_tile)
{
    for (size_t i = 0; i < COUNT_OF(edge_lengths); i++) {
        size_t length = edge_lengths[i], pair = i % 4;
        check((fold){false, pairs[pair].in, pairs[pair].out, WF_SUM, random_rows(length), length});
        check((fold){true, WF_U32, WF_U32, WF_SUM, random_rows(length), length});
        check((fold){true, pairs[pair].in, pairs[pair].out, WF_SUM, length, random_rows(length)});
    }
}

TEST(columns_of_odd_rows_either_side_of_one_slab)
{
    const size_t heights[] = {512, 513, 640, 641};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        size_t columns = (wf_smaller(max_n() / heights[i], 507) - 1) | 1;
        check((fold){true, WF_U32, WF_U32, WF_SUM, heights[i], columns});
        check((fold){true, WF_U64, WF_U64, WF_SUM, heights[i], columns});
    }
}

TEST(very_many_rows_and_very_long_ones)
{
    size_t n = wf_smaller(max_n(), 5000000);
    for (int of_columns = 0; of_columns < 2; of_columns++) {
        check((fold){of_columns, WF_F32, WF_F32, WF_SUM, n / 3, 3});
        check((fold){of_columns, WF_F64, WF_F64, WF_SUM, 1, n});
        check((fold){of_columns, WF_I32, WF_I64, WF_MAX, n / 257, 257});
    }
    check((fold){false, WF_U64, WF_U64, WF_SUM, 2, 19 * 2048 + 1}); /* needs only 17 pieces */
}

TEST(more_than_2_to_the_32_elements)
{
    const size_t rows = 65539, columns = 65537;
    const wf_bfloat16 *in = huge_array(rows * columns * sizeof *in, 0x40);
    double each = wf_bfloat16_to_float((wf_bfloat16){0x4040});
    float *out = reserve(rows * sizeof *out);
    CHECK_OK(wf_reduce_rows(where, in, rows, columns, WF_SUM, out));
    const float *got = get(out, rows * sizeof *out);
    for (size_t row = 0; row < rows; row++)
        CHECK_EQUAL(got[row], each * (double)columns);
    CHECK_OK(wf_reduce_columns(where, in, rows, columns, WF_SUM, out));
    got = get(out, columns * sizeof *out);
    for (size_t column = 0; column < columns; column++)
        CHECK_EQUAL(got[column], each * (double)rows);
}

TEST(a_rows_bits_are_the_same_alone_and_anywhere_in_a_batch)
{
    for (size_t i = 0; i < COUNT_OF(edge_lengths); i++) {
        size_t columns = edge_lengths[i], rows = 2 + wf_smaller(modest_n() / columns, 70);
        fold f = {false, pairs[i % 2].in, pairs[i % 2].out, WF_SUM, 1, columns};
        trying("%zu columns", columns);
        size_t size = size_of(f.in);
        const char *row = random_reals(f.in, columns, 0, 1), *alone = run(f, row);
        char *batch = host_memory(rows * columns * size);
        for (size_t k = 0; k < rows; k++)
            memcpy(batch + k * columns * size, row, columns * size);
        f.rows = rows;
        const char *together = run(f, batch);
        for (size_t k = 0; k < rows; k++)
            CHECK(same_bytes(together + k * size, alone, size));
        release_all();
    }
}

TEST(a_columns_bits_are_the_same_at_any_alignment)
{
    for (size_t columns = 12; columns <= 15; columns++) {
        fold f = {true, WF_F32, WF_F32, WF_SUM, modest_n() / columns, columns};
        const void *in = random_reals(f.in, f.rows * columns, 0, 1), *first = run(f, in);
        for (int turn = 0; turn < 4; turn++)
            CHECK(same_bytes(run(f, in), first, columns * sizeof(float)));
    }
}

TEST(nans_infinities_and_zeros)
{
    const float lines[4][2] = {{NAN, 1}, {INFINITY, INFINITY}, {0.0F, -0.0F}, {-0.0F, -0.0F}};
    const float least[] = {INFINITY, -0.0F, -0.0F}, greatest[] = {INFINITY, 0.0F, -0.0F};
    const wf_op ops[] = {WF_SUM, WF_MIN, WF_MAX};
    for (int of_columns = 0; of_columns < 2; of_columns++) {
        float in[8];
        for (int i = 0; i < 8; i++)
            in[i] = of_columns ? lines[i % 4][i / 4] : lines[i / 2][i % 2];
        for (int i = 0; i < 3; i++) {
            const float *got = run(
                (fold){of_columns, WF_F32, WF_F32, ops[i], of_columns ? 2 : 4, of_columns ? 4 : 2},
                in);
            CHECK(isnan(got[0]));
            CHECK(same_bytes(got + 1, ops[i] == WF_MIN ? least : greatest, sizeof least));
        }
    }
}

TEST(no_elements)
{
    const float zeros[3] = {0}, ones[3] = {1, 1, 1}, *none = NULL;
    float *out = reserve(sizeof zeros);
    CHECK(same_bytes(run((fold){false, WF_F16, WF_F32, WF_SUM, 3, 0}, zeros), zeros, sizeof zeros));
    CHECK(
        same_bytes(run((fold){true, WF_F32, WF_F32, WF_PRODUCT, 0, 3}, zeros), ones, sizeof ones));
    CHECK_OK(wf_reduce_rows(where, none, 0, 3, WF_MIN, (float *)NULL));
    CHECK_OK(wf_reduce_columns(where, none, 3, 0, WF_MAX, (float *)NULL));
    CHECK_STATUS(wf_reduce_rows(where, none, 3, 0, WF_MIN, out), WF_ERROR_EMPTY);
    CHECK_STATUS(wf_reduce_columns(where, none, 0, 3, WF_MAX, out), WF_ERROR_EMPTY);
}

TEST(bad_calls_are_refused)
{
    float *data = reserve(16 * sizeof *data);
    CHECK_STATUS(wf_reduce_rows(where, data, 2, 3, WF_ABS, data + 8), WF_ERROR_OPERATOR);
    CHECK_STATUS(wf_reduce_rows(where, data, 2, 3, WF_SUM, (int *)data + 8), WF_ERROR_TYPE);
    CHECK_STATUS(wf_reduce_rows_typed(where, data, WF_U8, 2, 3, WF_SUM, data + 8, WF_U8),
                 WF_ERROR_TYPE);
    CHECK_STATUS(wf_reduce_rows(where, data, 2, 3, WF_SUM, data), WF_ERROR_OVERLAP);
    CHECK_STATUS(wf_reduce_columns(where, data, 2, 3, WF_SUM, data + 5), WF_ERROR_OVERLAP);
    CHECK_STATUS(wf_reduce_columns(where, (float *)NULL, 2, 3, WF_SUM, data), WF_ERROR_NULL);
    CHECK_STATUS(wf_reduce_rows(where, data, 1ULL << 32, 1ULL << 32, WF_SUM, data),
                 WF_ERROR_TOO_LARGE);
}

TEST(temp_storage_never_falls_and_stays_small)
{
    if (where == wf_host())
        skip("the host has no temp storage");
    for (int turn = 0; turn < 2000; turn++) {
        size_t bytes, more, rows = random_size(1 << 19), columns = random_size(1 << 19);
        fold f = {turn % 2, WF_F32, WF_F32, WF_SUM, rows, columns};
        CHECK_OK(queue(f, NULL, &bytes, NULL, NULL));
        CHECK(bytes >= 1 && bytes <= 2048 + rows * columns * sizeof(float) / 100);
        f.rows += random_size(300);
        f.columns += random_size(300);
        CHECK_OK(queue(f, NULL, &more, NULL, NULL));
        CHECK(more >= bytes);
    }
}
