/* Which block closes which segment.
 *
 * Offset j is the *end* of segment j - 1; end 0 closes nothing. The input is cut into tiles, and an
 * end belongs to the tile of the element before it. Empty segments could put any number of ends in
 * one tile. So the ends are also cut into *crowds*, and a crowd that follows a whole one in the
 * same tile is left to a block of its own. */
#ifndef WARPFOLD_DEVICE_SEGMENT_ENDS_CUH
#define WARPFOLD_DEVICE_SEGMENT_ENDS_CUH

#include "../segments_host.h"
#include "groups_tuning.cuh"
#include "warp_scan.cuh"

#define WF_SEGMENT_TILE(T) (WF_SEGMENT_CHUNK(sizeof(T)) * WF_SEGMENT_THREADS(sizeof(T)))

/* What a tile leaves of the segments that cross its edges. */
template <typename T>
struct wf_loose_ends {
    T head, tail;          /* the elements before its first end, and after its last */
    unsigned tails_before; /* the earlier tiles that its first end's segment reaches into */
    size_t first_end;      /* set, like the head, only if there are any */
};

template <typename T>
struct wf_segments {
    const T *in;
    size_t n, ends;
    wf_offsets offsets;
    T *out, init;
    wf_slot_word *fault;
    unsigned tiles;
    wf_loose_ends<T> *loose;
    double ends_a_tile; /* on average */
};

typedef struct {
    size_t first, last; /* `last` is the first that is not in it */
} wf_end_range;

/* How many lanes, from lane 0 on, hold an offset that is not past the start of this tile. */
template <typename T>
__device__ __forceinline__ unsigned wf_lanes_up_to(unsigned tile, size_t offset)
{
    bool is_past = offset > (size_t)tile * WF_SEGMENT_TILE(T);
    return __clz((int)__brev(__ballot_sync(WF_FULL_WARP, is_past)));
}

/* Narrows the searches of wf_find_ends by a guess: where each edge would be if all segments had one
 * length. The lanes probe around it, at distances that double. A guess that is far out is dropped.
 */
template <typename T>
__device__ __forceinline__ void wf_guess_ends(const wf_segments<T> &work, unsigned tile,
                                              size_t lows[2], size_t highs[2])
{
    int side = (int)wf_lane() - WF_WARP_SIZE / 2;
    int away = side < 0 ? -(1 << (-side - 1)) : (1 << side) / 2;
    size_t probes[2], offsets[2];
#pragma unroll
    for (int edge = 0; edge < 2; edge++) {
        long long probe = (long long)((tile + edge) * work.ends_a_tile) + 1 + away;
        probes[edge] = wf_smaller(probe < 0 ? 0 : probe, work.ends - 1);
        offsets[edge] = wf_offset_at(work.offsets, probes[edge]);
    }
#pragma unroll
    for (int edge = 0; edge < 2; edge++) {
        unsigned lanes = wf_lanes_up_to<T>(tile + edge, offsets[edge]);
        if (lows[edge] < highs[edge] && lanes > 0 && lanes < WF_WARP_SIZE) {
            lows[edge] = wf_shuffle(probes[edge], lanes - 1) + 1;
            highs[edge] = wf_shuffle(probes[edge], lanes);
        }
    }
}

/* Finds a tile's ends. The warp probes 32 at a time, for both of its edges together. Neighbours get
 * the same answer for the edge between them, so even with bad offsets no end is left out. */
template <typename T>
__device__ __forceinline__ wf_end_range wf_find_ends(const wf_segments<T> &work, unsigned tile)
{
    size_t lows[2] = {0, tile + 1 == work.tiles ? work.ends : 0};
    size_t highs[2] = {tile == 0 ? 0 : work.ends, work.ends};
    if (work.tiles > 1 && work.ends >= WF_WARP_SIZE)
        wf_guess_ends(work, tile, lows, highs);
    while (lows[0] < highs[0] || lows[1] < highs[1]) {
        size_t steps[2], offsets[2];
#pragma unroll
        for (int edge = 0; edge < 2; edge++) {
            steps[edge] = (highs[edge] - lows[edge]) / WF_WARP_SIZE + 1;
            size_t probe = lows[edge] + (wf_lane() + 1) * steps[edge] - 1;
            offsets[edge] = probe < highs[edge] ? wf_offset_at(work.offsets, probe) : SIZE_MAX;
        }
#pragma unroll
        for (int edge = 0; edge < 2; edge++) {
            lows[edge] += steps[edge] * wf_lanes_up_to<T>(tile + edge, offsets[edge]);
            highs[edge] = wf_smaller(highs[edge], lows[edge] + steps[edge] - 1);
        }
    }
    return {lows[0], max(lows[0], lows[1])};
}

template <typename T>
__device__ __forceinline__ unsigned wf_tile_of_end(const wf_segments<T> &work, size_t end)
{
    size_t offset = wf_offset_at(work.offsets, end);
    return (unsigned)wf_smaller((offset - (offset > 0)) / WF_SEGMENT_TILE(T), work.tiles - 1);
}

/* Whether the crowd that starts with this end is left to a block of its own. */
template <typename T>
__device__ __forceinline__ bool wf_is_left_over(const wf_segments<T> &work, size_t end)
{
    return wf_tile_of_end(work, end - WF_SEGMENT_CROWD) == wf_tile_of_end(work, end);
}

/* Takes those crowds out of a tile's range. If their blocks would not see that, the offsets are out
 * of order, and *is_bad is set in some thread. The whole block calls it. */
template <typename T>
__device__ __forceinline__ wf_end_range wf_without_crowds(const wf_segments<T> &work,
                                                          wf_end_range ends, bool *is_bad)
{
    const size_t CROWD = WF_SEGMENT_CROWD;
    size_t left_from = (ends.first + 2 * CROWD - 1) / CROWD * CROWD;
#pragma unroll 1
    for (size_t end = left_from + threadIdx.x * CROWD; end < ends.last; end += blockDim.x * CROWD)
        *is_bad |= !wf_is_left_over(work, end);
    return {ends.first, wf_smaller(ends.last, left_from)};
}

#endif
