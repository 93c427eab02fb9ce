/* Tries a learner's code at the sizes where kernels go wrong, smallest first, and then looks for
 * the day's idea in it. */
#include "check.h"

#include <string.h>

#define MAX_LAUNCHES 1000
#define LARGEST_SMALL_SIZE 5000 /* up to here, a trial is cheap enough to vary */
#define MAX_ELEMENTS_IN_SEARCH 400000

/* Either side of a vector, a warp, a block, a tile, and the small card's full grid. */
static const size_t edge_sizes[] = {
    0,    1,    2,    3,    4,    5,    6,    7,    8,    9,    16,   17,    31,   32,
    33,   63,   64,   65,   127,  128,  129,  255,  256,  257,  511,  512,   513,  769,
    1000, 1023, 1024, 1025, 2047, 2048, 2049, 4095, 4096, 4097, 8193, 16391, 40001};

static unsigned trial_count;
static struct outcome first_to_print;

static void count_launches(const struct sim_event *event)
{
    static unsigned launches;
    if (event->kind == SIM_EVENT_LAUNCH && ++launches > MAX_LAUNCHES)
        sim_fail(event->code, "the host code never ends",
                 "Check that the loop around this launch leaves less to do with every pass.",
                 "It has launched %d kernels, and is still launching.", MAX_LAUNCHES);
}

static void run_trial(struct trial trial)
{
    sim_settings.on_event = count_launches;
    problem.run(trial);
}

static void check_idea(struct trial trial)
{
    (void)trial;
    problem.check_idea();
}

static struct outcome attempt(struct trial trial)
{
    struct outcome outcome = isolate(run_trial, trial);
    trial_count++;
    if (!*first_to_print.printed)
        first_to_print = outcome;
    return outcome;
}

/* Narrows the gap between a size that passed and one that fails in the same way. */
static void shrink(size_t passed, struct trial *failing, struct outcome *outcome)
{
    struct trial trial = *failing;
    size_t spent = 0;
    if (strstr(outcome->fault.title, "never"))
        return; /* each try would take seconds */
    while (failing->n > passed + 1 && spent < MAX_ELEMENTS_IN_SEARCH) {
        trial.n = spent ? (passed + failing->n) / 2 : failing->n - 1;
        spent += trial.n;
        struct outcome smaller = attempt(trial);
        if (smaller.failed) {
            *failing = trial;
            *outcome = smaller;
        } else {
            passed = trial.n;
        }
    }
}

static bool passes(const char *source, struct trial trial, size_t passed)
{
    struct outcome outcome = attempt(trial);
    if (!outcome.failed)
        return true;
    shrink(passed, &trial, &outcome);
    if (strcmp(outcome.fault.title, WRONG_RESULT) == 0) {
        trial.explain = true;
        struct outcome explained = isolate(problem.run, trial);
        if (explained.failed && !strstr(explained.fault.title, "never"))
            outcome.fault = explained.fault;
    }
    print_failure(source, &outcome);
    printf("\nWrong: of the sizes tried, the smallest that fails is n = %zu", trial.n);
    if (trial.offset)
        printf(", with an input that starts %u element%s past a multiple of 16 bytes", trial.offset,
               trial.offset == 1 ? "" : "s");
    if (trial.multiprocessors)
        printf(", on a card with %d multiprocessors", trial.multiprocessors);
    if (trial.in_graph)
        printf(", when it may only queue work on `stream`");
    puts(".");
    return false;
}

static bool is_right(const char *source)
{
    size_t passed = 0;
    for (size_t i = 0; i < sizeof edge_sizes / sizeof *edge_sizes; i++) {
        size_t n = edge_sizes[i];
        if (n >= problem.largest)
            break;
        bool is_small = n <= LARGEST_SMALL_SIZE;
        if (!passes(source, (struct trial){.n = n, .twice = is_small}, passed))
            return false;
        unsigned offsets = n < 10 || n == 1025 ? 3 : n % 256 == 1 || n == 16391;
        for (unsigned offset = 1; offset <= offsets; offset++)
            if (!passes(source, (struct trial){.n = n, .offset = offset}, passed))
                return false;
        passed = n;
    }
    struct trial captured = {.n = 2049, .in_graph = true, .twice = true};
    struct trial largest = {.n = problem.largest, .multiprocessors = problem.large_card};
    return (problem.may_wait || passes(source, captured, captured.n)) &&
           passes(source, largest, passed);
}

enum verdict judge(const char *source)
{
    if (!is_right(source))
        return WRONG;
    struct outcome idea = isolate(check_idea, (struct trial){.n = problem.largest});
    if (idea.failed) {
        print_failure(source, &idea);
        if (strcmp(idea.fault.title, TASK_WAITING) == 0)
            puts("\nNot finished: what is written so far is right at every size.");
        else
            puts("\nRight, but not solved: the result is right at every size, without today's "
                 "idea.");
        return NOT_THE_IDEA;
    }
    print_output(&first_to_print);
    printf("%sSolved: right in %u runs on the simulator, up to n = %zu, and %s.\n",
           *first_to_print.printed ? "\n" : "", trial_count, problem.largest, problem.idea);
    return SOLVED;
}
