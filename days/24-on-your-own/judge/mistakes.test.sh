#!/usr/bin/env bash
# Cures that fall short, and the programs as make run runs them.
# shellcheck source=harness/check/test/common.sh
source harness/check/test/common.sh

edit 'if (i + 1 < n)' 'if (i < n)'
judge
verdict a-bug-that-is-left-is-not-given-away not-finished 'task 1 is still as it came' '!out of bounds'
edit 'if (i + 1 < n)' 'if (i <= n - 1)'
caught differences-overruns wrong 'steps[i] =' 'out of bounds' 'task 1'
edit 'if (i + 1 < n)' 'if (i > 0 && i + 1 < n)'
caught differences-skips-the-first wrong '' 'wrong result' 'task 1' 'differences leaves out[0] as nan' 'nothing has written'

edit 'CHECK(cudaMemset(sum, 0, sizeof *sum));' 'CHECK(cudaDeviceSynchronize());'
caught total-only-waits wrong '' 'a read of memory that nothing wrote' 'task 2'
edit 'cudaMemset(sum, 0' 'cudaMemset(sum, 1'
caught total-starts-above-zero wrong '' 'wrong result' 'task 2' 'For two zeros'

edit '__syncthreads();' '__threadfence_block();'
judge
verdict reverse-has-a-fence wrong 'task 3'
edit '__syncthreads();' '__syncwarp();'
judge
verdict reverse-waits-for-its-warp wrong 'task 3' 'n = 33'

edit 'grid(blocks_for(n)), block(BLOCK_SIZE)' 'grid(1), block(n)'
caught squares-has-one-block wrong 'square_each<<<' '' 'task 4' 'n = 1025'
edit 'grid(blocks_for(n))' 'grid(1)'
caught squares-stops-short wrong '' 'wrong result' 'task 4' 'out[256]'
edit 'grid(blocks_for(n)), block(BLOCK_SIZE)' 'grid(BLOCK_SIZE), block(blocks_for(n))'
caught squares-swaps-grid-and-block wrong 'square_each<<<' 'invalid launch' 'task 4' 1025

edit 'stream)); /* FIXED' 'NULL)); /* FIXED'
caught halves-copies-on-another-stream wrong '' 'race between streams' 'task 5'
edit 'cudaMemcpyAsync(numbers' 'cudaMemcpy(numbers' ', stream)); /* FIXED' ')); /* FIXED'
caught halves-trusts-a-plain-copy wrong '' 'race between streams' 'task 5' 'before its data has arrived'
edit 'CHECK(cudaStreamSynchronize(stream));' ''
caught halves-does-not-wait wrong '' 'race between streams' 'task 5'

edit 'if (i + 1 < n)' 'if (i == 0 || i >= n) return; i--;' 'stream)); /* FIXED' '0)); /* FIXED' \
    cudaStreamNonBlocking cudaStreamDefault 'grid(blocks_for(n)), block(BLOCK_SIZE)' 'grid(n / 1024 + 1), block(1024)'
judge
verdict other-cures-are-right solved Solved

edit 'CHECK(cudaFree(numbers)); return 1;' 'return 1;'
caught total-leaks wrong '' 'a leak' 'task 2'

first_tasks 0
harness/sim/simcc -I"$day" "$work/edited.cu" "$BUILD/sim/libsim.a" -o "$work/programs"
# alone NAME ARGUMENTS OUTCOME PHRASE
alone() {
    # shellcheck disable=SC2086 # two arguments
    try "$work/programs" $2
    expect "$1" "${@:3}"
}
alone run-differences differences failure 'out of bounds'
alone run-total total success 'warning'
alone run-reverse reverse failure 'race within a warp'
alone run-squares-on-a-few squares success ': 1 4 9 16 25 36 49 64' 'no fault found'
alone run-squares-on-many 'squares 2000' failure 'launch'
alone run-halves halves failure 'race between streams'
alone run-nothing 'total 1' 1 'Name differences'
