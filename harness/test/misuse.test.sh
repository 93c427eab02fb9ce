#!/usr/bin/env bash
# The library's header, from C11 and C++17: right uses compile cleanly, and the first error for a
# wrong one says what is wrong.
source harness/test/expect.sh

# compile LANGUAGE DEFINITIONS BODY
compile() {
    printf '#include <warpfold.h>\n%s\nwf_status f(void);\nwf_status f(void) { %s }\n' "$2" "$3" >"$work/use.c"
    local compiler="$CC -std=c11 -Wpedantic"
    [[ $1 == c ]] || compiler="$CXX -std=c++17 -x c++"
    # shellcheck disable=SC2086 # a command and its flags
    run $compiler -Wall -Wextra -Werror -Ilib/include -fsyntax-only "$work/use.c"
    said=$(grep -m 1 error <<<"$said")
}

for language in c c++; do
    compile $language '' 'const long in[2] = {0}; long long out; size_t at; float f[2];
        if (wf_sum(wf_host(), in, 2, &out) || wf_reduce(wf_host(), in, 2, WF_MAX, in, &out)) return WF_OK;
        return wf_fill(wf_host(), f, 2, 1) ? WF_OK : wf_argmax(wf_host(), f + 1, 1, &at);'
    expect "$language: any spelling of a type" success

    compile $language '' 'float in[1], out; double init = 1; return wf_reduce(wf_host(), in, 1, WF_SUM, &init, &out);'
    expect "$language: an init of another type" failure 'to point to the same type'
    compile $language '' 'int in[1], out; short init = 1; return wf_reduce(wf_host(), in, 1, WF_SUM, &init, &out);'
    expect "$language: an init of no supported type" failure 'to point to the same type'
    compile $language '' 'short in[1], out; return wf_sum(wf_host(), in, 1, &out);'
    expect "$language: an unsupported type" failure 'integers, float or double'
    compile $language '' 'float in[1], out = 0; return wf_sum(wf_host(), in, 1, out);'
    expect "$language: a result that is no pointer" failure 'Warpfold needs'
    compile $language '' 'float in[1]; int at; return wf_argmin(wf_host(), in, 1, &at);'
    expect "$language: an index that is no size_t" failure 'to be a size_t'
    compile $language '' 'int in[1], out; return wf_sum_exact(wf_host(), in, 1, &out);'
    expect "$language: an exact sum of integers" failure 'for float and double'
    compile $language '' 'float a[1], out; double b[1]; return wf_dot(wf_host(), a, b, 1, &out);'
    expect "$language: a dot product of two types" failure 'both inputs'
    compile $language '' 'wf_bfloat16 x[1]; float weights[1]; return wf_rms_norm(wf_host(), x, weights, 1, 1, 0, x);'
    expect "$language: weights of another type" failure 'needs the weights'
    compile $language '' 'float in[1], at[1], out[1]; return wf_gather(wf_host(), in, 1, at, 1, out);'
    expect "$language: indices that are no integers" failure 'indices and offsets'
    for call in 'wf_generate(wf_host(), v.data, 1, NULL, NULL)' 'wf_copy(wf_host(), v.data, 1, v.f32)' \
        'wf_copy(wf_host(), v.f32, 1, v.data)' 'wf_sort_by_key(wf_host(), v.f32, v.data, 1, WF_ASCENDING)' \
        'wf_vector_push_back(&v, v.data)' 'wf_vector_get(&v, 0, v.data)' \
        'wf_vector_set(&v, 0, (const void *)v.data)' 'wf_vector_create(&v, wf_host(), void, 1)'; do
        compile $language 'wf_vector v;' "return $call;"
        expect "$language: a void pointer in $call" failure 'needs a typed pointer'
    done

    compile $language 'WF_DEFINE_TRANSFORM(g, float, float, a * x, (float, a))' 'return WF_OK;'
    expect "$language: a macro used rightly" success
    compile $language 'WF_DEFINE_FOR_EACH(g, a[i] = 1, (int *, a)) WF_DEFINE_INDEX_REDUCE(h, size_t, i, left + right)' 'return WF_OK;'
    expect "$language: the macros over indices" success
    compile $language 'WF_DEFINE_TRANSFORM(g, float, float, a * x, float a)' 'return WF_OK;'
    expect "$language: a parameter without its parentheses" failure 'as (type, name)' 'float a'
    compile $language 'typedef struct { int a, b; } two; WF_DEFINE_TRANSFORM(g, int, two, (two){x, x})' 'return WF_OK;'
    expect "$language: an expression with a bare comma" failure 'needs parentheses'
    compile $language 'WF_DEFINE_TRANSFORM_REDUCE(g, float, float, x * x, )' 'return WF_OK;'
    expect "$language: a missing expression" failure 'one more argument'
    compile $language 'typedef struct { char a[999]; } big; WF_DEFINE_REDUCE(g, big, left)' 'return WF_OK;'
    expect "$language: an accumulator that is too large" failure 'at most 640 bytes'
    compile $language 'WF_DEFINE_TRANSFORM(g, float, float, x + y)' 'return WF_OK;'
    expect "$language: a second input that is not there" failure 'declared'
