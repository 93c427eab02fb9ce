#!/usr/bin/env bash
# Names the steps that follow a solved day: next.sh DAY_FOLDER
set -euo pipefail

name=${1#days/}
if [[ -f harness/bench/topics/$name.c ]]; then
    echo "\`make bench DAY=$((10#${name%%-*}))\` times this day's comparison."
fi
if [[ $name == *-pagerank ]]; then
    echo "\`make pagerank GRAPH=edges.txt RANKS=ranks.csv\` ranks a graph of your own."
fi

for exercise in days/*/exercise.cu; do
    if [[ ${exercise%/*} > $1 ]]; then
        name=${exercise#days/}
        echo "Next: read ${exercise%/*}/README.md, fill in its exercise.cu, and run \`make check DAY=$((10#${name%%-*}))\`."
        exit
    fi
done
echo "Next: that was the last exercise. \`make progress\` shows whether any is left."
