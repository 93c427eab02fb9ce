/* wf_reduce_rows on the device. */
#include "fold.cuh"
#include "row_walk.cuh"

template <typename Acc>
__device__ __forceinline__ Acc absorb(const folding<Acc> &fold, Acc total,
                                      const Acc (&items)[ITEMS])
{
    with_operator(fold, [&](auto combine) { total = combine(total, butterfly(items, combine)); });
    return total;
}

template <typename Acc>
__device__ __forceinline__ Acc join_lanes(const folding<Acc> &fold, Acc total, unsigned lanes)
{
    with_operator(fold, [&](auto combine) { total = butterfly(total, lanes, combine); });
    return total;
}

template <typename In, typename Acc>
__device__ __forceinline__ void fold_short_rows(const folding<Acc> &fold, row_tile<In> tile,
                                                unsigned team, Acc *totals)
{
    short_place place = find_short_place(team);
#pragma unroll 1
    for (unsigned first = 0; first < tile.rows; first += place.teams) {
        unsigned row = first + place.team, columns = row < tile.rows ? tile.columns : 0;
        Acc items[ITEMS], total;
        load_short_row(items, tile.held + row * tile.columns, columns, place, fold.padding);
        with_operator(fold, [&](auto combine) {
            total = butterfly(butterfly(items, combine), team, combine);
        });
        if (columns > 0 && (threadIdx.x & (team - 1)) == 0)
            totals[row] = total;
    }
}

template <typename In, typename Acc>
__device__ __forceinline__ void fold_long_rows(const folding<Acc> &fold, row_tile<In> tile,
                                               unsigned team, Acc *totals)
{
    int shift = __ffs(team) - 1;
#pragma unroll 1
    for (unsigned first = 0; first < tile.rows; first += ROW_THREADS >> shift) {
        unsigned row = first + (threadIdx.x >> shift), columns = row < tile.rows ? tile.columns : 0;
        Acc total = summarise_row(fold, tile.held + row * columns, columns, team);
        if (columns > 0 && (threadIdx.x & (team - 1)) == 0)
            totals[row] = total;
    }
}

/* Writes a total for each row, or for each piece if rows are cut. */
template <typename In, typename Acc>
__global__ void __launch_bounds__(ROW_THREADS, ROW_BLOCKS(Acc))
    fold_tiles(folding<Acc> fold, const In *in, row_layout layout, Acc *totals)
{
    row_tile<In> tile = find_tile(in, layout, blockIdx.x);
    wf_allow_follower();
    load_tile<true>(tile, in);
    totals += (size_t)blockIdx.x * layout.tile_rows;
    if (layout.piece <= CHUNK)
        fold_short_rows(fold, tile, layout.team, totals);
    else
        fold_long_rows(fold, tile, layout.team, totals);
}

static size_t temp_bytes(const wf_job *job)
{
    const fold_parameters *fold = (const fold_parameters *)job->parameters;
    size_t pieces = pieces_of_row(fold->columns, job->in[0].element_size);
    return pieces > 1 ? 2 * fold->rows * pieces * job->out[0].element_size : 0;
}

template <typename In, typename Acc>
static wf_status launch(const wf_job *job, void *temp, wf_stream stream)
{
    const fold_parameters *parameters = (const fold_parameters *)job->parameters;
    folding<Acc> fold = make_folding<Acc>(parameters);
    row_layout layout = lay_out_rows(parameters->rows, parameters->columns, sizeof(In));
    Acc *out = (Acc *)job->out[0].start, *totals = layout.pieces > 1 ? (Acc *)temp : out;
    WF_TRY(wf_start_kernel(fold_tiles<In, Acc>, count_tiles(layout), ROW_THREADS,
                           tile_shared_bytes(layout, sizeof(In)), stream, fold,
                           (const In *)job->in[0].start, layout, totals));
    return join_pieces(fold, totals, layout, out, stream);
}

wf_job_code wf_fold_rows_code(wf_type in, wf_type out)
{
    EACH_FOLD(RETURN_FOLD_CODE)
    return wf_job_code{};
}
