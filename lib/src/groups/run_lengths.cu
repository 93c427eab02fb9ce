/* The kernel for wf_run_lengths: wf_unique, and the distance from each head to the one before. */
#include "groups.h"
#include "keys.h"

/* An Index of 32 bits, where that is enough, halves the shuffles and the slots of the look-back. */
template <typename Index>
struct heads_so_far {
    Index count, last; /* the index of the last, or 0 */
};

template <typename Index>
__device__ __forceinline__ heads_so_far<Index> wf_combine(wf_counting, heads_so_far<Index> left,
                                                          heads_so_far<Index> right)
{
    return {left.count + right.count, right.count > 0 ? right.last : left.last};
}

/* The selection's `kept` gets the keys. */
template <typename Key>
struct runs {
    wf_selection<Key> keys;
    u64 infinity;
    void *lengths;
    bool wide;
};

/* `places` are those of `count` heads in the run at `start`. Each but the input's first ends a run.
 */
template <typename Length, typename Index>
__device__ __forceinline__ void store_lengths(Length *lengths, heads_so_far<Index> before,
                                              size_t start, const unsigned *places, unsigned count)
{
    if (count == 0)
        return;
    if (before.count > 0 && wf_lane() == 0)
        lengths[before.count - 1] = (Length)(start + places[0] - before.last);
    wf_store_in_lines(lengths + before.count, count - 1,
                      [&](int i) { return places[i + 1] - places[i]; });
}

template <typename Key, typename Index>
__global__ void __launch_bounds__(WF_SCAN_WARPS *WF_WARP_SIZE, WF_PLACE_BLOCKS)
    measure_runs(runs<Key> work, wf_tiles<heads_so_far<Index>> tiles)
{
    typedef heads_so_far<Index> Heads;
    const int ROWS = WF_SELECT_ROWS(sizeof(Key)), WIDTH = WF_MARKED_WIDTH(sizeof(Key));
    const wf_selection<Key> &keys = work.keys;
    if (keys.n == 0) {
        if (threadIdx.x == 0)
            wf_deliver((size_t)0, keys.count, keys.mailbox);
        return;
    }
    wf_prefetch_first(keys.in, keys.n, WF_SELECT_RUN(Key));
    Key *packed = (Key *)wf_stage(WF_SELECT_RUN(Key) * sizeof(Key));

    auto count_and_pack = [&](unsigned tile, auto post) {
        wf_extent at = wf_extent_of(keys.n, WF_SELECT_RUN(Key), tile);
        Key run[ROWS][WIDTH], previous = load_previous_key(keys.in, at);
        wf_load_extent<ROWS, WIDTH>(run, keys.in, at);
        unsigned heads = mark_heads<ROWS, WIDTH>(run, previous, work.infinity, at);
        post(Heads{wf_count_marks(heads), (Index)at.begin + at.first + wf_last_mark<WIDTH>(heads)},
             heads);
        wf_pack<ROWS, WIDTH>(heads, [&](unsigned i, int row, int k) { packed[i] = run[row][k]; });
    };
    auto store = [&](unsigned tile, Heads before, Heads through, unsigned heads) {
        wf_extent at = wf_extent_of(keys.n, WF_SELECT_RUN(Key), tile);
        unsigned count = (unsigned)(through.count - before.count), *places = (unsigned *)packed;
        wf_store_packed(keys.kept + before.count, packed, count, keys.in, at);
        __syncwarp();
        wf_pack<ROWS, WIDTH>(
            heads, [&](unsigned i, int row, int k) { places[i] = wf_place_in_run<WIDTH>(row, k); });
        __syncwarp();
        if (work.wide)
            store_lengths((u64 *)work.lengths, before, at.begin + at.first, places, count);
        else
            store_lengths((u32 *)work.lengths, before, at.begin + at.first, places, count);
        if (!wf_sees_the_end(at))
            return;
        if (work.wide)
            ((u64 *)work.lengths)[through.count - 1] = keys.n - through.last;
        else
            ((u32 *)work.lengths)[through.count - 1] = (u32)(keys.n - through.last);
        wf_deliver((size_t)through.count, keys.count, keys.mailbox);
    };
    wf_place_tiles(wf_counting{}, tiles, Heads{}, keys.in_place, count_and_pack, store);
}

template <typename Key>
static size_t lengths_temp_bytes(const wf_job *job)
{
    return wf_tiles_temp_bytes<heads_so_far<size_t>>(wf_ceil_div(job->n, WF_SELECT_RUN(Key)));
}

template <typename Key>
static wf_status launch_lengths(const wf_job *job, void *temp, wf_stream stream)
{
    Key *in = (Key *)job->in[0].start, *out = (Key *)job->out[1].start;
    runs<Key> work = {{in, job->n, out, NULL, (size_t *)job->result.start, job->mailbox, in == out},
                      ((const wf_by_key *)job->parameters)->key_infinity,
                      job->out[0].start,
                      job->out[0].element_size == 8};
    wf_tile_needs needs = {wf_ceil_div(job->n, WF_SELECT_RUN(Key)),
                           WF_SELECT_RUN(Key) * sizeof(Key), WF_PLACE_MOST_BLOCKS};
    if constexpr (sizeof(Key) == 4)
        if (job->n <= UINT32_MAX)
            return wf_start_tiles<heads_so_far<u32>>(measure_runs<Key, u32>, needs, temp, stream,
                                                     work);
    return wf_start_tiles<heads_so_far<size_t>>(measure_runs<Key, size_t>, needs, temp, stream,
                                                work);
}

wf_job_code wf_run_lengths_code(size_t key_size)
{
    if (key_size == 4)
        return {lengths_temp_bytes<u32>, launch_lengths<u32>};
    return {lengths_temp_bytes<u64>, launch_lengths<u64>};
}
