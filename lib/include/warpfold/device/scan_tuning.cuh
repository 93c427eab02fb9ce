/* The constants that shape a scan, found by measuring. None depends on the card, so neither does
 * the order of the additions. */
#ifndef WARPFOLD_DEVICE_SCAN_TUNING_CUH
#define WARPFOLD_DEVICE_SCAN_TUNING_CUH

#include "arch.cuh"

/* Warps in a block. A short input takes fewer, until it has WF_SCAN_SPREAD tiles, so that it
 * spreads over more multiprocessors. */
#define WF_SCAN_WARPS 16
#define WF_SCAN_FEWEST_WARPS 4
#define WF_SCAN_SPREAD 128

/* Blocks to leave registers for on a multiprocessor. Code for sm_120 needs more than half, and so
 * does code for sm_86 with 64-bit values. */
#define WF_SCAN_BLOCKS(Acc)                                                                        \
    (sizeof(Acc) <= (WF_ARCHITECTURE == 86 ? 4 : 8) && WF_ARCHITECTURE < 120 ? 2 : 1)

/* Bytes of a tile that each thread holds. */
#define WF_SCAN_THREAD_BYTES 96

/* A built-in scan parks its tiles (src/scan/scan_parked.cuh) if each multiprocessor gets more runs
 * than this. */
#define WF_SCAN_PARKED_RUNS 32

/* Tiles in a batch (see scan_look_back.cuh). A block has a thread for each tile of four batches. */
#define WF_SCAN_BATCH 128u

/* How many batches back a batch's first tile checks that everyone has finished looking. */
#define WF_SCAN_LAG 3u

/* Batches in the ring of slots, and the most blocks for which that is enough. */
#define WF_SCAN_RING 12u
#define WF_SCAN_MOST_BLOCKS ((WF_SCAN_RING - WF_SCAN_LAG - 2) * WF_SCAN_BATCH)

/* How many tiles ahead a block prefetches, for whichever block will draw that tile. */
#define WF_SCAN_AHEAD 128u

#endif
