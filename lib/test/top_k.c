/* wf_top_k, against qsort of each row's columns. */
#include "support/numbers.h"

static const wf_type types[] = {WF_F32, WF_I32, WF_U32, WF_F16, WF_BF16, WF_F64, WF_I64, WF_U64};
#define TYPES (sizeof types / sizeof *types)

typedef struct {
    long double value; /* negated, if the greatest are wanted */
    bool is_nan;
    size_t column;
} entry;

static int earlier(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    if (a->is_nan != b->is_nan)
        return a->is_nan - b->is_nan;
    if (!a->is_nan && a->value != b->value)
        return a->value < b->value ? -1 : 1;
    return a->column < b->column ? -1 : 1;
}

typedef enum {
    ANY_BITS, /* so floats have NaNs of both signs among them */
    FEW_VALUES,
    RISING,
    FALLING,
    ALL_LAST, /* NaN or an end of the type, which ties with any padding */
    PATTERNS
} pattern;

static uint64_t bits_for(pattern kind, size_t size, size_t column, size_t columns)
{
    uint64_t sign = (uint64_t)1 << (8 * size - 1);
    const uint64_t few[] = {0, sign, sign - 1, UINT64_MAX, 1, sign + 1};
    long double place = (long double)(kind == RISING ? column : columns - column) / columns;
    if (kind == RISING || kind == FALLING)
        return (uint64_t)(place * (long double)sign * 0.9L);
    return kind == ANY_BITS     ? random_bits()
           : kind == FEW_VALUES ? few[random_below(6)]
                                : UINT64_MAX;
}

typedef struct {
    wf_type type;
    size_t rows, columns, k;
    pattern kind;
    wf_direction direction;
    wf_type index_type;
} problem;

static void fill(char *in, problem p)
{
    size_t size = size_of(p.type);
    for (size_t i = 0; i < p.rows * p.columns; i++) {
        uint64_t bits = bits_for(p.kind, size, i % p.columns, p.columns);
        memcpy(in + i * size, &bits, size);
    }
}

/* Each output has one more element than its results, which must keep every bit set. */
static void check_results(problem p, const char *in, const void *values, const void *indices)
{
    size_t size = size_of(p.type), index_size = size_of(p.index_type), results = p.rows * p.k;
    const char *got_values = get(values, (results + 1) * size);
    const char *got_indices = get(indices, (results + 1) * index_size);
    entry *row = host_memory(p.columns * sizeof *row);
    for (size_t r = 0; r < p.rows && p.k > 0; r++) {
        for (size_t column = 0; column < p.columns; column++) {
            long double x = number_at(in, p.type, r * p.columns + column);
            row[column] = (entry){isnan(x)                      ? 0
                                  : p.direction == WF_ASCENDING ? x
                                                                : -x,
                                  isnan(x) != 0, column};
        }
        qsort(row, p.columns, sizeof *row, earlier);
        for (size_t place = 0; place < p.k; place++) {
            size_t i = r * p.k + place, column = row[place].column;
            CHECK_EQUAL(number_at(got_indices, p.index_type, i), column);
            CHECK(same_bytes(got_values + i * size, in + (r * p.columns + column) * size, size));
        }
    }
    const uint64_t untouched = UINT64_MAX;
    CHECK(same_bytes(got_values + results * size, &untouched, size));
    CHECK(same_bytes(got_indices + results * index_size, &untouched, index_size));
}

static void check_top_k(wf_type type, size_t rows, size_t columns, size_t k, pattern kind)
{
    problem p = {type, rows, columns, k, kind, random_below(2), WF_I32 + random_below(4)};
    size_t size = size_of(type), offset = random_below(2) * random_below(32) * size;
    trying("type %d, %zu rows of %zu at byte %zu, k = %zu, pattern %d, direction %d", type, rows,
           columns, offset, k, kind, p.direction);
    char *host = host_memory(offset + rows * columns * size);
    fill(host + offset, p);
    const char *in = put(host, offset + rows * columns * size);
    void *values = temp_storage((rows * k + 1) * size);
    void *indices = temp_storage((rows * k + 1) * size_of(p.index_type));
    CHECK_OK(wf_top_k_typed(where, in + offset, type, rows, columns, k, p.direction, values,
                            indices, p.index_type));
    check_results(p, host + offset, values, indices);
    release_all();
}

