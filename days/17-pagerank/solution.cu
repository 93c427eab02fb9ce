/* Day 17: PageRank. Three ways to sum each row of a graph, and the update that ends a step. */
#include "day.h"

#define BLOCK_SIZE 256
#define WARPS (BLOCK_SIZE / WARP_SIZE)
#define ITEMS_A_LANE 8
#define TILE (WARP_SIZE * ITEMS_A_LANE)
#define SHORT_RANGE 32 /* the most values that a lane adds up without its warp's help */
#define NODES_A_THREAD 4
#define SHARED_PERCENT 14 /* of what a multiprocessor could have: room for a few blocks' tiles */

/* Sums `value` over a full warp. Only lane 0 gets the total. */
template <typename Sum>
__device__ Sum warp_sum(Sum value)
{
    for (int distance = WARP_SIZE / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(FULL_WARP, value, distance);
    return value;
}

/* Sums `value` over the block. Every thread must call it, and every thread gets the total. */
template <typename Sum>
__device__ Sum block_sum(Sum value)
{
    __shared__ Sum partial[WARPS];
    value = warp_sum(value);
    if (threadIdx.x % WARP_SIZE == 0)
        partial[threadIdx.x / WARP_SIZE] = value;
    __syncthreads();
    Sum total = 0;
    for (int warp = 0; warp < WARPS; warp++)
        total += partial[warp];
    __syncthreads(); /* the next call writes partial[] again */
    return total;
}

/* ---- A thread for each row ---- */

__global__ void sum_rows_by_thread(pagerank p)
{
    /* TASK: 1. Thread v sets incoming[v] to the sum of share[] over row v. Add in a double: a row
     * may be very long. */
    unsigned row = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (row >= p.nodes)
        return;
    unsigned end = p.row_start[row + 1];
    double sum = 0;
    for (unsigned edge = p.row_start[row]; edge < end; edge++)
        sum += p.share[p.source[edge]];
    p.incoming[row] = (float)sum;
    /* END TASK */
}

cudaError_t gather_by_thread(pagerank p, cudaStream_t stream)
{
    sum_rows_by_thread<<<ceil_div(p.nodes, BLOCK_SIZE), BLOCK_SIZE, 0, stream>>>(p);
    return cudaGetLastError();
}

/* ---- A warp for each row ---- */

__global__ void sum_rows_by_warp(pagerank p)
{
    /* TASK: 2. Warp v sums row v. Its lanes read 32 neighbouring edges at a time. */
    unsigned row = blockIdx.x * WARPS + threadIdx.x / WARP_SIZE, lane = threadIdx.x % WARP_SIZE;
    if (row >= p.nodes)
        return;
    unsigned end = p.row_start[row + 1];
    double part = 0;
    for (unsigned edge = p.row_start[row] + lane; edge < end; edge += WARP_SIZE)
        part += p.share[p.source[edge]];
    float sum = warp_sum((float)part);
    if (lane == 0)
        p.incoming[row] = sum;
    /* END TASK */
}

cudaError_t gather_by_warp(pagerank p, cudaStream_t stream)
{
    sum_rows_by_warp<<<ceil_div(p.nodes, WARPS), BLOCK_SIZE, 0, stream>>>(p);
    return cudaGetLastError();
}

/* ---- A warp for each tile ----
 *
 * List the work in order: row 0's edges, the end of row 0, row 1's edges, the end of row 1, and so
 * on. Row v then starts at item row_start[v] + v. A tile is TILE items of this list, so all tiles
 * are about the same work, however long or empty the rows are. */

static unsigned count_tiles(pagerank p)
{
    return (unsigned)ceil_div((size_t)p.nodes + p.edges, TILE);
}

/* plan[t] is the row that tile t starts in, and plan[tiles] is `nodes`. A binary search. */
__global__ void find_first_rows(pagerank p, unsigned tiles)
{
    unsigned tile = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (tile > tiles)
        return;
    unsigned low = 0, high = p.nodes;
    while (low < high) {
        unsigned row = low + (high - low) / 2;
        if (p.row_start[row + 1] + row < tile * TILE) /* it ends before the tile starts */
            low = row + 1;
        else
            high = row;
    }
    p.plan[tile] = low;
}

cudaError_t plan_tiles(pagerank p, cudaStream_t stream)
{
    unsigned tiles = count_tiles(p);
    find_first_rows<<<ceil_div(tiles + 1, BLOCK_SIZE), BLOCK_SIZE, 0, stream>>>(p, tiles);
    return cudaGetLastError();
}

/* Each lane brings a range of its own, which may be empty, and gets the sum of values[begin..end).
 * A lane adds a short range alone; the warp takes the long ones together. All lanes must call. */
template <typename Sum>
__device__ Sum range_sum(const float *values, unsigned begin, unsigned end)
{
    unsigned lane = threadIdx.x % WARP_SIZE;
    bool is_long = end - begin > SHORT_RANGE;
    Sum sum = 0;
    if (!is_long)
        for (unsigned i = begin; i < end; i++)
            sum += values[i];

    for (unsigned waiting = __ballot_sync(FULL_WARP, is_long); waiting; waiting &= waiting - 1) {
        unsigned owner = __ffs(waiting) - 1;
        unsigned its_begin = __shfl_sync(FULL_WARP, begin, owner);
        unsigned its_end = __shfl_sync(FULL_WARP, end, owner);
        Sum part = 0;
        for (unsigned i = its_begin + lane; i < its_end; i += WARP_SIZE)
            part += values[i];
        part = __shfl_sync(FULL_WARP, warp_sum(part), 0);
        if (lane == owner)
            sum = part;
    }
    return sum;
}

/* Each row that ends in a tile gets the sum of its edges in that tile. The tile's last row goes on
 * into the next one, so its sum so far, the carry, goes to scratch[tile]. */
__global__ void sum_tiles(pagerank p, unsigned tiles)
{
    unsigned warp = threadIdx.x / WARP_SIZE, tile = blockIdx.x * WARPS + warp;
    if (tile >= tiles)
        return;

    /* TASK: 3. Rows plan[tile] to plan[tile + 1] meet this tile. Work out which edges it holds, and
     * fetch their shares into shared memory. Then loop over the rows, 32 at a time, as there may be
     * many more than that: each lane takes one, and sums it with range_sum<float>. */
    __shared__ float fetched[WARPS][TILE];
    unsigned lane = threadIdx.x % WARP_SIZE;
    unsigned first_row = p.plan[tile], last_row = p.plan[tile + 1];
    unsigned first_edge = tile * TILE - first_row;
    unsigned end_edge = min((tile + 1) * TILE - last_row, p.edges);

    /* Three loops, so that all of a lane's loads are on their way before any is needed. __ldcs
     * marks data that is read once, which leaves the caches to share[]. */
    unsigned from[ITEMS_A_LANE];
    float value[ITEMS_A_LANE];
#pragma unroll
    for (unsigned i = 0; i < ITEMS_A_LANE; i++) {
        unsigned edge = first_edge + i * WARP_SIZE + lane;
        from[i] = edge < end_edge ? __ldcs(p.source + edge) : 0;
    }
#pragma unroll
    for (unsigned i = 0; i < ITEMS_A_LANE; i++)
        value[i] = p.share[from[i]];
#pragma unroll
    for (unsigned i = 0; i < ITEMS_A_LANE; i++)
        fetched[warp][i * WARP_SIZE + lane] = value[i];
    __syncwarp();

    for (unsigned base = first_row; base <= last_row; base += WARP_SIZE) {
        unsigned row = base + lane;
        unsigned begin = row <= last_row ? max(p.row_start[row], first_edge) : end_edge;
        unsigned end = row < last_row ? p.row_start[row + 1] : end_edge;
        float sum = range_sum<float>(fetched[warp], begin - first_edge, end - first_edge);
        if (row < last_row)
            p.incoming[row] = sum;
        else if (row == last_row)
            p.scratch[tile] = sum;
    }
    /* END TASK */
}

/* Thread t completes the row that tile t starts in, if it ends there too. */
__global__ void add_carries(pagerank p, unsigned tiles)
{
    /* TASK: 4. Find the tile in which that row began, and add the carries from there up to tile
     * t - 1 to the row's sum. range_sum<double> does the adding, if every lane calls it. */
    unsigned tile = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    unsigned row = 0, first_tile = tile;
    if (tile < tiles && p.plan[tile] < p.plan[tile + 1]) {
        row = p.plan[tile];
        first_tile = (p.row_start[row] + row) / TILE;
    }
    double carried = range_sum<double>(p.scratch, first_tile, tile);
    if (first_tile < tile)
        p.incoming[row] += (float)carried;
    /* END TASK */
}

cudaError_t gather_by_tile(pagerank p, cudaStream_t stream)
{
    /* Shared memory and the L1 cache are cut from the same store. Left to itself, the card makes
     * room for all the blocks that it can hold. Fewer blocks, with more of share[] in the cache,
     * are quicker. */
    CUDA_TRY(cudaFuncSetAttribute(sum_tiles, cudaFuncAttributePreferredSharedMemoryCarveout,
                                  SHARED_PERCENT));
    unsigned tiles = count_tiles(p);
    sum_tiles<<<ceil_div(tiles, WARPS), BLOCK_SIZE, 0, stream>>>(p, tiles);
    CUDA_TRY(cudaGetLastError());
    add_carries<<<ceil_div(tiles, BLOCK_SIZE), BLOCK_SIZE, 0, stream>>>(p, tiles);
    return cudaGetLastError();
}

/* ---- The update ---- */

/* Block b updates NODES_A_THREAD * BLOCK_SIZE nodes. It leaves their change in scratch[2 * b], and
 * their dangling rank in scratch[2 * b + 1]. */
__global__ void update_nodes(pagerank p)
{
    /* TASK: 5. Set rank[] and share[] as day.h says, and add up the block's two sums with
     * block_sum. Leave *p.dangling alone: other blocks are still reading it. */
    unsigned first = blockIdx.x * NODES_A_THREAD * BLOCK_SIZE + threadIdx.x;
    float incoming[NODES_A_THREAD], old_rank[NODES_A_THREAD];
    unsigned degree[NODES_A_THREAD];
#pragma unroll
    for (unsigned i = 0; i < NODES_A_THREAD; i++) {
        unsigned node = first + i * BLOCK_SIZE;
        incoming[i] = node < p.nodes ? p.incoming[node] : 0;
        old_rank[i] = node < p.nodes ? p.rank[node] : 0;
        degree[i] = node < p.nodes ? p.out_degree[node] : 0;
    }

    float from_all = (1 - p.damping + p.damping * *p.dangling) / p.nodes;
    float change = 0, dangling = 0;
#pragma unroll
    for (unsigned i = 0; i < NODES_A_THREAD; i++) {
        unsigned node = first + i * BLOCK_SIZE;
        if (node >= p.nodes)
            break;
        float rank = from_all + p.damping * incoming[i];
        change += fabsf(rank - old_rank[i]);
        dangling += degree[i] == 0 ? rank : 0;
        p.rank[node] = rank;
        p.share[node] = degree[i] == 0 ? 0 : rank / degree[i];
    }
    change = block_sum(change);
    dangling = block_sum(dangling);
    if (threadIdx.x == 0) {
        p.scratch[2 * blockIdx.x] = change;
        p.scratch[2 * blockIdx.x + 1] = dangling;
    }
    /* END TASK */
}

/* The second pass of both sums, in one block. The change goes straight to the host's memory. */
__global__ void add_partials(pagerank p, unsigned blocks)
{
    double change = 0, dangling = 0;
#pragma unroll 4
    for (unsigned block = threadIdx.x; block < blocks; block += BLOCK_SIZE) {
        change += p.scratch[2 * block];
        dangling += p.scratch[2 * block + 1];
    }
    change = block_sum(change);
    dangling = block_sum(dangling);
    if (threadIdx.x == 0) {
        *p.change = (float)change;
        *p.dangling = (float)dangling;
    }
}

cudaError_t update_ranks(pagerank p, cudaStream_t stream)
{
    unsigned blocks = (unsigned)ceil_div(p.nodes, NODES_A_THREAD * BLOCK_SIZE);
    update_nodes<<<blocks, BLOCK_SIZE, 0, stream>>>(p);
    CUDA_TRY(cudaGetLastError());
    add_partials<<<1, BLOCK_SIZE, 0, stream>>>(p, blocks);
    return cudaGetLastError();
}
