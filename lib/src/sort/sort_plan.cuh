/* What every block of a radix sort knows: the arrays, the tiles, and the temp storage. */
#ifndef WARPFOLD_SORT_PLAN_CUH
#define WARPFOLD_SORT_PLAN_CUH

#include "sort.h"
#include "sort_tiling.cuh"
#include <warpfold/device/arch.cuh>
#include <warpfold/device/phases.cuh>

#define MOST_PASSES 8

/* The start of temp storage. Status words follow, and then the copies of the keys and values. */
typedef struct {
    char counters[WF_WORK_BYTES];
    unsigned long long histograms[MOST_PASSES][DIGITS];
} sort_totals;

typedef struct {
    void *keys[2], *values[2]; /* side 0 is the caller's, and side 1 is in temp storage */
    size_t n;
    unsigned value_size; /* 0 if there are no values */
    sort_tiling tiling;
    unsigned tiles;
    unsigned copies; /* of each counter, when all digits are counted; a power of two */
    wf_key_order order;
    u64 padding; /* a key that sorts last, which fills up the last tile */
    sort_totals *totals;
    wf_slot_word *status;
    wf_work work;
} sort_plan;

/* A thread's share of a tile: `rows` entries, WF_WARP_SIZE apart from `first` on. Each warp has a
 * stretch of its own. */
typedef struct {
    size_t begin; /* of the tile, in the arrays */
    unsigned first, rows;
    int ahead; /* real keys from `first` to the tile's end */
} tile_share;

static __device__ __forceinline__ unsigned keys_in(const sort_plan *plan, tile_extent at)
{
    return (unsigned)wf_smaller(plan->n - at.begin, at.rows * plan->tiling.threads);
}

static __device__ __forceinline__ tile_share share_of(const sort_plan *plan, unsigned tile)
{
    tile_extent at = extent_of(&plan->tiling, tile);
    unsigned first = wf_warp() * at.rows * WF_WARP_SIZE + wf_lane();
    return {at.begin, first, at.rows, (int)keys_in(plan, at) - (int)first};
}

/* An unrolled loop over a thread's rows, of which there are at most ROWS. It asks for the end once
 * a batch, which keeps a batch's loads together. */
#define FOR_EACH_ROW(row, share)                                                                   \
    _Pragma("unroll") for (int row = 0; row < ROWS && ((ROWS - row) % ROW_BATCH != 0 ||            \
                                                       row < (int)(share).rows);                   \
                           row++)

/* The first row of the batch that ends with this row; or past it, if none does. */
#define BATCH_START(row)                                                                           \
    ((ROWS - 1 - (row)) % ROW_BATCH != 0 ? (row) + 1                                               \
     : (row) < ROW_BATCH                 ? 0                                                       \
                                         : (row) + 1 - ROW_BATCH)

static __device__ __forceinline__ bool is_real(tile_share share, int row)
{
    return row * WF_WARP_SIZE < share.ahead;
}

/* Loads a thread's share of an array, or its rows from BEGIN to END. */
template <int ROWS, int BEGIN = 0, int END = ROWS, typename T>
__device__ __forceinline__ void load_rows(T *rows, const void *array, tile_share share, T padding)
{
    const T *mine = (const T *)array + share.begin + share.first;
    FOR_EACH_ROW (row, share)
        if (row >= BEGIN && row < END)
            rows[row] = is_real(share, row) ? mine[row * WF_WARP_SIZE] : padding;
}

/* Asks for a tile of an array, if there is such a tile. The whole block calls it. */
static __device__ __forceinline__ void prefetch_tile(const sort_plan *plan, const void *array,
                                                     size_t element_size, unsigned tile)
{
    if (threadIdx.x != blockDim.x - 1 || tile >= plan->tiles)
        return;
    tile_extent at = extent_of(&plan->tiling, tile);
    wf_prefetch((const char *)array + at.begin * element_size, keys_in(plan, at) * element_size);
}

/* Byte 0 is the lowest. */
static __device__ __forceinline__ unsigned digit_of(u32 bits, unsigned byte)
{
    return __byte_perm(bits, 0, 0x4440 | byte);
}

static __device__ __forceinline__ unsigned digit_of(u64 bits, unsigned byte)
{
    return __byte_perm((u32)bits, (u32)(bits >> 32), byte) % DIGITS;
}

#endif
