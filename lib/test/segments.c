/* wf_reduce_segments, against a plain loop. */
#include "support/groups.h"

typedef enum {
    SHORT,
    MEDIUM,
    POWER_LAW,
    MOSTLY_EMPTY,
    ALL_OF_512,
    ONE_HOLDS_ALL,
    SHAPES
} shape;

static size_t random_length(shape like, size_t n)
{
    const size_t lengths[] = {random_below(9),
                              random_below(2000),
                              random_size(n),
                              random_below(40) ? 0 : random_below(100),
                              512,
                              n};
    return lengths[like];
}

/* Half of the time, they leave out some elements at each end. */
static uint64_t *random_offsets(shape like, size_t n, size_t *segments)
{
    size_t most = 2 * n + 10, last = random_below(2) ? n : n - random_below(n / 3 + 1);
    uint64_t *offsets = host_memory((most + 1) * sizeof *offsets);
    offsets[0] = random_below(2) ? 0 : random_below(n / 3 + 1);
    for (*segments = 0; *segments < most && (offsets[*segments] < last || random_below(2));
         ++*segments)
        offsets[*segments + 1] = wf_smaller(offsets[*segments] + random_length(like, n), last);
    return offsets;
}

static void *narrowed(const uint64_t *offsets, size_t count, size_t size)
{
    char *bytes = host_memory(count * size);
    for (size_t i = 0; i < count; i++)
        memcpy(bytes + i * size, &offsets[i], size);
    return fenced(bytes, count, size);
}

static void check_segments(operation how, size_t n, const uint64_t *offsets, size_t segments)
{
    int offset_bytes = 1 << random_below(4);
    while (offset_bytes < 8 && n >> (8 * offset_bytes - 1) > 0)
        offset_bytes *= 2;
    size_t size = size_of(how.out);
    void *in = random_values(how, n), *wanted = host_memory(segments * size),
         *init = host_memory(size);
    bool gives_init = how.op >= WF_MIN || random_below(2);
    set_number(init, how.out, 0, gives_init ? 5 : how.op == WF_PRODUCT);
    for (size_t segment = 0; segment < segments; segment++) {
        number total = number_at(init, how.out, 0);
        for (size_t i = offsets[segment]; i < offsets[segment + 1]; i++)
            total = combined(how, total, number_at(in, how.in, i));
        set_number(wanted, how.out, segment, total);
    }
    void *out = fenced(NULL, segments, size);
    CHECK_OK(wf_reduce_segments_typed(where, fenced(in, n, size_of(how.in)), how.in, n,
                                      narrowed(offsets, segments + 1, offset_bytes),
                                      random_below(2) ? offset_bytes : -offset_bytes, segments,
                                      how.op, gives_init ? init : NULL, out, how.out));
    check_numbers(between_fences(out, segments * size), wanted, how.out, segments);
    release_all();
}

TEST(segments_of_every_shape_with_every_operator_and_type)
{
    for (int trial = 0; trial < 2 * OPERATIONS; trial++) {
        size_t n = size_for_trial(trial), segments;
        shape like = (shape)((trial + trial / 12) % SHAPES);
        trying("trial %d, n = %zu, shape %d", trial, n, like);
        const uint64_t *offsets = random_offsets(like, n, &segments);
        check_segments(operation_number(trial), n, offsets, segments);
    }
}

TEST(segments_cross_many_tiles)
{
    for (shape like = SHORT; like <= POWER_LAW; like++) {
        size_t n = max_n() < 1 << 24 ? wf_smaller(max_n(), 30000) : max_n() / 2, segments;
        const uint64_t *offsets = random_offsets(like, n, &segments);
        check_segments(operation_number(3 * (int)like), n, offsets, segments);
    }
}

TEST(very_many_empty_segments_in_a_row_each_get_their_value)
{
    size_t segments = wf_smaller(max_n(), 1000003);
    for (size_t n = 0; n <= 1000; n += 1000) {
        uint64_t *offsets = host_memory((segments + 1) * sizeof *offsets);
        for (size_t i = 1; i <= segments; i++)
            offsets[i] = i < segments ? n / 3 : n;
        check_segments((operation){WF_MAX, WF_I32, WF_I32}, n, offsets, segments);
    }
}

/* A tile has 7168 elements of 4 bytes, or half as many of 8. */
TEST(segments_end_on_a_tiles_edge_and_beside_it)
{
    const size_t TILE = 7168;
    for (size_t past = 0; past < 3; past++) {
        const uint64_t offsets[] = {past,     TILE / 2, TILE - 1 + past, TILE - 1 + past,
                                    TILE + 1, 2 * TILE, 4 * TILE - past};
        check_segments((operation){WF_SUM, WF_F32, WF_F32}, 4 * TILE, offsets, 6);
        check_segments((operation){WF_SUM, WF_I32, WF_I64}, 4 * TILE - past, offsets, 6);
    }
}

