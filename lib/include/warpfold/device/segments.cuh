/* The device layer of reductions of segments: one pass over memory, in which no block waits.
 *
 * A block looks for its tile's ends (segment_ends.cuh) while the elements are on their way. It
 * closes the segments that lie inside the tile (segment_tile.cuh). A second, short launch joins the
 * loose ends of those that cross tiles. */
#ifndef WARPFOLD_DEVICE_SEGMENTS_CUH
#define WARPFOLD_DEVICE_SEGMENTS_CUH

#include "launch.cuh"
#include "segment_tile.cuh"
#include "slot.cuh"

/* Calls visit(end, start, stop) for this thread's share of the ends, with the offsets of the
 * segment that each closes. Tells whether any of them was bad; those get no call. */
template <typename T, typename Visit>
__device__ __forceinline__ bool wf_visit_ends(const wf_segments<T> &work, wf_end_range ends,
                                              Visit visit)
{
    bool is_bad = false;
    size_t first = max(ends.first, (size_t)1);
    unsigned count = (unsigned)(max(ends.last, first) - first);
    auto visit_as = [&](auto *offsets) {
#pragma unroll 1
        for (unsigned i = threadIdx.x; i < count; i += WF_SEGMENT_THREADS(sizeof(T))) {
            auto start = (offsets + first - 1)[i], stop = (offsets + first)[i];
            if (start <= stop && stop <= work.offsets.limit)
                visit(first + i, start, stop);
            else
                is_bad = true;
        }
    };
    if (work.offsets.size == 4)
        visit_as((const uint32_t *)work.offsets.start);
    else if (work.offsets.size == 8)
        visit_as((const uint64_t *)work.offsets.start);
    else if (work.offsets.size == 2)
        visit_as((const uint16_t *)work.offsets.start);
    else
        visit_as((const uint8_t *)work.offsets.start);
    return is_bad;
}

/* The first blocks take a tile each. The rest take a crowd each, and nearly always end at once. */
template <typename T, typename Op>
__global__ void __launch_bounds__(WF_SEGMENT_THREADS(sizeof(T)), WF_SEGMENT_BLOCKS(sizeof(T)))
    wf_close_segments(Op op, wf_segments<T> work)
{
    __shared__ wf_segment_tile<T> tile;
    __shared__ wf_end_range found;
    wf_allow_follower();
    bool has_crowd = blockIdx.x >= work.tiles, is_bad = false;
    size_t crowd = (size_t)(blockIdx.x - work.tiles + 1) * WF_SEGMENT_CROWD;
    if (has_crowd && !wf_is_left_over(work, crowd))
        return;
    unsigned number = has_crowd ? wf_tile_of_end(work, crowd) : blockIdx.x;
    size_t begin = (size_t)number * WF_SEGMENT_TILE(T);
    unsigned count = (unsigned)wf_smaller(work.n - begin, WF_SEGMENT_TILE(T));

    bool in_bulk = wf_start_tile(tile.elements, op, work.in, begin, count);
    tile.heads[threadIdx.x] = 0;
    if (wf_warp() == 0) {
        wf_end_range ends =
            has_crowd ? wf_end_range{crowd, wf_smaller(crowd + WF_SEGMENT_CROWD, work.ends)}
                      : wf_find_ends(work, number);
        if (wf_lane() == 0) {
            found = ends;
            wf_prefetch((const char *)work.offsets.start + ends.first * work.offsets.size,
                        wf_smaller(ends.last - ends.first, WF_SEGMENT_CROWD) * work.offsets.size);
        }
    }
    __syncthreads();

    wf_end_range ends = wf_without_crowds(work, found, &is_bad);
    unsigned tail = count; /* where that starts: the last thread sees to it, if there is one */
    if (!has_crowd && threadIdx.x + 1 == blockDim.x && number + 1 < work.tiles) {
        size_t start =
            found.last > found.first ? wf_offset_at(work.offsets, found.last - 1) : begin;
        tail = (unsigned)wf_smaller(start - begin, count);
    }
    if (tail < count)
        wf_mark_head(&tile, tail);
    is_bad |= wf_visit_ends(work, ends, [&](size_t, size_t start, size_t stop) {
        if (start < stop && start - begin < count)
            wf_mark_head(&tile, (unsigned)(start - begin));
    });
    if (is_bad)
        wf_report(work.fault, WF_ERROR_OFFSETS);
    if (in_bulk)
        wf_await_bulk_load();
    __syncthreads();
    wf_with_operator(op, [&](auto fixed) { wf_scan_chunks(&tile, fixed, count); });
    __syncthreads();

    wf_loose_ends<T> *loose = work.loose + number;
    if (tail < count)
        loose->tail = wf_total_between(&tile, op, tail, count);
    if (!has_crowd && threadIdx.x == 0 && number > 0)
        loose->tails_before = 0;
    wf_visit_ends(work, ends, [&](size_t end, size_t start, size_t stop) {
        if (stop - begin > count)
            return;
        if (start == stop) {
            work.out[end - 1] = work.init;
        } else if (start >= begin) {
            T total = wf_total_between(&tile, op, start - begin, stop - begin);
            work.out[end - 1] = wf_combine(op, work.init, total);
        } else if (!has_crowd && end == ends.first && stop > begin) {
            loose->head = wf_total_between(&tile, op, 0, stop - begin);
            loose->first_end = end;
            loose->tails_before = number - (unsigned)(start / WF_SEGMENT_TILE(T));
        }
    });
}

