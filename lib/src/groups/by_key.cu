/* The kernel for reduce by key and the scans by key.
 *
 * It is a scan that starts afresh at each head, and that counts the heads. A scan by key stores
 * all of it. A reduction places two things at each head: its key, and the result just before it,
 * which is the total of the run that has ended. */
#include "any_op.cuh"
#include "keys.h"

#define WIDTH_FOR(Key, Bits) (sizeof(Key) == 4 && sizeof(Bits) == 4 ? 4 : 2)
#define ROWS_FOR(Key, Bits)                                                                        \
    WF_ROWS_WITHIN(WF_PLACE_THREAD_BYTES, WIDTH_FOR(Key, Bits) * (sizeof(Key) + sizeof(Bits)), 4)
#define RUN_FOR(Key, Bits) (ROWS_FOR(Key, Bits) * WIDTH_FOR(Key, Bits) * WF_WARP_SIZE)
#define STAGE_BYTES(Key, Bits) (RUN_FOR(Key, Bits) * (sizeof(Key) + sizeof(Bits)))

/* What some elements come to: their heads, and the total since the last of those. Words of 32 bits,
 * where they are enough, halve the shuffles and the slots of the look-back. */
template <typename Word>
struct tally {
    Word heads, total;
};

template <typename Bits, typename Op>
struct tallying {
    Op op;
};

template <typename Bits, typename Op, typename Word>
__device__ __forceinline__ tally<Word> wf_combine(tallying<Bits, Op> by, tally<Word> left,
                                                  tally<Word> right)
{
    Bits joined = wf_combine(by.op, (Bits)left.total, (Bits)right.total);
    return {left.heads + right.heads, right.heads > 0 ? (Bits)right.total : joined};
}

template <typename Key, typename Bits>
struct keyed_arrays {
    const Key *keys;
    const void *values;
    size_t n;
    Key *keys_out;
    Bits *out, init;
    size_t *count;
    wf_slot_word *mailbox;
};

/* Places past the input's end get the neutral value, so that the last run's total reaches the end
 * of its tile. */
template <int ROWS, int WIDTH, typename Bits>
__device__ __forceinline__ void load_values(Bits (*run)[WIDTH], wf_any_op op, const void *values,
                                            wf_extent at)
{
    if (widens<Bits>(op)) {
        wf_load_extent<ROWS, WIDTH>(run, (const u32 *)values, at);
        widen_run<ROWS, WIDTH>(run, op);
    } else {
        wf_load_extent<ROWS, WIDTH>(run, (const Bits *)values, at);
    }
    if (at.count == at.size)
        return;
    unsigned real = wf_mark_first<ROWS, WIDTH>(at.length);
#pragma unroll
    for (int i = 0; i < ROWS * WIDTH; i++)
        if (!(real >> i & 1))
            run[i / WIDTH][i % WIDTH] = (Bits)op.neutral;
}

/* Scans a run of values between its heads, and returns its total. For all but an inclusive scan, it
 * then moves each result one place on. */
template <int ROWS, int WIDTH, typename Bits, typename Op>
__device__ __forceinline__ Bits scan_values(Bits (*run)[WIDTH], Op op, const wf_by_key &by_key,
                                            Bits init, unsigned heads)
{
    Bits total = 0;
    wf_with_operator(op, [&](auto fixed) {
        if (by_key.kind == SCAN_RUNS_FROM_INIT) {
#pragma unroll
            for (int i = 0; i < ROWS * WIDTH; i++)
                if (heads >> i & 1)
                    run[i / WIDTH][i % WIDTH] = wf_combine(fixed, init, run[i / WIDTH][i % WIDTH]);
        }
        total = wf_scan_between_heads<ROWS, WIDTH>(run, fixed, heads);
    });
    if (by_key.kind != SCAN_RUNS)
        wf_shift_run<ROWS, WIDTH>(run, (Bits)by_key.op.neutral);
    if (by_key.kind == SCAN_RUNS_FROM_INIT) {
#pragma unroll
        for (int i = 0; i < ROWS * WIDTH; i++)
            if (heads >> i & 1)
                run[i / WIDTH][i % WIDTH] = init;
    }
    return total;
}

