/* How a team of threads makes one summary of a row: a total, or a norm's peak and sum.
 *
 * An operator `op` names its types Value and Summary, holds `padding` and `nothing`, a value and a
 * summary that change no result, and has two overloads:
 *
 *     absorb(op, summary, items)      the summary with a thread's ITEMS values in it
 *     join_lanes(op, summary, lanes)  those of each `lanes` neighbouring lanes as one, in them all
 */
#ifndef WARPFOLD_ROW_WALK_CUH
#define WARPFOLD_ROW_WALK_CUH

#include "row_tile.cuh"
#include "values.cuh"

/* Combines items whose numbers differ in one bit, for each bit in turn. With an operator that
 * commutes, the result is the same if all the numbers have some bits flipped. */
template <typename Value, typename Combine>
__device__ __forceinline__ Value butterfly(const Value (&items)[ITEMS], Combine combine)
{
    return combine(combine(combine(items[0], items[1]), combine(items[2], items[3])),
                   combine(combine(items[4], items[5]), combine(items[6], items[7])));
}

template <typename Value, typename Combine>
__device__ __forceinline__ Value butterfly(Value value, unsigned lanes, Combine combine)
{
#pragma unroll
    for (unsigned distance = 1; distance < WF_WARP_SIZE; distance *= 2) {
        if (distance >= lanes)
            break;
        value = combine(value, __shfl_xor_sync(WF_FULL_WARP, value, distance));
    }
    return value;
}

/* A team of 1 to 32 lanes holds all of a short row in registers. A thread's items are the same
 * columns in every row that it takes, some of them past the end. */
typedef struct {
    unsigned team, teams; /* which, of how many in the block */
    unsigned columns[ITEMS];
} short_place;

/* Each team of a warp has other bits of its items' numbers flipped, so that they meet in no bank.
 */
static __device__ __forceinline__ short_place find_short_place(unsigned team)
{
    int shift = __ffs(team) - 1;
    unsigned flipped = wf_lane() >> max(shift, 2);
    short_place place = {threadIdx.x >> shift, (unsigned)ROW_THREADS >> shift, {}};
#pragma unroll
    for (int item = 0; item < ITEMS; item++)
        place.columns[item] = (item ^ flipped) << shift | (threadIdx.x & (team - 1));
    return place;
}

template <typename Value, typename T>
__device__ __forceinline__ void load_short_row(Value (&items)[ITEMS], const T *row,
                                               unsigned columns, const short_place &place,
                                               Value padding)
{
#pragma unroll
    for (int item = 0; item < ITEMS; item++)
        items[item] =
            place.columns[item] < columns ? widened<Value>(row[place.columns[item]]) : padding;
}

/* A longer row has a team of warps, which take its chunks in turn. This calls visit(first,
 * is_there) for each of a thread's. Its items are 32 columns apart from `first` on, and
 * is_there(item) tells whether one is in the row, which for a whole chunk costs nothing. */
template <typename Visit>
__device__ __forceinline__ void for_each_chunk(unsigned team, int columns, Visit visit)
{
    int chunk = (int)(threadIdx.x & (team - 1)) / WF_WARP_SIZE * CHUNK, lane = (int)wf_lane();
#pragma unroll 1
    for (; chunk + CHUNK <= columns; chunk += (int)team * ITEMS)
        visit(chunk + lane, [](int) { return true; });
    if (chunk < columns)
        visit(chunk + lane, [=](int item) { return item * WF_WARP_SIZE < columns - chunk - lane; });
}

/* Gives every thread of a team of warps the summary of them all. The whole block calls it; with
 * more than one warp a team, calls need a barrier between them. */
template <typename Op, typename Summary>
__device__ __forceinline__ Summary join_team(const Op &op, Summary summary, unsigned team)
{
    __shared__ Summary of_warp[ROW_THREADS / WF_WARP_SIZE];
    summary = join_lanes(op, summary, WF_WARP_SIZE);
    unsigned warps = min(team, ROW_THREADS) / WF_WARP_SIZE;
    if (warps == 1)
        return summary;
    if (wf_lane() == 0)
        of_warp[wf_warp()] = summary;
    __syncthreads();
    return join_lanes(op, of_warp[(wf_warp() & ~(warps - 1)) | (wf_lane() & (warps - 1))], warps);
}

/* The whole block calls it. A team that has no row gives 0 columns. */
template <typename Op, typename T>
__device__ __forceinline__ typename Op::Summary summarise_row(const Op &op, const T *row,
                                                              unsigned columns, unsigned team)
{
    typedef typename Op::Value Value;
    typename Op::Summary summary = op.nothing;
    for_each_chunk(team, (int)columns, [&](int first, auto is_there) {
        const T *from = row + first;
        Value items[ITEMS];
#pragma unroll
        for (int item = 0; item < ITEMS; item++)
            items[item] = is_there(item) ? widened<Value>(from[item * WF_WARP_SIZE]) : op.padding;
        summary = absorb(op, summary, items);
    });
    return join_team(op, summary, team);
}

/* Joins each row's `count` summaries into `groups`, one for every `team` of them. */
template <typename Op, typename Summary>
__global__ void __launch_bounds__(ROW_THREADS)
    join_groups(Op op, const Summary *in, unsigned rows, unsigned count, unsigned groups,
                unsigned team, Summary *out)
{
    unsigned group = blockIdx.x * (ROW_THREADS / team) + threadIdx.x / team;
    unsigned row = group / groups, index = group % groups * team + threadIdx.x % team;
    wf_await_leader();
    Summary summary = row < rows && index < count ? in[(size_t)row * count + index] : op.nothing;
    summary = team < WF_WARP_SIZE ? join_lanes(op, summary, team) : join_team(op, summary, team);
    if (row < rows && threadIdx.x % team == 0)
        out[group] = summary;
}

/* Queues the launches that make one summary of each row from those of its pieces. Behind those
 * there must be room for half as many again. */
template <typename Op, typename Summary>
wf_status join_pieces(Op op, Summary *summaries, row_layout layout, Summary *out, wf_stream stream)
{
    for (unsigned count = layout.pieces; count > 1;) {
        unsigned team = 2;
        while (team < count && team < ROW_THREADS)
            team *= 2;
        unsigned groups = (unsigned)wf_ceil_div(count, team);
        unsigned blocks = (unsigned)wf_ceil_div(layout.rows * groups, ROW_THREADS / team);
        Summary *next = groups == 1 ? out : summaries + layout.rows * count;
        WF_TRY(wf_start_follower(join_groups<Op, Summary>, blocks, ROW_THREADS, 0, stream, op,
                                 summaries, (unsigned)layout.rows, count, groups, team, next));
        summaries = next;
        count = groups;
    }
    return WF_OK;
}

#endif
