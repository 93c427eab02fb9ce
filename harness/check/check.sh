#!/usr/bin/env bash
# Builds a .cu file for the simulator, with a day's problem, and runs one of the checker's commands.
#
#   check.sh COMMAND DAY_FOLDER FILE [ARGUMENT]
#
#   judge [--counts]    is the exercise solved? If so, --counts shows them beside the solution's
#   verify [--counts]   is the file right, whatever its design?
#   started             has it been changed at all?
#   profile, trace SVG, totals [N]
#
# Run it from the repository's root, after make has built $(CHECK_NEEDS) in $BUILD. It only reads
# FILE. The exit status is an `enum verdict` of check.h.
set -uo pipefail

readonly TROUBLE=2 NOT_STARTED=4 DOES_NOT_COMPILE=5 MAX_ERROR_LINES=25 MAX_COMPILE_SECONDS=60

if (($# < 3)); then
    echo "usage: check.sh judge|verify|started|profile|trace|totals DAY_FOLDER FILE [ARGUMENT]" >&2
    exit $TROUBLE
fi
command=$1 day=${2%/} source=$3
shift 3
name=${day##*/}
number=${name%%-*}
build=${BUILD:-build}
here=harness/check

if [[ ! -f $day/judge/problem.c ]]; then
    echo "Day $number has no exercise to check." >&2
    exit $TROUBLE
fi
if [[ ! -f $source || ! -r $source ]]; then
    echo "$source is missing or unreadable." >&2
    [[ $source != "$day/exercise.cu" ]] || echo "\`make reset DAY=$number\` gives a fresh exercise." >&2
    exit $TROUBLE
fi

work=$(mktemp -d "$build/check/run.XXXXXX") || exit $TROUBLE
trap 'rm -rf "$work"' EXIT
awk -f $here/exercise.awk "$day/solution.cu" >"$work/fresh.cu" || exit $TROUBLE
beside=("$work/fresh.cu" "$day/solution.cu")
archives=("$build"/check/{libcheck.a,"$day"/judge.a,libcheck.a} "$build/sim/libsim.a")

"$build/check/source" started "$source" "${beside[@]}"
verdict=$?
if [[ $verdict == "$NOT_STARTED" && $command =~ ^(profile|trace)$ ]]; then
    echo "Add SOLUTION=1 to see the solution's $command."
fi
[[ $verdict == 0 && $command != started ]] || exit $verdict

# compile FILE plain|stand-ins: makes the program that `run` runs. It finds its lines without debug
# information, which would take a third of the linker's time.
compile() {
    local probes=("$day/judge/probes.cu") folder
    [[ -f ${probes[0]} ]] || probes=('')
    [[ $2 != plain ]] || probes=()
    compiled=("$1" "${beside[@]}" "$2")
    folder=$(dirname -- "$1")
    "$build/check/source" copy "$1" "${beside[@]}" "${probes[@]}" >"$work/copy.cu" || exit $TROUBLE
    LC_ALL=C SIM_BOUNDS=1 timeout $MAX_COMPILE_SECONDS harness/sim/simcc --checked -I"$folder" -Iharness -Idays \
        -Ilib/include -I"$day" -I. "$work/copy.cu" "${archives[@]}" -Wl,--strip-debug \
        -o "$work/program" 2>"$work/errors" &
    trap 'kill $!; exit 130' INT TERM # timeout takes the compiler out of Ctrl-C's reach
    wait $!
    local status=$?
    trap - INT TERM
    return $status
}

run() {
    "$work/program" "$1" "${compiled[@]}" "${@:2}"
}

# The solution's counts are kept until it, or what counts them, changes.
show_counts() {
    local kept=$build/check/$day/counts input is_stale='' yours=("${compiled[@]}")
    for input in "$day/solution.cu" "${archives[@]}"; do
        [[ $kept -nt $input ]] || is_stale=1
    done
    if [[ $is_stale ]]; then
        mv "$work"/{program,yours} && compile "$day/solution.cu" plain && run compare >"$work/counts" &&
            mv "$work/counts" "$kept" && mv "$work"/{yours,program} || return
        compiled=("${yours[@]}")
    fi
    run compare "$(<"$kept")"
}

# The solution's answers do not fit a file of another design, which is then judged without them.
if ! { [[ $command =~ ^(judge|verify)$ ]] && compile "$source" stand-ins; } && ! compile "$source" plain; then
    LC_ALL=C SOURCE=$source awk -v most=$MAX_ERROR_LINES -f $here/errors.awk "$work/errors"
    printf '\nDoes not compile: mend the first error in %s, and try again.\n' "$source"
    exit $DOES_NOT_COMPILE
fi
if [[ ${1-} != --counts ]]; then
    run "$command" "$@"
    exit
fi
run "$command" || exit
show_counts || true # a file that does another job than the day's has no counts to compare
