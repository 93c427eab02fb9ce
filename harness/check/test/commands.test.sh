#!/usr/bin/env bash
# The verdicts that need no run, files as editors save them, and profile and trace.
# shellcheck source=harness/check/test/common.sh
source harness/check/test/common.sh

stub() {
    awk -f harness/check/exercise.awk "$(folder_of "$1")/solution.cu"
}

as_windows_saves_it() {
    printf '\357\273\277%s' "$(sed 's/^    /\t/; s/$/\r/')"
}

for problem in harness/check/days/*.c; do
    day=$(basename "$problem" .c)
    stub "$day" >"$work/stub.cu"
    run judge "$day" "$work/stub.cu"
    expect "stub-$day-is-not-started" not-started 'a task is waiting'
    echo 'static_assert(true, "a change that does nothing");' >>"$work/stub.cu"
    run judge "$day" "$work/stub.cu"
    expect "stub-$day-compiles-and-fails" wrong 'Wrong:'
done

first_tasks 15 2
line=$(grep -n 'Your code goes here' "$work/edited.cu" | cut -d: -f1)
run judge 15 "$work/edited.cu"
expect empty-task-is-named wrong "edited.cu:$line: this task is still empty"
sed -i "${line}a (void)n;" "$work/edited.cu"
run judge 15 "$work/edited.cu"
expect begun-task-is-not-empty wrong '!still empty'

stub 03 | as_windows_saves_it >"$work/it's saved.cu"
run judge 03 "$work/it's saved.cu"
expect resaved-stub not-started

edit 03 'stride > 0' 'stride > 1'
line=$(grep -n 'partial\[t\] +=' "$work/edited.cu" | cut -d: -f1)
as_windows_saves_it <"$work/edited.cu" >"$work/it's saved.cu"
run judge 03 "$work/it's saved.cu"
expect resaved-mistake wrong "it's saved.cu:$line: elements are dropped"

edit 03 'partial[t] +=' 'partail[t] +='
caught misspelt-name no-compile 03 partail error 'Does not compile' 'partail[t] += partial'
edit 03 'partial[t] +=' 'asm("exit;"); partial[t] +='
caught inline-ptx no-compile 03 'asm(' 'error: the simulator cannot run inline PTX'
edit 05 '+= __shfl_down_sync' '+= __reduce_add_sync'
caught missing-intrinsic no-compile 05 __reduce_add_sync error 'the simulator lacks it'
edit 17 '- last_row, p.edges)' '- last_row, (size_t)p.edges)'
caught min-of-two-widths no-compile 17 'end_edge = min(' error ambiguous 'Cast one argument'
edit 17 'range_sum<float>(fetched' 'range_sum(fetched'
caught template-with-no-type no-compile 17 'range_sum(fetched' error 'name<float>(...)'

run judge 03 "$work/absent.cu"
expect missing-file trouble 'is missing'

# For each block of day 02, rounds 1 to 8 take 4+6+7+7+7+3+1+0 extra passes for each of 3 accesses.
run totals 02 "$(folder_of 02)/solution.cu" 256
expect counts-by-hand solved '256,1,1,9,33,45,105,6,9,0,0'

edit 02
run profile 02 "$work/edited.cu"
expect profile-names-the-line solved "$((257 * 105)) . . . . partial[left] +="
mv "$work/said" "$work/profile"

run trace 03 "$work/edited.cu" "$work/trace.svg"
expect trace-shows-the-additions solved '1+2 3+4 5+6' '36+100' 'total[i] 136'
cat "$work/said" "$work/trace.svg" "$work/profile" >"$work/first"

other=clang++
[[ $(${CXX:-c++} --version) != *clang* ]] || other=g++
if command -v $other >/dev/null; then
    CXX=$other run profile 02 "$work/edited.cu"
    mv "$work/said" "$work/profile"
    CXX=$other run trace 03 "$work/edited.cu" "$work/trace.svg"
    cat "$work/said" "$work/trace.svg" "$work/profile" | cmp -s - "$work/first" || status=1
    expect same-output-from-another-compiler solved
else
    echo "skipped same-output-from-another-compiler: there is no $other"
fi

edit 03 'stride]; __syncthreads();' 'stride];'
cp "$work/edited.cu" "$work/<a&b>.cu"
run trace 03 "$work/<a&b>.cu" "$work/trace.svg"
said+=$(<"$work/trace.svg")
expect trace-marks-a-race solved 'made in a race' '>! race' '&#60;a&#38;b&#62;.cu'

# traced NAME DAY PHRASE...: the edited file's trace has these phrases.
traced() {
    run trace "$2" "$work/edited.cu" "$work/trace.svg"
    expect "$1" solved "${@:3}"
}

edit 17 'range_sum<float>(fetched' 'range_sum<double>(fetched'
traced trace-follows-shuffled-doubles 17 '1+3 2+4' '4+6' '10+26' '!(1)' '!steps are missing'
edit 03 '__shared__ float' '__shared__ double' 'sizeof(float)' 'sizeof(double)'
traced trace-follows-shared-doubles 03 '1+9 2+10' 'total[i] 136' '!(1)' '!steps are missing'
edit 17 'range_sum<float>(fetched' 'range_sum<int>(fetched'
traced trace-claims-no-loss-of-integers 17 'incoming[i] 36' 'steps are missing' '!never reaches'
edit 17 'p.scratch[tile] = sum;' 'p.scratch[tile] = 0;'
traced trace-shows-a-real-loss 17 '(1) (2) (3) (4) 5' 'never reaches the result'
