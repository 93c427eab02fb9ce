/* Matrices: reductions of rows and of columns, softmax, and the RMS norm.
 *
 * A matrix is row-major with no gaps: row r is the `columns` elements from in[r * columns]. It may
 * have up to WF_MAX_MATRIX elements, or none. Temp storage never falls as rows or columns grow.
 *
 * A row's result depends on that row alone. It has the same bits, but for a NaN's, by itself or
 * anywhere in a batch of any size, at any alignment, on any number of multiprocessors or threads.
 * The host's last bits may differ from a card's. The error bounds hold up to 2^28 terms. */
#ifndef WARPFOLD_ROWS_H
#define WARPFOLD_ROWS_H

#include "core.h"

#define WF_MAX_MATRIX ((size_t)1 << 40)

/* out[r] = row r, combined with WF_SUM, WF_PRODUCT, WF_MIN or WF_MAX as wf_reduce would with no
 * init. `out` has the input's type or the 64-bit type of the same kind; for wf_half and wf_bfloat16
 * it is float. A sum's error is under 1e-5 of the sum of the magnitudes, or 2e-14 in double. */
#define wf_reduce_rows(where, in, rows, columns, op, out)                                          \
    wf_reduce_rows_typed(where, in, WF_NUMBER_TYPE_OF(in), rows, columns, op, out, WF_TYPE_OF(out))
#define wf_reduce_rows_async(temp, temp_bytes, in, rows, columns, op, out, stream)                 \
    wf_reduce_rows_async_typed(temp, temp_bytes, in, WF_NUMBER_TYPE_OF(in), rows, columns, op,     \
                               out, WF_TYPE_OF(out), stream)

/* out[c] = column c, in the same way. Its bits depend on the column and on the matrix's shape. */
#define wf_reduce_columns(where, in, rows, columns, op, out)                                       \
    wf_reduce_columns_typed(where, in, WF_NUMBER_TYPE_OF(in), rows, columns, op, out,              \
                            WF_TYPE_OF(out))
#define wf_reduce_columns_async(temp, temp_bytes, in, rows, columns, op, out, stream)              \
    wf_reduce_columns_async_typed(temp, temp_bytes, in, WF_NUMBER_TYPE_OF(in), rows, columns, op,  \
                                  out, WF_TYPE_OF(out), stream)

/* The next two take float, double, wf_half or wf_bfloat16, and `out` may be `in`. The 16-bit types
 * are computed as floats, within the same bounds, and then rounded once. Beside its relative error,
 * a result may be off by the least normal float or double, before any weight. */

/* Each element x becomes exp(x) over the sum of exp() of its row. -inf becomes 0. A row that has a
 * NaN or +inf, or only -inf, becomes all NaN. For an x that is d below its row's greatest, the
 * relative error is under 1e-5 + 2e-7 d, or in double 2e-14 + 4e-16 d. */
#define wf_softmax(where, in, rows, columns, out)                                                  \
    wf_softmax_typed(where, WF_ANY_LIKE_(in, out), rows, columns, out, WF_FLOAT_TYPE_OF_(out))
#define wf_softmax_async(temp, temp_bytes, in, rows, columns, out, stream)                         \
    wf_softmax_async_typed(temp, temp_bytes, WF_ANY_LIKE_(in, out), rows, columns, out,            \
                           WF_FLOAT_TYPE_OF_(out), stream)

/* Each element x in column c becomes weights[c] * x / sqrt(the mean of its row's squares +
 * epsilon). `weights` has the matrix's type, or is NULL for ones. `epsilon` is from 0 to FLT_MAX.
 * No square overflows or underflows on the way. The relative error is under 5e-6, or in double
 * 1e-14. */
#define wf_rms_norm(where, in, weights, rows, columns, epsilon, out)                               \
    wf_rms_norm_typed(where, WF_ANY_LIKE_(in, out), WF_WEIGHTS_(weights, out), rows, columns,      \
                      epsilon, out, WF_FLOAT_TYPE_OF_(out))
#define wf_rms_norm_async(temp, temp_bytes, in, weights, rows, columns, epsilon, out, stream)      \
    wf_rms_norm_async_typed(temp, temp_bytes, WF_ANY_LIKE_(in, out), WF_WEIGHTS_(weights, out),    \
                            rows, columns, epsilon, out, WF_FLOAT_TYPE_OF_(out), stream)

#define WF_WEIGHTS_RULE_ "Warpfold needs the weights to have the matrix's type, or to be NULL"
WF_DECLARE_RULE_(WF_WEIGHTS_RULE_)
#define WF_WEIGHTS_(pointer, model)                                                                \
    (WF_REQUIRE_(WF_IS_LIKE_(pointer, model), WF_WEIGHTS_RULE_), (const void *)(pointer))

#define WF_FLOAT_RULE_ "Warpfold needs a pointer to float, double, wf_half or wf_bfloat16"
WF_DECLARE_RULE_(WF_FLOAT_RULE_)
#define WF_FLOAT_TYPE_OF_(pointer)                                                                 \
    (WF_REQUIRE_(WF_ANY_TAG_(pointer) >= WF_F32 && WF_ANY_TAG_(pointer) <= WF_BF16,                \
                 WF_FLOAT_RULE_),                                                                  \
     (wf_type)WF_ANY_TAG_(pointer))

WF_BEGIN_API

wf_status wf_reduce_rows_typed(wf_context *where, const void *in, wf_type in_type, size_t rows,
                               size_t columns, wf_op op, void *out, wf_type out_type);
wf_status wf_reduce_rows_async_typed(void *temp, size_t *temp_bytes, const void *in,
                                     wf_type in_type, size_t rows, size_t columns, wf_op op,
                                     void *out, wf_type out_type, wf_stream stream);

wf_status wf_reduce_columns_typed(wf_context *where, const void *in, wf_type in_type, size_t rows,
                                  size_t columns, wf_op op, void *out, wf_type out_type);
wf_status wf_reduce_columns_async_typed(void *temp, size_t *temp_bytes, const void *in,
                                        wf_type in_type, size_t rows, size_t columns, wf_op op,
                                        void *out, wf_type out_type, wf_stream stream);

wf_status wf_softmax_typed(wf_context *where, const void *in, size_t rows, size_t columns,
                           void *out, wf_type type);
wf_status wf_softmax_async_typed(void *temp, size_t *temp_bytes, const void *in, size_t rows,
                                 size_t columns, void *out, wf_type type, wf_stream stream);

wf_status wf_rms_norm_typed(wf_context *where, const void *in, const void *weights, size_t rows,
                            size_t columns, double epsilon, void *out, wf_type type);
wf_status wf_rms_norm_async_typed(void *temp, size_t *temp_bytes, const void *in,
                                  const void *weights, size_t rows, size_t columns, double epsilon,
                                  void *out, wf_type type, wf_stream stream);

WF_END_API

#endif
