/* A row's tree. Level 0 is the row, and each entry of the next level is the best ordinal of a chunk
 * of 32 in the level below. Building it is one read of the row, whatever the data. */
#ifndef WARPFOLD_TOP_K_TREE_CUH
#define WARPFOLD_TOP_K_TREE_CUH

#include "top_k.h"
#include "top_k_tuning.cuh"
#include <type_traits>
#include <warpfold/device/arch.cuh>

#define CHUNK_BITS 5
#define CHUNK (1u << CHUNK_BITS)
#define STEP (CHUNK * WF_WARP_SIZE) /* the entries that a warp takes at once: a chunk a lane */

/* Keys are their bits: uint16_t, u32 or u64. */
template <typename Key>
using ordinal_of = std::conditional_t<sizeof(Key) == 8, u64, u32>;

static __device__ __forceinline__ u32 ordinal(wf_key_order order, uint16_t key)
{
    return ordinal_u32(order, (u32)key << 16);
}

typedef struct {
    wf_top_k_task task;
    unsigned top, built; /* the highest level; and the highest that wf_top_k_build makes */
    void *trees;         /* levels 1 and up, for one row after another */
    u32 tree_size;
    u32 steps; /* of level 0, in the row that has the most */
} tree_plan;

WF_FUNCTION u32 entries_at(u32 entries_at_0, unsigned level)
{
    return (u32)((u64)(entries_at_0 - 1) >> CHUNK_BITS * level) + 1;
}

/* Where a level starts in a row's tree. Each starts a chunk, and has room for any lead. */
WF_FUNCTION u32 start_of_level(u32 columns, unsigned level)
{
    u32 start = 0;
    for (unsigned below = 1; below < level; below++)
        start += entries_at(columns + CHUNK - 1, below + 1) * CHUNK;
    return start;
}

/* A level's entries are at[begin] to at[end - 1]. Level 0 is counted from a little before the row,
 * its lead, so that chunks are aligned wherever the row starts. */
template <typename Key>
struct level_view {
    Key *at;
    u32 begin, end;
    wf_key_order order;
};

template <typename Key>
__host__ __device__ __forceinline__ u32 lead_of(const wf_top_k_task *task, size_t row)
{
    return (u32)(((uintptr_t)task->in / sizeof(Key) + row * task->columns) % CHUNK);
}

template <typename Key>
__device__ __forceinline__ level_view<Key> row_view(const tree_plan *plan, size_t row)
{
    const wf_top_k_task *task = &plan->task;
    u32 lead = lead_of<Key>(task, row);
    return {(Key *)task->in + row * task->columns - lead, lead, lead + task->columns, task->order};
}

/* Level 0 too, if keys are as wide as their ordinals. */
template <typename Key>
__device__ __forceinline__ level_view<ordinal_of<Key>> view_of(const tree_plan *plan, size_t row,
                                                               unsigned level)
{
    level_view<Key> base = row_view<Key>(plan, row);
    if constexpr (sizeof(Key) > 2)
        if (level == 0)
            return base;
    ordinal_of<Key> *tree = (ordinal_of<Key> *)plan->trees + row * plan->tree_size;
    return {tree + start_of_level(plan->task.columns, level), 0, entries_at(base.end, level), {}};
}

/* Whether all of these entries are in the level. */
template <typename Key>
__device__ __forceinline__ bool holds(level_view<Key> view, u32 first, u32 count)
{
    return first >= view.begin && first + count <= view.end;
}

/* Gives each of LANES neighbouring lanes the best of their ordinals. */
template <int LANES, typename Ordinal>
__device__ __forceinline__ Ordinal best_of_lanes(Ordinal best)
{
#pragma unroll
    for (int distance = 1; distance < LANES; distance *= 2)
        best = min(best, __shfl_xor_sync(WF_FULL_WARP, best, distance));
    return best;
}

/* A warp makes the 32 entries of `above` for one step of a level, and returns the best of them. */
template <bool READ_ONCE, typename Key>
__device__ __forceinline__ ordinal_of<Key> climb(level_view<Key> view, u32 step,
                                                 ordinal_of<Key> *above)
{
    typedef ordinal_of<Key> Ordinal;
    const int WIDTH = 16 / sizeof(Key), LANES = CHUNK / WIDTH; /* that share a chunk */
    const int LOADS = LANES < BUILD_LOADS ? LANES : BUILD_LOADS;
    const Ordinal WORST = ~(Ordinal)0;

    /* Each load brings WIDTH chunks, and one of the lanes that share a chunk keeps its best. */
    Ordinal kept = WORST;
#pragma unroll 1
    for (int batch = 0; batch < LANES; batch += LOADS) {
        uint4 groups[LOADS] = {};
#pragma unroll
        for (int load = 0; load < LOADS; load++) {
            u32 first = step * STEP + ((batch + load) * WF_WARP_SIZE + wf_lane()) * WIDTH;
            const uint4 *from = (const uint4 *)(view.at + first);
            if (holds(view, first, WIDTH))
                groups[load] = READ_ONCE ? wf_load_once(from) : *from;
        }
#pragma unroll
        for (int load = 0; load < LOADS; load++) {
            Key keys[WIDTH];
            memcpy(keys, &groups[load], 16);
            Ordinal best = WORST;
#pragma unroll
            for (int k = 0; k < WIDTH; k++)
                best = min(best, ordinal(view.order, keys[k]));
            best = best_of_lanes<LANES>(best);
            kept = wf_lane() % LANES == batch + load ? best : kept;
        }
    }

    /* The chunks that the level's ends cut are done again, an entry to a lane. */
    u32 chunk = step * WF_WARP_SIZE + wf_lane() % LANES * WIDTH + wf_lane() / LANES;
    bool exists = chunk * CHUNK < view.end;
    unsigned cut = __ballot_sync(WF_FULL_WARP, exists && !holds(view, chunk * CHUNK, CHUNK));
    for (; cut != 0; cut &= cut - 1) {
        unsigned keeper = __ffs(cut) - 1;
        u32 entry = __shfl_sync(WF_FULL_WARP, chunk, keeper) * CHUNK + wf_lane();
        Ordinal best = holds(view, entry, 1) ? ordinal(view.order, view.at[entry]) : WORST;
        best = best_of_lanes<WF_WARP_SIZE>(best);
        kept = wf_lane() == keeper ? best : kept;
    }
    if (exists)
        above[chunk] = kept;
    return best_of_lanes<WF_WARP_SIZE>(exists ? kept : WORST);
}

/* One step of `level` gives a chunk of the next and, if the tree goes on, an entry above that. */
template <typename Key, bool READ_ONCE, typename Entry>
__device__ __forceinline__ void climb_twice(const tree_plan *plan, size_t row, unsigned level,
                                            level_view<Entry> view, u32 step)
{
    ordinal_of<Key> best = climb<READ_ONCE>(view, step, view_of<Key>(plan, row, level + 1).at);
    if (level + 2 <= plan->top && wf_lane() == 0)
        view_of<Key>(plan, row, level + 2).at[step] = best;
}

template <typename Key>
__global__ void __launch_bounds__(BUILD_WARPS *WF_WARP_SIZE) wf_top_k_build(const tree_plan plan)
{
    wf_allow_follower();
    size_t index = (size_t)blockIdx.x * BUILD_WARPS + wf_warp(), row = index / plan.steps;
    u32 step = (u32)(index % plan.steps);
    level_view<Key> view = row_view<Key>(&plan, row);
    if (row < plan.task.rows && step * STEP < view.end)
        climb_twice<Key, true>(&plan, row, 0, view, step);
}

#endif
