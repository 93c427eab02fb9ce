/* How the keys of a radix sort are cut into tiles.
 *
 * With equal tiles, all blocks of a pass would load together, rank together and store together, and
 * memory would idle in between. So the first round of tiles may be a *ramp*: its four quarters are
 * three, two, one and no steps short, which sets the blocks apart. The last round is the same ramp
 * downwards, so that they end together. */
#ifndef WARPFOLD_SORT_TILING_CUH
#define WARPFOLD_SORT_TILING_CUH

#include "sort_tuning.cuh"
#include <warpfold/device/warp.cuh>

#define RAMP_STEPS 3

typedef struct {
    unsigned threads, rows; /* a whole tile has `rows` keys for each thread */
    unsigned step;          /* in rows; 0 with no ramps */
    unsigned quarter;       /* of a round, in tiles */
    unsigned last_round;    /* its first tile */
} sort_tiling;

typedef struct {
    size_t begin;
    unsigned rows;
} tile_extent;

static __host__ __device__ __forceinline__ tile_extent extent_of(const sort_tiling *tiling,
                                                                 unsigned tile)
{
    unsigned steps = 0, steps_before = 0;
    for (unsigned k = 1; k <= RAMP_STEPS; k++) {
        unsigned up = k * tiling->quarter, down = tiling->last_round + up;
        steps += (tile < up) + (tile >= down);
        steps_before += (tile < up ? tile : up) + (tile >= down ? tile - down : 0);
    }
    return {((size_t)tile * tiling->rows - steps_before * tiling->step) * tiling->threads,
            tiling->rows - steps * tiling->step};
}

static size_t count_tiles(sort_tiling tiling, size_t n)
{
    size_t tiles = wf_ceil_div(n, tiling.threads * tiling.rows);
    while (tiling.step > 0 && extent_of(&tiling, (unsigned)tiles).begin < n)
        tiles++;
    return tiles;
}

/* The smallest tile with which `blocks` need no more rounds than with the largest, so that the last
 * round is full too. */
static sort_tiling even_tiling(size_t n, sort_tiling largest, size_t blocks)
{
    size_t rounds = wf_ceil_div(n, blocks * largest.threads * largest.rows);
    size_t even = wf_ceil_div(n, rounds * blocks), spread = wf_ceil_div(n, SPREAD_TILES);
    size_t least =
        wf_smaller(spread < FEWEST_KEYS_A_TILE ? FEWEST_KEYS_A_TILE : spread, NARROW_TILE);
    size_t wanted = even < least ? least : even;
    sort_tiling tiling = largest;
    if (wanted <= wf_smaller(NARROW_TILE, NARROW_THREADS * tiling.rows))
        tiling.threads = (unsigned)wf_smaller(tiling.threads, NARROW_THREADS);
    while (tiling.rows > ROW_BATCH && tiling.threads * (tiling.rows - ROW_BATCH) >= wanted)
        tiling.rows -= ROW_BATCH;
    return tiling;
}

/* The same with ramps. It has none if there are too few rounds. */
static sort_tiling ramped_tiling(size_t n, sort_tiling largest, size_t blocks)
{
    sort_tiling tiling = largest;
    size_t rows = wf_ceil_div(n, blocks * tiling.threads); /* for each block, in all */
    size_t rounds = wf_ceil_div(rows, tiling.rows);
    if (rounds < FEWEST_RAMPED_ROUNDS || rounds * blocks > INT32_MAX)
        return tiling;
    tiling.step = RAMP_STEP(rounds);
    while (RAMP_STEPS * tiling.step + ROW_BATCH > tiling.rows)
        tiling.step -= ROW_BATCH;
    unsigned missing = RAMP_STEPS * tiling.step; /* from a block's first and last tiles together */
    rounds = wf_ceil_div(rows + missing, tiling.rows);
    while (tiling.rows - ROW_BATCH > missing &&
           rounds * (tiling.rows - ROW_BATCH) >= rows + missing)
        tiling.rows -= ROW_BATCH;
    tiling.quarter = (unsigned)(blocks / (RAMP_STEPS + 1));
    tiling.last_round = (unsigned)((rounds - 1) * blocks);
    return tiling;
}

#endif
