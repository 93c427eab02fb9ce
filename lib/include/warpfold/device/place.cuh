/* A scan that places its outputs: the number of marks before an element is where it goes.
 *
 * A warp packs its marked elements in shared memory, which needs no prefix. So a block does not
 * wait for one, as a plain scan's does: it first counts its next tile, and by then the look-back
 * finds everything ready.
 *
 *     tile p:  load, count, post           pack                            look back, store
 *     tile t:                                     load, count, post                          pack
 */
#ifndef WARPFOLD_DEVICE_PLACE_CUH
#define WARPFOLD_DEVICE_PLACE_CUH

#include "marks.cuh"
#include "scan_tiles.cuh"
#include "slot.cuh"

/* A block holds up to three tickets, and the ring of slots must outlast them all. */
#define WF_PLACE_MOST_BLOCKS (WF_SCAN_MOST_BLOCKS / 3)

/* Where this warp's run lies among n elements. */
typedef struct {
    size_t n, begin;      /* the tile starts at `begin` */
    unsigned size, count; /* of a whole tile, and of this one */
    unsigned first;       /* the run starts this far into the tile, and perhaps past its end */
    unsigned length;      /* how many elements it has */
    unsigned tile;
} wf_extent;

static __device__ __forceinline__ wf_extent wf_extent_of(size_t n, unsigned run, unsigned tile)
{
    unsigned size = blockDim.x / WF_WARP_SIZE * run, first = wf_warp() * run;
    size_t begin = (size_t)tile * size;
    unsigned count = (unsigned)wf_smaller(n - begin, size);
    return {n, begin, size, count, first, min(count - min(first, count), run), tile};
}

/* Whether this is the one thread that knows what the whole input comes to. */
static __device__ __forceinline__ bool wf_sees_the_end(wf_extent at)
{
    return at.begin + at.count == at.n && threadIdx.x + 1 == blockDim.x;
}

template <typename T>
__device__ __forceinline__ void wf_prefetch_later(const T *in, wf_extent at)
{
    if (at.tile + WF_PLACE_AHEAD >= gridDim.x)
        wf_prefetch_stretch(in, in, at.begin + (size_t)WF_PLACE_AHEAD * at.size, at.size, at.n);
}

/* The first tiles are on their way while the blocks learn who gets which. */
template <typename T>
__device__ __forceinline__ void wf_prefetch_first(const T *in, size_t n, unsigned run)
{
    wf_extent guess = wf_extent_of(n, run, blockIdx.x);
    if (gridDim.x > 1)
        wf_prefetch_stretch(in, in, guess.begin, guess.size, n);
}

/* Loads this warp's run of an array, and prefetches a later tile's. */
template <int ROWS, int WIDTH, typename T, typename In>
__device__ __forceinline__ void wf_load_extent(T (*run)[WIDTH], const In *in, wf_extent at)
{
    wf_load_run<ROWS, WIDTH>(run, wf_as_they_are{}, in, in, at.begin, at.first, at.count,
                             wf_starts_a_group<WIDTH>(in));
    wf_prefetch_later(in, at);
}

/* This warp's `bytes` of the block's dynamic shared memory. */
static __device__ __forceinline__ void *wf_stage(unsigned bytes)
{
    extern __shared__ __align__(64) unsigned char wf_stages[];
    return wf_stages + wf_warp() * bytes;
}

/* Calls put(index, row, k) for each marked element, where `index` counts the marks before it. */
template <int ROWS, int WIDTH, typename Put>
__device__ __forceinline__ void wf_pack(unsigned marks, Put put)
{
    unsigned packed = 0;
#pragma unroll
    for (int first = 0; first < ROWS; first += 4) {
        /* A row has at most 128 marks, so one scan counts four rows, each in a byte. */
        unsigned mine = 0;
#pragma unroll
        for (int row = 0; row < 4 && first + row < ROWS; row++)
            mine += __popc(wf_marks_in_row<WIDTH>(marks, first + row)) << 8 * row;
        unsigned through = wf_warp_scan(wf_counting{}, mine);
        unsigned all = wf_shuffle(through, WF_WARP_SIZE - 1), before = through - mine;
#pragma unroll
        for (int row = 0; row < 4 && first + row < ROWS; row++) {
            unsigned index = packed + (before >> 8 * row & 0xff);
#pragma unroll
            for (int k = 0; k < WIDTH; k++)
                if (marks & wf_mark_of<WIDTH>(first + row, k))
                    put(index++, first + row, k);
            packed += all >> 8 * row & 0xff;
        }
    }
}

/* Sets to[i] = element(i) for `count` elements, with the whole warp. Each store fills one 128-byte
 * line, as the L2 cache is slow to take parts of sectors. The two ragged lines go first, so that
 * the neighbouring warps' parts of them arrive at the same time. */
