/* The problem of day 21. A trial's n elements are laid out in several shapes. Each of the three
 * functions runs one task, so a call of it is also that task's probe. */
#include "common/judge/weights/weights.h"
#include "matrix.h"
#include "sim/counts.h"

#define LONGEST_THIN 65 /* n is tried as a single row and a single column up to here */
#define COUNTED_SIDE 128
#define FLOATS_IN_A_SECTOR 8
#define MOST_ATOMICS (COUNTED_SIDE * COUNTED_SIDE / 2)
#define MOST_WASTE 2.0 /* times the sectors that the job needs */

static const char *const names[JOBS] = {"row_sums", "column_sums", "transpose"};
static struct matrix_call running;
static bool is_grid_low;

static cudaError_t queue_job(const void *arguments, cudaStream_t stream)
{
    const struct matrix_call *call = arguments;
    if (call->job == ROW_SUMS)
        return row_sums(call->in, call->rows, call->columns, call->out, stream);
    if (call->job == COLUMN_SUMS)
        return column_sums(call->in, call->rows, call->columns, call->out, call->scratch, stream);
    return transpose(call->in, call->rows, call->columns, call->out, stream);
}

void make_call(const struct matrix_call *call, bool in_graph)
{
    sim_spoil(call->out);
    sim_spoil(call->scratch);
    call_on_stream(names[call->job], queue_job, call, in_graph);
}

/* Quarters, never 0, which add up exactly in any order. To be transposed, all of them differ. */
static float element(enum job job, size_t index)
{
    uint32_t number = seeded_number(index);
    if (job == TRANSPOSE)
        return (float)index + 1.25F;
    return (float)(number % 32 + 1) * (number & 256 ? -0.25F : 0.25F);
}

static void expect_stored(size_t i)
{
    if (!sim_is_written(&running.out[i]))
        sim_fail(NULL, WRONG_RESULT, "", "Nothing is stored in out[%zu].", i);
}

static void compare_sums(size_t sums, bool explain)
{
    bool of_rows = running.job == ROW_SUMS;
    size_t length = of_rows ? running.columns : running.rows;
    for (size_t sum = 0; sum < sums; sum++) {
        float wanted = 0, got = running.out[sum];
        for (size_t i = 0; i < length; i++)
            wanted += running.in[of_rows ? sum * running.columns + i : i * running.columns + sum];
        expect_stored(sum);
        if (got == wanted)
            continue;
        struct sentences input = describe_input(running.in, running.rows * running.columns);
        sim_fail(NULL, WRONG_RESULT, "", "out[%zu], the sum of %s %zu, is %.9g, not %.9g.%s%s", sum,
                 of_rows ? "row" : "column", sum, got, wanted,
                 explain ? explain_matrix_sum(&running, sum).text : "", input.text);
    }
}

static void compare_transpose(size_t n)
{
    for (size_t i = 0; i < n; i++) {
        size_t row = i % running.rows, column = i / running.rows, source = 0;
        expect_stored(i);
        if (running.out[i] == running.in[row * running.columns + column])
            continue;
        while (source < n && running.in[source] != running.out[i])
            source++;
        char found[80];
        if (source < n)
            snprintf(found, sizeof found, "that of row %zu, column %zu", source / running.columns,
                     source % running.columns);
        else
            snprintf(found, sizeof found, "%.9g, which is not in the input", running.out[i]);
        sim_fail(NULL, WRONG_RESULT, "",
                 "out[%zu] should be the input's element in row %zu, column %zu. It is %s.", i, row,
                 column, found);
    }
}

static void try_job(enum job job, size_t rows, size_t columns, struct trial trial)
{
    size_t size = sizeof(float), n = rows * columns;
    size_t outputs = job == ROW_SUMS ? rows : job == COLUMN_SUMS ? columns : n;
    running = (struct matrix_call){
        job,
        rows,
        columns,
        sim_named_buffer("in", n * size, size, trial.offset * size),
        sim_named_buffer("out", outputs * size, size, 0),
        sim_named_buffer("scratch", job == COLUMN_SUMS ? scratch_floats(n) * size : 0, size, 0)};
    expect_success(cudaMemset(running.in, 0, n * size), "cudaMemset");
    for (size_t i = 0; i < n; i++)
        running.in[i] = element(job, i);
    make_call(&running, trial.in_graph);

    for (size_t i = 0; i < n; i++)
        if (running.in[i] != element(job, i))
            sim_fail(NULL, "the input is changed", "",
                     "in[%zu] is no longer what the caller put there.", i);
    if (job == TRANSPOSE)
        compare_transpose(n);
    else
        compare_sums(outputs, trial.explain);
}

static void try_shape(size_t rows, size_t columns, struct trial trial)
{
    for (enum job job = ROW_SUMS; job < JOBS; job++)
        try_job(job, rows, columns, trial);
}

