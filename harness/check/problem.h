/* What a day tells the checker. days/NN.c defines `problem`; README.md shows how. */
#ifndef PROBLEM_H
#define PROBLEM_H

#include "../sim/sim.h"

#include <string.h>

/* The size at which `make profile` counts. */
#define PROFILE_SIZE 65536

/* One run of the learner's code. */
struct trial {
    size_t n;
    unsigned offset;     /* the input starts this many elements past an aligned address */
    int multiprocessors; /* 0 for the simulator's own small card */
    bool twice;          /* call it again, to see what the first call leaves behind */
    bool in_graph;       /* capture the call, which allows no allocation and no waiting */
    bool explain;        /* this trial is known to give a wrong result: spend time on why */
};

/* A day's own words for a fault. Where one is NULL, the fault keeps what it has. */
struct advice {
    const char *title, *cure;
};

struct problem {
    const char *idea; /* completes "Solved: right at every size, and ..." */
    size_t largest;   /* the last and largest n to try */
    int large_card;   /* if not 0, try that n on a card with this many multiprocessors */
    unsigned effort;  /* if not 0, about how many sums' work an element is; sets time limits */
    bool may_wait;    /* the day's function may allocate and wait, so it is never captured */

    /* Makes the input, calls the day's function and compares with a reference. If they differ, it
     * calls sim_fail with the title WRONG_RESULT or, when asked to explain, a more telling one. */
    void (*run)(struct trial trial);

    /* Runs only on code that is right. Calls sim_fail if the code does not use the day's idea,
     * or, with the title TASK_WAITING, if `run` has passed over a task that is still empty. */
    void (*check_idea)(void);

    /* May be NULL. Returns words that suit this day better than the fault's own. */
    struct advice (*advise)(const struct sim_fault *fault);

    /* Calls the day's function on a few floats, among zeros, for `make trace`. It names the buffer
     * of the result `output`, and describes its input in `caption`. */
    void (*run_small)(char *caption, size_t caption_bytes);
    const char *output;
    bool compares;        /* a value is the winner among those that it came from, not their sum */
    bool output_is_array; /* all of it is the result, and values are drawn above their places */
};

#define WRONG_RESULT "wrong result"
#define TASK_WAITING "a task is still waiting"

extern const struct problem problem;

/* call.c. Fails, naming `who`, unless the error is cudaSuccess. */
void expect_success(cudaError_t error, const char *who);

/* Has `queue` call the day's function on a stream of its own, or in a graph, and waits. */
void call_on_stream(const char *who, cudaError_t (*queue)(const void *, cudaStream_t),
                    const void *arguments, bool in_graph);

/* The float or double that a thread brings to a shuffle. */
static inline float offered_number(const struct sim_event *offer)
{
    float narrow;
    double wide;
    memcpy(&narrow, &offer->value, sizeof narrow);
    memcpy(&wide, &offer->value, sizeof wide);
    return offer->is_double ? (float)wide : narrow;
}

/* The same on every run: a well-mixed number for each `index`. */
static inline uint32_t seeded_number(size_t index)
{
    uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15U;
    return (uint32_t)(((bits ^ (bits >> 31)) * 0xbf58476d1ce4e5b9U) >> 32);
}

#endif