TEST(top_k_is_the_start_of_a_stable_sort)
{
    const float row[] = {NAN, -0.0F, 7, 0, -INFINITY, 7, -NAN};
    const int greatest[] = {2, 5, 1, 3, 4, 0}, least[] = {4, 1, 3, 2, 5, 0};
    const float *in = put(row, sizeof row);
    float *values = reserve(6 * sizeof *values);
    int *indices = reserve(sizeof greatest);
    CHECK_OK(wf_top_k(where, in, 1, 7, 6, WF_DESCENDING, values, indices));
    CHECK(same_bytes(get(indices, sizeof greatest), greatest, sizeof greatest));
    CHECK(same_bytes(get(values + 2, sizeof *values), &row[1], sizeof *values));
    CHECK_OK(wf_top_k(where, in, 1, 7, 6, WF_ASCENDING, values, indices));
    CHECK(same_bytes(get(indices, sizeof least), least, sizeof least));
}

TEST(top_k_of_random_shapes)
{
    size_t most = wf_smaller(max_n() / 4, 1 << 17), trials = TYPES * PATTERNS;
    for (size_t trial = 0; trial < (most < 1 << 17 ? trials : 4 * trials); trial++) {
        size_t columns = 1 + random_size(most), k = 1 + random_size(columns - 1);
        size_t rows = 1 + random_size(wf_smaller(most / columns, most / 2000));
        check_top_k(types[trial % TYPES], rows, columns, k, (pattern)(trial % PATTERNS));
    }
}

TEST(top_k_at_the_ends_of_chunks_and_levels)
{
    const size_t lengths[] = {1, 2, 31, 32, 33, 64, 65, 1023, 1024, 1025, 2048, 2049, 16385};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        check_top_k(types[i % TYPES], 2, lengths[i], 1, RISING);
        check_top_k(WF_F32, 2, lengths[i], wf_smaller(lengths[i], 32), (pattern)(i % PATTERNS));
    }
}

TEST(a_few_of_short_rows_of_every_type_and_pattern)
{
    for (size_t trial = 0; trial < TYPES * PATTERNS; trial++)
        check_top_k(types[trial / PATTERNS], 3, 65 + random_size(2000), 1 + random_below(33),
                    (pattern)(trial % PATTERNS));
}

TEST(top_k_of_nothing_and_of_everything)
{
    check_top_k(WF_F32, 0, 10, 5, ANY_BITS);
    check_top_k(WF_F32, 3, 10, 0, ANY_BITS);
    check_top_k(WF_F32, 3, 0, 0, ANY_BITS);
    check_top_k(WF_BF16, 2, 100, 100, ANY_BITS);
    check_top_k(WF_F64, 2, 512, 512, FEW_VALUES);
    check_top_k(WF_I32, 1, 1024, 1024, RISING);
    check_top_k(WF_U32, 3, 1025, 1025, FEW_VALUES);
}

/* Sorted and equal rows fill a block's pool again and again. */
TEST(top_k_of_one_long_row)
{
    size_t columns = wf_smaller(max_n() / 2, 300001);
    for (int kind = 0; kind < PATTERNS; kind++)
        check_top_k(types[kind * 3 % TYPES], 1, columns, kind % 2 ? 16 : columns / 1100 + 200,
                    kind);
}

/* On a card these take sorts, from the first and the second level of the tree. */
TEST(top_k_with_more_than_a_block_can_hold)
{
    check_top_k(WF_F64, 1, 33001, 513, ALL_LAST);
    if (max_n() >= 1 << 18)
        check_top_k(WF_F16, 2, 66001, 1025, ANY_BITS);
    for (int kind = 0; kind < PATTERNS && max_n() >= 1 << 21; kind++)
        check_top_k(types[kind], 3, 66001, 1025, kind);
    if (max_n() >= 1 << 21)
        check_top_k(WF_I64, 1, 1100001, 513, ANY_BITS);
}

TEST(top_k_of_more_than_65535_rows)
{
    skip_if_slow();
    check_top_k(WF_F32, 70000, 9, 3, ANY_BITS);
    check_top_k(WF_BF16, 1000, 1001, 16, ANY_BITS);
}

TEST(top_k_of_more_than_2_to_the_31_elements)
{
    size_t columns = ((size_t)1 << 31) + 77;
    const wf_half *in = huge_array(columns * sizeof *in, 0x3c);
    const uint32_t wanted[] = {0, 1, 2};
    wf_half *values = reserve(3 * sizeof *values);
    uint32_t *indices = reserve(sizeof wanted);
    CHECK_OK(wf_top_k(where, in, 1, columns, 3, WF_DESCENDING, values, indices));
    CHECK(same_bytes(get(indices, sizeof wanted), wanted, sizeof wanted));
    CHECK_STATUS(wf_top_k(where, in, 1, columns, 3, WF_DESCENDING, values, (int32_t *)indices),
                 WF_ERROR_INDEX_TYPE);
}

