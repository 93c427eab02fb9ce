#!/usr/bin/env bash
# compile.sh REWRITTEN.ii OBJECT BUILD DEBUG FLAGS...: simcc's last step, from plain C++ to an
# object. Its scratch files go beside REWRITTEN.ii. DEBUG is empty, or asks for all that gdb uses.
#
#   twin        a program: a watched copy of the code, and an optimised one (see twin.awk)
#   watched     a program, with the watched copy only
#   checked     part of a test or a tool, watched
#   unchecked   the same, optimised
set -euo pipefail

here=${BASH_SOURCE[0]%/*}
read -ra cxx <<<"${CXX:-c++}"
plain=$1 object=$2 build=$3 work=${1%/*} debug=-g1
[[ -z $4 ]] || debug=-g
shift 4
flags=("$@" "$debug")
export LC_ALL=C

# ThreadSanitizer's compiler pass calls a hook at each load and store; the runtime supplies them.
# Where C leaves a result open and a GPU does not, there is a warning; see runtime/arithmetic.c.
watch=(-O0 '-fsanitize=thread,alignment,return,float-cast-overflow,shift-exponent')
optimise=(-O1 -fno-optimize-sibling-calls)
# The two copies share their variables, so the optimiser must leave those as they are.
share=(-O2 -fsanitize=return -fwrapv)
is_clang=''
if [[ $("${cxx[@]}" --version) == *clang* ]]; then
    is_clang=1
    flags=(-gdwarf-4 "${flags[@]}" -fdebug-compilation-dir=. -fno-caret-diagnostics)
    watch+=(-mllvm -tsan-distinguish-volatile -mllvm -tsan-instrument-read-before-write)
    watch+=(${SIM_BOUNDS:+-fsanitize=array-bounds})
    share+=(-mno-global-merge -Wno-unused-command-line-argument)
else
    flags+=(-fno-diagnostics-show-caret -fno-show-column) # they would be of the rewritten line
    watch+=(--param tsan-distinguish-volatile=1 ${SIM_BOUNDS:+-fsanitize=bounds})
    share+=(-fno-section-anchors -fno-ipa-reference -fno-ipa-reference-addressable -fno-ipa-icf
        -fno-aggressive-loop-optimizations)
fi

# translate NAME true|false FLAGS...: makes NAME.s, which is watched or not.
translate() {
    local name=$work/$1 checked=$2 source=$work/$1.ii
    shift 2
    sed "s/^constexpr bool sim_is_checked = SIM_CHECKED;/constexpr bool sim_is_checked = $checked;/" \
        "$plain" >"$source"
    if [[ $is_clang && $build != unchecked ]]; then
        # clang reshapes a static variable unless it looks global; twin.awk makes it static again.
        local mend=(sed -E '/sim_fast_twin[^ ]* =/!s/^(@_Z[^. ]* = )internal ((thread_local[^ ]* )?global)/\1dso_local \2/')
        [[ $checked == false ]] || mend=(awk -f "$here/align.awk")
        "${cxx[@]}" "${flags[@]}" "$@" -S -emit-llvm -Xclang -disable-llvm-passes "$source" -o - |
            "${mend[@]}" >"$name.ll"
        source=$name.ll
    fi
    "${cxx[@]}" "${flags[@]}" "$@" -S "$source" -o "$name.raw"
    awk -v build="$build" -v checked="$checked" -v debug="$debug" -f "$here/annotate.awk" \
        "$work/system" "$name.raw" >"$name.s"
}

grep -a '^# 1 ".*" 1 3' "$plain" >"$work/system"
case $build in
unchecked) translate only false "${optimise[@]}" ;;
checked | watched) translate only true "${watch[@]}" ;;
twin)
    translate fast false "${optimise[@]}" "${share[@]}" -w 2>"$work/fast.log" &
    trap wait EXIT
    translate watched true "${watch[@]}"
    wait $! || { cat "$work/fast.log" >&2 && exit 1; }
    id=$(cksum <<<"$object $(cksum <"$plain")")
    awk -v id="${id%% *}" -f "$here/twin.awk" "$work"/{watched,fast,watched,fast}.s
    "${cxx[@]}" -c "$work/watched.s.joined.s" -o "$work/watched.o"
    "${cxx[@]}" -c "$work/fast.s.joined.s" -o "$work/fast.o"
    exec "${cxx[@]}" -r -nostdlib "$work"/{watched,fast}.o -o "$object"
    ;;
esac
"${cxx[@]}" -c "$work/only.s" -o "$object"
