/* What a kernel can do, against values worked out by hand from CUDA's rules. */
extern "C" {
#include "../counts.h"
}
#include <cooperative_groups.h>
#include <pthread.h>

#define FULL 0xffffffffu
#define CHECK(condition) ((condition) ? (void)0 : fail_at(__LINE__))
#define RUN(test) run(#test, test)

static int failed_line;
static int *cells; /* CELLS of them, zeroed before each test, for the host and the device */
#define CELLS 4096

static void fail_at(int line)
{
    if (!failed_line)
        failed_line = line;
}

static void run(const char *name, void (*test)())
{
    failed_line = 0;
    CHECK(cudaMallocManaged(&cells, CELLS * sizeof *cells) == cudaSuccess);
    memset(cells, 0, CELLS * sizeof *cells);
    test();
    CHECK(cudaGetLastError() == cudaSuccess && cudaFree(cells) == cudaSuccess);
    const char *build = sim_is_checked ? "checked" : "unchecked";
    if (failed_line)
        printf("FAILED %s (%s): line %d\n", name, build, failed_line);
    else
        printf("ok %s (%s)\n", name, build);
}

__global__ void shuffle(int *out)
{
    int lane = threadIdx.x;
    out[lane] = __shfl_up_sync(FULL, lane, 3, 8);
    out[32 + lane] = __shfl_down_sync(FULL, lane, 3, 8);
    out[64 + lane] = __shfl_xor_sync(FULL, lane, 8, 8);
    out[96 + lane] = __shfl_sync(FULL, (long long)lane << 40, -1, 16) >> 40;
    out[128 + lane] = __match_any_sync(FULL, lane / 4);
    out[160 + lane] = __all_sync(FULL, lane < 31) + 2 * __any_sync(FULL, lane == 31);
    if (lane % 2)
        out[192 + lane] = __activemask() == __ballot_sync(0xaaaaaaaa, true);
}

static void shuffles_and_votes()
{
    shuffle<<<1, 32>>>(cells);
    for (int lane = 0; lane < 32; lane++) {
        CHECK(cells[lane] == (lane % 8 < 3 ? lane : lane - 3));
        CHECK(cells[32 + lane] == (lane % 8 > 4 ? lane : lane + 3));
        CHECK(cells[64 + lane] == (lane & ~8));
        CHECK(cells[96 + lane] == (lane < 16 ? 15 : 31));
        CHECK(cells[128 + lane] == (int)(0xfu << lane / 4 * 4));
        CHECK(cells[160 + lane] == 2 && cells[192 + lane] == lane % 2);
    }
}

static void bit_tricks()
{
    CHECK(__byte_perm(0x33221100, 0x77665544, 0x7250) == 0x77225500);
    CHECK(__funnelshift_l(0xf0000000, 1, 36) == 0x1f && __funnelshift_rc(1, 2, 99) == 2);
    CHECK(__clz(0) == 32 && __clzll(1) == 63 && __ffs(8) == 4 && __brev(6) == 0x60000000);
    CHECK(__float_as_uint(-2.0f) == 0xc0000000 && __hiloint2double(0x3ff00000, 0) == 1);
    CHECK(alignof(float4) == 16 && alignof(float3) == 4 && alignof(uchar2) == 2);
}

static void min_and_max()
{
    CHECK(min(-1, 2) == -1 && min(-1, 2u) == 2 && max(2ul, -1l) == ULONG_MAX);
    CHECK(min(NAN, 1.0f) == 1 && max(1.0, NAN) == 1 && max(0.5f, 1e300) == 1e300);
}