template <typename Key, typename Bits, typename Op, typename Word>
__global__ void __launch_bounds__(WF_SCAN_WARPS *WF_WARP_SIZE, WF_PLACE_BLOCKS)
    scan_between_keys(wf_by_key by_key, keyed_arrays<Key, Bits> work, wf_tiles<tally<Word>> tiles)
{
    const int ROWS = ROWS_FOR(Key, Bits), WIDTH = WIDTH_FOR(Key, Bits), RUN = RUN_FOR(Key, Bits);
    const Op op = {by_key.op};
    if (sizeof(Word) == 4) /* see launch_sums */
        by_key.kind = REDUCE_RUNS;
    const bool reduces = by_key.kind == REDUCE_RUNS;
    if (work.n == 0) {
        if (threadIdx.x == 0 && reduces)
            wf_deliver((size_t)0, work.count, work.mailbox);
        return;
    }
    wf_prefetch_first(work.keys, work.n, RUN);
    if (!widens<Bits>(by_key.op))
        wf_prefetch_first((const Bits *)work.values, work.n, RUN);
    Bits *results = (Bits *)wf_stage(STAGE_BYTES(Key, Bits));
    Key *first_keys = (Key *)(results + RUN);

    auto count_and_pack = [&](unsigned tile, auto post) {
        wf_extent at = wf_extent_of(work.n, RUN, tile);
        Key keys[ROWS][WIDTH], previous = load_previous_key(work.keys, at);
        Bits run[ROWS][WIDTH];
        wf_load_extent<ROWS, WIDTH>(keys, work.keys, at);
        load_values<ROWS, WIDTH>(run, by_key.op, work.values, at);
        unsigned heads = mark_heads<ROWS, WIDTH>(keys, previous, by_key.key_infinity, at);
        Bits total = scan_values<ROWS, WIDTH>(run, op, by_key, work.init, heads);
        post(tally<Word>{wf_count_marks(heads), total}, heads);
        if (!reduces)
            return wf_spread_run<ROWS, WIDTH>(results, run);
        wf_pack<ROWS, WIDTH>(heads, [&](unsigned i, int row, int k) {
            results[i] = run[row][k];
            first_keys[i] = keys[row][k];
        });
    };
    auto store = [&](unsigned tile, tally<Word> before, tally<Word> through, unsigned heads) {
        wf_extent at = wf_extent_of(work.n, RUN, tile);
        unsigned count = reduces ? (unsigned)(through.heads - before.heads) : at.length;
        /* These results are of a run of keys that began before the warp's. */
        unsigned carried = min(reduces ? 1 : wf_first_mark<WIDTH>(heads), count);
        wf_with_operator(op, [&](auto fixed) {
#pragma unroll 1
            for (unsigned i = wf_lane(); i < carried; i += WF_WARP_SIZE)
                results[i] = wf_combine(fixed, (Bits)before.total, results[i]);
        });
        __syncwarp();

        unsigned skipped = reduces && before.heads == 0; /* no run ends at the first head */
        Bits *out = work.out + (reduces ? before.heads + skipped - 1 : at.begin + at.first);
        wf_store_in_lines(out, count - skipped, [&](int i) { return results[i + skipped]; });
        if (!reduces)
            return;
        wf_store_packed(work.keys_out + before.heads, first_keys, count, work.keys, at);
        if (wf_sees_the_end(at)) {
            work.out[through.heads - 1] = (Bits)through.total;
            wf_deliver((size_t)through.heads, work.count, work.mailbox);
        }
    };
    bool packs_in_place = reduces && (work.keys_out == work.keys || work.out == work.values);
    wf_place_tiles(tallying<Bits, Op>{op}, tiles, tally<Word>{0, (Word)by_key.op.neutral},
                   packs_in_place, count_and_pack, store);
}

template <typename Key, typename Bits>
static size_t temp_bytes(const wf_job *job)
{
    return wf_tiles_temp_bytes<tally<u64>>(wf_ceil_div(job->n, RUN_FOR(Key, Bits)));
}

template <typename Key, typename Bits, typename Op = wf_any_op, typename Word = u64>
static wf_status launch(const wf_job *job, void *temp, wf_stream stream)
{
    const wf_by_key *by_key = (const wf_by_key *)job->parameters;
    if (by_key->kind == SCAN_RUNS_FROM_INIT && !job->init)
        return WF_ERROR_EMPTY;
    keyed_arrays<Key, Bits> work = {(const Key *)job->in[0].start,
                                    job->in[1].start,
                                    job->n,
                                    (Key *)job->out[1].start,
                                    (Bits *)job->out[0].start,
                                    0,
                                    (size_t *)job->result.start,
                                    job->mailbox};
    if (job->init)
        memcpy(&work.init, job->init, sizeof work.init);
    wf_tile_needs needs = {wf_ceil_div(job->n, RUN_FOR(Key, Bits)), STAGE_BYTES(Key, Bits),
                           WF_PLACE_MOST_BLOCKS};
    return wf_start_tiles<tally<Word>>(scan_between_keys<Key, Bits, Op, Word>, needs, temp, stream,
                                       *by_key, work);
}

/* A reduction stores so little that its instructions count, so it has a kernel to itself. */
static wf_status launch_sums(const wf_job *job, void *temp, wf_stream stream)
{
    if (((const wf_by_key *)job->parameters)->kind == REDUCE_RUNS && job->n <= UINT32_MAX)
        return launch<u32, u32, any_sum, u32>(job, temp, stream);
    return launch<u32, u32, any_sum>(job, temp, stream);
}

template <typename Key, typename Bits>
static wf_job_code code_for(void)
{
    return {temp_bytes<Key, Bits>, launch<Key, Bits>};
}

wf_job_code wf_by_key_code(size_t key_size, wf_any_op op)
{
    if (size_of_type(op.out) == 8)
        return key_size == 4 ? code_for<u32, u64>() : code_for<u64, u64>();
    if (key_size == 8)
        return code_for<u64, u32>();
    return op.op == WF_SUM ? wf_job_code{temp_bytes<u32, u32>, launch_sums} : code_for<u32, u32>();
}
