/* The kernels for wf_reduce_segments. */
#include "any_op.cuh"

static __device__ __forceinline__ bool wf_start_tile(u64 *elements, wf_any_op op, const u64 *in,
                                                     size_t begin, unsigned count)
{
    if (!widens<u64>(op))
        return wf_start_tile(elements, wf_as_they_are{}, in, begin, count);
    wf_fill_tile(elements, 0, count, [&](unsigned i) {
        u64 element[1][1] = {{((const u32 *)in)[begin + i]}};
        widen_run<1, 1>(element, op);
        return element[0][0];
    });
    return false;
}

wf_job_code wf_any_segments_code(wf_any_op op)
{
    if (size_of_type(op.out) == 8)
        return wf_segments_code<u64, wf_any_op>();
    return op.op == WF_SUM ? wf_segments_code<u32, any_sum>() : wf_segments_code<u32, wf_any_op>();
}