/* The shape that is nearest to a square, both ways round, and the two that are farthest. */
static void run(struct trial trial)
{
    size_t n = trial.n, side = 1;
    for (size_t divisor = 2; divisor * divisor <= n; divisor++)
        if (n % divisor == 0)
            side = divisor;
    try_shape(side, n / side, trial);
    if (side * side != n)
        try_shape(n / side, side, trial);
    if (n == 0)
        try_shape(0, 0, trial);
    if (side > 1 && n <= LONGEST_THIN && !trial.offset) {
        try_shape(1, n, trial);
        try_shape(n, 1, trial);
    }
}

static void try_low_grid(void)
{
    size_t rows = 2 * WARP_SIZE + 3, columns = 5, n = rows * columns;
    running =
        (struct matrix_call){.job = TRANSPOSE,
                             .rows = rows,
                             .columns = columns,
                             .in = zeroed_buffer("in", n, sizeof(float)),
                             .out = sim_named_buffer("out", n * sizeof(float), sizeof(float), 0)};
    for (size_t i = 0; i < n; i++)
        running.in[i] = element(TRANSPOSE, i);
    is_grid_low = true;
    probe_low_grid(running.in, rows, columns, running.out);
    expect_success(cudaDeviceSynchronize(), "transpose_tiles");
    compare_transpose(n);
    is_grid_low = false;
}

static void advise(struct sim_fault *fault)
{
    size_t used = strlen(fault->detail);
    /* To clear the tile would only hide the fault. */
    if (running.job == TRANSPOSE && strstr(fault->cure, "Shared memory starts"))
        snprintf(
            fault->cure, sizeof fault->cure,
            "What goes to out[] must come from a place of the tile that was filled from in[].");
    if (running.in)
        snprintf(fault->detail + used, sizeof fault->detail - used,
                 " This is %s, with rows = %zu and columns = %zu%s.", names[running.job],
                 running.rows, running.columns,
                 is_grid_low
                     ? ", and a grid that is one block high, so that a block takes several tiles"
                     : "");
}

static void check_idea(void)
{
    sim_settings.on_event = sim_count;
    for (enum job job = ROW_SUMS; job < JOBS; job++) {
        sim_reset_counts();
        try_job(job, COUNTED_SIDE, COUNTED_SIDE, (struct trial){0});
        unsigned needed =
            (job == TRANSPOSE ? 2 : 1) * COUNTED_SIDE * COUNTED_SIDE / FLOATS_IN_A_SECTOR;
        if ((double)sim_counts.total[SIM_SECTORS] > MOST_WASTE * needed)
            sim_fail(sim_worst_line(SIM_SECTORS), "too many sectors",
                     "Read each element once, and have the lanes of a warp use neighbouring "
                     "addresses of global memory.",
                     "It moves %llu sectors, most of them here, where about %u would do.",
                     sim_counts.total[SIM_SECTORS], needed);
        if (sim_counts.total[SIM_BANK_CONFLICTS] > 0)
            sim_fail(sim_worst_line(SIM_BANK_CONFLICTS), "bank conflicts",
                     "Words that are a multiple of 32 apart lie in the same bank.",
                     "Shared memory takes %llu extra passes, most of them here.",
                     sim_counts.total[SIM_BANK_CONFLICTS]);
        if (sim_counts.total[SIM_ATOMICS] > MOST_ATOMICS)
            sim_fail(sim_worst_line(SIM_ATOMICS), "atomics do the adding",
                     "Have each thread add up its own elements first, in a register.",
                     "It makes %llu atomics, most of them here.", sim_counts.total[SIM_ATOMICS]);
        if (sim_counts.total[SIM_ATOMICS] > 0)
            add_note(sim_worst_line(SIM_ATOMICS), "atomics join the sums",
                     "Their order varies, so the last bits of a float sum may too, as on day 14.");
    }
}

static void run_small(char *caption, size_t bytes)
{
    struct matrix_call call = {COLUMN_SUMS,
                               4,
                               2,
                               zeroed_buffer("in", 8, sizeof(float)),
                               zeroed_buffer("out", 2, sizeof(float)),
                               zeroed_buffer("scratch", scratch_floats(8), sizeof(float))};
    for (int i = 0; i < 8; i++)
        call.in[i] = (float)(i + 1);
    snprintf(caption, bytes, "column_sums of 4 rows and 2 columns: the numbers 1 to 8");
    make_call(&call, false);
}

const struct problem problem = {
    .idea = "every access is coalesced and free of bank conflicts",
    .largest = 67 * 131,
    .counted_size = COUNTED_SIDE * COUNTED_SIDE,
    .effort = 6,
    .run = run,
    .check_parts = try_low_grid,
    .advise = advise,
    .check_idea = check_idea,
    .run_small = run_small,
    .output = "out",
    .output_is_array = true,
};
