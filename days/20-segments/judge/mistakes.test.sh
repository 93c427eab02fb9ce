#!/usr/bin/env bash
# One mistake at a time in a copy of the solution, and the diagnosis that it gets.
# shellcheck source=harness/check/test/common.sh
source harness/check/test/common.sh

edit 'offsets[middle + 1] > i' 'offsets[middle + 1] >= i'
caught segments-search-is-off-by-one wrong '' 'wrong result' 'task 1' 'segment_of(2, offsets, 0, 1) is 0, not 1'

edit 'unsigned middle = (low + high) / 2;' 'unsigned middle = (low + high) / 2;
        if (offsets[middle] == i)
            return middle;'
caught segments-search-stops-at-an-empty-one wrong '' 'wrong result' 'task 1' '{0, 3, 3, 7, 8}'

edit 'unsigned middle = (low + high) / 2;' 'unsigned middle = low;'
caught segments-search-is-linear not-the-idea '' 'the segments are tried one by one' 'task 1'

edit ' && its_segment == segment' ''
caught segments-scan-crosses-a-head wrong '' 'wrong result' 'task 2' 'value[0] to value[2] are counted, and should not be'

edit 'lane >= distance && its_segment' 'its_segment'
caught segments-scan-adds-own-value wrong '' 'wrong result' 'task 2' 'value[0] is counted 32 times'

edit 'if (lane >= distance && its_segment == segment) value += left;' 'value += left * (lane >= distance && its_segment == segment);'
caught segments-scan-multiplies-by-zero wrong '' 'wrong result' 'task 2' 'are inf'

edit 'lane == 0 ? carry + value : value' value
caught segments-forgets-the-carry wrong '' 'wrong result' 'task 3' '{0, 40}' 'in[0] to in[31] are left out'

edit 'is_last ? 0.0f : sum' sum
caught segments-carries-into-the-next wrong '' 'wrong result' 'task 3' '{0, 32, 40}' 'are counted, and should not be'

edit 'min(offsets[segment + 1], end)' 'offsets[segment + 1] && i < end'
caught segments-drops-the-last-piece wrong '' 'wrong result' 'task 3' 'in[510] to in[511] are left out'

edit 'atomicAdd(&out[segment], sum);' 'out[segment] += sum;'
caught segments-adds-with-no-atomic wrong 'out[segment] += sum' '' 'task 3' atomicAdd
edit 'atomicAdd(&out[segment], sum);' 'out[segment] = sum;'
caught segments-stores-a-part wrong 'out[segment] = sum' '' 'task 3' 'may lie in several shares' '!barriers'

edit 'is_last = i + 1 == min(offsets[segment + 1], end);' \
    'is_last = i + 1 == min(offsets[segment + 1], end) || (i < end && lane == WARP_SIZE - 1);'
caught segments-has-no-carry not-the-idea 'atomicAdd(&out' 'atomics do the adding' 'task 3'

by_key='#include "further.h"
__global__ void walk(const unsigned *keys, const float *values, size_t n, unsigned *keys_out, float *sums, size_t *count)
{
    size_t runs = 0;
    for (size_t i = 0; i < n; i++) {
        if (i == 0 || keys[i] != keys[i - 1]) {
            keys_out[runs] = keys[i];
            sums[runs++] = 0;
        }
        sums[runs - 1] += values[i];
    }
    *count = runs;
}
cudaError_t sum_by_key(const unsigned *keys, const float *values, size_t n, unsigned *keys_out, float *sums,
                       size_t *count, unsigned *, cudaStream_t stream)
{
    walk<<<1, 1, 0, stream>>>(keys, values, n, keys_out, sums, count);
    return cudaGetLastError();
}'
edit
echo "$by_key" >>"$work/edited.cu"
check verify "$work/edited.cu"
verdict going-further-sums-by-key solved 'Right, as a sum by key'
edit
echo "${by_key/'!= keys'/'> keys'}" >>"$work/edited.cu"
check verify "$work/edited.cu"
verdict going-further-needs-sorted-keys wrong 'Wrong, as a sum by key' 'Run 2 is'