TEST(top_k_refuses_bad_arguments_and_writes_nothing)
{
    float *in = temp_storage(32), *values = temp_storage(32);
    uint32_t *indices = temp_storage(32);
    CHECK_STATUS(wf_top_k(where, in, 2, 4, 5, WF_ASCENDING, values, indices), WF_ERROR_K);
    CHECK_STATUS(wf_top_k(where, in, 2, 4, 1, (wf_direction)2, values, indices), WF_ERROR_OPERATOR);
    CHECK_STATUS(wf_top_k(where, in, 2, 4, 1, WF_ASCENDING, (float *)NULL, indices), WF_ERROR_NULL);
    CHECK_STATUS(wf_top_k(where, in, 2, 4, 4, WF_ASCENDING, in, indices), WF_ERROR_OVERLAP);
    CHECK_STATUS(wf_top_k(where, in, SIZE_MAX / 2, 4, 1, WF_ASCENDING, values, indices),
                 WF_ERROR_TOO_LARGE);
    CHECK_STATUS(wf_top_k(where, in, 1, WF_MAX_TOP_K_COLUMNS + 1, 1, WF_ASCENDING, values, indices),
                 WF_ERROR_TOO_LARGE);
    CHECK_STATUS(wf_top_k_typed(where, in, WF_U8, 2, 4, 1, WF_ASCENDING, values, indices, WF_U32),
                 WF_ERROR_TYPE);
    CHECK_STATUS(wf_top_k_typed(where, in, WF_F32, 2, 4, 1, WF_ASCENDING, values, indices, WF_F32),
                 WF_ERROR_TYPE);
    CHECK(same_bytes(get(values, 32), get(in, 32), 32));
    CHECK(same_bytes(get(indices, 32), get(in, 32), 32));
}

#ifdef WF_WITH_CUDA

static size_t bytes_for(size_t rows, size_t columns, size_t k)
{
    size_t bytes = 0;
    CHECK_OK(wf_top_k_async(NULL, &bytes, NULL, rows, columns, k, WF_ASCENDING, (float *)NULL,
                            (uint32_t *)NULL, NULL));
    return bytes;
}

TEST(top_k_asks_for_little_and_never_less_as_anything_grows)
{
    for (int trial = 0; trial < 20000; trial++) {
        size_t columns = 1 + random_size(WF_MAX_TOP_K_COLUMNS / 2), k = random_size(columns - 1);
        size_t rows = random_size(10000), bytes = bytes_for(rows, columns, k);
        trying("%zu rows of %zu, k = %zu", rows, columns, k);
        CHECK(bytes >= 1 && bytes <= bytes_for(rows + 1, columns, k));
        CHECK(bytes <= bytes_for(rows, columns + random_size(columns), k));
        CHECK(bytes <= bytes_for(rows, columns, k + random_size(columns - k)));
        CHECK(k > 1024 || bytes <= rows * (4 * columns / 30 + 1024) + 512);
    }
}

TEST(top_k_replays_from_a_graph_with_dirty_unaligned_temp_storage)
{
    cudaStream_t stream;
    CHECK_CUDA(cudaStreamCreate(&stream));
    for (int large = 0; large < 2; large++) {
        problem p = {WF_F32, 2, large ? 1100 : 17001, large ? 1025 : 10, ANY_BITS, 0, WF_U32};
        size_t n = p.rows * p.columns, bytes = bytes_for(p.rows, p.columns, p.k);
        float *host = host_memory(n * sizeof *host), *in = reserve(n * sizeof *in);
        float *values = temp_storage((p.rows * p.k + 1) * sizeof *values);
        uint32_t *indices = temp_storage((p.rows * p.k + 1) * sizeof *indices);
        char *temp = (char *)temp_storage(bytes + 1) + 1;
        cudaGraph_t graph;
        cudaGraphExec_t replay;
        CHECK_CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        wf_status captured = wf_top_k_async(temp, &bytes, in, p.rows, p.columns, p.k, p.direction,
                                            values, indices, stream);
        CHECK_CUDA(cudaStreamEndCapture(stream, &graph));
        CHECK_OK(captured);
        CHECK_CUDA(cudaGraphInstantiateWithFlags(&replay, graph, 0));
        for (int turn = 0; turn < 2; turn++) {
            fill((char *)host, p);
            write_bytes(in, host, n * sizeof *in);
            CHECK_CUDA(cudaGraphLaunch(replay, stream));
            CHECK_CUDA(cudaStreamSynchronize(stream));
            check_results(p, (const char *)host, values, indices);
        }
        CHECK_CUDA(cudaGraphExecDestroy(replay));
        CHECK_CUDA(cudaGraphDestroy(graph));
    }
    CHECK_CUDA(cudaStreamDestroy(stream));
}

#endif
