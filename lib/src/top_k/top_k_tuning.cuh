/* The constants that shape top-k, found by measuring. No result depends on them. */
#ifndef WARPFOLD_TOP_K_TUNING_CUH
#define WARPFOLD_TOP_K_TUNING_CUH

/* Building the tree: the warps of a block, and the loads of 16 bytes that a lane has in flight. */
#define BUILD_WARPS 8
#define BUILD_LOADS (WF_ARCHITECTURE >= 120 ? 4 : 8) /* there, 8 would spill */

/* A row's own block builds its tree, which saves a launch, if that takes so few steps: for each
 * warp, and in all. */
#define MOST_OWN_STEPS 4
#define MOST_OWN_ROW_STEPS 8

/* A warp holds a whole row of up to so many columns, with so many loads in flight for each lane. */
#define MOST_SHORT_COLUMNS 2048
#define SHORT_LOADS 16
#define SHORT_WARPS 2

/* A level of at most this many entries gets none above it. */
#define SMALL_LEVEL 64

/* A pool holds this many candidates for each of the k, or so many a thread if that is more. The
 * largest takes so many bytes, and as many again to be sorted, which every card has. A k that needs
 * more takes the radix sort. */
#define POOL_FOR_EACH 3
#define POOL_A_THREAD 4
#define POOL_BYTES (24 * 1024)

/* The pool's sort ranks runs of this length by comparing all their pairs, and then merges them. */
#define FIRST_RUN 32u

/* The loads of 16 bytes that a thread has in flight on the way down. */
#define DESCENT_LOADS 4

/* Blocks are made smaller until the rows need no more threads than this, for each multiprocessor.
 */
#define THREADS_WANTED 1024
#define MOST_THREADS 1024

/* For a large k: the entries that are sorted at once, unless one row has more. */
#define BATCH_ENTRIES ((size_t)1 << 26)

#endif
