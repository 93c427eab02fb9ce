#!/usr/bin/env bash
# One mistake at a time in a copy of the solution, and the diagnosis that it gets.
# shellcheck source=harness/check/test/common.sh
source harness/check/test/common.sh

edit '> job.threshold;' '>= job.threshold;'
caught select-keeps-equals wrong '' 'wrong result' 'task 1' 'should be 0, as in['

edit 'job.in[row + lane] > job.threshold' '!(job.in[row + lane] <= job.threshold)'
caught select-keeps-nan wrong '' 'wrong result' 'task 1' 'is nan'

edit 'row + lane < end && job.in[row + lane] >' '(row + lane < end ? job.in[row + lane] : 0) >'
caught select-votes-past-the-end wrong '' 'wrong result' 'task 1' 'in[1] is past the end'

edit 'count += __popc(vote);' 'count += stays;'
caught select-counts-one-lane wrong '' 'wrong result' 'task 1' 'the votes are right, but table[0]'

edit 'job.votes[row / WARP_SIZE] = vote;' 'job.votes[(row - first) / WARP_SIZE] = vote;'
judge
verdict select-shares-share-their-votes wrong 'task 1'

edit '(1u << lane) - 1' '(2u << lane) - 1'
caught select-ranks-itself wrong '' 'wrong result' 'task 2' 'rank_in_row(0xd, 0) is 1, not 0'

edit 'vote & ((1u << lane) - 1)' 'vote << (32 - lane)'
caught select-shifts-by-32 wrong '' 'wrong result' 'task 2' 'note: a shift by too many bits'

edit 'next += __popc(vote);' ''
caught select-next-stands-still wrong 'job.out[' 'wrong result' 'task 3' 'two elements go to out[' 'a place of its own'

edit 'next += __popc(vote);' 'next += WARP_SIZE;'
judge
verdict select-leaves-gaps wrong 'task 3'

edit 'lane)] = job.in[row + lane];' 'lane)] = job.in[first + lane];'
caught select-moves-the-first-row wrong '' 'wrong result' 'task 3' 'of row 1) belongs in'

edit 'row < end; row += WARP_SIZE) { unsigned vote = job' 'row < end && row < first + SMALLEST_SHARE; row += WARP_SIZE) { unsigned vote = job'
caught select-counts-on-small-shares wrong '' 'wrong result' 'task 3' 'in shares of 1280'

edit 'return __popc(vote & ((1u << lane) - 1));' 'unsigned rank = 0;
    for (unsigned left = 0; left < lane; left++)
        rank += vote >> left & 1;
    return rank;'
caught select-ranks-in-a-loop not-the-idea 'left < lane' 'the lanes are counted one by one' 'task 2'

partition='#include "further.h"
__global__ void move_rest(const float *in, size_t n, float threshold, float *out, const size_t *count)
{
    size_t next = *count;
    for (size_t i = 0; i < n; i++)
        if (!(in[i] > threshold))
            out[next++] = in[i];
}
cudaError_t partition_above(const float *in, size_t n, float threshold, float *out, size_t *count,
                            unsigned *scratch, cudaStream_t stream)
{
    CUDA_TRY(select_above(in, n, threshold, out, count, scratch, stream));
    move_rest<<<1, 1, 0, stream>>>(in, n, threshold, out, count);
    return cudaGetLastError();
}'
edit
echo "$partition" >>"$work/edited.cu"
check verify "$work/edited.cu"
verdict going-further-partitions solved 'Right, as a partition'
edit
echo "${partition/'!(in[i] > threshold)'/'in[i] <= threshold'}" >>"$work/edited.cu"
check verify "$work/edited.cu"
verdict going-further-loses-nan wrong 'Wrong, as a partition' nan