/* So many ends in each tile that other blocks close most of them, and must check them too. */
TEST(crowded_segments_are_closed_and_checked)
{
    const size_t SEGMENTS = 50000, n = 15000, CROWD = 8192;
    uint64_t *offsets = host_memory((SEGMENTS + 1) * sizeof *offsets);
    for (size_t i = 1; i <= SEGMENTS; i++)
        offsets[i] = wf_smaller(offsets[i - 1] + (random_below(16) ? 0 : random_below(9)), n);
    const float *in = put(host_memory(n * sizeof *in), n * sizeof *in);
    float *out = reserve(SEGMENTS * sizeof *out);
    for (size_t at = 2 * CROWD; at < 2 * CROWD + 2; at++) {
        uint64_t *spoilt = put(offsets, (SEGMENTS + 1) * sizeof *offsets), too_late = n;
        write_bytes(spoilt + at, &too_late, sizeof too_late);
        CHECK_STATUS(wf_reduce_segments(where, in, n, spoilt, SEGMENTS, WF_SUM, NULL, out),
                     WF_ERROR_OFFSETS);
    }
    check_segments((operation){WF_SUM, WF_U32, WF_U32}, n, offsets, SEGMENTS);
}

TEST(segments_find_the_type_of_their_offsets)
{
    float ones[200], *out = reserve(sizeof *out);
    for (int i = 0; i < 200; i++)
        ones[i] = 1;
    const float *in = put(ones, sizeof ones);
    const uint8_t offsets[] = {10, 200};
    CHECK_OK(wf_reduce_segments(where, in, 200, (uint8_t *)put(offsets, 2), 1, WF_SUM, NULL, out));
    CHECK_EQUAL(*(float *)get(out, sizeof *out), 190);
    CHECK_STATUS(
        wf_reduce_segments(where, in, 200, (const int8_t *)put(offsets, 2), 1, WF_SUM, NULL, out),
        WF_ERROR_OFFSETS);
    CHECK_OK(wf_reduce_segments(where, in, 200, (int *)NULL, 0, WF_SUM, NULL, (float *)NULL));
}

TEST(bad_offsets_are_an_error_and_lead_nowhere_outside_the_arrays)
{
    for (int trial = 0; trial < 30; trial++) {
        size_t n = 1 + random_size(20000), segments = 0;
        trying("trial %d, n = %zu", trial, n);
        uint64_t *offsets = NULL;
        while (segments == 0)
            offsets = random_offsets((shape)(trial % 4), n, &segments);
        for (size_t i = 0; trial % 3 == 0 && i <= segments; i++)
            offsets[i] = random_below(2 * n);
        size_t at = random_below(segments);
        const uint64_t faults[] = {n + 1, UINT64_MAX, offsets[at + 1] + 1, (uint64_t)1 << 40};
        offsets[at + (trial % 5 == 0)] = faults[trial % 5 == 0 ? 0 : random_below(4)];
        float *out = fenced(NULL, segments, sizeof *out),
              *in = put(host_memory(n * sizeof *in), n * sizeof *in);
        CHECK_STATUS(wf_reduce_segments(where, in, n,
                                        (int64_t *)put(offsets, (segments + 1) * sizeof *offsets),
                                        segments, WF_SUM, NULL, out),
                     WF_ERROR_OFFSETS);
        between_fences(out, segments * sizeof *out);
        release_all();
    }
}

#ifdef WF_WITH_CUDA
TEST(segments_ask_for_little_temp_storage)
{
    for (size_t n = 1; n < (size_t)1 << 40; n *= 7) {
        size_t bytes;
        CHECK_OK(wf_reduce_segments_async(NULL, &bytes, (float *)NULL, n, (size_t *)NULL, n, WF_SUM,
                                          NULL, (double *)NULL, NULL));
        CHECK(bytes <= 3 * n * sizeof(float) / 1000 + 1024);
    }
}
#endif

TEST(segments_refuse_bad_calls)
{
    int host[] = {0, 2, 3, 4}, *data = put(host, sizeof host), *out = put(host, sizeof host);
    CHECK_STATUS(wf_reduce_segments(where, data, 4, data, 3, WF_MIN, NULL, out), WF_ERROR_EMPTY);
    CHECK_STATUS(wf_reduce_segments(where, data, 4, data, 3, WF_SUM, NULL, data), WF_ERROR_OVERLAP);
    CHECK_STATUS(wf_reduce_segments(where, data, 4, data, 3, WF_ABS, NULL, out), WF_ERROR_OPERATOR);
    CHECK_STATUS(wf_reduce_segments(where, data, 4, data, 3, WF_SUM, NULL, (float *)out),
                 WF_ERROR_TYPE);
    CHECK_STATUS(wf_reduce_segments(where, data, 4, data, SIZE_MAX, WF_SUM, NULL, out),
                 WF_ERROR_TOO_LARGE);
    CHECK(same_bytes(get(out, sizeof host), host, sizeof host));
}

TEST(segments_reach_past_2_to_the_32_and_stay_accurate)
{
    const size_t n = ((size_t)1 << 32) + 5, offsets[] = {1, (1 << 28) + 1, n - 2, n};
    const float *in = huge_array(n * sizeof *in, 0x3d);
    float *out = reserve(3 * sizeof *out), each = *(float *)get(in, sizeof *in);
    CHECK_OK(wf_reduce_segments(where, in, n, (size_t *)put(offsets, sizeof offsets), 3, WF_SUM,
                                NULL, out));
    const float *got = get(out, 3 * sizeof *out);
    for (int i = 0; i < 3; i++)
        CHECK(fabs(got[i] / (each * (double)(offsets[i + 1] - offsets[i])) - 1) < 1e-4);
}
