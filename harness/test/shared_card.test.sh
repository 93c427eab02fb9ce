#!/usr/bin/env bash
# The library's tests once more on the card, in each of these ways: on a green context of 16
# multiprocessors (see lib/test/support/card.h), and in the shapes of three smaller cards.
# Arguments choose the ways.
source harness/test/expect.sh

ways=("$@")
(($#)) || ways=(TEST_CARD=green WARPFOLD_SHAPE={t4,l4,a100})

# repeat WAY PROGRAM: prints the program's lines, each with the way after the test's name.
repeat() {
    local log=$work/$1-${2##*/} status=0
    env "$1" TEST_MAX_N=1048576 OMP_NUM_THREADS=2 timeout --foreground 300 "$2" >"$log" 2>&1 || status=$?
    if ((status != 0)) && ! grep -q '^FAILED ' "$log"; then
        echo "FAILED $2: ended with status $status, saying: $(tail -n 3 "$log" | tr '\n' ' ')" >>"$log"
    fi
    sed -E "s/^(ok|skipped|FAILED) [^:]*/& with $1/" "$log"
}

for way in "${ways[@]}"; do
    if [[ ! ${GPU_READY-} ]]; then
        echo "skipped the library's tests with $way: needs a GPU"
        continue
    fi
    for source in lib/test/*.c lib/test/*.cu; do
        # A shape changes nothing that these test.
        [[ $way == WARPFOLD_SHAPE=* && $source =~ /(contexts|guest|launch|names|same_bits|sharing|vector)\. ]] && continue
        [[ $source =~ (alone|/host_.*|_abi)\. ]] && continue
        in_parallel repeat "$way" "$BUILD/gpu/${source%.*}"
    done
done
wait
