/* A tile of a reduction of segments, in shared memory. Each thread scans a *chunk* of neighbouring
 * elements, afresh at each head, and each warp then scans its chunks' totals in the same way. After
 * that, any thread can pick up any segment's total. */
#ifndef WARPFOLD_DEVICE_SEGMENT_TILE_CUH
#define WARPFOLD_DEVICE_SEGMENT_TILE_CUH

#include "marks.cuh"
#include "segment_ends.cuh"

template <typename T>
struct __align__(64) wf_segment_tile {
    T elements[WF_SEGMENT_TILE(T)];
    T throughs[WF_SEGMENT_THREADS(sizeof(T))];     /* the scan of the chunks' totals */
    unsigned heads[WF_SEGMENT_THREADS(sizeof(T))]; /* a bit for each element of a chunk */
};

/* Sets elements[i] = read(i), from `first` on. The last is repeated to the end of its chunk. */
template <typename T, typename Read>
__device__ __forceinline__ void wf_fill_tile(T *elements, unsigned first, unsigned count, Read read)
{
    const unsigned CHUNK = WF_SEGMENT_CHUNK(sizeof(T)), THREADS = WF_SEGMENT_THREADS(sizeof(T));
    const int BATCH = WF_SEGMENT_LOADS(sizeof(T));
#pragma unroll BATCH
    for (unsigned i = first + threadIdx.x; i < (count + CHUNK - 1) / CHUNK * CHUNK; i += THREADS)
        elements[i] = read(min(i, count - 1));
}

/* Starts to load `count` elements from `begin` on, and tells whether wf_await_bulk_load must
 * follow. An operator that converts its input overloads this. */
template <typename T, typename Op>
__device__ __forceinline__ bool wf_start_tile(T *elements, Op, const T *in, size_t begin,
                                              unsigned count)
{
    bool in_bulk = WF_HAS_BULK_COPIES && (uintptr_t)in % 16 == 0;
    unsigned moved = in_bulk ? count - count % 16 : 0;
    if (in_bulk)
        wf_start_bulk_load(elements, in + begin, moved * sizeof(T));
    wf_fill_tile(elements, moved, count, [&](unsigned i) { return in[begin + i]; });
    return in_bulk;
}

template <typename T>
__device__ __forceinline__ void wf_mark_head(wf_segment_tile<T> *tile, unsigned place)
{
    const unsigned CHUNK = WF_SEGMENT_CHUNK(sizeof(T));
    atomicOr(&tile->heads[place / CHUNK], 1u << place % CHUNK);
}

/* The whole block calls it, between barriers. Places past `count` are heads, and so join nothing.
 */
template <typename T, typename Op>
__device__ __forceinline__ void wf_scan_chunks(wf_segment_tile<T> *tile, Op op, unsigned count)
{
    const int CHUNK = WF_SEGMENT_CHUNK(sizeof(T)), WIDTH = WF_MARKED_WIDTH(sizeof(T));
    int real = min(max((int)(count - threadIdx.x * CHUNK), 0), CHUNK);
    unsigned heads = tile->heads[threadIdx.x] | ((1u << CHUNK) - (1u << real));
    T *chunk = tile->elements + threadIdx.x * CHUNK, total[1][1] = {};
    if (real > 0) {
#pragma unroll
        for (int first = 0; first < CHUNK; first += WIDTH) {
            T group[WIDTH];
            wf_load_group<WIDTH>(group, chunk + first);
#pragma unroll
            for (int k = 0; k < WIDTH; k++) {
                if (first + k > 0 && !(heads >> (first + k) & 1))
                    group[k] = wf_combine(op, total[0][0], group[k]);
                total[0][0] = group[k];
            }
            wf_store_group<WIDTH>(chunk + first, group);
        }
    }
    wf_scan_between_heads<1, 1>(total, op, heads != 0);
    tile->throughs[threadIdx.x] = total[0][0];
}

/* The total of the places from `head`, which is one or is 0, up to `stop`, with none between. */
template <typename T, typename Op>
__device__ __forceinline__ T wf_total_between(const wf_segment_tile<T> *tile, Op op, unsigned head,
                                              unsigned stop)
{
    const unsigned CHUNK = WF_SEGMENT_CHUNK(sizeof(T));
    T total = tile->elements[stop - 1];
#pragma unroll 1
    for (unsigned chunk = (stop - 1) / CHUNK; chunk * CHUNK > head;
         chunk = (chunk - 1) / WF_WARP_SIZE * WF_WARP_SIZE)
        total = wf_combine(op, tile->throughs[chunk - 1], total);
    return total;
}

#endif
