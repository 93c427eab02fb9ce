/* wf_reduce_columns on the device. A block takes a strip of columns in a slab of rows, and writes
 * one row of totals. Those rows are a shorter matrix, which the next launch folds in turn. */
#include "fold.cuh"
#include "rows_tuning.cuh"
#include "values.cuh"
#include <warpfold/device/group.cuh>
#include <warpfold/device/launch.cuh>

#define WIDTH_OF(In) (sizeof(In) == 8 ? 2 : 4)           /* the columns that a thread takes */
#define ONE_SLAB_ROWS (COLUMN_SHARERS * COLUMN_DEPTH)    /* up to these, one launch does it all */
#define FEWEST_SLAB_ROWS (RAGGED_SHARERS * RAGGED_DEPTH) /* if there is more than one slab */

/* A block's threads stand `across` side by side, in `down` lines that take the rows in turn.
 *
 * A thread loads aligned groups even if rows are not whole groups. Its rows are then a multiple of
 * WIDTH apart, so they all start at the same place in a group, and its line starts that many
 * columns before the strip. What it folds outside the strip is thrown away. */
typedef struct {
    size_t rows, columns;
    unsigned across, down;
    unsigned strip, slab; /* the columns in a strip, and the rows in a slab */
    unsigned strips, slabs;
} column_layout;

static column_layout lay_out_columns(size_t rows, size_t columns, size_t width)
{
    bool is_ragged = columns % width != 0;
    size_t sharers = wf_smaller(wf_ceil_div(rows, COLUMN_BATCH), COLUMN_SHARERS);
    size_t depth = COLUMN_DEPTH;
    if (is_ragged && rows > ONE_SLAB_ROWS) {
        sharers = RAGGED_SHARERS;
        depth = RAGGED_DEPTH;
    }
    if (is_ragged)
        sharers = wf_ceil_div(sharers, width) * width;
    size_t lead = is_ragged ? width - 1 : 0;
    size_t across = wf_smaller(wf_ceil_div(lead + columns, width), COLUMN_THREADS / sharers);
    size_t down = COLUMN_THREADS / across, strip = across * width - lead;
    if (is_ragged)
        down -= down % width;
    return {rows,
            columns,
            (unsigned)across,
            (unsigned)down,
            (unsigned)strip,
            (unsigned)(down * depth),
            (unsigned)wf_ceil_div(columns, strip),
            (unsigned)wf_ceil_div(rows, down * depth)};
}

/* The groups that a thread folds: `count` of them, `stride` apart from in[start], which may be
 * just outside the `n` elements of the matrix. */
typedef struct {
    ptrdiff_t start, stride, n;
    int count;
} group_run;

/* Past the end of the run, it loads the last group again. */
template <typename In, int WIDTH>
__device__ __forceinline__ void load_batch(In (&batch)[COLUMN_BATCH][WIDTH], const In *in,
                                           group_run run)
{
    ptrdiff_t last = run.start + (min(run.count, COLUMN_BATCH) - 1) * run.stride;
    if (run.start >= 0 && last + WIDTH <= run.n &&
        (uintptr_t)(in + run.start) % sizeof batch[0] == 0) {
        const In *from = in + run.start;
#pragma unroll
        for (int row = 0; row < COLUMN_BATCH; row++) {
            wf_stream_group<WIDTH>(batch[row], from);
            from += row + 1 < run.count ? run.stride : 0;
        }
        return;
    }
#pragma unroll
    for (int row = 0; row < COLUMN_BATCH; row++) {
        int first = run.start < 0 ? (int)-run.start : 0,
            end = (int)wf_smaller(run.n - run.start, WIDTH);
#pragma unroll
        for (int k = 0; k < WIDTH; k++)
            batch[row][k] = (in + run.start)[min(max(k, first), end - 1)];
        run.start += row + 1 < run.count ? run.stride : 0;
    }
}

template <typename In, typename Acc, int WIDTH>
__device__ __forceinline__ void fold_down(const folding<Acc> &fold, const In *in, group_run run,
                                          Acc (&totals)[WIDTH])
{
#pragma unroll
    for (int k = 0; k < WIDTH; k++)
        totals[k] = fold.nothing;
#pragma unroll 1
    for (; run.count > 0; run.count -= COLUMN_BATCH, run.start += COLUMN_BATCH * run.stride) {
        In batch[COLUMN_BATCH][WIDTH];
        load_batch(batch, in, run);
        with_operator(fold, [&](auto combine) {
#pragma unroll
            for (int k = 0; k < WIDTH; k++) {
                Acc total = widened<Acc>(batch[0][k]); /* apart, for a smaller rounding error */
#pragma unroll
                for (int row = 1; row < COLUMN_BATCH; row++)
                    if (row < run.count)
                        total = combine(total, widened<Acc>(batch[row][k]));
                totals[k] = combine(totals[k], total);
            }
        });
    }
}

