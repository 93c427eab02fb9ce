#!/usr/bin/env bash
# One mistake at a time in a copy of the solution, and the diagnosis that it gets.
# shellcheck source=harness/check/test/common.sh
source harness/check/test/common.sh

edit 'value = warp_sum(value);' ''
caught rows-skip-the-shuffles wrong '' 'wrong result' 'task 1' 'It leaves out the element in row 0, column 1.'
edit 'column += WARP_SIZE) value += in[row * columns' 'column += WARP_SIZE) value += in[row * rows'
judge
verdict rows-step-by-the-height wrong 'task 1' 'This is row_sums, with rows ='
edit 'column = threadIdx.x; column < columns; column += WARP_SIZE' 'column = 0; column < columns; column++' \
    'value = warp_sum(value); if (threadIdx.x == 0)' 'if (threadIdx.x == 0)'
caught rows-are-walked-by-every-lane not-the-idea 'in[row * columns + column]' 'too many sectors' 'task 1'

edit 'unsigned warp = 1' 'unsigned warp = 0'
caught columns-count-warp-0-twice wrong '' 'wrong result' 'task 2' 'It counts more than once the element in row 0'
edit 'out[blockIdx.y * columns + column]' 'out[column]'
judge
verdict columns-share-one-row-of-out wrong 'task 2' 'race between blocks' 'rows = 65'

shared_sum='if (threadIdx.y == 0) partial[1][threadIdx.x] = 0;
    __syncthreads();
    ADD;
    __syncthreads();
    if (threadIdx.y == 0 && column < columns) out[blockIdx.y * columns + column] = partial[1][threadIdx.x];
    return;'
edit 'partial[threadIdx.y][threadIdx.x] = value;' "${shared_sum/ADD/'atomicAdd(partial[1] + threadIdx.x, value)'}" \
    'value += in[row * columns + column]; value = warp' '{ int i = row * columns + column; value += in[i]; } value = warp'
caught columns-meet-by-atomics solved atomicAdd 'note: atomics join the sums' 'It holds a product with' Solved
edit 'if (column < columns)' "${shared_sum/ADD/'for (size_t r = first_row; r < rows && column < columns; r += row_step)
    atomicAdd(partial[1] + threadIdx.x, in[r * columns + column])'} if (column < columns)"
caught columns-take-an-atomic-each not-the-idea atomicAdd 'atomics do the adding' 'task 2'

edit 'tile[lane][column]' 'tile[column][lane]'
judge
verdict tile-is-not-turned wrong 'task 3' 'was filled from in[]'
edit '(left + column) * rows' '(left + column) * columns'
judge
verdict tile-goes-out-with-the-old-width wrong 'task 3' 'This is transpose'
edit 'TILE + 1' 'TILE'
caught tile-has-no-padding not-the-idea 'tile[lane][column]' 'bank conflicts' 'task 3'
edit 'tile[row][lane] = in' 'out[(left + lane) * rows + top + row] = in' 'if (left + column < columns &&' 'if (false &&'
caught tile-is-not-used not-the-idea 'out[(left + lane)' 'too many sectors' 'task 3'

edit '__shared__ float tile[' 'top = (size_t)blockIdx.y * TILE; __shared__ float tile['
caught transpose-takes-one-tile wrong '' 'wrong result' 'task 3' 'one block high'

edit 'value = warp_sum(value); if (threadIdx.x == 0) out[row] = value;' 'if (threadIdx.x == 0) out[row] = -WARP_SIZE;
    __syncwarp();
    for (unsigned turn = 0; turn < WARP_SIZE; turn++)
        if (threadIdx.x == turn) out[row] += value + 1;'
caught rows-take-turns-with-no-barrier wrong 'out[row] +=' 'several threads update one place' 'task 1' '!atomicAdd'
