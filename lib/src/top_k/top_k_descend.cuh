/* One block walks down a row's tree. At each level it looks only at the chunks below the entries
 * that it kept from the level above, so its work depends on k, and hardly on the row's length. */
#ifndef WARPFOLD_TOP_K_DESCEND_CUH
#define WARPFOLD_TOP_K_DESCEND_CUH

#include "top_k_pool.cuh"

/* The chunks to look at. With `numbers` NULL, they are all the level's. */
typedef struct {
    const u32 *numbers;
    u32 count;
} chunk_list;

/* The position of the list's entry number `entry`. */
static __device__ __forceinline__ u32 position_in(chunk_list chunks, u32 entry)
{
    return chunks.numbers ? chunks.numbers[entry / CHUNK] * CHUNK + entry % CHUNK : entry;
}

/* Looks at the thread's groups of 16 bytes, from `first` on, and gives a bit for each entry that
 * may meet the limit. A group that the level's ends cut is not read, and gets all its bits. */
template <typename Key>
__device__ __forceinline__ unsigned find_hopefuls(level_view<Key> view, chunk_list chunks,
                                                  u32 first, ordinal_of<Key> limit)
{
    const int WIDTH = 16 / sizeof(Key);
    uint4 groups[DESCENT_LOADS] = {};
    unsigned read = 0, cut = 0, hopefuls = 0;
#pragma unroll
    for (int load = 0; load < DESCENT_LOADS; load++) {
        u32 entry = (first + load * blockDim.x) * WIDTH;
        unsigned bits = ((1u << WIDTH) - 1) << load * WIDTH;
        if (entry >= chunks.count * CHUNK)
            break;
        u32 position = position_in(chunks, entry);
        if (holds(view, position, WIDTH)) {
            groups[load] = *(const uint4 *)(view.at + position);
            read |= bits;
        } else if (position < view.end && position + WIDTH > view.begin) {
            cut |= bits;
        }
    }
#pragma unroll
    for (int load = 0; load < DESCENT_LOADS; load++) {
        if (read >> load * WIDTH == 0)
            break;
        Key keys[WIDTH];
        memcpy(keys, &groups[load], 16);
#pragma unroll
        for (int k = 0; k < WIDTH; k++)
            hopefuls |= ordinal(view.order, keys[k]) <= limit ? 1u << (load * WIDTH + k) : 0;
    }
    return (hopefuls & read) | cut;
}

template <typename Candidate, typename Key>
__device__ __forceinline__ Candidate candidate_at(level_view<Key> view, u32 position)
{
    return (Candidate)ordinal(view.order, view.at[position]) << 32 | position;
}

/* Reads those entries again, and adds the ones that do meet the limit. It returns the bits of those
 * for which there was no room. */
template <typename Key, typename Candidate>
__device__ __forceinline__ unsigned add_hopefuls(candidate_pool<Candidate> pool,
                                                 level_view<Key> view, chunk_list chunks, u32 first,
                                                 unsigned hopefuls)
{
    const int WIDTH = 16 / sizeof(Key);
    for (; hopefuls != 0; hopefuls &= hopefuls - 1) {
        unsigned which = __ffs(hopefuls) - 1;
        u32 entry = (first + which / WIDTH * blockDim.x) * WIDTH + which % WIDTH;
        u32 position = position_in(chunks, entry);
        if (!holds(view, position, 1))
            continue;
        Candidate next = candidate_at<Candidate>(view, position);
        if (next > pool.limit)
            continue;
        unsigned place = atomicAdd(pool.count, 1u);
        if (place >= pool.capacity)
            break;
        pool.at[place] = next;
    }
    return hopefuls;
}

template <typename Key, typename Candidate>
__device__ __forceinline__ void add_whole_level(candidate_pool<Candidate> pool,
                                                level_view<Key> view)
{
    for (u32 position = view.begin + threadIdx.x; position < view.end; position += blockDim.x)
        pool.at[position - view.begin] = candidate_at<Candidate>(view, position);
    if (threadIdx.x == 0)
        *pool.count = view.end - view.begin;
}

/* Fills the pool from these chunks, in rounds. Whenever it is full, it is sorted and cut to the k
 * best, and the round goes on. So it is at the end, if it has more than `most`. This returns how
 * many are left, after a barrier. */
