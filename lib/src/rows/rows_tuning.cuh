/* The constants that shape the kernels for matrices, found by measuring. Those that decide the
 * order of additions do not depend on the card. */
#ifndef WARPFOLD_ROWS_TUNING_CUH
#define WARPFOLD_ROWS_TUNING_CUH

#include <warpfold/device/arch.cuh>

/* A block's threads, and how much of the matrix it holds. A row is cut into the number of pieces
 * that comes nearest, so a tile may be half as large again. */
#define ROW_THREADS 128
#define ROW_TILE_BYTES 16384

/* Blocks that a multiprocessor should hold, which sets the registers that a thread may have. */
#define ROW_BLOCKS(Value) (WF_IS_ROOMY(WF_ARCHITECTURE) && sizeof(Value) == 4 ? 10 : 4)

/* Of whole rows, a multiprocessor holds just enough to keep memory busy: more is slower. */
#define ROW_BYTES_IN_FLIGHT (112 * 1024)

/* Looks at another piece's summary before a block asks whether that piece's block has started. */
#define ROW_PATIENCE 64

/* A thread that goes down columns takes COLUMN_DEPTH rows, with COLUMN_BATCH of them in flight. */
#define COLUMN_THREADS 256
#define COLUMN_DEPTH 64
#define COLUMN_BATCH 8
#define COLUMN_BLOCKS(Acc) (WF_IS_ROOMY(WF_ARCHITECTURE) && sizeof(Acc) == 4 ? 4 : 2)

/* The most threads that share a column, unless the matrix is too narrow for the block. */
#define COLUMN_SHARERS 8

/* Sharers and depth for a tall matrix whose rows are not whole groups. The sectors at a strip's
 * edges are then fetched twice: fewer sharers make wider strips, with fewer edges. Less depth makes
 * quicker blocks, so the card is part empty for less time at the end. */
#define RAGGED_SHARERS 4
#define RAGGED_DEPTH 32

#endif
