/* The kernels for the built-in scans. */
#include "scan_parked.cuh"

#define TAKES_ANY_VALUES(Op)                                                                       \
    static __device__ constexpr bool wf_takes_any_values(Op)                                       \
    {                                                                                              \
        return true;                                                                               \
    }

#define ARITHMETIC_OPERATOR(op, name, In, Acc)                                                     \
    struct wf_scan_##name##_##In##_##Acc {                                                         \
    };                                                                                             \
    TAKES_ANY_VALUES(wf_scan_##name##_##In##_##Acc)                                                \
    static __device__ Acc wf_lift(wf_scan_##name##_##In##_##Acc, In x, In, size_t)                 \
    {                                                                                              \
        return (Acc)x;                                                                             \
    }                                                                                              \
    static __device__ Acc wf_combine(wf_scan_##name##_##In##_##Acc, Acc left, Acc right)           \
    {                                                                                              \
        return name##_##Acc(left, right);                                                          \
    }
EACH_ARITHMETIC_SCAN(ARITHMETIC_OPERATOR)

#define ORDER_OPERATOR(T, Bits)                                                                    \
    struct wf_scan_min_##T {                                                                       \
        wf_scan_order order;                                                                       \
    };                                                                                             \
    TAKES_ANY_VALUES(wf_scan_min_##T)                                                              \
    static __device__ T wf_recode(wf_scan_min_##T op, T x)                                         \
    {                                                                                              \
        Bits bits;                                                                                 \
        memcpy(&bits, &x, sizeof x);                                                               \
        bits ^= (Bits)op.order.flip;                                                               \
        memcpy(&x, &bits, sizeof x);                                                               \
        return x;                                                                                  \
    }                                                                                              \
    static __device__ T wf_lift(wf_scan_min_##T op, T x, T, size_t)                                \
    {                                                                                              \
        return wf_recode(op, x);                                                                   \
    }                                                                                              \
    static __device__ T wf_combine(wf_scan_min_##T, T left, T right)                               \
    {                                                                                              \
        return min_##T(left, right);                                                               \
    }
ORDER_OPERATOR(u32, u32)
ORDER_OPERATOR(u64, u64)
ORDER_OPERATOR(f32, u32)
ORDER_OPERATOR(f64, u64)

#define RETURN_CODE_IF_WANTED(its_op, name, In, Acc)                                               \
    if (op == (its_op) && in == TAG_OF(In) && out == TAG_OF(Acc))                                  \
        return scan_code<Acc, wf_scan_##name##_##In##_##Acc, In>();

wf_device_code wf_scan_code_for(wf_op op, wf_type in, wf_type out)
{
    EACH_ARITHMETIC_SCAN(RETURN_CODE_IF_WANTED)
    if ((op != WF_MIN && op != WF_MAX) || in != out)
        return wf_device_code{};
    if (in == WF_F32)
        return scan_code<f32, wf_scan_min_f32, f32>();
    if (in == WF_F64)
        return scan_code<f64, wf_scan_min_f64, f64>();
    if (size_of_type(in) == 4)
        return scan_code<u32, wf_scan_min_u32, u32>();
    return scan_code<u64, wf_scan_min_u64, u64>();
}
