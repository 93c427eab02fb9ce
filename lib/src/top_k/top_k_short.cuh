/* The few best of a short row, by a knockout in one warp. Each lane puts forward the best of its
 * elements. Whenever one wins, the whole warp looks through that lane's for the next. */
#ifndef WARPFOLD_TOP_K_SHORT_CUH
#define WARPFOLD_TOP_K_SHORT_CUH

#include "top_k_tree.cuh"

/* Words of shared memory for each 32 columns: one to spare puts a lane's elements in all banks. */
#define PADDED_LINE (WF_WARP_SIZE + 1)

typedef struct {
    u32 ordinal, column;
} entrant;

#define NOBODY (entrant{UINT32_MAX, UINT32_MAX})

static __device__ __forceinline__ bool beats(entrant a, entrant b)
{
    return ((u64)a.ordinal << 32 | a.column) < ((u64)b.ordinal << 32 | b.column);
}

static __device__ __forceinline__ entrant best_in_warp(entrant mine)
{
    u32 least = wf_warp_least(mine.ordinal);
    return {least, wf_warp_least(mine.ordinal == least ? mine.column : UINT32_MAX)};
}

/* Puts the ordinals of this lane's columns in `held`, and returns the best. */
template <typename Key>
__device__ __forceinline__ entrant hold_row(const wf_top_k_task *task, const Key *row, u32 *held)
{
    entrant best = {UINT32_MAX, wf_lane()};
#pragma unroll 1
    for (u32 first = wf_lane(); first < task->columns; first += SHORT_LOADS * WF_WARP_SIZE) {
        int ahead = (int)(task->columns - first);
        Key keys[SHORT_LOADS] = {};
#pragma unroll
        for (int load = 0; load < SHORT_LOADS; load++)
            if (load * WF_WARP_SIZE < ahead)
                keys[load] = (row + first)[load * WF_WARP_SIZE];
#pragma unroll
        for (int load = 0; load < SHORT_LOADS; load++) {
            entrant next = {ordinal(task->order, keys[load]), first + load * WF_WARP_SIZE};
            if (load * WF_WARP_SIZE < ahead) {
                (held + first + first / WF_WARP_SIZE)[load * PADDED_LINE] = next.ordinal;
                best = next.ordinal < best.ordinal ? next : best;
            }
        }
    }
    return best;
}

/* The best of the winner's lane that comes after it. */
static __device__ __forceinline__ entrant next_after(entrant winner, const u32 *held, u32 columns)
{
    entrant best = NOBODY;
#pragma unroll 1
    for (u32 column = wf_lane() * WF_WARP_SIZE + winner.column % WF_WARP_SIZE; column < columns;
         column += STEP) {
        entrant next = {held[column + column / WF_WARP_SIZE], column};
        if (beats(winner, next) && beats(next, best))
            best = next;
    }
    return best_in_warp(best);
}

/* For ordinals of 32 bits, a k of at most 32, and at least 32 columns. */
template <typename Key>
__global__ void __launch_bounds__(SHORT_WARPS *WF_WARP_SIZE)
    wf_top_k_knock_out(const wf_top_k_task task, unsigned words_a_row)
{
    extern __shared__ u32 held_rows[];
    size_t row = (size_t)blockIdx.x * SHORT_WARPS + wf_warp();
    if (row >= task.rows)
        return;
    u32 *held = held_rows + wf_warp() * words_a_row, my_winner = 0;
    entrant mine = hold_row(&task, (const Key *)task.in + row * task.columns, held);
    __syncwarp();
    for (unsigned place = 0; place < task.k; place++) {
        entrant winner = best_in_warp(mine), next = next_after(winner, held, task.columns);
        my_winner = wf_lane() == place ? winner.column : my_winner;
        mine = mine.column == winner.column ? next : mine;
    }
    if (wf_lane() < task.k)
        write_winner(&task, sizeof(Key), row, wf_lane(), my_winner);
}

#endif
