#!/usr/bin/env bash
# One mistake at a time in a copy of the solution, and the diagnosis that it gets.
# shellcheck source=harness/check/test/common.sh
source harness/check/test/common.sh

edit 'if ((key & mask) == prefix)' ''
caught count-takes-every-element wrong '' 'wrong result' 'task 1' 'shift = 16' 'becomes 3, not 2'
edit 'atomicAdd(&s->counts[threadIdx.x], counts[threadIdx.x]);' 's->counts[threadIdx.x] += counts[threadIdx.x];'
judge
verdict count-adds-with-no-atomic wrong 'task 1' 'atomic'
edit 'atomicAdd(&counts[(key' 'atomicAdd(&s->counts[(key'
caught count-has-no-private-counters not-the-idea 'atomicAdd(&s->counts[(key' 'too many atomics on global memory' 'task 1'

edit 's->wanted = wanted - greater;' ''
caught pick-keeps-wanting-k wrong '' 'wrong result' 'task 2' 'into {ff000000, 12000000, 3}, not {ff000000, 12000000, 1}'
edit 'greater < wanted' 'greater <= wanted'
caught pick-has-several-winners wrong '' 'several threads update the search' 'task 2' '!atomic'

edit 'key_of(value) > threshold' 'key_of(value) >= threshold'
caught collect-lets-ties-crowd-in wrong '' 'wrong result' 'task 3' 'is left out'
edit 'k - ties + atomicAdd' 'atomicAdd'
judge
verdict collect-puts-ties-first wrong 'task 3' 'a place of its own'
edit 'for (size_t i = first; i < n; i += step) { float' 'for (unsigned i = first; i < n; i += step) { float'
judge
verdict an-unsigned-index-is-enough solved Solved '!32 bits'

sorted='#include "23-top-k/further.h"
__global__ void take_in_turn(const float *in, unsigned n, unsigned k, float *values, unsigned *indices)
{
    for (unsigned i = 0, held = 0; i < n && k > 0; i++) {
        unsigned place = held < k ? held++ : k;
        for (; place > 0 && values[place - 1] < in[i]; place--)
            if (place < k)
                values[place] = values[place - 1], indices[place] = indices[place - 1];
        if (place < k)
            values[place] = in[i], indices[place] = i;
    }
}
cudaError_t sorted_top_k(const float *in, size_t n, unsigned k, float *values, unsigned *indices, void *, cudaStream_t stream)
{
    take_in_turn<<<1, 1, 0, stream>>>(in, n, k, values, indices);
    return cudaGetLastError();
}'
edit
echo "$sorted" >>"$work/edited.cu"
check verify "$work/edited.cu"
verdict going-further-sorts solved 'Right, as a sorted top-k'
edit
echo "${sorted/< in\[i\]/<= in[i]}" >>"$work/edited.cu"
check verify "$work/edited.cu"
verdict going-further-turns-ties-round wrong 'Wrong, as a sorted top-k'

check trace "$day/solution.cu" "$work/trace.svg"
expect a-day-with-no-trace-says-so 0 'This day has no trace'

edit 'atomicAdd(&s->greater_met, 1)' 's->greater_met++'
caught collect-counts-with-no-atomic wrong 's->greater_met++' '' 'task 3' 'read s->greater_met,' '!scratch['
