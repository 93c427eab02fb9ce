/* The counts of one run: by source line, beside the solution's, or as a row of CSV. */
#include "../sim/counts_table.h"
#include "check.h"

#include <stdlib.h>
#include <string.h>

#define MAX_LINES 512
#define USUAL_COUNTED_SIZE 32768
#define SERIAL_FACTOR 2 /* a chain that is this many times the solution's is worth a remark */

static struct result {
    struct sim_counts counts;
    struct sim_line_counts lines[MAX_LINES];
} *result;

static void count_run(struct trial trial)
{
    sim_settings.on_event = sim_count;
    problem.run(trial);
    result->counts = sim_counts;
    result->counts.lines = result->lines;
    if (sim_counts.line_count > MAX_LINES)
        result->counts.line_count = MAX_LINES;
    for (size_t i = 0; i < result->counts.line_count; i++)
        result->lines[i] = sim_counts.lines[i];
}

static struct outcome measure(size_t n)
{
    result = share_with_child(sizeof *result);
    return isolate(count_run, (struct trial){.n = n});
}

enum verdict profile(const char *source)
{
    struct outcome outcome = measure(PROFILE_SIZE);
    if (outcome.failed) {
        print_failure(source, &outcome);
        puts("\nNo profile: the counts of a wrong kernel would mislead. `make check` says more.");
        return WRONG;
    }
    const struct sim_counts *counts = &result->counts;
    printf("%s, counted on the simulator: n = %d, %llu launch%s, %llu blocks\n\n", source,
           PROFILE_SIZE, counts->launches, counts->launches == 1 ? "" : "es", counts->blocks);
    sim_print_counts(stdout, source, counts);
    unsigned in_flight = sim_bytes_in_flight(counts);
    printf("The longest chain has %llu dependent steps. A thread has %u byte%s in flight.\n\n",
           counts->chain, in_flight, in_flight == 1 ? "" : "s");
    sim_explain_counts(stdout);
    puts("dependent steps  waits, one after another: for loads, shuffles, barriers and atomics\n"
         "bytes in flight  what a thread asks of global memory before it must wait, on average");
    return SOLVED;
}

enum verdict print_totals(size_t n)
{
    struct outcome outcome = measure(n);
    if (outcome.failed) {
        sim_print_fault(stderr, &outcome.fault);
        return WRONG;
    }
    puts("n,launches,blocks,global_requests,sectors,shared_requests,bank_conflicts,"
         "divergent_warps,barriers,shuffles,atomics,dependent_steps,bytes_in_flight");
    printf("%zu,%llu,%llu", n, result->counts.launches, result->counts.blocks);
    for (int counter = 0; counter < SIM_COUNTERS; counter++)
        printf(",%llu", result->counts.total[counter]);
    printf(",%llu,%u\n", result->counts.chain, sim_bytes_in_flight(&result->counts));
    return SOLVED;
}

/* The totals that are shown side by side: the counters, and then these. */
enum {
    LAUNCHES = SIM_COUNTERS,
    CHAIN,
    IN_FLIGHT,
    FIGURES
};

static void print_figures(const char *whose, const unsigned long long figures[FIGURES])
{
    printf("%-9s%8llu", whose, figures[LAUNCHES]);
    for (int counter = SIM_SECTORS; counter < SIM_COUNTERS; counter++)
        if (counter != SIM_DIVERGENT)
            printf(" %9llu", figures[counter]);
    printf(" %9llu %9llu\n", figures[CHAIN], figures[IN_FLIGHT]);
}

static void print_beside(size_t n, const unsigned long long yours[FIGURES],
                         const unsigned long long solution[FIGURES])
{
    char size[32];
    snprintf(size, sizeof size, "n = %zu", n);
    printf("\n%-27s %9s %9s %39s %9s\n%17s", size, "shared", "bank", "dependent", "bytes in",
           "launches");
    for (int counter = SIM_SECTORS; counter < SIM_COUNTERS; counter++)
        if (counter != SIM_DIVERGENT)
            printf(" %9s", sim_counter_heading(counter));
    printf(" %9s %9s\n", "steps", "flight");
    print_figures("yours", yours);
    print_figures("solution", solution);
    if (yours[CHAIN] >= SERIAL_FACTOR * solution[CHAIN])
        printf("Yours is more serial: its longest chain of dependent steps is %.1f times the "
               "solution's.\n",
               (double)yours[CHAIN] / (double)solution[CHAIN]);
    puts("These are counts, not times. `make profile` explains them, and gives them by line.\n");
}

enum verdict compare_counts(const char *solution_figures)
{
    size_t n = problem.counted_size ? problem.counted_size : USUAL_COUNTED_SIZE;
    if (problem.further.function)
        return SOLVED; /* the counts would be of another function than the one that was judged */
    if (measure(n).failed)
        return WRONG;
    unsigned long long yours[FIGURES] = {[LAUNCHES] = result->counts.launches,
                                         [CHAIN] = result->counts.chain,
                                         [IN_FLIGHT] = sim_bytes_in_flight(&result->counts)};
    unsigned long long solution[FIGURES];
    memcpy(yours, result->counts.total, sizeof result->counts.total);
    for (int i = 0; i < FIGURES; i++) {
        char *rest = NULL;
        if (solution_figures)
            solution[i] = strtoull(solution_figures, &rest, 10);
        else
            printf("%llu ", yours[i]);
        solution_figures = rest;
    }
    if (solution_figures)
        print_beside(n, yours, solution);
    return SOLVED;
}
