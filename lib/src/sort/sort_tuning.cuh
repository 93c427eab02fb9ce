/* The constants that shape the radix sort, found by measuring. No result depends on them. */
#ifndef WARPFOLD_SORT_TUNING_CUH
#define WARPFOLD_SORT_TUNING_CUH

/* The blocks on a multiprocessor. A tile writes a run for each digit, and the cache is slow to take
 * the part-filled sectors at a run's ends. So one large tile beats two that overlap their waits,
 * except for 32-bit keys with no values, which wait for shared memory more than for the cache. */
#define BLOCKS_WANTED(bytes_a_key) ((bytes_a_key) == 4 ? 2 : 1)

/* The threads that share a multiprocessor's registers, and the most in one block. */
#define ALL_THREADS(Key, direct) (sizeof(Key) == 4 && (direct) ? 768u : 512u)
#define MOST_THREADS(Key, direct) (sizeof(Key) == 4 && (direct) ? 384u : 512u)

/* Keys that each thread holds. Where shared memory is `roomy`, that is as many as its registers
 * take. The numbers are odd because evenly spread keys in a tile whose size is a power of two would
 * send a whole warp to one bank. */
#define ROWS_OF_32_BITS(direct, roomy) ((direct) ? ((roomy) ? 43 : 35) : ((roomy) ? 47 : 27))
#define ROWS_OF_64_BITS(direct, roomy) ((direct) ? ((roomy) ? 43 : 31) : ((roomy) ? 31 : 19))
#define ROWS_OF_WIDER_VALUES(roomy) ((roomy) ? 27 : 15)
#define MOST_ROWS(Key, Word, direct, roomy)                                                        \
    (sizeof(Word) > sizeof(Key) ? ROWS_OF_WIDER_VALUES(roomy)                                      \
     : sizeof(Key) == 4         ? ROWS_OF_32_BITS(direct, roomy)                                   \
                                : ROWS_OF_64_BITS(direct, roomy))

/* Rows that are under way at once. A smaller tile has whole batches fewer. */
#define ROW_BATCH 4

/* Rows of values that are loaded only once the keys are written, to leave registers for that. */
#define LATE_ROWS 16

/* A card with little shared memory runs one block rather than two with tiles under this size. It
 * also keeps the status words under a tenth of the data. */
#define LEAST_TILE 5376

/* A short input is spread over SPREAD_TILES, of FEWEST_KEYS_A_TILE to NARROW_TILE keys. Tiles of
 * that size take a block of NARROW_THREADS at most, which has less to do between its rows. */
#define SPREAD_TILES 128
#define FEWEST_KEYS_A_TILE 2048
#define NARROW_TILE 8192
#define NARROW_THREADS 384

/* The ramps of sort_tiling.cuh: the rounds from which they pay, and the rows of a step, in whole
 * batches. */
#define FEWEST_RAMPED_ROUNDS 2
#define RAMP_STEP(rounds) ((rounds) < 8 ? 8 : 12)

/* Tiles that a thread looks back at in one go. In a pass's first round all start together, and the
 * first finished one is far off. Later it is near, and more looks only crowd the cache. */
#define FIRST_LOOK_BACK 8
#define LATER_LOOK_BACK 2

/* A block prefetches the tile that is this far ahead of its own, for whichever block draws it. Much
 * further, and a pass's writes push it out of the cache again. */
#define TILES_AHEAD(blocks) ((blocks) / 6)
#define TILES_AHEAD_TO_COUNT(blocks) ((blocks) / 3)

/* When all digits are counted: the rows that a thread loads at once, and the copies of each
 * counter. Lanes that use different copies never meet in a bank. */
#define COUNTED_ROWS 32
#define MOST_COPIES 16

/* Lanes with the same digit from which their atomics, which take turns, are worth avoiding. */
#define CROWD 6

/* The sort of a few keys (sort_small.cuh): its warps, the bytes of keys up to which it is the
 * quicker, and how often a block looks for the others before it stops waiting for them. */
#define SMALL_WARPS 16
#define MOST_SMALL_BYTES (40 * 1024)
#define SMALL_PATIENCE 32

#endif
