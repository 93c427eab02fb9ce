/* Reductions of segments: stretches of an array that follow each other, of any mix of lengths.
 *
 * Segment s is in[offsets[s]] up to, but without, in[offsets[s + 1]], so there are segments + 1
 * offsets. They may have any integer type, and need not start at 0 or end at n. If they are
 * negative, fall, or pass n, the one-call layer gives WF_ERROR_OFFSETS; either layer may then have
 * written any values to out, but has touched nothing outside the arrays.
 *
 * Floats have the same bits on every run, for any number of multiprocessors or threads. On a card
 * they depend on where a segment lies, and not on its elements alone. For the six types, temp
 * storage is at most 0.3% of the input, plus 1 KB. */
#ifndef WARPFOLD_SEGMENTS_H
#define WARPFOLD_SEGMENTS_H

#include "define.h"
#include "segments_host.h"

/* out[s] = *init combined with segment s, with the operators and types of wf_reduce. If init is
 * NULL, a sum starts from 0 and a product from 1. Min and max need it, as a segment may be empty:
 * without it they give WF_ERROR_EMPTY. */
#define wf_reduce_segments(where, in, n, offsets, segments, op, init, out)                         \
    wf_reduce_segments_typed(where, in, WF_TYPE_OF(in), n, offsets, WF_INTEGER_BYTES(offsets),     \
                             segments, op, WF_LIKE_(init, out), out, WF_TYPE_OF(out))
#define wf_reduce_segments_async(temp, temp_bytes, in, n, offsets, segments, op, init, out,        \
                                 stream)                                                           \
    wf_reduce_segments_async_typed(temp, temp_bytes, in, WF_TYPE_OF(in), n, offsets,               \
                                   WF_INTEGER_BYTES(offsets), segments, op, WF_LIKE_(init, out),   \
                                   out, WF_TYPE_OF(out), stream)

/* The same with your own operator, under the rules of define.h. It needs init.
 * name(where, const T *in, n, const Offset *offsets, segments, const T *init, T *out, ...) */
#define WF_DEFINE_REDUCE_SEGMENTS(name, T, Offset, /* combine, */...)                              \
    WF_TYPES_(name, T, Offset, T, __VA_ARGS__)                                                     \
    WF_NO_MAP_(name)                                                                               \
    WF_REDUCTION_LOOPS_(name, 1, __VA_ARGS__)                                                      \
    static inline wf_status WF_OWN_(on_host, name)(const wf_job *wf_job_)                          \
    {                                                                                              \
        wf_host_reduction wf_tree = {sizeof(WF_OUT_(name)), WF_OWN_(leaf, name),                   \
                                     WF_OWN_(merge, name)};                                        \
        return wf_host_segments(wf_job_, &wf_tree);                                                \
    }                                                                                              \
    static inline wf_job WF_OWN_(describe, name)(const WF_OP_(name) * wf_op_,                      \
                                                 WF_SEGMENTS_OF_(name))                            \
    {                                                                                              \
        return wf_segments_job(WF_ARRAY_(WF_A_(name), wf_in), wf_n, wf_ends,                       \
                               WF_INTEGER_BYTES(wf_ends), wf_count, wf_init,                       \
                               WF_ARRAY_(WF_OUT_(name), wf_out), wf_op_, WF_OWN_(on_host, name),   \
                               WF_JOB_CODE_(wf_segments_code<WF_OUT_(name), WF_OP_(name)>()));     \
    }                                                                                              \
    WF_JOB_ENTRY_POINTS_(name, (WF_SEGMENTS_OF_(name)),                                            \
                         (wf_in, wf_n, wf_ends, wf_count, wf_init, wf_out), __VA_ARGS__)
#define WF_SEGMENTS_OF_(name)                                                                      \
    WF_ONE_INPUT_(name), const WF_B_(name) * wf_ends, size_t wf_count,                             \
        const WF_OUT_(name) * wf_init, WF_OUT_(name) * wf_out

/* The size of the integers that `pointer` points to, negated if they are signed. */
#ifdef __cplusplus
extern "C++" {
template <typename wf_T>
constexpr int wf_integer_bytes_(const wf_T *)
{
    return (wf_T)-1 % 2 < 1 ? -(int)sizeof(wf_T) : (int)sizeof(wf_T);
}
}
#define WF_INTEGER_BYTES(pointer) wf_integer_bytes_(false ? (pointer) : nullptr)
#else
#define WF_INTEGER_BYTES(pointer)                                                                  \
    ((__typeof__(*(pointer)))-1 % 2 < 1 ? -(int)sizeof *(pointer) : (int)sizeof *(pointer))
#endif

WF_BEGIN_API

wf_status wf_reduce_segments_typed(wf_context *where, const void *in, wf_type in_type, size_t n,
                                   const void *offsets, int offset_bytes, size_t segments, wf_op op,
                                   const void *init, void *out, wf_type out_type);
wf_status wf_reduce_segments_async_typed(void *temp, size_t *temp_bytes, const void *in,
                                         wf_type in_type, size_t n, const void *offsets,
                                         int offset_bytes, size_t segments, wf_op op,
                                         const void *init, void *out, wf_type out_type,
                                         wf_stream stream);

WF_END_API

#ifdef __CUDACC__
#include "device/segments.cuh"
#endif

#endif
