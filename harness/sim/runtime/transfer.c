/* The calls that allocate, free, copy and fill memory. */
#include "overlap.h"

#include <string.h>

static cudaError_t allocate(void **pointer, size_t bytes, enum sim_space space)
{
    if (!pointer)
        return sim_error(cudaErrorInvalidValue, "there is nowhere to put the pointer");
    *pointer = NULL;
    if (bytes == 0)
        return cudaSuccess;
    size_t in_use = space == SIM_PINNED ? 0 : sim_bytes_in_use();
    bool fits = in_use <= sim_settings.memory_bytes && bytes <= sim_settings.memory_bytes - in_use;
    if (sim_settings.failing_allocation > 0)
        fits &= --sim_settings.failing_allocation > 0;
    struct sim_region *region = fits ? sim_add_region(space, bytes, 0) : NULL;
    if (!region)
        return sim_error(cudaErrorMemoryAllocation, "there is no room for %zu bytes", bytes);
    region->name = sim_take_allocation_name();
    *pointer = region->start;
    return cudaSuccess;
}

static cudaError_t release(void *pointer, bool is_pinned)
{
    if (!pointer)
        return cudaSuccess;
    struct sim_region *region = sim_region_holding(pointer, 1);
    if (!region || region->start != pointer || !sim_is_allocated(pointer))
        return sim_error(cudaErrorInvalidValue, "that is not the start of an allocation");
    if ((region->space == SIM_PINNED) != is_pinned)
        return sim_error(cudaErrorInvalidValue, "that memory is freed with %s",
                         is_pinned ? "cudaFree" : "cudaFreeHost");
    sim_remove_region(region);
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **pointer, size_t bytes)
{
    SIM_API_CALL;
    SIM_TRY(sim_refuse_in_any_capture());
    return allocate(pointer, bytes, SIM_DEVICE);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags)
{
    SIM_API_CALL;
    (void)flags;
    SIM_TRY(sim_refuse_in_any_capture());
    return allocate(pointer, bytes, SIM_MANAGED);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes)
{
    SIM_API_CALL;
    SIM_TRY(sim_refuse_in_any_capture());
    return allocate(pointer, bytes, SIM_PINNED);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags)
{
    SIM_API_CALL;
    (void)flags; /* all pinned memory is mapped and portable */
    return cudaMallocHost(pointer, bytes);
}

/* CUDA can put these two in a graph. The simulator cannot, and refuses. */
cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream)
{
    SIM_API_CALL;
    SIM_TRY(sim_refuse_in_capture(stream));
    return allocate(pointer, bytes, SIM_DEVICE);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream)
{
    SIM_API_CALL;
    SIM_TRY(sim_refuse_in_capture(stream));
    return release(pointer, false);
}

cudaError_t cudaFree(void *pointer)
{
    SIM_API_CALL;
    SIM_TRY(sim_refuse_in_any_capture());
    sim_host_waits(NULL);
    return release(pointer, false);
}

cudaError_t cudaFreeHost(void *pointer)
{
    SIM_API_CALL;
    SIM_TRY(sim_refuse_in_any_capture());
    sim_host_waits(NULL);
    return release(pointer, true);
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags)
{
    SIM_API_CALL;
    (void)flags;
    SIM_TRY(sim_refuse_in_any_capture());
    if (!pointer || bytes == 0 || sim_is_device_only(pointer))
        return sim_error(cudaErrorInvalidValue, "that is not host memory");
    const struct sim_region *region = sim_region_holding(pointer, 1);
    if (region && region->space != SIM_STATIC)
        return sim_error(cudaErrorHostMemoryAlreadyRegistered, "that memory is already pinned");
    sim_pin_region(pointer, bytes);
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer)
{
    SIM_API_CALL;
    struct sim_region *region = sim_region_holding(pointer, 1);
    if (!region || region->start != pointer || region->space != SIM_PINNED ||
        sim_is_allocated(pointer))
        return sim_error(cudaErrorHostMemoryNotRegistered, "that memory is not registered");
    sim_remove_region(region);
    return cudaSuccess;
}