/* Folds `lines` lines of `length` totals into the first, as a tree. The whole block calls it. */
template <typename Acc>
__device__ __forceinline__ void fold_lines(const folding<Acc> &fold, Acc *totals, unsigned lines,
                                           unsigned length)
{
    __syncthreads();
#pragma unroll 1
    while (lines > 1) {
        unsigned kept = (lines + 1) / 2;
#pragma unroll 1
        for (unsigned i = threadIdx.x; i < (lines - kept) * length; i += COLUMN_THREADS)
            with_operator(fold, [&](auto combine) {
                totals[i] = combine(totals[i], totals[kept * length + i]);
            });
        lines = kept;
        __syncthreads();
    }
}

template <typename In, typename Acc>
__global__ void __launch_bounds__(COLUMN_THREADS, COLUMN_BLOCKS(Acc))
    fold_slabs(folding<Acc> fold, const In *in, column_layout layout, Acc *out)
{
    const int WIDTH = WIDTH_OF(In);
    __shared__ Acc lines[COLUMN_THREADS * WIDTH];
    wf_allow_follower();
    wf_await_leader();
    unsigned slab = blockIdx.x / layout.strips, line = threadIdx.x / layout.across;
    size_t first_column = (size_t)(blockIdx.x % layout.strips) * layout.strip,
           first_row = (size_t)slab * layout.slab;
    int columns = (int)wf_smaller(layout.strip, layout.columns - first_column);
    unsigned rows = (unsigned)wf_smaller(layout.slab, layout.rows - first_row);
    unsigned used_lines = min(layout.down, rows);

    size_t start = (first_row + line) * layout.columns + first_column;
    int column = (int)(threadIdx.x % layout.across) * WIDTH;
    if (layout.columns % WIDTH != 0)
        column -= (int)(((uintptr_t)in / sizeof(In) + start) % WIDTH);
    if (line < used_lines && column < columns) {
        group_run run = {(ptrdiff_t)start + column, (ptrdiff_t)(layout.down * layout.columns),
                         (ptrdiff_t)(layout.rows * layout.columns),
                         (int)((rows - line + layout.down - 1) / layout.down)};
        Acc totals[WIDTH];
        fold_down(fold, in, run, totals);
#pragma unroll
        for (int k = 0; k < WIDTH; k++)
            if (column + k >= 0 && column + k < columns)
                lines[line * columns + column + k] = totals[k];
    }
    fold_lines(fold, lines, used_lines, columns);
    for (int i = (int)threadIdx.x; i < columns; i += COLUMN_THREADS)
        out[slab * layout.columns + first_column + i] = lines[i];
}

static size_t matrix_bytes(size_t rows, size_t columns, size_t element_size)
{
    return wf_ceil_div(rows * columns * element_size, WF_TEMP_ALIGNMENT) * WF_TEMP_ALIGNMENT;
}

static size_t temp_bytes(const wf_job *job)
{
    const fold_parameters *fold = (const fold_parameters *)job->parameters;
    size_t bytes = 0;
    for (size_t rows = fold->rows; rows > ONE_SLAB_ROWS;) {
        rows = wf_ceil_div(rows, FEWEST_SLAB_ROWS);
        bytes += matrix_bytes(rows, fold->columns, job->out[0].element_size);
    }
    return bytes;
}

template <typename In, typename Acc>
static wf_status launch(const wf_job *job, void *temp, wf_stream stream)
{
    const fold_parameters *parameters = (const fold_parameters *)job->parameters;
    folding<Acc> fold = make_folding<Acc>(parameters);
    size_t columns = parameters->columns;
    column_layout layout = lay_out_columns(parameters->rows, columns, WIDTH_OF(In));
    Acc *out = (Acc *)job->out[0].start, *totals = (Acc *)temp;
    WF_TRY(wf_start_kernel(fold_slabs<In, Acc>, layout.strips * layout.slabs, COLUMN_THREADS, 0,
                           stream, fold, (const In *)job->in[0].start, layout,
                           layout.slabs == 1 ? out : totals));
    while (layout.slabs > 1) {
        Acc *next = (Acc *)((char *)totals + matrix_bytes(layout.slabs, columns, sizeof(Acc)));
        layout = lay_out_columns(layout.slabs, columns, WIDTH_OF(Acc));
        WF_TRY(wf_start_follower(fold_slabs<Acc, Acc>, layout.strips * layout.slabs, COLUMN_THREADS,
                                 0, stream, fold, totals, layout, layout.slabs == 1 ? out : next));
        totals = next;
    }
    return WF_OK;
}

wf_job_code wf_fold_columns_code(wf_type in, wf_type out)
{
    EACH_FOLD(RETURN_FOLD_CODE)
    return wf_job_code{};
}
