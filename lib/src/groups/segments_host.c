/* Reductions of segments on the host.
 *
 * Elements and offsets, merged in order, make a path (Merrill and Garland, 2016), on which offset j
 * is at offsets[j] + j. Threads share out equal pieces of it, which are equal work however long or
 * empty the segments are, and reduce the segments that start in theirs. A very long segment is left
 * for afterwards, when all the threads reduce it together. */
#include "core/internal.h"
#include <stdatomic.h>

#define PIECE_LENGTH 32768 /* less is not worth waking a thread for */
#define LONG_SEGMENT 262144

typedef struct {
    const wf_job *job;
    const wf_host_reduction *reduction;
    wf_offsets offsets;
    atomic_bool is_bad, has_long;
} work;

static size_t segments_of(const work *all)
{
    return all->job->out[0].length;
}

static void check_offsets(void *data, size_t piece)
{
    work *all = data;
    size_t last = wf_smaller((piece + 1) * PIECE_LENGTH, segments_of(all));
    bool is_bad = false, has_long = false;
    for (size_t segment = piece * PIECE_LENGTH; segment < last; segment++) {
        size_t begin = wf_offset_at(all->offsets, segment),
               end = wf_offset_at(all->offsets, segment + 1);
        is_bad |= end < begin || end > all->offsets.limit;
        has_long |= end - begin >= LONG_SEGMENT;
    }
    if (is_bad)
        all->is_bad = true;
    if (has_long)
        all->has_long = true;
}

/* How many segments start before this place on the path. */
static size_t segments_before(const work *all, size_t place)
{
    size_t low = 0, high = segments_of(all);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (wf_offset_at(all->offsets, middle) + middle < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Reduces the long ones among these segments, or the others. */
static void reduce_segments(const work *all, size_t first, size_t last, bool long_ones)
{
    const wf_job *job = all->job;
    const wf_host_reduction *reduction = all->reduction;
    wf_call call = {.init = job->init, .parameters = job->parameters};
    for (size_t segment = first; segment < last; segment++) {
        size_t begin = wf_offset_at(all->offsets, segment);
        call.n = wf_offset_at(all->offsets, segment + 1) - begin;
        if ((call.n >= LONG_SEGMENT) != long_ones)
            continue;
        void *out = (char *)job->out[0].start + segment * reduction->size;
        if (call.n > 0)
            call.in[0].start = (char *)job->in[0].start + begin * job->in[0].element_size;
        if (call.n == 0 || call.n > WF_LEAF_ELEMENTS) {
            wf_host_reduce(&call, reduction, out);
            continue;
        }
        _Alignas(64) unsigned char total[WF_MAX_VALUE_BYTES];
        reduction->leaf(&call, 0, call.n, total);
        memcpy(out, job->init, reduction->size);
        reduction->combine(&call, out, total);
    }
}

static void reduce_piece(void *data, size_t piece)
{
    const work *all = data;
    reduce_segments(all, segments_before(all, piece * PIECE_LENGTH),
                    segments_before(all, (piece + 1) * PIECE_LENGTH), false);
}

wf_status wf_host_segments(const wf_job *job, const wf_host_reduction *reduction)
{
    if (!job->init)
        return WF_ERROR_EMPTY;
    work all = {job, reduction, wf_offsets_of(job), false, false};
    size_t segments = segments_of(&all);
    wf_parallel_for(wf_ceil_div(segments, PIECE_LENGTH), check_offsets, &all);
    if (all.is_bad)
        return WF_ERROR_OFFSETS;
    if (segments > 0)
        wf_parallel_for(wf_ceil_div(job->n + segments, PIECE_LENGTH), reduce_piece, &all);
    if (all.has_long)
        reduce_segments(&all, 0, segments, true);
    return WF_OK;
}
