# shellcheck shell=bash
# What the checker's tests share. They work on copies, and never touch an exercise.

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
declare -A STATUS=([solved]=0 [wrong]=1 [trouble]=2 [not-the-idea]=3 [not-started]=4 [no-compile]=5)

folder_of() {
    echo days/"$1"-*
}

# run COMMAND DAY FILE [ARGUMENT]: sets `status`, and `said` to the output on one line.
run() {
    status=0
    harness/check/check.sh "$1" "$(folder_of "$2")" "${@:3}" >"$work/said" 2>&1 || status=$?
    said=$(tr -s ' \n' ' ' <"$work/said")
}

# expect NAME VERDICT [PHRASE...]: judges the last run. A phrase that starts with ! must be absent.
expect() {
    local name=$1 verdict=$2 phrase
    shift 2
    if ((status != STATUS[$verdict])); then
        echo "FAILED $name: wanted $verdict, got status $status: $said"
        return
    fi
    for phrase in "$@"; do
        if [[ $phrase == '!'* && $said == *"${phrase:1}"* ]]; then
            echo "FAILED $name: did not want \"${phrase:1}\" in: $said"
            return
        elif [[ $phrase != '!'* && $said != *"$phrase"* ]]; then
            echo "FAILED $name: wanted \"$phrase\" in: $said"
            return
        fi
    done
    echo "ok $name"
}

# edit DAY OLD NEW [OLD NEW]...: writes $work/edited.cu, the day's solution with these changes.
# Any spacing in OLD matches any other.
edit() {
    local text pattern
    text=$(<"$(folder_of "$1")/solution.cu")
    shift
    while (($#)); do
        pattern=$(tr -s ' \n' ' ' <<<"$1" | sed -E 's/ $//; s/[][().*+?^$|{}\\]/\\&/g; s/ /[[:space:]]+/g')
        if [[ $text =~ $pattern ]]; then
            text=${text/"${BASH_REMATCH[0]}"/"$2"}
        else
            text="#error the solution no longer holds the text that this test changes"
        fi
        shift 2
    done
    echo "$text" >"$work/edited.cu"
}

# first_tasks DAY COUNT: writes $work/edited.cu, the day's exercise with its first tasks answered.
first_tasks() {
    awk -v count="$2" '/TASK:/ && count-- > 0 { kept = 1; sub(/TASK/, "Task") }
        kept && /END TASK/ { kept = 0; next } 1' "$(folder_of "$1")/solution.cu" |
        awk -f harness/check/exercise.awk >"$work/edited.cu"
}

# caught NAME VERDICT DAY LINE TITLE [PHRASE...]: the edited file gets that title, at the first line
# that holds the text LINE, or at no line if that is empty.
caught() {
    local place=$work/edited.cu
    [[ -z $4 ]] || place+=:$(grep -nFm1 -- "$4" "$work/edited.cu" | cut -d: -f1)
    run judge "$3" "$work/edited.cu"
    expect "$1" "$2" "$place: $5" "${@:6}"
}
