/* The first phase of a radix sort: one read of the keys counts all of their digits. */
#ifndef WARPFOLD_SORT_COUNT_CUH
#define WARPFOLD_SORT_COUNT_CUH

#include "sort_rank.cuh"

/* Tiles that a block's 32-bit counts can take. */
#define TILES_A_FLUSH 65536

/* The tiles are read from the end, so that the start, which the first pass wants first, is left in
 * the cache. Each also clears its own status words. Returns the block's next item. */
template <typename Key>
__device__ __forceinline__ unsigned count_tile(const sort_plan *plan, unsigned item,
                                               wf_key_order order, unsigned *counts)
{
    const int ROWS = COUNTED_ROWS;
    unsigned tile = plan->tiles - item;
    tile_share share = share_of(plan, tile);
    if (item + TILES_AHEAD_TO_COUNT(gridDim.x) > gridDim.x)
        prefetch_tile(plan, plan->keys[0], sizeof(Key), tile - TILES_AHEAD_TO_COUNT(gridDim.x));
    if (threadIdx.x < DIGITS)
        plan->status[(size_t)tile * DIGITS + threadIdx.x] = 0;
    share.ahead = min(share.ahead, (int)share.rows * WF_WARP_SIZE);
    counts += wf_lane() & (plan->copies - 1);
    wf_drawn drawn = 0;
#pragma unroll 1
    for (unsigned left = share.rows; left > 0; left -= share.rows) {
        share.rows = min(left, (unsigned)ROWS);
        Key keys[ROWS] = {0};
        load_rows<ROWS>(keys, plan->keys[0], share, (Key)plan->padding);
        FOR_EACH_ROW (row, share)
            keys[row] = ordinal(order, keys[row]);
        if (left == share.rows)
            drawn = wf_draw(plan->work);
#pragma unroll
        for (unsigned byte = 0; byte < sizeof(Key); byte++)
            count_rows<ROWS>(counts + byte * DIGITS * plan->copies, plan->copies,
                             key_entries<Key>{keys, byte}, share);
        share.first += ROWS * WF_WARP_SIZE;
        share.ahead -= ROWS * WF_WARP_SIZE;
    }
    return wf_next_item(plan->work, drawn);
}

/* Item 0 clears the histograms, and each of the others counts a tile. A block adds its counts to
 * the histograms only at the end, so that is when it needs item 0. */
template <typename Key>
__device__ __forceinline__ void count_all_digits(const sort_plan *plan, wf_key_order order,
                                                 unsigned *counts)
{
    const unsigned COUNTS = sizeof(Key) * DIGITS;
    unsigned long long *histograms = (unsigned long long *)plan->totals->histograms;
    unsigned item = wf_begin_phase(plan->work, 1 + plan->tiles);
    if (item == 0) {
        for (unsigned i = threadIdx.x; i < COUNTS; i += blockDim.x)
            histograms[i] = 0;
        item = wf_next_item(plan->work, wf_draw(plan->work));
        wf_report_items(plan->work);
    }
    while (item <= plan->tiles) {
        for (unsigned i = threadIdx.x; i < COUNTS * plan->copies; i += blockDim.x)
            counts[i] = 0;
        __syncthreads();
        for (int k = 0; k < TILES_A_FLUSH && item <= plan->tiles; k++)
            item = count_tile<Key>(plan, item, order, counts);
        wf_await_items(plan->work, 1);
        for (unsigned i = threadIdx.x; i < COUNTS; i += blockDim.x) {
            unsigned count = 0;
            for (unsigned k = 0; k < plan->copies; k++) /* each lane from a bank of its own */
                count += counts[i * plan->copies + ((k + i / 2) & (plan->copies - 1))];
            if (count != 0)
                atomicAdd(&histograms[i], (unsigned long long)count);
        }
        __syncthreads();
    }
}

/* Waits for the histograms, and gives a bit for each byte that is not the same in all the keys. */
template <typename Key>
__device__ __forceinline__ unsigned passes_needed(const sort_plan *plan)
{
    wf_report_items(plan->work);
    wf_await_items(plan->work, 1 + plan->tiles);
    /* The last digit has the padding too, so only the others are asked. */
    size_t counts[sizeof(Key)];
#pragma unroll
    for (unsigned byte = 0; byte < sizeof(Key); byte++)
        counts[byte] = threadIdx.x < DIGITS - 1 ? plan->totals->histograms[byte][threadIdx.x] : 0;
    unsigned needed = 0;
#pragma unroll
    for (unsigned byte = 0; byte < sizeof(Key); byte++)
        if (__syncthreads_or(counts[byte] != 0 && counts[byte] != plan->n))
            needed |= 1u << byte;
    return needed;
}

#endif
