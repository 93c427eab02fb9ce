#!/usr/bin/env bash
# No kernel of the library needs more than one block running, or its blocks started in any one order.
source harness/test/expect.sh

for blocks in 1 2 3; do
    for order in forward reverse random; do
        SIM_RESIDENT_BLOCKS=$blocks SIM_BLOCK_ORDER=$order SIM_SEED=$blocks TEST_MAX_N=45001 \
            run "$BUILD/sim/unchecked/lib/test/progress"
        expect "every algorithm, $blocks blocks at a time, in $order order" success 'ok ' '!skipped'
        SIM_RESIDENT_BLOCKS=$blocks SIM_BLOCK_ORDER=$order SIM_SEED=$blocks \
            run "$BUILD/sim/checked/lib/test/norms" shared_rows
        expect "and a softmax whose rows have more pieces than $blocks, in $order order" success 'ok ' '!skipped'
    done
done

SIM_RESIDENT_BLOCKS=2 SIM_BLOCK_ORDER=reverse run "$BUILD/sim/checked/lib/test/progress"
expect 'and with no race between blocks that never ran together' success 'ok ' '!skipped'

# Those settings do not hold back a cooperative launch.
run nm "$BUILD/sim/unchecked/lib/libwarpfold.a" "$BUILD/sim/unchecked/lib/test/progress.cu.o"
expect 'no launch is cooperative' success wf_run '!Cooperative'

SIM_RESIDENT_THREADS=2048 run "$BUILD/sim/unchecked/lib/test/same_bits" shape
expect "float bits do not depend on the shape, on a card with room for all three" success 'ok ' '!skipped'

for kind in checked unchecked; do
    SIM_MULTIPROCESSORS=1 run "$BUILD/sim/$kind/lib/test/scan"
    expect "the $kind scans, on a card so small that they park their tiles" success 'ok '
done