template <typename T, typename Element>
__device__ __forceinline__ void wf_store_in_lines(T *to, unsigned count, Element element)
{
    int lead = (int)((uintptr_t)to / sizeof(T) % WF_WARP_SIZE), i = (int)wf_lane() - lead;
    if (i >= 0 && i < (int)count)
        to[i] = element(i);
    int last = i + (lead + (int)count) / WF_WARP_SIZE * WF_WARP_SIZE;
    if (last == i)
        return;
    if (last < (int)count)
        to[last] = element(last);
#pragma unroll 4
    for (i += WF_WARP_SIZE; i < last; i += WF_WARP_SIZE)
        wf_store_element_once<T>(to + i, element(i));
}

/* Stores what has been packed of the run at `from`. In place, a run that is kept whole and has not
 * moved is left alone: the next tile may be reading its last element, to compare keys. */
template <typename T>
__device__ __forceinline__ void wf_store_packed(T *to, const T *packed, unsigned count,
                                                const T *from, wf_extent at)
{
    if (to != from + at.begin + at.first || count != at.length)
        wf_store_in_lines(to, count, [&](int i) { return packed[i]; });
}

/* Runs the tiles that this block draws, through two functions that the whole block calls.
 *
 * count_and_pack(tile, post) loads a tile, calls post(its run's total, marks), and only then packs.
 * store(tile, before, through, marks) is given all that comes before the run, and the same with it.
 * `nothing` is what comes before the very first run. `ordered` is for a call in place: see
 * wf_look_back. */
template <typename Acc, typename Op, typename CountAndPack, typename Store>
__device__ __forceinline__ void wf_place_tiles(Op op, const wf_tiles<Acc> &tiles, Acc nothing,
                                               bool ordered, CountAndPack count_and_pack,
                                               Store store)
{
    /* The last warp does the sums for the block: it has no slots to poll. */
    __shared__ Acc run_totals[WF_SCAN_WARPS], throughs[2][WF_SCAN_WARPS], bounds[WF_SCAN_WARPS + 1];
    __shared__ unsigned drawn[2];
    const unsigned last_warp = blockDim.x / WF_WARP_SIZE - 1, NONE = UINT32_MAX;
    unsigned tile = wf_first_tile(tiles, &drawn[1]), waiting = NONE, waiting_marks = 0, turn = 0;

    auto store_waiting = [&] {
        Acc prefix =
            waiting > 0 ? wf_look_back(op, tiles.ring, waiting, ordered, last_warp) : nothing;
        if (wf_warp() == last_warp && wf_lane() <= last_warp) {
            Acc through = throughs[turn ^ 1][wf_lane()];
            if (wf_lane() == last_warp) {
                wf_post_done(tiles.ring, waiting, through);
                bounds[0] = prefix;
            }
            bounds[wf_lane() + 1] = waiting > 0 ? wf_combine(op, prefix, through) : through;
        }
        __syncthreads();
        store(waiting, bounds[wf_warp()], bounds[wf_warp() + 1], waiting_marks);
        __syncwarp();
    };
    auto post = [&](Acc total, unsigned marks) {
        if (wf_lane() == 0)
            run_totals[wf_warp()] = total;
        __syncthreads();
        if (wf_warp() == last_warp) {
            Acc through =
                wf_warp_scan(op, run_totals[min(wf_lane(), last_warp)], wf_lane() <= last_warp);
            if (wf_lane() == last_warp)
                wf_post_total(tiles.ring, tile, through, ordered);
            if (wf_lane() <= last_warp)
                throughs[turn][wf_lane()] = through;
        }
        if (threadIdx.x == (last_warp - (last_warp > 0)) * WF_WARP_SIZE)
            drawn[turn] = tiles.ring.tiles > 1 ? wf_count_up(tiles.tickets, 1) : 1;
        if (waiting != NONE)
            store_waiting();
        waiting = tile;
        waiting_marks = marks;
    };

    for (; tile < tiles.ring.tiles; turn ^= 1) {
        count_and_pack(tile, post);
        __syncthreads();
        tile = drawn[turn];
    }
    if (waiting != NONE)
        store_waiting();
    if (tiles.ring.tiles == 1)
        return;

    /* Each block has drawn one ticket too many, and draws another when it has finished looking. */
    __syncthreads();
    if (threadIdx.x == 0)
        drawn[0] = wf_count_up(tiles.tickets, 1);
    __syncthreads();
    if (drawn[0] == tiles.ring.tiles + 2 * gridDim.x - 1)
        wf_wipe_tiles(tiles);
}

#endif
