/* One tile of one pass of a large sort: sort it in shared memory, learn from the tiles before it
 * where each digit's keys go, and write them there.
 *
 * Integer keys with no values are sorted directly. Otherwise keys that tie can be told apart, so
 * their origins are sorted instead, which shows whether they kept their order, and then serves to
 * move both the keys and the values. */
#ifndef WARPFOLD_SORT_TILE_CUH
#define WARPFOLD_SORT_TILE_CUH

#include "sort_rank.cuh"
#include "sort_status.cuh"
#include "sort_write.cuh"
#include <type_traits>

/* A block's dynamic shared memory. */
typedef struct {
    size_t *shifts;     /* for each digit: its place in the output, less its place in the tile */
    unsigned *counters; /* for each warp and digit */
    void *stage;        /* a Word for each key: in turn for the origins, the keys and the values */
} tile_memory;

static size_t tile_shared_bytes(unsigned threads, unsigned rows, size_t word_size)
{
    return DIGITS * sizeof(size_t) + threads / WF_WARP_SIZE * DIGITS * sizeof(unsigned) +
           threads * rows * word_size;
}

static __device__ __forceinline__ tile_memory lay_out_tile(u64 *shared)
{
    tile_memory memory;
    memory.shifts = (size_t *)shared;
    memory.counters = (unsigned *)(memory.shifts + DIGITS);
    memory.stage = memory.counters + blockDim.x / WF_WARP_SIZE * DIGITS;
    return memory;
}

/* Sorts the entries into the stage, by their digits with the bits of `flip` inverted, and fills in
 * memory.shifts. */
template <int ROWS, typename Entries>
__device__ __forceinline__ void arrange_tile(Entries entries, unsigned flip, const sort_pass *pass,
                                             unsigned tile, tile_memory memory, tile_share share,
                                             bool by_vote)
{
    __shared__ unsigned long long warp_totals[DIGIT_WARPS];
    const sort_plan *plan = pass->plan;
    bool has_digit = threadIdx.x < DIGITS;
    count_digits<ROWS>(memory.counters, entries, share);
    unsigned count = count_in_tile(memory.counters, threadIdx.x ^ flip);

    size_t start = 0;
    if (tile == 0)
        start = sum_of_lower_digits(
            has_digit ? plan->totals->histograms[pass->byte][threadIdx.x] : 0, warp_totals);
    if (has_digit)
        post_status(pass, tile, tile == 0 ? END_TAG(pass->byte) : COUNT_TAG(pass->byte),
                    start + count);

    unsigned start_in_tile = counts_to_places(memory.counters, threadIdx.x ^ flip, count);
    place_entries<ROWS>(memory.stage, memory.counters, entries, share, by_vote);
    if constexpr (std::is_same_v<Entries, origin_entries>)
        prefetch_tile(plan, plan->values[pass->from], plan->value_size, tile);
    if (has_digit) {
        if (tile > 0) {
            start = look_back(pass, tile);
            post_status(pass, tile, END_TAG(pass->byte), start + count);
        }
        memory.shifts[threadIdx.x ^ flip] = start - start_in_tile;
    }
    __syncthreads();
}

/* Writes out a tile of sorted keys, and tells whether this thread saw any out of order. Earlier
 * passes sorted the lower digits, so a stable pass leaves them sorted on this digit and those. */
template <int ROWS, typename Key>
__device__ __forceinline__ bool write_sorted_keys(const sort_pass *pass, tile_memory memory,
                                                  tile_share share)
{
    const Key *sorted = (const Key *)memory.stage + share.first;
    Key *out = (Key *)pass->plan->keys[1 - pass->from] + share.first;
    Key flip = (Key)pass->plan->order.flip;
    Key so_far = ~(Key)0 >> DIGIT_BITS * (sizeof(Key) - 1 - pass->byte);
    int real_rows = min((share.ahead + WF_WARP_SIZE - 1) / WF_WARP_SIZE, (int)share.rows), row = 0;
    bool wrong = false;
    held_back<Key> held = {};
#pragma unroll 8
    for (; row < real_rows; row++) {
        int at = row * WF_WARP_SIZE;
        Key entry = sorted[at];
        Key left = sorted[row == 0 && share.first == 0 ? 0 : at - 1];
        wrong |= ((left ^ flip) & so_far) > ((entry ^ flip) & so_far);
        write_row<sizeof(Key) == 8>(out + memory.shifts[digit_of(entry, pass->byte)] + at, entry,
                                    true, &held);
    }
    write_held(held);
#pragma unroll 1
    for (; row < (int)share.rows; row++)
        wrong |= sorted[row * WF_WARP_SIZE] != (Key)pass->plan->padding;
    return wrong;
}

/* This pass's digit of each key's ordinal, four to a word. */
template <int ROWS, typename Key>
__device__ __forceinline__ void pack_digits(u32 *digits, const Key *keys, const sort_pass *pass,
                                            tile_share share)
{
    wf_key_order order = pass->plan->order;
    if (order.infinity == 0) { /* apart, so that integers do not pay for floats */
        FOR_EACH_ROW (row, share)
            digits[row / 4] += digit_of(keys[row] ^ (Key)order.flip, pass->byte)
                               << row % 4 * DIGIT_BITS;
        return;
    }
    FOR_EACH_ROW (row, share)
        digits[row / 4] += digit_of(ordinal(order, keys[row]), pass->byte) << row % 4 * DIGIT_BITS;
}

