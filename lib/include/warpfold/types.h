/* The element types, and how the macros find a pointer's type at compile time.
 *
 * Every call takes the six of 32 and 64 bits, unless it says otherwise. The three narrow ones are
 * for the calls that name them.
 *
 * Every macro such as wf_sum calls a plain function whose name ends in _typed, and which takes the
 * types as wf_type tags. Other languages bind those functions. */
#ifndef WARPFOLD_TYPES_H
#define WARPFOLD_TYPES_H

/* GNU's dialects of older C have all of C11 that these headers use. */
#if !defined(__cplusplus) && (!defined(__STDC_VERSION__) || __STDC_VERSION__ < 201112L) &&         \
    (defined(__STRICT_ANSI__) || !defined(__GNUC__))
#error "Warpfold needs C11 or later: compile with -std=c11"
#endif

#include <stdint.h>

/* 16-bit floats, for storage. They are laid out as CUDA's __half and __nv_bfloat16 are, so a
 * pointer to those may be cast. half.h converts them. */
typedef struct {
    uint16_t bits; /* a sign, 5 of exponent and 10 of fraction: IEEE 754's binary16 */
} wf_half;
typedef struct {
    uint16_t bits; /* a sign, 8 of exponent and 7 of fraction: the upper half of a float */
} wf_bfloat16;

typedef enum {
    WF_UNSUPPORTED = -1,
    WF_UNTYPED = 0, /* NULL, or a pointer to void */
    WF_I32 = 1,
    WF_U32 = 2,
    WF_I64 = 3,
    WF_U64 = 4,
    WF_F32 = 5,
    WF_F64 = 6,
    /* The narrow types. */
    WF_F16 = 7,  /* wf_half */
    WF_BF16 = 8, /* wf_bfloat16 */
    WF_U8 = 9
} wf_type;

/* Every way to spell the six. int32_t, size_t and so on are other names for these. */
#define WF_EACH_SPELLING_(X)                                                                       \
    X(int, WF_I32)                                                                                 \
    X(unsigned, WF_U32)                                                                            \
    X(long, sizeof(long) == 8 ? WF_I64 : WF_I32)                                                   \
    X(unsigned long, sizeof(long) == 8 ? WF_U64 : WF_U32)                                          \
    X(long long, WF_I64)                                                                           \
    X(unsigned long long, WF_U64)                                                                  \
    X(float, WF_F32)                                                                               \
    X(double, WF_F64)                                                                              \
    X(void, WF_UNTYPED)

#define WF_EACH_NARROW_(X) X(wf_half, WF_F16) X(wf_bfloat16, WF_BF16) X(unsigned char, WF_U8)

/* WF_ANY_TAG_(pointer) is a constant, and does not evaluate the pointer. WF_TAG_ is the same, but
 * gives WF_UNSUPPORTED for a narrow type. WF_VALUE_ converts a value to the type that `model`
 * points to, and gives the address of that.
 *
 * WF_REQUIRE_ is a static assertion that can stand inside an expression. Its `rule` is a macro that
 * holds the message, and that WF_DECLARE_RULE_ has been given. In C++ that makes a template for
 * each rule: a lambda would be shorter, but may not stand everywhere that a call may. */
#ifdef __cplusplus
extern "C++" {
template <typename wf_T>
struct wf_tag_ {
    static const int wf_value_ = WF_UNSUPPORTED;
};
#define WF_SPECIALISATION_(type, tag)                                                              \
    template <>                                                                                    \
    struct wf_tag_<type> {                                                                         \
        static const int wf_value_ = (tag);                                                        \
    };
WF_EACH_SPELLING_(WF_SPECIALISATION_)
WF_EACH_NARROW_(WF_SPECIALISATION_)
template <typename wf_T>
wf_tag_<wf_T> wf_tag_of_(const wf_T *);
wf_tag_<void> wf_tag_of_(...);
template <int WF_VALUE>
struct wf_constant_ {
    static const int wf_value_ = WF_VALUE;
    static const int wf_unless_narrow_ = WF_VALUE > WF_F64 ? WF_UNSUPPORTED : WF_VALUE;
};
template <typename wf_T>
struct wf_same_ {
    typedef wf_T wf_type_;
};
template <typename wf_T>
const wf_T *wf_address_of_(const wf_T &temporary)
{
    return &temporary;
}
}
/* nvcc garbles `this` in a lambda's decltype, unless that is a template's argument. It also crashes
 * on some pointers if wf_tag_of_ has a return type that names its parameter. */
#define WF_ANY_TAG_(pointer) (+wf_constant_<decltype(wf_tag_of_(pointer))::wf_value_>::wf_value_)
#define WF_TAG_(pointer)                                                                           \
    (+wf_constant_<decltype(wf_tag_of_(pointer))::wf_value_>::wf_unless_narrow_)
#define WF_BYTES_(pointer) sizeof(typename wf_same_<decltype(*(pointer))>::wf_type_)
#define WF_STATIC_ASSERT_ static_assert
#define WF_DECLARE_RULE_(rule)                                                                     \
    extern "C++" {                                                                                 \
    template <bool WF_HOLDS>                                                                       \
    struct rule##check_ {                                                                          \
        static_assert(WF_HOLDS, rule);                                                             \
    };                                                                                             \
    }