/* The tails of `count` tiles, in order; anything for none. Batches keep the rounding error small.
 */
template <typename T, typename Op>
__device__ __forceinline__ T wf_join_tails(Op op, const wf_loose_ends<T> *loose, unsigned count)
{
    const unsigned BATCH = WF_SEGMENT_TAILS(sizeof(T));
    T total = {};
#pragma unroll 1
    for (unsigned first = 0; first < count; first += BATCH) {
        T tails[BATCH];
#pragma unroll
        for (unsigned k = 0; k < BATCH; k++)
            tails[k] = loose[min(first + k, count - 1)].tail;
#pragma unroll
        for (unsigned k = 1; k < BATCH; k++)
            if (first + k < count)
                tails[0] = wf_combine(op, tails[0], tails[k]);
        total = first == 0 ? tails[0] : wf_combine(op, total, tails[0]);
    }
    return total;
}

/* A thread for each tile. It closes the segment that ends there, if that began earlier; for more
 * than a batch of tails, with its whole warp. */
template <typename T, typename Op>
__global__ void __launch_bounds__(WF_SEGMENT_THREADS(sizeof(T)))
    wf_join_segments(Op op, wf_segments<T> work)
{
    unsigned number = blockIdx.x * blockDim.x + threadIdx.x;
    const wf_loose_ends<T> *own = work.loose + number;
    wf_await_leader();
    unsigned count = number > 0 && number < work.tiles ? own->tails_before : 0;
    bool is_long = count > WF_SEGMENT_TAILS(sizeof(T));
    T total = wf_join_tails(op, own - count, is_long ? 0 : count);
    for (unsigned lanes = __ballot_sync(WF_FULL_WARP, is_long); lanes != 0; lanes &= lanes - 1) {
        unsigned owner = __ffs((int)lanes) - 1, all = wf_shuffle(count, owner);
        unsigned each = (all + WF_WARP_SIZE - 1) / WF_WARP_SIZE,
                 skipped = min(wf_lane() * each, all);
        T part =
            wf_join_tails(op, own - wf_lane() + owner - all + skipped, min(all - skipped, each));
        part = wf_shuffle(wf_warp_reduce(op, part, (all + each - 1) / each), 0);
        total = wf_lane() == owner ? part : total;
    }
    if (count > 0)
        work.out[own->first_end - 1] = wf_combine(op, work.init, wf_combine(op, total, own->head));
}

template <typename T>
size_t wf_segments_temp_bytes(const wf_job *job)
{
    return wf_ceil_div(job->n, WF_SEGMENT_TILE(T)) * sizeof(wf_loose_ends<T>);
}

/* Finds the unused shared memory that keeps a multiprocessor to WF_SEGMENT_BYTES_IN_FLIGHT. */
template <typename T>
wf_status wf_segment_padding(size_t *bytes)
{
    const size_t BLOCKS = WF_SEGMENT_BYTES_IN_FLIGHT / (WF_SEGMENT_TILE(T) * sizeof(T));
    const size_t USED = sizeof(wf_segment_tile<T>) + 2048, ALLOWED = 48 * 1024;
    wf_card card;
    wf_status status = wf_describe_card(&card);
    if (status == WF_OK && card.each.shared_bytes / BLOCKS > USED)
        *bytes = wf_smaller(card.each.shared_bytes / BLOCKS, ALLOWED) - USED;
    return status;
}

/* For a job from wf_segments_job, whose parameters are the Op. */
template <typename T, typename Op>
wf_status wf_segments_launch(const wf_job *job, void *temp, wf_stream stream)
{
    const unsigned THREADS = WF_SEGMENT_THREADS(sizeof(T));
    if (!job->init)
        return WF_ERROR_EMPTY;
    if (job->out[0].length == 0)
        return WF_OK;
    size_t tiles = job->n == 0 ? 1 : wf_ceil_div(job->n, WF_SEGMENT_TILE(T));
    size_t blocks = tiles + job->out[0].length / WF_SEGMENT_CROWD;
    if (blocks > INT32_MAX)
        return WF_ERROR_TOO_LARGE;
    wf_segments<T> work = {
        (const T *)job->in[0].start, job->n, job->in[1].length, wf_offsets_of(job),
        (T *)job->out[0].start,      {},     job->fault,        (unsigned)tiles,
        (wf_loose_ends<T> *)temp,    0};
    if (tiles > 1)
        work.ends_a_tile = (double)(work.ends - 1) * WF_SEGMENT_TILE(T) / (double)work.n;
    memcpy(&work.init, job->init, sizeof(T));
    const Op &op = *(const Op *)job->parameters;
    size_t padding = 0;
    wf_status status =
        work.n / work.ends >= WF_SEGMENT_LONG ? wf_segment_padding<T>(&padding) : WF_OK;
    if (status == WF_OK)
        status = wf_start_kernel(wf_close_segments<T, Op>, (unsigned)blocks, THREADS, padding,
                                 stream, op, work);
    if (status != WF_OK || tiles == 1)
        return status;
    return wf_start_follower(wf_join_segments<T, Op>, (unsigned)wf_ceil_div(tiles, THREADS),
                             THREADS, 0, stream, op, work);
}

template <typename T, typename Op>
wf_job_code wf_segments_code(void)
{
    return {wf_segments_temp_bytes<T>, wf_segments_launch<T, Op>};
}

#endif