done

# strangers COMPILER...: prints each name in the expansion of the WF_DEFINE_* macros that is neither
# the library's, the language's, an expression's, nor one that the user gave.
strangers() {
    local language='_Alignof|_Bool|_Static_assert|__\w+|alignof|always_inline|bool|char|const|device|false|for|host|if|inline|int|memcpy|nullptr|return|size_t|sizeof|static|static_assert|struct|true|typedef|void|while'
    "$@" -Ilib/include -E "$work/all.cu" >"$work/all.i" || echo 'no expansion'
    sed -n '/START/,$p' "$work/all.i" | sed -E '/^ *#/d; s/"([^"\\]|\\.)*"//g' | grep -oE '\b[A-Za-z_]\w*' | sort -u |
        grep -vxE "wf_\w+|my\w*|START|x|y|i|left|right|$language"
}
cat >"$work/all.cu" <<'END'
#include <warpfold.h>
START
WF_DEFINE_TRANSFORM(my, my, my, my, (my, my))
WF_DEFINE_TRANSFORM2(my, my, my, my, my)
WF_DEFINE_GENERATE(my, my, my)
WF_DEFINE_REDUCE(my, my, my)
WF_DEFINE_TRANSFORM_REDUCE(my, my, my, my, my)
WF_DEFINE_TRANSFORM_REDUCE2(my, my, my, my, my, my)
WF_DEFINE_INCLUSIVE_SCAN(my, my, my)
WF_DEFINE_EXCLUSIVE_SCAN(my, my, my)
WF_DEFINE_TRANSFORM_INCLUSIVE_SCAN(my, my, my, my, my)
WF_DEFINE_TRANSFORM_EXCLUSIVE_SCAN(my, my, my, my, my)
WF_DEFINE_TRANSFORM_INCLUSIVE_SCAN2(my, my, my, my, my, my)
WF_DEFINE_TRANSFORM_EXCLUSIVE_SCAN2(my, my, my, my, my, my)
WF_DEFINE_SORT(my, my, my)
WF_DEFINE_SELECT(my, my, my)
WF_DEFINE_PARTITION(my, my, my)
WF_DEFINE_REDUCE_SEGMENTS(my, my, my)
WF_DEFINE_FOR_EACH(my, my, (my, my))
WF_DEFINE_INDEX_REDUCE(my, my, my, my)
END
# shellcheck disable=SC2086 # a command and its flags
run strangers $CC -x c
verify 'c: the macros bring no name that a user might have' test "$said" = ''
if [[ $NVCC ]]; then
    run strangers "$NVCC" -ccbin "$CXX" -std=c++17 -arch=sm_75
    verify 'nvcc: the macros bring no name that a user might have' test "$said" = ''
    run "$NVCC" -ccbin "$CXX" -std=c++17 -arch=sm_75 -Ilib/include -DWF_WITH_CUDA -cuda lib/test/names.cu -o "$work/names.ii"
    ((status != 0)) || run "$CXX" -std=c++17 -fsyntax-only "$work/names.ii"
    expect 'nvcc: calls in awkward places' success
else
    echo 'skipped the macros under nvcc: there is none'
fi