__global__ void number_threads(int *out)
{
    __shared__ int count;
    if (threadIdx.x + threadIdx.y + threadIdx.z == 0)
        count = 0;
    __syncthreads();
    atomicAdd(&count, threadIdx.x + 10 * threadIdx.y + 100 * threadIdx.z);
    int odd = __syncthreads_count(threadIdx.x % 2);
    out[(blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x] = count + 100000 * odd;
}

static void three_dimensions()
{
    number_threads<<<dim3(5, 4, 3), dim3(4, 5, 3)>>>(cells);
    for (int block = 0; block < 60; block++)
        CHECK(cells[block] == 60 * (1.5 + 20 + 100) + 100000 * 30);
}

/* Each block waits for the one whose ticket came before. */
__global__ void chain(int *order, volatile int *sums)
{
    int ticket = atomicAdd(&order[0], 1);
    order[1 + ticket] = blockIdx.x;
    while (ticket > 0 && sums[ticket - 1] == 0)
        continue;
    sums[ticket] = ticket > 0 ? sums[ticket - 1] + 2 : 2;
}

static void blocks_wait_for_each_other_in_any_order()
{
    int orders[2][200];
    for (int *order : orders) {
        memset(cells, 0, CELLS * sizeof *cells);
        chain<<<200, 1>>>(cells, cells + 1000);
        CHECK(cells[1199] == 400);
        memcpy(order, cells + 1, sizeof orders[0]);
    }
    CHECK(memcmp(orders[0], orders[1], sizeof orders[0]) != 0);
}

__global__ void rotate(int *values, int rounds)
{
    auto grid = cooperative_groups::this_grid();
    int me = grid.thread_rank(), value = me;
    for (int round = 0; round < rounds; round++) {
        values[me] = value;
        grid.barrier_wait(grid.barrier_arrive());
        value = values[(me + 64) % grid.size()];
        grid.sync();
    }
    values[me] = value;
}

static void grid_barriers()
{
    int rounds = 5;
    void *arguments[] = {&cells, &rounds};
    CHECK(cudaLaunchCooperativeKernel(rotate, 16, 64, arguments) == cudaSuccess);
    for (int i = 0; i < 1024; i++)
        CHECK(cells[i] == (i + 320) % 1024);
    cudaLaunchCooperativeKernel(rotate, 5, 1024, arguments);
    CHECK(cudaGetLastError() == cudaErrorCooperativeLaunchTooLarge);
}

__global__ void __launch_bounds__(64) fill(int *out, int value)
{
    out[threadIdx.x] = value;
}

static void launch_errors()
{
    cudaFuncAttributes limits;
    CHECK(cudaFuncGetAttributes(&limits, fill) == cudaSuccess && limits.maxThreadsPerBlock == 64);
    fill<<<0, 1>>>(cells, 1);
    CHECK(cudaPeekAtLastError() == cudaErrorInvalidConfiguration);
    fill<<<1, 1>>>(cells, 2); /* a success does not clear it */
    CHECK(cudaGetLastError() == cudaErrorInvalidConfiguration && cudaGetLastError() == cudaSuccess);
    fill<<<9, 65>>>(NULL, 3);
    CHECK(cudaGetLastError() != cudaSuccess);
    fill<<<1, 1, 50000>>>(cells, 4);
    CHECK(cudaGetLastError() != cudaSuccess && cells[0] == 2);
}

static void memory_runs_out()
{
    size_t free_bytes, total_bytes;
    void *all, *more;
    cudaPointerAttributes attributes;
    CHECK(!cudaMemGetInfo(&free_bytes, &total_bytes) && !cudaMalloc(&all, free_bytes));
    CHECK(cudaMalloc(&more, 1) == cudaErrorMemoryAllocation && cudaGetLastError());
    CHECK(!cudaPointerGetAttributes(&attributes, all) && attributes.type == cudaMemoryTypeDevice);
    CHECK(!cudaFree(all) && cudaFree(all) == cudaErrorInvalidValue && cudaGetLastError());
    CHECK(!cudaMalloc(&more, 1) && cudaMemset(more, 0, 2) && cudaGetLastError() && !cudaFree(more));
}

static void graphs()
{
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    void *memory;
    CHECK(!cudaStreamCreate(&stream));
    CHECK(!cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    fill<<<1, 1, 0, stream>>>(cells, 7);
    CHECK(!cudaStreamEndCapture(stream, &graph) && cells[0] == 0);
    CHECK(!cudaGraphInstantiate(&runnable, graph) && !cudaGraphDestroy(graph));
    CHECK(!cudaGraphLaunch(runnable, stream) && cells[0] == 7 && !cudaGraphExecDestroy(runnable));

    CHECK(!cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CHECK(cudaMalloc(&memory, 4) == cudaErrorStreamCaptureUnsupported);
    CHECK(cudaStreamEndCapture(stream, &graph) == cudaErrorStreamCaptureInvalidated);
    CHECK(cudaGetLastError() && !cudaStreamDestroy(stream));
}

static void *launch_many(void *out)
{
    for (int launch = 0; launch < 50; launch++)
        number_threads<<<2, 64>>>((int *)out + 2 * launch);
    return NULL;
}

static void several_host_threads()
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        CHECK(pthread_create(&threads[i], NULL, launch_many, cells + 100 * i) == 0);
    for (pthread_t thread : threads)
        CHECK(pthread_join(thread, NULL) == 0);
    for (int block = 0; block < 400; block++)
        CHECK(cells[block] == 63 * 32 + 100000 * 32);
}

/* In each turn a different quarter of the warp loads: 4 requests of 8 sectors, never 1 of 32. */
__global__ void take_turns(const int *in)
{
    __shared__ int words[1024];
    __shared__ double2 pairs[64];
    for (unsigned turn = 0; turn < 4; turn++)
        if (threadIdx.x / 8 == turn)
            words[32 * threadIdx.x] = in[8 * threadIdx.x];
    pairs[2 * threadIdx.x] = make_double2(0, 0);
}

static void counts_in_a_divergent_loop()
{
    sim_settings.on_event = sim_count;
    take_turns<<<1, 32>>>(cells);
    sim_settings.on_event = NULL;
    CHECK(sim_counts.total[SIM_GLOBAL_REQUESTS] == 4 && sim_counts.total[SIM_SECTORS] == 32);
    CHECK(sim_counts.total[SIM_BANK_CONFLICTS] == 4 * 7 + 4);
    CHECK(sim_counts.total[SIM_DIVERGENT] == 4);
}

int main()
{
    RUN(shuffles_and_votes);
    RUN(bit_tricks);
    RUN(min_and_max);
    RUN(three_dimensions);
    RUN(blocks_wait_for_each_other_in_any_order);
    RUN(grid_barriers);
    RUN(launch_errors);
    RUN(memory_runs_out);
    RUN(graphs);
    RUN(several_host_threads);
    if (sim_is_checked)
        RUN(counts_in_a_divergent_loop);
}