/* Takes this thread's origins from the sorted tile, and tells whether any is out of order: a stable
 * pass leaves them rising. */
template <int ROWS>
__device__ __forceinline__ bool take_origins(u32 *origins, tile_memory memory, tile_share share)
{
    const u32 *sorted = (const u32 *)memory.stage + share.first;
    bool wrong = false;
    FOR_EACH_ROW (row, share) {
        origins[row] = sorted[row * WF_WARP_SIZE];
        wrong |= sorted[row == 0 && share.first == 0 ? 0 : row * WF_WARP_SIZE - 1] > origins[row];
    }
    return wrong;
}

/* Puts a thread's share of an array of T on the stage, in the order of the input. */
template <int ROWS, typename T, typename Word>
__device__ __forceinline__ void stage_rows(const Word *rows, tile_memory memory, tile_share share)
{
    __syncthreads();
    FOR_EACH_ROW (row, share)
        ((T *)memory.stage + share.first)[row * WF_WARP_SIZE] = (T)rows[row];
}

/* Writes what is on the stage to an array of T, in the order of the origins. The reads are volatile
 * so that a batch's are under way together: the compiler would move each to its own store. */
template <int ROWS, typename T, bool WHOLE_SECTORS>
__device__ __forceinline__ void write_by_origin(void *array, const u32 *origins, tile_memory memory,
                                                tile_share share)
{
    uintptr_t out = (uintptr_t)((T *)array + share.first);
    T elements[ROWS], *places[ROWS];
    held_back<T> held = {};
    __syncthreads();
    FOR_EACH_ROW (row, share) {
        elements[row] = ((const volatile T *)memory.stage)[origins[row] & INDEX_MASK];
        places[row] =
            (T *)(out +
                  sizeof(T) * ((const volatile size_t *)memory.shifts)[origins[row] >> INDEX_BITS]);
#pragma unroll
        for (int k = BATCH_START(row); k <= row; k++)
            write_row<WHOLE_SECTORS>(places[k] + k * WF_WARP_SIZE, elements[k], is_real(share, k),
                                     &held);
    }
    write_held(held);
}

/* Writes the staged keys, while the values, of type T, arrive; and then those. */
template <int ROWS, typename Key, typename T>
__device__ __forceinline__ void write_pairs(const sort_pass *pass, const u32 *origins,
                                            tile_memory memory, tile_share share)
{
    const sort_plan *plan = pass->plan;
    T values[ROWS] = {0};
    load_rows<ROWS, 0, ROWS - LATE_ROWS>(values, plan->values[pass->from], share, (T)0);
    write_by_origin<ROWS, Key, true>(plan->keys[1 - pass->from], origins, memory, share);
    load_rows<ROWS, ROWS - LATE_ROWS>(values, plan->values[pass->from], share, (T)0);
    stage_rows<ROWS, T>(values, memory, share);
    write_by_origin<ROWS, T, sizeof(T) >= 4>(plan->values[1 - pass->from], origins, memory, share);
}

/* Moves a tile, and tells whether this thread saw a
 * key out of order. If any did, the tile must be done again by vote, which writes to the same
 * places. A Word is as wide as the wider of a key and a value. */
template <typename Key, typename Word, bool DIRECT>
__device__ __forceinline__ bool move_tile(const sort_pass *pass, unsigned tile, tile_memory memory,
                                          bool by_vote)
{
    const int ROWS = MOST_ROWS(Key, Word, DIRECT, WF_IS_ROOMY(WF_ARCHITECTURE));
    const sort_plan *plan = pass->plan;
    tile_share share = share_of(plan, tile);
    Key keys[ROWS] = {0};
    load_rows<ROWS>(keys, plan->keys[pass->from], share, (Key)plan->padding);
    if (tile + TILES_AHEAD(gridDim.x) >= gridDim.x)
        prefetch_tile(plan, plan->keys[pass->from], sizeof(Key), tile + TILES_AHEAD(gridDim.x));

    if constexpr (DIRECT) {
        arrange_tile<ROWS>(key_entries<Key>{keys, pass->byte},
                           digit_of((Key)plan->order.flip, pass->byte), pass, tile, memory, share,
                           by_vote);
        return write_sorted_keys<ROWS, Key>(pass, memory, share);
    } else {
        u32 digits[(ROWS + 3) / 4] = {0};
        pack_digits<ROWS>(digits, keys, pass, share);
        arrange_tile<ROWS>(origin_entries{digits, 0, share.first}, 0, pass, tile, memory, share,
                           by_vote);
        u32 origins[ROWS] = {0};
        bool wrong = take_origins<ROWS>(origins, memory, share);
        stage_rows<ROWS, Key>(keys, memory, share);
        if (sizeof(Word) > sizeof(Key) || plan->value_size == sizeof(Word))
            write_pairs<ROWS, Key, Word>(pass, origins, memory, share);
        else if (sizeof(Key) == 8 && plan->value_size == 4)
            write_pairs<ROWS, Key, u32>(pass, origins, memory, share);
        else if (plan->value_size == 2)
            write_pairs<ROWS, Key, uint16_t>(pass, origins, memory, share);
        else if (plan->value_size == 1)
            write_pairs<ROWS, Key, uint8_t>(pass, origins, memory, share);
        else
            write_by_origin<ROWS, Key, sizeof(Key) == 8>(plan->keys[1 - pass->from], origins,
                                                         memory, share);
        return wrong;
    }
}

#endif
