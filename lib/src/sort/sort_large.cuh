/* The radix sort's kernel: Onesweep (Adinets and Merrill, 2022), in one ordinary launch.
 *
 * One read of the keys counts all of their digits. Then each pass, from the lowest digit up, reads
 * and writes the data once, between the caller's arrays and a copy in temp storage. A digit that is
 * the same in all keys needs no pass. Phases (phases.cuh) take the place of further launches. */
#ifndef WARPFOLD_SORT_LARGE_CUH
#define WARPFOLD_SORT_LARGE_CUH

#include "sort_copy.cuh"
#include "sort_count.cuh"
#include "sort_tile.cuh"

/* A ticket is drawn at the last moment, as every tile after it must wait for its counts. A block
 * that sees the atomics give a wrong order does that tile again, and all later ones, by vote. */
template <typename Key, typename Word, bool DIRECT>
__device__ __forceinline__ void run_pass(const sort_pass *pass, tile_memory memory, bool *by_vote)
{
    const sort_plan *plan = pass->plan;
    for (unsigned tile = wf_begin_phase(plan->work, plan->tiles); tile < plan->tiles;) {
        bool wrong = move_tile<Key, Word, DIRECT>(pass, tile, memory, *by_vote);
        if (__syncthreads_or(wrong) && !*by_vote)
            *by_vote = true;
        else
            tile = wf_next_item(plan->work, wf_draw(plan->work));
    }
}

template <typename Key, typename Word, bool DIRECT>
__global__ void __launch_bounds__(MOST_THREADS(Key, DIRECT),
                                  ALL_THREADS(Key, DIRECT) / MOST_THREADS(Key, DIRECT))
    wf_sort_large(const __grid_constant__ sort_plan plan)
{
    extern __shared__ u64 dynamic_shared[];
    wf_key_order order = {plan.order.flip, DIRECT ? 0 : plan.order.infinity};
    /* The first tiles are on their way while the blocks learn who gets which. */
    prefetch_tile(&plan, plan.keys[0], sizeof(Key), plan.tiles - 1 - blockIdx.x);
    wf_join(plan.work);
    count_all_digits<Key>(&plan, order, (unsigned *)dynamic_shared);
    sort_pass pass = {&plan, 0, 0};
    bool by_vote = false;
    for (unsigned passes = passes_needed<Key>(&plan); passes != 0; passes &= passes - 1) {
        pass.byte = __ffs((int)passes) - 1;
        run_pass<Key, Word, DIRECT>(&pass, lay_out_tile(dynamic_shared), &by_vote);
        pass.from = 1 - pass.from;
    }
    if (pass.from == 1) {
        for (unsigned tile = wf_begin_phase(plan.work, plan.tiles); tile < plan.tiles;) {
            tile_extent at = extent_of(&plan.tiling, tile);
            wf_drawn drawn = wf_draw(plan.work);
            copy_back<Key>(&plan, at.begin, keys_in(&plan, at));
            tile = wf_next_item(plan.work, drawn);
        }
    }
    wf_leave(plan.work);
}

#endif
