#!/usr/bin/env bash
# run.sh LOGS JOBS PROGRAM...: runs test programs, JOBS at a time, and counts the lines they print:
#   ok NAME          FAILED NAME: why          skipped NAME: why
# A program that fails, hangs or prints no such line without saying FAILED is one failure more.
# One whose name ends in "alone", or "alone.test.sh", runs last, by itself. If $UNDER is set, each runs under that command.
# Beside each program's count are the seconds of CPU time that it took.
# The word skip:NAME:WHY stands for a program that cannot run here, with _ for each space.
set -u
logs=$1 jobs=$2
shift 2
unset MAKEFLAGS MFLAGS MAKELEVEL # tests that run make start afresh
export TEST_JOBS=$jobs           # for tests that run programs side by side
export OMP_WAIT_POLICY=passive   # a thread that spins takes its core from another test
# Huge pages for malloc: in a virtual machine, page faults are a fifth of the tests' time.
export GLIBC_TUNABLES=glibc.malloc.hugetlb=1
mkdir -p "$logs"
exec 9<"$logs"
flock -n 9 || { echo "Waiting for other tests, which are writing to $logs." && flock 9; }
rm -f "$logs"/*

# Ctrl-C does not reach a test: timeout gives each a process group of its own. It passes TERM on.
stop_jobs() {
    # shellcheck disable=SC2046 # a list of process ids
    kill $(jobs -p) 2>/dev/null
    exit 130
}
trap stop_jobs INT TERM HUP

run() {
    local program=$1 log=$logs/${1//\//-}.log status seconds
    trap stop_jobs INT TERM HUP
    if [[ $program == skip:* ]]; then
        IFS=: read -r _ program why <<<"$program"
        echo "skipped $program: ${why//_/ }" >"$log"
    else
        # shellcheck disable=SC2086 # UNDER is a command and its arguments
        timeout 900 ${UNDER-} "$program" >"$log" 2>&1 </dev/null 9<&- &
        wait $!
        status=$?
        if ! grep -q '^FAILED ' "$log" && { ((status != 0)) || ! grep -qE '^(ok|skipped) ' "$log"; }; then
            echo "FAILED $program: ended with status $status, saying: $(tail -n 3 "$log" | tr '\n' ' ')" >>"$log"
        fi
    fi
    times >"$log.times" # its second line is the user's and the system's time, as in 0m1.5s 0m0.1s
    seconds=$(awk -F '[ms ]+' 'NR == 2 { printf "%.0f", 60 * ($1 + $3) + $2 + $4 }' "$log.times")
    rm "$log.times"
    printf '%-52s %3d ok %3d s\n%s' "$program" "$(grep -c '^ok ' "$log")" "$seconds" \
        "$(sed -nE 's/^(FAILED|skipped) /    &/p' "$log" | cut -c1-400; echo .)" | sed '$d'
}

for program in "$@"; do
    [[ $program == *alone?(.test.sh) ]] && continue
    while (($(jobs -rp | wc -l) >= jobs)); do wait -n; done
    run "$program" &
done
wait
for program in "$@"; do
    [[ $program != *alone?(.test.sh) ]] || { run "$program" & wait; }
done

count() { cat "$logs"/*.log | grep -c "^$1 "; }
failed=$(count FAILED)
((failed == 0)) || echo "The full output is in $logs."
echo "$(count ok) passed, $failed failed, $(count skipped) skipped"
((failed == 0))
