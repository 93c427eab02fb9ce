/* Events. Each keeps the time at which it was recorded, and what its stream had then finished. */
#include "stream.h"

#include <stdlib.h>

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags)
{
    *event = sim_allocate(1, sizeof **event);
    (*event)->stamp.is_untimed = flags & cudaEventDisableTiming;
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    return cudaEventCreateWithFlags(event, cudaEventDefault);
}

static cudaError_t check_event(cudaEvent_t event)
{
    if (event)
        return cudaSuccess;
    sim_error(cudaErrorInvalidResourceHandle, "the event is NULL");
    return cudaErrorInvalidResourceHandle;
}

cudaError_t cudaEventQuery(cudaEvent_t event)
{
    SIM_API_CALL;
    SIM_TRY(check_event(event));
    sim_host_waits(&event->clock);
    return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event)
{
    SIM_API_CALL;
    return cudaEventQuery(event);
}

cudaError_t cudaEventDestroy(cudaEvent_t event)
{
    SIM_API_CALL;
    SIM_TRY(check_event(event));
    free(event);
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream)
{
    SIM_API_CALL;
    SIM_TRY(sim_check_stream_usable(stream));
    SIM_TRY(check_event(event));
    event->capture = !is_default(stream) && stream->graph ? stream->capture : 0;
    if (event->capture)
        return cudaSuccess;
    event->stamp.nanoseconds = sim_nanoseconds();
    event->clock = sim_clock_of(queue_of(stream));
    return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    SIM_API_CALL;
    (void)flags;
    SIM_TRY(check_event(event));
    SIM_TRY(sim_check_stream_usable(stream));
    if (sim_join_capture(stream, event))
        return cudaSuccess;
    SIM_TRY(sim_refuse_in_capture(stream));
    sim_queue_waits(queue_of(stream), &event->clock);
    return cudaSuccess;
}
