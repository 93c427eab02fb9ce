/* The constants that shape selections, work by key and segments, found by measuring. None that
 * decides the order of additions depends on the card. The first two use the scan's tiles. */
#ifndef WARPFOLD_DEVICE_GROUPS_TUNING_CUH
#define WARPFOLD_DEVICE_GROUPS_TUNING_CUH

#include "scan_tuning.cuh"

/* Neighbouring elements that a lane holds in each row of a run. */
#define WF_MARKED_WIDTH(size) ((size) == 1 || (size) == 2 ? 4 : WF_GROUP_WIDTH(size))

/* Rows of a run: as many as keep a thread within `bytes`, from 1 to `most`. */
#define WF_ROWS_WITHIN(bytes, row_bytes, most)                                                     \
    ((row_bytes) * (most) <= (bytes) ? (most)                                                      \
     : (row_bytes) >= (bytes)        ? 1                                                           \
                                     : (bytes) / (int)(row_bytes))

/* Bytes of a tile that each thread holds, and has shared memory for: all that a T4 can give. */
#define WF_PLACE_THREAD_BYTES 112
#define WF_SELECT_ROWS(size)                                                                       \
    WF_ROWS_WITHIN(WF_PLACE_THREAD_BYTES, (size) * WF_MARKED_WIDTH(size), 7)

/* How many tiles ahead a block prefetches. */
#define WF_PLACE_AHEAD 128u

/* Such blocks to leave registers for: two where a multiprocessor has the shared memory. */
#define WF_PLACE_BLOCKS (WF_ARCHITECTURE == 80 || WF_IS_ROOMY(WF_ARCHITECTURE) ? 2 : 1)

/* Segments: the elements in a thread's chunk, and the threads in a block. A chunk is an odd number
 * of 16-byte groups, so that neighbouring threads meet in no bank. */
#define WF_SEGMENT_CHUNK(size) ((unsigned)WF_ROWS_WITHIN(112, size, 28))
#define WF_SEGMENT_THREADS(size) ((size) <= 16 ? 256u : (size) <= 128 ? 128u : 32u)

/* Blocks to leave registers for. With short segments a block spends long on its ends, and loads no
 * elements meanwhile, so it takes many. */
#define WF_SEGMENT_BLOCKS(size)                                                                    \
    ((size) > 8 ? 1 : !WF_IS_ROOMY(WF_ARCHITECTURE) ? 2 : (size) > 4 ? 6 : 7)

/* From this mean length on, a multiprocessor holds just so many bytes of tiles: more is slower. */
#define WF_SEGMENT_LONG 128
#define WF_SEGMENT_BYTES_IN_FLIGHT (112 * 1024)

/* What a thread has in flight: elements, where there is no bulk copy; and the tails of tiles. */
#define WF_SEGMENT_LOADS(size) ((size) <= 8 ? 7 : 1)
#define WF_SEGMENT_TAILS(size) ((size) <= 8 ? 16 : (size) <= 32 ? 4 : 1)

/* The ends in a crowd (segment_ends.cuh). No block closes more than twice as many segments. */
#define WF_SEGMENT_CROWD 8192

#endif