#define WF_REQUIRE_(condition, rule) ((void)sizeof(rule##check_<(condition)>))
#define WF_ALIGNOF_ alignof
#define WF_VALUE_(model, value)                                                                    \
    wf_address_of_((typename wf_same_<decltype(+*(model))>::wf_type_)(value))
#else
#define WF_ASSOCIATION_(type, tag) type * : (tag), const type * : (tag),
#define WF_TAG_(pointer)                                                                           \
    _Generic((pointer), WF_EACH_SPELLING_(WF_ASSOCIATION_) default: WF_UNSUPPORTED)
#define WF_ANY_TAG_(pointer)                                                                       \
    _Generic((pointer),                                                                            \
        WF_EACH_SPELLING_(WF_ASSOCIATION_)                                                         \
            WF_EACH_NARROW_(WF_ASSOCIATION_) default: WF_UNSUPPORTED)
#define WF_BYTES_(pointer) sizeof *(pointer)
#define WF_STATIC_ASSERT_ _Static_assert
#define WF_DECLARE_RULE_(rule)
#define WF_REQUIRE_(condition, rule)                                                               \
    ((void)sizeof(struct {                                                                         \
        _Static_assert(condition, rule);                                                           \
        int wf_unused_;                                                                            \
    }))
#define WF_ALIGNOF_ _Alignof
#define WF_VALUE_(model, value) (&(__typeof__(*(model))){(__typeof__(*(model)))(value)})
#endif

#define WF_ELEMENT_RULE_ "Warpfold needs a pointer to 32- or 64-bit integers, float or double"
#define WF_LIKENESS_RULE_                                                                          \
    "Warpfold needs an input and its output, or init and the result, to point to the same type"
#define WF_SIZE_RULE_                                                                              \
    "Warpfold needs a typed pointer, to know the size of an element: cast the void pointer"
WF_DECLARE_RULE_(WF_ELEMENT_RULE_)
WF_DECLARE_RULE_(WF_LIKENESS_RULE_)
WF_DECLARE_RULE_(WF_SIZE_RULE_)

/* The tag for what `pointer` points to. Any other type than the six does not compile. */
#define WF_TYPE_OF(pointer)                                                                        \
    (WF_REQUIRE_(WF_TAG_(pointer) > WF_UNTYPED, WF_ELEMENT_RULE_), (wf_type)WF_TAG_(pointer))

/* `pointer` itself, once it is known to be NULL or to point to the same type as `model`. */
#define WF_LIKE_(pointer, model)                                                                   \
    (WF_REQUIRE_(WF_TAG_(pointer) == WF_UNTYPED || WF_TAG_(pointer) == WF_TAG_(model),             \
                 WF_LIKENESS_RULE_),                                                               \
     (const void *)(pointer))

/* The same two, for a call that takes the 16-bit floats as well. */
#define WF_NUMBER_RULE_ WF_ELEMENT_RULE_ ", or to wf_half or wf_bfloat16"
WF_DECLARE_RULE_(WF_NUMBER_RULE_)
#define WF_NUMBER_TYPE_OF(pointer)                                                                 \
    (WF_REQUIRE_(WF_ANY_TAG_(pointer) > WF_UNTYPED && WF_ANY_TAG_(pointer) != WF_U8,               \
                 WF_NUMBER_RULE_),                                                                 \
     (wf_type)WF_ANY_TAG_(pointer))
#define WF_IS_LIKE_(pointer, model)                                                                \
    (WF_ANY_TAG_(pointer) == WF_UNTYPED || WF_ANY_TAG_(pointer) == WF_ANY_TAG_(model))
#define WF_ANY_LIKE_(pointer, model)                                                               \
    (WF_REQUIRE_(WF_IS_LIKE_(pointer, model), WF_LIKENESS_RULE_), (const void *)(pointer))

/* The same for the second of two inputs. */
#define WF_INPUTS_RULE_ "Warpfold needs both inputs to point to the same type"
WF_DECLARE_RULE_(WF_INPUTS_RULE_)
#define WF_SECOND_INPUT_(pointer, model)                                                           \
    (WF_REQUIRE_(WF_IS_LIKE_(pointer, model), WF_INPUTS_RULE_), (const void *)(pointer))

/* The tag for an array of indices, offsets or places. */
#define WF_INTEGER_RULE_ "Warpfold needs indices and offsets to be 32- or 64-bit integers"
WF_DECLARE_RULE_(WF_INTEGER_RULE_)
#define WF_INTEGER_TYPE_OF_(pointer)                                                               \
    (WF_REQUIRE_(WF_TAG_(pointer) >= WF_I32 && WF_TAG_(pointer) <= WF_U64, WF_INTEGER_RULE_),      \
     (wf_type)WF_TAG_(pointer))

/* The size of what `pointer` points to, which may be any type but void. */
#define WF_NOT_VOID_(pointer) WF_REQUIRE_(WF_TAG_(pointer) != WF_UNTYPED, WF_SIZE_RULE_)
#define WF_SIZE_OF_(pointer) (WF_NOT_VOID_(pointer), WF_BYTES_(pointer))

#endif
