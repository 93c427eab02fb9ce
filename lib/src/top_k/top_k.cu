/* Launching top-k: how high the trees are, who builds them, and who walks down them. */
#include "core/shared_memory.cuh"
#include "top_k_descend.cuh"
#include "top_k_large.cuh"
#include "top_k_short.cuh"

#define MOST_BLOCKS ((size_t)INT32_MAX)

template <typename Key>
static bool fits_a_pool(size_t k)
{
    return POOL_FOR_EACH * k * sizeof(candidate_of<Key>) <= POOL_BYTES;
}

/* The highest level that has at least `fewest` entries in every row. */
static unsigned top_level(u32 columns, size_t fewest)
{
    unsigned top = 0;
    while (entries_at(columns, top) > SMALL_LEVEL && entries_at(columns, top + 1) >= fewest)
        top++;
    return top;
}

/* There is room for the highest trees, so that a larger k never needs less. */
template <typename Key>
static size_t tree_bytes(const wf_top_k_task *task)
{
    size_t each = start_of_level(task->columns, top_level(task->columns, 1) + 1);
    return aligned_bytes(task->rows * each * sizeof(ordinal_of<Key>));
}

template <typename Key>
static size_t temp_bytes(const wf_job *job)
{
    const wf_top_k_task *task = (const wf_top_k_task *)job->parameters;
    if (task->rows == 0)
        return 0;
    return tree_bytes<Key>(task) +
           (fits_a_pool<Key>(task->k) ? 0 : lay_out_list(task, sizeof(ordinal_of<Key>)).end);
}

template <typename Key>
static tree_plan plan_trees(const wf_top_k_task *task, unsigned top, void *temp)
{
    bool same_leads = task->rows == 1 || task->columns % CHUNK == 0;
    u32 most_lead = same_leads ? lead_of<Key>(task, 0) : CHUNK - 1;
    return tree_plan{*task,
                     top,
                     0,
                     temp,
                     start_of_level(task->columns, top + 1),
                     (u32)wf_ceil_div(task->columns + most_lead, STEP)};
}

template <typename Key>
static wf_status build_trees(tree_plan *plan, wf_stream stream)
{
    plan->built = (unsigned)wf_smaller(plan->top, 2);
    if (plan->built == 0)
        return WF_OK;
    size_t blocks = wf_ceil_div(plan->task.rows * plan->steps, BUILD_WARPS);
    if (blocks > MOST_BLOCKS)
        return WF_ERROR_TOO_LARGE;
    return wf_start_kernel(wf_top_k_build<Key>, (unsigned)blocks, BUILD_WARPS * WF_WARP_SIZE, 0,
                           stream, *plan);
}

static size_t power_of_two_from(size_t least)
{
    size_t power = 1;
    while (power < least)
        power *= 2;
    return power;
}

/* A few rows are done soonest by large blocks, and many rows by small ones, which waste less. */
static unsigned threads_for(const tree_plan *plan, int multiprocessors)
{
    size_t k = plan->task.k, useful = wf_smaller(plan->task.columns, CHUNK * k) / 4;
    size_t own_steps = plan->steps > MOST_OWN_ROW_STEPS ? plan->steps / STEP : plan->steps;
    size_t to_climb = own_steps * WF_WARP_SIZE;
    size_t threads =
        wf_smaller(power_of_two_from(useful > to_climb ? useful : to_climb), MOST_THREADS);
    while (threads > k / 2 && plan->task.rows * threads > (size_t)multiprocessors * THREADS_WANTED)
        threads /= 2;
    return threads < WF_WARP_SIZE ? WF_WARP_SIZE : (unsigned)threads;
}

template <typename Key>
static wf_status queue_descent(tree_plan plan, wf_stream stream)
{
    const size_t SIZE = sizeof(candidate_of<Key>);
    wf_card card;
    WF_TRY(wf_describe_card(&card));
    unsigned threads = threads_for(&plan, card.multiprocessors);
    if (plan.steps > MOST_OWN_STEPS * threads / WF_WARP_SIZE || plan.steps > MOST_OWN_ROW_STEPS)
        WF_TRY(build_trees<Key>(&plan, stream));

    size_t wanted = POOL_FOR_EACH * plan.task.k;
    if (wanted < POOL_A_THREAD * threads)
        wanted = POOL_A_THREAD * threads;
    unsigned capacity = (unsigned)wf_smaller(wanted, POOL_BYTES / SIZE);
    size_t shared_bytes = 2 * (capacity * SIZE + plan.task.k * sizeof(u32));
    WF_TRY(allow_shared_memory(wf_top_k_descend<Key>));
    if (plan.built > 0 && plan.task.rows <= MOST_BLOCKS)
        return wf_start_follower(wf_top_k_descend<Key>, (unsigned)plan.task.rows, threads,
                                 shared_bytes, stream, plan, (size_t)0, capacity);
    for (size_t row = 0; row < plan.task.rows; row += MOST_BLOCKS)
        WF_TRY(wf_start_kernel(wf_top_k_descend<Key>,
                               (unsigned)wf_smaller(plan.task.rows - row, MOST_BLOCKS), threads,
                               shared_bytes, stream, plan, row, capacity));
    return WF_OK;
}

static bool suits_a_knockout(const wf_top_k_task *task)
{
    return task->k <= WF_WARP_SIZE && task->columns > SMALL_LEVEL &&
           task->columns <= MOST_SHORT_COLUMNS && task->rows <= MOST_BLOCKS;
}

template <typename Key>
static wf_status queue_knockout(const wf_top_k_task *task, wf_stream stream)
{
    unsigned words = (unsigned)wf_ceil_div(task->columns, WF_WARP_SIZE) * PADDED_LINE;
    return wf_start_kernel(wf_top_k_knock_out<Key>, (unsigned)wf_ceil_div(task->rows, SHORT_WARPS),
                           SHORT_WARPS * WF_WARP_SIZE, SHORT_WARPS * words * sizeof(u32), stream,
                           *task, words);
}

template <typename Key>
static wf_status launch(const wf_job *job, void *temp, wf_stream stream)
{
    const wf_top_k_task *task = (const wf_top_k_task *)job->parameters;
    if (task->rows == 0)
        return WF_OK;
    if constexpr (sizeof(Key) <= sizeof(u32))
        if (suits_a_knockout(task))
            return queue_knockout<Key>(task, stream);
    if (fits_a_pool<Key>(task->k))
        return queue_descent<Key>(plan_trees<Key>(task, top_level(task->columns, task->k), temp),
                                  stream);
    unsigned top = (unsigned)wf_smaller(top_level(task->columns, 2 * (size_t)task->k), 2);
    tree_plan plan = plan_trees<Key>(task, top, temp);
    WF_TRY(build_trees<Key>(&plan, stream));
    return queue_large<Key>(plan, (char *)temp + tree_bytes<Key>(task), stream);
}

wf_job_code wf_top_k_code(size_t key_size)
{
    if (key_size == 2)
        return wf_job_code{temp_bytes<uint16_t>, launch<uint16_t>};
    if (key_size == 4)
        return wf_job_code{temp_bytes<u32>, launch<u32>};
    return wf_job_code{temp_bytes<u64>, launch<u64>};
}
