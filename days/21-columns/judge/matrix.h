/* What the files of day 21's problem share. */
#ifndef MATRIX_H
#define MATRIX_H

#include "../interface.h"
#include "check/problem.h"

enum job {
    ROW_SUMS,
    COLUMN_SUMS,
    TRANSPOSE,
    JOBS
};

struct matrix_call {
    enum job job;
    size_t rows, columns;
    float *in, *out, *scratch;
};

static inline bool is_in_sum(const struct matrix_call *call, size_t element, size_t sum)
{
    return (call->job == ROW_SUMS ? element / call->columns : element % call->columns) == sum;
}

void make_call(const struct matrix_call *call, bool in_graph); /* problem.c */

/* probes.cu, which is there only if the given code is unchanged. */
__attribute__((weak)) void probe_low_grid(const float *in, size_t rows, size_t columns, float *out);

/* weigh.c. Says which elements a wrong out[sum] is made of, if runs on one element at a time show
 * that. It overwrites the input. */
struct weights_told {
    char text[320];
};
struct weights_told explain_matrix_sum(const struct matrix_call *call, size_t sum);

#endif
