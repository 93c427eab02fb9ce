/* What stream.c, event.c and capture.c share. */
#ifndef SIM_STREAM_H
#define SIM_STREAM_H

#include "overlap.h"

#include <pthread.h>

struct CUstream_st {
    struct CUstream_st *next;
    struct sim_queue queue; /* a blocking one and the default stream wait for each other */
    int device;
    enum cudaStreamCaptureStatus status;
    enum cudaStreamCaptureMode mode;
    pthread_t capturer;
    cudaGraph_t graph;
    uint64_t capture; /* its number, which the streams that join it share */
    bool has_joined;
    int priority;
};

struct CUevent_st {
    struct sim_stamp stamp; /* first, for calls/timing.c */
    struct sim_clock clock;
    uint64_t capture; /* in which it was last recorded, or 0 */
};

extern cudaStream_t sim_streams; /* all but the default ones */

/* The default streams are the handles 0, 1 and 2. */
static inline bool is_default(cudaStream_t stream)
{
    return (uintptr_t)stream <= (uintptr_t)cudaStreamPerThread;
}

static inline struct sim_queue queue_of(cudaStream_t stream)
{
    return is_default(stream) ? (struct sim_queue){.is_blocking = true} : stream->queue;
}

cudaError_t sim_check_stream_exists(cudaStream_t stream);

/* The same, but the legacy default stream cannot be used while a blocking one is captured. */
cudaError_t sim_check_stream_usable(cudaStream_t stream);

/* Invalidates the stream's capture, and fails with `error`. */
cudaError_t sim_spoil_capture(cudaStream_t stream, cudaError_t error);

/* Whether `event` is of a capture under way, which `stream` is now part of. */
bool sim_join_capture(cudaStream_t stream, cudaEvent_t event);

#endif
