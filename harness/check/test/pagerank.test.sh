#!/usr/bin/env bash
# Broken kernels for each task of day 17, and right ones that miss its ideas.
# shellcheck source=harness/check/test/common.sh
source harness/check/test/common.sh

edit 17 'if (row >= p.nodes) return;' ''
caught thread-past-last-row wrong 17 'p.row_start[row + 1]' 'out of bounds' row_start

edit 17 'p.incoming[row] = (float)sum;' 'if (sum > 0 || row == 0) p.incoming[row] = (float)sum;'
caught thread-skips-empty-rows wrong 17 '' "a row's sum is wrong" gather_by_thread 'An empty row'

edit 17 'double sum = 0;' 'float sum = 0;'
caught thread-adds-in-a-float wrong 17 '' "a long row's sum drifts" gather_by_thread 'in a double' \
    '!may only queue'

edit 17 'edge += WARP_SIZE)' 'edge += WARP_SIZE + 1)'
caught warp-skips-edges wrong 17 '' "a row's sum is wrong" gather_by_warp

edit 17 'p.row_start[row] + lane; edge < end; edge += WARP_SIZE)' \
    'p.row_start[row]; lane == 0 && edge < end; edge++)'
caught warp-leaves-it-to-one-lane not-the-idea 17 'part += p.share' 'one thread walks the hub'

edit 17 '__syncwarp();' ''
run judge 17 "$work/edited.cu"
expect tile-read-too-soon wrong 'race within a warp' fetched __syncwarp

edit 17 'p.scratch[tile] = sum;' 'p.scratch[tile] = 0;'
caught tile-leaves-no-carry wrong 17 '' "a row's sum is wrong" gather_by_tile carries

edit 17 'unsigned tiles = count_tiles(p); sum_tiles' \
    'return gather_by_warp(p, stream); unsigned tiles = 0; sum_tiles'
caught tile-is-a-warp-a-row not-the-idea 17 'part += p.share' 'one warp walks the hub'

edit 17 '(p.row_start[row] + row) / TILE;' 'max((p.row_start[row] + row) / TILE + 1, tile) - 1;'
caught carry-from-one-tile-only wrong 17 '' "a row's sum is wrong" gather_by_tile 'task 4'

edit 17 ' + p.damping * *p.dangling' ''
caught update-loses-dangling-rank wrong 17 '' 'the update is wrong' 'rank[0]'

edit 17 'degree[i] == 0 ? 0 : rank / degree[i]' 'rank / degree[i]'
caught update-divides-by-zero wrong 17 '' 'the update is wrong' 'share[0] is inf'

edit 17 'fabsf(rank - old_rank[i])' 'rank - old_rank[i]'
caught update-change-has-a-sign wrong 17 '' 'the update is wrong' '*change'

edit 17 'dangling = block_sum(dangling);' ''
caught update-dangling-of-one-thread wrong 17 '' 'the update is wrong' '*dangling'

# ---- Cures that suit the day ----

edit 17 'p.incoming[row] = (float)sum;' 'p.incoming[row] += (float)sum;'
caught thread-adds-to-rubbish wrong 17 '+= (float)sum' 'a read of memory' 'store that once'

edit 17 'if (lane == 0) p.incoming' 'p.incoming'
caught warp-stores-from-every-lane wrong 17 'p.incoming[row] = sum' 'several threads store' \
    'lane 0' '!threadIdx.x == 0'

edit 17 'if (lane == 0) p.incoming' 'if (threadIdx.x == 0) p.incoming'
caught warp-stores-from-thread-0 wrong 17 '' "a row's sum is wrong" 'Lane 0 of every warp'

edit 17 'fetched[WARPS][TILE]' 'fetched[TILE]' 'fetched[warp][i' 'fetched[i' '(fetched[warp],' '(fetched,'
run judge 17 "$work/edited.cu"
expect tile-shares-one-array wrong 'race on shared memory' '[WARPS][TILE]' '!__syncthreads'

edit 17 'else if (row == last_row) p.scratch[tile] = sum;' ''
caught tile-stores-no-carry wrong 17 'sum += values[i]' 'a read of memory' 'scratch[0]' \
    "every tile's carry" '!incoming['

edit 17 'else if (row == last_row)' else
caught tile-carry-from-every-lane wrong 17 'p.scratch[tile] = sum' 'several threads store' \
    'one carry' '!threadIdx.x == 0'

edit 17 'base <= last_row; base' 'base == first_row; base'
run judge 17 "$work/edited.cu"
expect tile-stops-at-32-rows wrong 'more than 32 rows'

edit 17 'unsigned row = base + lane;' 'unsigned row = base + lane; if (row > last_row) break;'
run judge 17 "$work/edited.cu"
expect tile-lanes-leave-early wrong 'not taking part' 'an empty range'

edit 17 ' && p.plan[tile] < p.plan[tile + 1]' ''
caught carries-added-by-every-tile wrong 17 '+= (float)carried' 'several threads add to one row' \
    'plan[tile] < plan[tile + 1]' '!atomicAdd'

edit 17 'break;' 'return;'
caught update-returns-early wrong 17 'change += p.scratch' 'a read of memory' 'scratch[0]' \
    'must not return' '!nan'

edit 17 'p.rank[node] = rank;' ''
caught update-stores-no-rank wrong 17 '' 'a node is not updated' 'rank[0] still has its old value'

edit 17 'if (node >= p.nodes)' 'if (node >= p.nodes || i > 0)'
caught update-takes-one-node wrong 17 '' 'a node is not updated' 'rank[256] still has its old value'

edit 17 'p.share[node] = degree[i] == 0 ? 0 :' 'if (degree[i]) p.share[node] ='
caught update-skips-dangling-shares wrong 17 '' 'a node is not updated' 'share[0] was never written'

edit 17 'p.scratch[2 * blockIdx.x] = change;' 'p.scratch[2 * blockIdx.x] = change; *p.change += change;'
caught update-adds-to-the-total wrong 17 '*p.change +=' 'several threads update one value' '!atomicAdd'

# ---- One task at a time ----

first_tasks 17 1
caught one-task-at-a-time not-the-idea 17 '' 'a task is still waiting' 'task 2' 'Not finished' \
    '!Right, but'
first_tasks 17 4
caught all-but-the-update not-the-idea 17 '' 'a task is still waiting' 'task 5' 'Not finished'
