/* Captures, which turn the work that is queued on a stream into a graph; and what they forbid. */
#include "stream.h"

static _Thread_local enum cudaStreamCaptureMode thread_mode;

cudaError_t sim_spoil_capture(cudaStream_t stream, cudaError_t error)
{
    stream->status = cudaStreamCaptureStatusInvalidated;
    return sim_error(error, "a stream is being captured, and a graph can hold only work that is "
                            "queued on it, with no allocation and no waiting");
}

cudaError_t sim_refuse_in_capture(cudaStream_t stream)
{
    SIM_TRY(sim_check_stream_usable(stream));
    if (!is_default(stream) && stream->graph)
        return sim_spoil_capture(stream, cudaErrorStreamCaptureUnsupported);
    return cudaSuccess;
}

cudaError_t sim_refuse_in_any_capture(void)
{
    if (thread_mode == cudaStreamCaptureModeRelaxed)
        return cudaSuccess;
    for (cudaStream_t stream = sim_streams; stream; stream = stream->next) {
        if (!stream->graph || stream->mode == cudaStreamCaptureModeRelaxed)
            continue;
        if (pthread_equal(stream->capturer, pthread_self()) ||
            (stream->mode == cudaStreamCaptureModeGlobal &&
             thread_mode == cudaStreamCaptureModeGlobal))
            return sim_spoil_capture(stream, cudaErrorStreamCaptureUnsupported);
    }
    return cudaSuccess;
}

/* A stream that waits for a captured event is captured too. The graph keeps its work in the order
 * in which it was queued, which agrees with every such wait. */
bool sim_join_capture(cudaStream_t stream, cudaEvent_t event)
{
    cudaStream_t other = sim_streams;
    while (other && !(other->graph && other->capture == event->capture))
        other = other->next;
    if (!other || is_default(stream) || stream->graph)
        return other && !is_default(stream) && stream->graph == other->graph;
    stream->graph = other->graph;
    stream->capture = other->capture;
    stream->status = other->status;
    stream->mode = other->mode;
    stream->capturer = other->capturer;
    return stream->has_joined = true;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, enum cudaStreamCaptureMode mode)
{
    SIM_API_CALL;
    SIM_TRY(sim_check_stream_exists(stream));
    if (is_default(stream))
        return sim_error(cudaErrorStreamCaptureUnsupported, "that is a default stream");
    if (stream->graph)
        return sim_error(cudaErrorIllegalState, "the stream is already being captured");
    static uint64_t captures;
    SIM_TRY(cudaGraphCreate(&stream->graph, 0));
    stream->capture = ++captures;
    stream->has_joined = false;
    stream->status = cudaStreamCaptureStatusActive;
    stream->mode = mode;
    stream->capturer = pthread_self();
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph)
{
    SIM_API_CALL;
    SIM_TRY(sim_check_stream_exists(stream));
    if (is_default(stream) || !stream->graph)
        return sim_error(cudaErrorIllegalState, "the stream is not being captured");
    if (stream->has_joined)
        return sim_error(cudaErrorStreamCaptureUnmatched, "the capture began in another stream");
    bool is_spoiled = false;
    *graph = stream->graph;
    for (cudaStream_t member = sim_streams; member; member = member->next) {
        if (member->graph == *graph) {
            is_spoiled |= member->status == cudaStreamCaptureStatusInvalidated;
            member->graph = NULL;
            member->status = cudaStreamCaptureStatusNone;
        }
    }
    if (!is_spoiled)
        return cudaSuccess;
    SIM_TRY(cudaGraphDestroy(*graph));
    *graph = NULL;
    return sim_error(cudaErrorStreamCaptureInvalidated, "an earlier call spoiled the capture");
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, enum cudaStreamCaptureStatus *status)
{
    SIM_API_CALL;
    SIM_TRY(sim_check_stream_exists(stream));
    *status = is_default(stream) ? cudaStreamCaptureStatusNone : stream->status;
    return cudaSuccess;
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode)
{
    enum cudaStreamCaptureMode before = thread_mode;
    thread_mode = *mode;
    *mode = before;
    return cudaSuccess;
}
