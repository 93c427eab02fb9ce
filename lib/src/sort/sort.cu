/* Launching the radix sort: its shape on this card, and its temp storage. */
#include "core/shared_memory.cuh"
#include "sort_large.cuh"
#include "sort_small.cuh"

static size_t round_up(size_t bytes)
{
    return wf_ceil_div(bytes, WF_TEMP_ALIGNMENT) * WF_TEMP_ALIGNMENT;
}

/* No launch, on any card, makes more tiles than this. */
static size_t most_tiles(size_t n)
{
    size_t full = wf_ceil_div(n, LEAST_TILE);
    size_t spread = wf_smaller(wf_ceil_div(n, FEWEST_KEYS_A_TILE), SPREAD_TILES);
    return full > spread ? full : spread;
}

template <typename Key, size_t VALUE_SIZE>
static size_t temp_bytes(size_t n)
{
    return sizeof(sort_totals) + most_tiles(n) * DIGITS * sizeof(u64) + round_up(n * sizeof(Key)) +
           round_up(n * VALUE_SIZE);
}

static void lay_out_temp(sort_plan *plan, void *temp, size_t key_size)
{
    plan->totals = (sort_totals *)temp;
    plan->status = (wf_slot_word *)(plan->totals + 1);
    plan->keys[1] = (void *)(plan->status + (size_t)plan->tiles * DIGITS);
    plan->values[1] = (char *)plan->keys[1] + round_up(plan->n * key_size);
}

/* The largest tile of which `blocks` fit on a multiprocessor; or fewer, if that is too small. */
template <typename Key, typename Word, bool DIRECT>
static sort_tiling largest_shape(wf_shape card, int blocks, bool roomy)
{
    sort_tiling shape = {};
    for (; blocks > 0 && shape.threads * shape.rows < LEAST_TILE; blocks--) {
        size_t room = shared_bytes_for_each(card, blocks);
        shape.threads =
            (unsigned)wf_smaller(ALL_THREADS(Key, DIRECT) / blocks, MOST_THREADS(Key, DIRECT));
        shape.rows = MOST_ROWS(Key, Word, DIRECT, roomy);
        while (shape.rows > ROW_BATCH &&
               tile_shared_bytes(shape.threads, shape.rows, sizeof(Word)) > room)
            shape.rows -= ROW_BATCH;
    }
    return shape;
}

template <typename Key, typename Word, bool DIRECT>
static wf_status launch_large(sort_plan plan, void *temp, wf_stream stream)
{
    auto kernel = wf_sort_large<Key, Word, DIRECT>;
    wf_card card;
    WF_TRY(wf_describe_card(&card));
    WF_TRY(allow_shared_memory(kernel));
    cudaFuncAttributes compiled;
    WF_TRY_CUDA(cudaFuncGetAttributes(&compiled, kernel));
    bool roomy = WF_IS_ROOMY(compiled.ptxVersion) && card.each.shared_bytes > WF_ROOMY_SHARED_BYTES;
    sort_tiling shape = largest_shape<Key, Word, DIRECT>(
        card.each, BLOCKS_WANTED(sizeof(Key) + plan.value_size), roomy);
    if (shape.threads * shape.rows < LEAST_TILE)
        return wf_status_from_cuda(cudaErrorLaunchOutOfResources);
    size_t shared_bytes = tile_shared_bytes(shape.threads, shape.rows, sizeof(Word));
    unsigned blocks;
    WF_TRY(wf_filling_grid(kernel, (int)shape.threads, shared_bytes, UINT32_MAX, &blocks));

    plan.tiling = ramped_tiling(plan.n, shape, blocks);
    if (plan.tiling.step == 0 || count_tiles(plan.tiling, plan.n) > most_tiles(plan.n))
        plan.tiling = even_tiling(plan.n, shape, blocks);
    size_t tiles = count_tiles(plan.tiling, plan.n);
    plan.copies = tiles > blocks ? MOST_COPIES : 1;
    while (plan.copies * sizeof(Key) * DIGITS * sizeof(unsigned) > shared_bytes)
        plan.copies /= 2;
    blocks = (unsigned)wf_smaller(blocks, 1 + tiles);
    WF_TRY(wf_plan_work(&plan.work, temp, 1 + tiles * (1 + sizeof(Key) + 1), blocks));
    plan.tiles = (unsigned)tiles;
    lay_out_temp(&plan, temp, sizeof(Key));

    return wf_start_kernel(kernel, blocks, plan.tiling.threads, shared_bytes, stream, plan);
}

/* Sets *launched unless the radix sort would be quicker. */
template <typename Key>
static wf_status launch_if_small(sort_plan plan, void *temp, wf_stream stream, bool *launched)
{
    if (plan.n > MOST_SMALL_BYTES / sizeof(Key))
        return WF_OK;
    size_t rows = wf_ceil_div(plan.n, WF_WARP_SIZE),
           shared_bytes = rows * WF_WARP_SIZE * sizeof(Key);
    unsigned blocks;
    WF_TRY(wf_filling_grid(wf_sort_small<Key>, SMALL_THREADS, shared_bytes, rows, &blocks));
    if (blocks < rows)
        return WF_OK;
    *launched = true;
    WF_TRY(wf_plan_work(&plan.work, temp, SMALL_COUNT_LIMIT, 0));
    lay_out_temp(&plan, temp, sizeof(Key));
    return wf_start_kernel(wf_sort_small<Key>, blocks, SMALL_THREADS, shared_bytes, stream, plan);
}

template <typename Key>
static wf_status launch(const wf_call *call, void *temp, wf_stream stream)
{
    if (call->n < 2)
        return WF_OK;
    sort_plan plan = {};
    plan.keys[0] = call->out[0].start;
    plan.values[0] = call->out[1].start;
    plan.value_size = (unsigned)call->out[1].element_size;
    plan.n = call->n;
    plan.order = *(const wf_key_order *)call->parameters;
    plan.padding = plan.order.infinity != 0 ? plan.order.infinity + 1 : ~plan.order.flip;

    bool launched = false;
    WF_TRY(launch_if_small<Key>(plan, temp, stream, &launched));
    if (launched)
        return WF_OK;
    if (plan.value_size == 0 && plan.order.infinity == 0)
        return launch_large<Key, Key, true>(plan, temp, stream);
    if (plan.value_size <= sizeof(Key))
        return launch_large<Key, Key, false>(plan, temp, stream);
    return launch_large<Key, u64, false>(plan, temp, stream);
}

template <typename Key>
static wf_device_code code_for(size_t value_size)
{
    wf_device_code code = {value_size == 0   ? temp_bytes<Key, 0>
                           : value_size == 1 ? temp_bytes<Key, 1>
                           : value_size == 2 ? temp_bytes<Key, 2>
                           : value_size == 4 ? temp_bytes<Key, 4>
                                             : temp_bytes<Key, 8>,
                           launch<Key>};
    return code;
}

wf_device_code wf_sort_code(size_t key_size, size_t value_size)
{
    return key_size == 4 ? code_for<u32>(value_size) : code_for<u64>(value_size);
}
