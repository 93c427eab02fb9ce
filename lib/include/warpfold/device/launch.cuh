/* Choosing a launch. These live in a header because only the CUDA runtime that a kernel is linked
 * with knows that kernel, and a shared library has a runtime of its own. */
#ifndef WARPFOLD_DEVICE_LAUNCH_CUH
#define WARPFOLD_DEVICE_LAUNCH_CUH

#include "../shape.h"
#include "warp.cuh"

/* The status for what one of our own CUDA calls returned. We never ask cudaGetLastError how a
 * launch went, as it may hold an older error of the caller's; and we leave no error of ours there.
 */
static inline wf_status wf_cuda(cudaError_t error)
{
    if (error == cudaSuccess)
        return WF_OK;
    (void)cudaGetLastError();
    return wf_status_from_cuda(error);
}

#define WF_TRY_CUDA(call)                                                                          \
    do {                                                                                           \
        wf_status status_ = wf_cuda(call);                                                         \
        if (status_ != WF_OK)                                                                      \
            return status_;                                                                        \
    } while (0)

/* kernel<<<blocks, block_size, shared_bytes, stream>>>(arguments...), with a status. */
template <typename... Parameters, typename... Arguments>
wf_status wf_start_kernel(void (*kernel)(Parameters...), unsigned blocks, unsigned block_size,
                          size_t shared_bytes, wf_stream stream, Arguments... arguments)
{
    cudaLaunchConfig_t launch = {dim3(blocks), dim3(block_size), shared_bytes, stream, NULL, 0};
    return wf_cuda(cudaLaunchKernelEx(&launch, kernel, arguments...));
}

/* The same for a kernel that follows another of the call's. Code for sm_90 on may then be started
 * early, which hides its launch: see wf_await_leader, which it must call. */
template <typename... Parameters, typename... Arguments>
wf_status wf_start_follower(void (*kernel)(Parameters...), unsigned blocks, unsigned block_size,
                            size_t shared_bytes, wf_stream stream, Arguments... arguments)
{
    cudaFuncAttributes compiled;
    WF_TRY_CUDA(cudaFuncGetAttributes(&compiled, kernel));
    cudaLaunchAttribute early = {};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t launch = {dim3(blocks), dim3(block_size), shared_bytes,
                                 stream,       &early,           compiled.ptxVersion >= 90};
    return wf_cuda(cudaLaunchKernelEx(&launch, kernel, arguments...));
}

/* How many blocks of this shape the current device holds at once. */
template <typename Kernel>
cudaError_t wf_resident_blocks(Kernel kernel, int block_size, size_t shared_bytes, int *blocks)
{
    int device = 0, multiprocessors = 0, blocks_each = 0;
    cudaError_t error = cudaGetDevice(&device);
    if (error == cudaSuccess)
        error = cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device);
    if (error == cudaSuccess)
        error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, kernel, block_size,
                                                              shared_bytes);
    *blocks = multiprocessors * blocks_each;
    return error;
}

/* What the library's launches need to know of the current device. */
typedef struct {
    int multiprocessors;
    wf_shape each; /* the card's own, or the one that is forced */
} wf_card;

static inline wf_status wf_describe_card(wf_card *card)
{
    const struct {
        int *value;
        cudaDeviceAttr attribute;
    } wanted[] = {{&card->multiprocessors, cudaDevAttrMultiProcessorCount},
                  {&card->each.threads, cudaDevAttrMaxThreadsPerMultiProcessor},
                  {&card->each.shared_bytes, cudaDevAttrMaxSharedMemoryPerMultiprocessor},
                  {&card->each.reserved_bytes, cudaDevAttrReservedSharedMemoryPerBlock}};
    int device;
    WF_TRY_CUDA(cudaGetDevice(&device));
    for (const auto &one : wanted)
        WF_TRY_CUDA(cudaDeviceGetAttribute(one.value, one.attribute, device));
    return wf_limit_shape(&card->each);
}

/* The grid for a kernel whose blocks draw tickets: enough to fill an idle card, and at most `most`.
 * It does no harm if fewer can run. */
template <typename Kernel>
wf_status wf_filling_grid(Kernel kernel, int block_size, size_t shared_bytes, size_t most,
                          unsigned *blocks)
{
    wf_card card;
    wf_status status = wf_describe_card(&card);
    if (status != WF_OK)
        return status;
    int fit;
    WF_TRY_CUDA(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&fit, kernel, block_size, shared_bytes));
    size_t each = wf_smaller(fit, card.each.threads / block_size);
    if (shared_bytes > 0)
        each = wf_smaller(each, card.each.shared_bytes / (shared_bytes + card.each.reserved_bytes));
    *blocks = (unsigned)wf_smaller(each * card.multiprocessors, most);
    return each > 0 ? WF_OK : wf_status_from_cuda(cudaErrorLaunchOutOfResources);
}

typedef struct {
    int blocks, block_size;
    size_t shared_bytes; /* dynamic shared memory for each block */
} wf_launch;

/* Picks the launch that keeps the most threads of `kernel` resident on the current device: a whole
 * number of warps a block, the largest among equals, and as many blocks as fit at once. The kernel
 * takes `shared_per_thread` bytes of dynamic shared memory for each thread. */
template <typename Kernel>
wf_status wf_pick_launch(Kernel kernel, size_t shared_per_thread, wf_launch *launch)
{
    if (!launch)
        return WF_ERROR_NULL;
    cudaFuncAttributes limits;
    WF_TRY_CUDA(cudaFuncGetAttributes(&limits, kernel));

    wf_launch best = {0, 0, 0};
    int largest = limits.maxThreadsPerBlock / WF_WARP_SIZE * WF_WARP_SIZE;
    for (int size = largest; size > 0; size -= WF_WARP_SIZE) {
        if (shared_per_thread > (size_t)limits.maxDynamicSharedSizeBytes / size)
            continue;
        wf_launch next = {0, size, size * shared_per_thread};
        WF_TRY_CUDA(wf_resident_blocks(kernel, size, next.shared_bytes, &next.blocks));
        if (next.blocks * next.block_size > best.blocks * best.block_size)
            best = next;
    }
    if (best.blocks == 0)
        return wf_status_from_cuda(cudaErrorLaunchOutOfResources);
    *launch = best;
    return WF_OK;
}

#endif
