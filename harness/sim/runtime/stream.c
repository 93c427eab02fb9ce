/* Streams. Work runs as it is queued, so a stream is always idle; only a capture holds work back,
 * for its graph. overlap.c is told of all that orders work on a GPU. */
#include "stream.h"

#include <stdlib.h>

cudaStream_t sim_streams;

cudaError_t sim_check_stream_exists(cudaStream_t stream)
{
    for (cudaStream_t known = sim_streams; known; known = known->next)
        if (known == stream)
            return cudaSuccess;
    if (is_default(stream))
        return cudaSuccess;
    return sim_error(cudaErrorInvalidResourceHandle, "there is no such stream");
}

cudaError_t sim_check_stream_usable(cudaStream_t stream)
{
    bool is_legacy = (uintptr_t)stream <= (uintptr_t)cudaStreamLegacy;
    for (cudaStream_t other = sim_streams; other && is_legacy; other = other->next)
        if (other->graph && other->queue.is_blocking && other->device == sim_current_device())
            return sim_spoil_capture(other, cudaErrorStreamCaptureImplicit);
    return sim_check_stream_exists(stream);
}

cudaError_t sim_submit(cudaStream_t stream, const struct sim_work *work)
{
    SIM_TRY(sim_check_stream_usable(stream));
    if (!is_default(stream)) {
        if (work->kind == SIM_WORK_KERNEL && stream->device != sim_current_device())
            return sim_error(cudaErrorInvalidResourceHandle, "the stream is another device's");
        if (stream->status == cudaStreamCaptureStatusInvalidated)
            return sim_spoil_capture(stream, cudaErrorStreamCaptureInvalidated);
        if (stream->graph) {
            sim_record(stream->graph, work);
            return cudaSuccess;
        }
    }
    sim_begin_work(queue_of(stream), work);
    if (work->kind == SIM_WORK_KERNEL)
        sim_run_grid(&work->launch);
    else if (work->kind == SIM_WORK_HOST)
        work->function(work->to);
    else
        sim_run_transfer(work);
    sim_end_work(queue_of(stream), work);
    return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data)
{
    SIM_API_CALL;
    return sim_submit(stream,
                      &(struct sim_work){.kind = SIM_WORK_HOST, .function = function, .to = data});
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    SIM_API_CALL;
    *stream = sim_allocate(1, sizeof **stream);
    **stream = (struct CUstream_st){.next = sim_streams,
                                    .queue = sim_new_queue(!(flags & cudaStreamNonBlocking)),
                                    .device = sim_current_device()};
    sim_streams = *stream;
    return cudaSuccess;
}

cudaError_t cudaStreamCreate(cudaStream_t *stream)
{
    return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority)
{
    SIM_API_CALL;
    int greatest;
    SIM_TRY(cudaDeviceGetStreamPriorityRange(NULL, &greatest));
    SIM_TRY(cudaStreamCreateWithFlags(stream, flags));
    if (priority < 0)
        (*stream)->priority = priority < greatest ? greatest : priority;
    return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
{
    SIM_API_CALL;
    SIM_TRY(sim_check_stream_exists(stream));
    *priority = is_default(stream) ? 0 : stream->priority;
    return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags)
{
    SIM_API_CALL;
    SIM_TRY(sim_check_stream_exists(stream));
    *flags = queue_of(stream).is_blocking ? cudaStreamDefault : cudaStreamNonBlocking;
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    SIM_API_CALL;
    for (cudaStream_t *link = &sim_streams; *link; link = &(*link)->next) {
        if (*link == stream) {
            *link = stream->next;
            free(stream);
            return cudaSuccess;
        }
    }
    return sim_error(cudaErrorInvalidResourceHandle, "there is no such stream");
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    SIM_API_CALL;
    SIM_TRY(sim_refuse_in_capture(stream));
    struct sim_clock clock = sim_clock_of(queue_of(stream));
    sim_host_waits(&clock);
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    SIM_API_CALL;
    return cudaStreamSynchronize(stream);
}

cudaError_t cudaDeviceSynchronize(void)
{
    SIM_API_CALL;
    for (cudaStream_t stream = sim_streams; stream; stream = stream->next)
        if (stream->device == sim_current_device() && stream->graph)
            return sim_spoil_capture(stream, cudaErrorStreamCaptureUnsupported);
    sim_host_waits(NULL);
    return cudaSuccess;
}
