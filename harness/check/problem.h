/* What a day tells the checker. Its judge/problem.c defines `problem`; README.md shows how. */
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

    /* The checker's own; a day need not look at them. */
    unsigned stand_ins; /* a bit for each task that the solution does in the learner's place */
    bool prints;        /* the learner's calls of printf are made */
    bool after_others;  /* all the smaller trials come first, in the same process */
    bool goes_further;  /* it is a trial of `further` */
};

struct problem {
    const char *idea;      /* completes "Solved: right at every size, and ..." */
    size_t largest;        /* the last and largest n to try */
    int large_card;        /* if not 0, try that n on a card with this many multiprocessors */
    unsigned effort;       /* if not 0, about how many sums' work an element is; sets time limits */
    bool may_wait;         /* the day's function may allocate and wait, so it is never captured */
    bool is_about_waiting; /* a call that waits or allocates is wrong, and not merely unsolved */
    bool needs_atomics;    /* so they are the cure for a lost update; on other days they are not */
    bool has_small_n;      /* its interface keeps n below 2^31, so an unsigned index is enough */
    size_t counted_size;   /* the n at which a solved exercise is counted beside the solution */

    /* Makes the input, calls the day's function and compares with a reference. If they differ, it
     * calls sim_fail with the title WRONG_RESULT or, when asked to explain, a more telling one. */
    void (*run)(struct trial trial);

    /* May be NULL. Calls sim_fail if the code breaks a promise that `run` does not put to it. */
    void (*check_promises)(void);

    /* May be NULL. Runs only on right code, and calls sim_fail if that lacks the day's idea. */
    void (*check_idea)(void);

    /* May be NULL. These two run only if the given code is unchanged, so they may rely on it, and
     * call its functions one by one through the day's judge/probes.cu. The first is one more trial.
     * The second follows a failure of that task, counted from 1, and calls sim_fail if it can show
     * the task's own input, and what it should have made of it. */
    void (*check_parts)(void);
    void (*explain_task)(int task, struct trial failed);
    size_t largest_without_probes; /* if not 0, the n that must then do check_parts's job */

    /* May be NULL. Adds what the day knows about the run to a fault's words. */
    void (*advise)(struct sim_fault *fault);

    /* The lesson's "Going further", if the day's own trials cannot judge it. */
    struct {
        const char *job;        /* completes "Right, as ..." */
        void (*function)(void); /* a weak symbol: FILE= is judged for the job if it defines this */
        bool replaces;          /* or else, the job is one that the day's own function is put to */
        void (*run)(struct trial trial);
    } further;

    /* Calls the day's function on a few floats, among zeros, for `make trace`. It names the buffer
     * of the result `output`, and describes its input in `caption`. NULL if there is no trace. */
    void (*run_small)(char *caption, size_t caption_bytes);
    const char *output;
    bool compares;        /* a value is the winner among those that it came from, not their sum */
    bool output_is_array; /* all of it is the result, and values are drawn above their places */
};

#define WRONG_RESULT "wrong result"

extern const struct problem problem;

/* Tells the learner something that does not change the verdict. */
SIM_PRINTF(3) void add_note(const void *code, const char *title, const char *format, ...);

bool is_learners_code(const void *code); /* it is on a line that the learner wrote */
bool is_any_design(void);                /* the file came as FILE=, and need only be right */
bool has_given_code(void); /* all of it is as it came, so a judge may rely on its layout */

/* wording.c. Two threads both read a word and write it back, under whichever title. */
bool is_lost_update(const struct sim_fault *fault);

/* call.c. Fails, naming `who`, unless the error is cudaSuccess. */
void expect_success(cudaError_t error, const char *who);

/* Has `queue` call the day's function on a stream of its own, or in a graph, and waits. */
void call_on_stream(const char *who, cudaError_t (*queue)(const void *, cudaStream_t),
                    const void *arguments, bool in_graph);

/* Device memory that holds zeros, with a name for messages. Plain C can read and write it. */
void *zeroed_buffer(const char *name, size_t count, size_t element_bytes);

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