template <typename Key, typename Candidate>
__device__ __forceinline__ unsigned fill_pool(candidate_pool<Candidate> *pool, level_view<Key> view,
                                              chunk_list chunks, unsigned k, unsigned most)
{
    bool takes_whole = !chunks.numbers && view.end - view.begin <= pool->capacity;
    u32 groups = takes_whole ? 0 : chunks.count * (u32)(CHUNK * sizeof(Key) / 16);
    if (takes_whole)
        add_whole_level(*pool, view);

    u32 first = 0, hopefuls = 0, count = 0;
    bool is_full = false;
    do {
        if (!takes_whole && !is_full)
            hopefuls = find_hopefuls(view, chunks, first + threadIdx.x,
                                     (ordinal_of<Key>)(pool->limit >> 32));
        hopefuls = add_hopefuls(*pool, view, chunks, first + threadIdx.x, hopefuls);
        is_full = __syncthreads_or(hopefuls != 0);
        first += is_full ? 0 : DESCENT_LOADS * blockDim.x;
        if (!is_full && first < groups)
            continue;
        count = min(*pool->count, pool->capacity);
        if (is_full || count > most) {
            sort_pool(pool, count);
            count = k;
            pool->limit = pool->at[k - 1];
        }
        if (is_full) {
            if (threadIdx.x == 0)
                *pool->count = k;
            __syncthreads();
        }
    } while (first < groups);
    return count;
}

template <typename Key>
__device__ __forceinline__ void finish_tree(const tree_plan *plan, size_t row)
{
    for (unsigned level = plan->built; level < plan->top; level += 2) {
        u32 end = entries_at(row_view<Key>(plan, row).end, level);
        for (u32 step = wf_warp(); step * STEP < end; step += blockDim.x / WF_WARP_SIZE) {
            if (sizeof(Key) == 2 && level == 0)
                climb_twice<Key, false>(plan, row, 0, row_view<Key>(plan, row), step);
            else
                climb_twice<Key, false>(plan, row, level, view_of<Key>(plan, row, level), step);
        }
        __syncthreads();
    }
}

/* Shared memory holds the pool's two arrays, and then the numbers of 2k chunks. */
template <typename Key>
__global__ void __launch_bounds__(MOST_THREADS, 1)
    wf_top_k_descend(const tree_plan plan, size_t first_row, unsigned capacity)
{
    typedef candidate_of<Key> Candidate;
    extern __shared__ uint4 descent_shared[];
    __shared__ unsigned count;
    size_t row = first_row + blockIdx.x;
    Candidate *room = (Candidate *)descent_shared;
    candidate_pool<Candidate> pool = {room, room + capacity, capacity, &count, ~(Candidate)0};
    u32 *numbers = (u32 *)(room + 2 * capacity), k = plan.task.k;
    level_view<Key> base = row_view<Key>(&plan, row);
    chunk_list chunks = {NULL, entries_at(base.end, plan.top + 1)};
    wf_await_leader();
    finish_tree<Key>(&plan, row);

    for (unsigned level = plan.top;; level--) {
        if (threadIdx.x == 0)
            count = 0;
        __syncthreads();
        /* The top level must set a limit, and the last be sorted. Between them, a few too many
         * cost less than a sort. */
        unsigned most = level == 0 || level == plan.top ? 0 : 2 * k;
        chunks.count = sizeof(Key) == 2 && level == 0
                           ? fill_pool(&pool, base, chunks, k, most)
                           : fill_pool(&pool, view_of<Key>(&plan, row, level), chunks, k, most);
        if (level == 0)
            break;
        for (unsigned i = threadIdx.x; i < chunks.count; i += blockDim.x)
            numbers[i] = (u32)pool.at[i];
        chunks.numbers = numbers;
        /* The limit's position becomes that of the last entry below it. */
        pool.limit = pool.limit >> 32 << 32 | ((u32)pool.limit * CHUNK + CHUNK - 1);
        __syncthreads();
    }
    for (unsigned place = threadIdx.x; place < k; place += blockDim.x)
        write_winner(&plan.task, sizeof(Key), row, place, (u32)pool.at[place] - base.begin);
}

#endif