/* Frees the device's memory. Its streams and its static variables stay as they are. */
cudaError_t cudaDeviceReset(void)
{
    SIM_API_CALL;
    sim_host_waits(NULL);
    sim_remove_device_regions();
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    SIM_API_CALL;
    *total_bytes = sim_settings.memory_bytes;
    *free_bytes = sim_settings.memory_bytes - sim_bytes_in_use();
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    SIM_API_CALL;
    static const enum cudaMemoryType types[] = {[SIM_DEVICE] = cudaMemoryTypeDevice,
                                                [SIM_MANAGED] = cudaMemoryTypeManaged,
                                                [SIM_PINNED] = cudaMemoryTypeHost};
    if (sim_settings.devices == 0)
        return sim_error(cudaErrorNoDevice, "there is no device");
    const struct sim_region *region = sim_region_holding(pointer, 1);
    *attributes = (struct cudaPointerAttributes){.device = -2, .hostPointer = (void *)pointer};
    if (region && region->space != SIM_STATIC)
        *attributes = (struct cudaPointerAttributes){
            .type = types[region->space],
            .device = region->device,
            .devicePointer = (void *)pointer,
            .hostPointer = region->space == SIM_DEVICE ? NULL : (void *)pointer};
    if (attributes->type == cudaMemoryTypeDevice && attributes->device != sim_current_device())
        attributes->devicePointer = NULL; /* there is no peer access */
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **on_device, void *on_host, unsigned flags)
{
    SIM_API_CALL;
    const struct sim_region *region = sim_region_holding(on_host, 1);
    if (flags || !region || region->space != SIM_PINNED)
        return sim_error(cudaErrorInvalidValue, "that is not pinned memory");
    *on_device = on_host;
    return cudaSuccess;
}

static cudaError_t check_range(const void *start, size_t bytes, bool on_device, const char *role)
{
    if (bytes == 0 || sim_region_holding(start, bytes))
        return cudaSuccess;
    const struct sim_region *region = sim_region_holding(start, 1);
    if (sim_is_device_only(start) || (region && region->space != SIM_STATIC))
        return sim_error(cudaErrorInvalidValue, "the %s has no room for %zu bytes", role, bytes);
    if (on_device || !start)
        return sim_error(cudaErrorInvalidValue, "the %s is not device memory", role);
    return cudaSuccess;
}

void sim_run_transfer(const struct sim_work *work)
{
    if (work->bytes == 0)
        return;
    if (work->kind == SIM_WORK_COPY)
        memmove(work->to, work->from, work->bytes);
    else
        memset(work->to, work->byte, work->bytes);
    sim_follow_copy(work->to, work->from, work->bytes, sim_call_code());
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                            cudaStream_t stream)
{
    SIM_API_CALL;
    if (sim_settings.failing_copy) {
        sim_settings.failing_copy = false;
        return sim_error(cudaErrorUnknown, "it was made to fail");
    }
    bool both = kind == cudaMemcpyDeviceToDevice;
    SIM_TRY(check_range(to, bytes, both || kind == cudaMemcpyHostToDevice, "destination"));
    SIM_TRY(check_range(from, bytes, both || kind == cudaMemcpyDeviceToHost, "source"));
    return sim_submit(
        stream, &(struct sim_work){.kind = SIM_WORK_COPY, .to = to, .from = from, .bytes = bytes});
}

/* A copy to the device is sure to have arrived only if it comes from pinned or managed memory. */
static bool may_return_early(const void *to, const void *from)
{
    const struct sim_region *source = sim_region_holding(from, 1);
    return sim_is_device_only(to) &&
           !(source && (source->space == SIM_PINNED || source->space == SIM_MANAGED));
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
{
    SIM_API_CALL;
    SIM_TRY(cudaMemcpyAsync(to, from, bytes, kind, NULL));
    if (!sim_settings.is_program || !may_return_early(to, from))
        return cudaStreamSynchronize(NULL);
    sim_leave_copy_under_way();
    return cudaSuccess;
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream)
{
    SIM_API_CALL;
    SIM_TRY(check_range(to, bytes, true, "destination"));
    return sim_submit(
        stream, &(struct sim_work){.kind = SIM_WORK_FILL, .to = to, .byte = byte, .bytes = bytes});
}

cudaError_t cudaMemset(void *to, int byte, size_t bytes)
{
    SIM_API_CALL;
    SIM_TRY(cudaMemsetAsync(to, byte, bytes, NULL));
    return sim_is_device_only(to) ? cudaSuccess : cudaStreamSynchronize(NULL);
}
