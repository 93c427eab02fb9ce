/* The problem of day 23: the k greatest of n floats, in any order. */
#include "common/judge/weights/weights.h"
#include "sim/counts.h"
#include "top_k_judge.h"

#include <math.h>
#include <stdlib.h>

#define COUNTS_START 3 /* the words of the search that counts[] takes */
#define COUNTS_END (COUNTS_START + 256)
#define COUNTED_SIZE 16384
#define USUAL_K 16
#define FLOATS_IN_A_SECTOR 8
#define MOST_TRIPS 16 /* five, with room for an element that the source names several times */

enum input_kind {
    UNIFORM, /* from 0 to 1 */
    CLOSE,   /* bytes of a few kinds, 0 and 255 among them: many ties, at every digit */
    BELOW_ZERO,
    EQUAL,
    INPUT_KINDS
};

static float element(enum input_kind kind, size_t index)
{
    static const uint32_t tops[] = {0x3f, 0xbf, 0x7f, 0xff, 0x00, 0x80}, lows[] = {0, 1, 128, 255};
    uint32_t number = seeded_number(index), bits = tops[(number >> 8) % 6];
    float value;
    if (kind == CLOSE) {
        for (int byte = 0; byte < 3; byte++)
            bits = bits << 8 | lows[(number >> 2 * byte) % 4];
        memcpy(&value, &bits, sizeof value);
        return isnan(value) ? copysignf(INFINITY, value) : value;
    }
    if (kind == BELOW_ZERO)
        return -(float)(number % 40 + 1) / 4;
    return kind == EQUAL ? 2.5F : (float)(number >> 8) * 0x1p-24F;
}

static cudaError_t queue_top_k(const void *arguments, cudaStream_t stream)
{
    const struct top_k_call *call = arguments;
    return (call->is_sorted ? sorted_top_k : top_k)(call->in, call->n, call->k, call->values,
                                                    call->indices, call->scratch, stream);
}

struct top_k_call prepare_top_k(size_t n, unsigned k, unsigned offset)
{
    size_t size = sizeof(float);
    struct top_k_call call = {.n = n,
                              .k = k,
                              .in = sim_named_buffer("in", n * size, size, offset * size),
                              .values = sim_named_buffer("values", k * size, size, 0),
                              .indices = sim_named_buffer("indices", k * size, size, 0),
                              .scratch =
                                  sim_named_buffer("scratch", top_k_scratch_bytes(n), size, 0)};
    expect_success(cudaMemset(call.in, 0, n * size), "cudaMemset");
    return call;
}

/* Whether in[a] must come before in[b]. */
static bool outranks(const struct top_k_call *call, size_t a, size_t b)
{
    return call->in[a] > call->in[b] || (call->is_sorted && call->in[a] == call->in[b] && a < b);
}

#define FAIL(format, ...)                                                                          \
    sim_fail(NULL, WRONG_RESULT, "", "%s, " format "%s", setting, __VA_ARGS__,                     \
             describe_input(call->in, call->n).text)

void expect_top_k(const struct top_k_call *call, const char *setting)
{
    bool *is_taken = sim_allocate(call->n + 1, sizeof *is_taken);
    size_t least = 0;
    for (unsigned place = 0; place < call->k; place++) {
        unsigned index = call->indices[place];
        if (!sim_is_written(&call->values[place]) || !sim_is_written(&call->indices[place]))
            FAIL("nothing is stored in %s[%u].",
                 sim_is_written(&call->values[place]) ? "indices" : "values", place);
        if (index >= call->n)
            FAIL("indices[%u] is %u, which is past the input's end.", place, index);
        if (call->values[place] != call->in[index])
            FAIL("values[%u] is %.9g, but indices[%u] is %u, and in[%u] is %.9g.", place,
                 call->values[place], place, index, index, call->in[index]);
        if (is_taken[index])
            FAIL("in[%u] is taken twice.", index);
        if (call->is_sorted && place > 0 && outranks(call, index, least))
            FAIL("in[%u] = %.9g comes after in[%zu] = %.9g.", index, call->in[index], least,
                 call->in[least]);
        is_taken[index] = true;
        if (place == 0 || outranks(call, least, index))
            least = index;
    }
    for (size_t i = 0; i < call->n && call->k > 0; i++)
        if (!is_taken[i] && outranks(call, i, least))
            FAIL("in[%zu] = %.9g is left out, though in[%zu] = %.9g is taken.", i, call->in[i],
                 least, call->in[least]);
    free(is_taken);
}

static unsigned running_k;

static void try_input(enum input_kind kind, size_t k, struct trial trial)
{
    if (trial.goes_further && k > MOST_SORTED)
        k = MOST_SORTED;
    struct top_k_call call = prepare_top_k(trial.n, running_k = k, trial.offset);
    call.is_sorted = trial.goes_further;
    float zero = call.is_sorted ? 0.0F : -0.0F; /* to add +0 turns -0 into +0 */
    for (size_t i = 0; i < call.n; i++)
        call.in[i] = element(kind, i) + zero;
    call_on_stream(call.is_sorted ? "sorted_top_k" : "top_k", queue_top_k, &call, trial.in_graph);

    for (size_t i = 0; i < call.n; i++)
        if (call.in[i] != element(kind, i))
            sim_fail(NULL, "the input is changed", "",
                     "in[%zu] is no longer what the caller put there.", i);
    char setting[64];
    snprintf(setting, sizeof setting, "For the top %u of %zu", call.k, call.n);
    expect_top_k(&call, setting);
}

/* A call is ten launches, so each trial makes one, and the trials differ in k and in their input.
 */
static void run(struct trial trial)
{
    size_t n = trial.n;
    uint32_t number = seeded_number(4 * n + trial.offset);
    if (n >= COUNTED_SIZE)
        try_input(UNIFORM, USUAL_K, trial);
    else
        try_input(number % EQUAL, n == 0 ? 0 : 1 + (number >> 8) % n, trial);
    if (trial.in_graph)
        try_input(EQUAL, n / 3, trial);
}

static void check_promises(void)
{
    static const size_t ks[] = {0, 1, 150, 299, 300};
    for (size_t i = 0; i < sizeof ks / sizeof *ks; i++)
        try_input(CLOSE, ks[i], (struct trial){.n = 300});
    try_input(UNIFORM, 1, (struct trial){.n = 300});
    try_input(BELOW_ZERO, 5000, (struct trial){.n = 5000});
    try_input(EQUAL, USUAL_K, (struct trial){.n = 5000});
}

/* The given code keeps the search at the start of `scratch`. This puts a field's name in place of
 * its word's, and returns the word's index, or SIZE_MAX if the fault is not in the search. */
static size_t name_field(struct sim_fault *fault)
{
    static const char *const before[] = {"mask", "prefix", "wanted"};
    static const char *const after[] = {"greater_met", "ties_met"};
    char *word = strstr(fault->detail, "scratch["), *end, rest[sizeof fault->detail];
    if (!word || !has_given_code())
        return SIZE_MAX;
    size_t index = strtoul(word + strlen("scratch["), &end, 10);
    size_t room = sizeof fault->detail - (size_t)(word - fault->detail);
    if (*end != ']' || index >= COUNTS_END + sizeof after / sizeof *after)
        return SIZE_MAX;
    snprintf(rest, sizeof rest, "%s", end + 1);
    if (index >= COUNTS_START && index < COUNTS_END)
        snprintf(word, room, "s->counts[%zu]%s", index - COUNTS_START, rest);
    else
        snprintf(word, room, "s->%s%s",
                 index < COUNTS_START ? before[index] : after[index - COUNTS_END], rest);
    return index;
}

/* Only pick_digit changes the fields before counts[]. An atomic is no cure for several threads
 * doing that. */
static void advise_on_picking(struct sim_fault *fault)
{
    if (!is_lost_update(fault) && !strstr(fault->title, "several threads store"))
        return;
    snprintf(fault->title, sizeof fault->title, "several threads update the search");
    snprintf(fault->cure, sizeof fault->cure,
             "Exactly one digit holds the last candidate that is wanted, and only one thread may "
             "update the search.");
}

static void advise(struct sim_fault *fault)
{
    if (name_field(fault) < COUNTS_START)
        advise_on_picking(fault);
    if (strstr(fault->detail, "different values to values[") ||
        strstr(fault->detail, "different values to indices["))
        snprintf(fault->cure, sizeof fault->cure,
                 "Each element that is taken must get a place of its own.");
    size_t used = strlen(fault->detail);
    if (fault->code && running_k)
        snprintf(fault->detail + used, sizeof fault->detail - used, " k is %u.", running_k);
}

static size_t global_atomics;
static const void *last_global_atomic;

static void count_atomics_too(const struct sim_event *event)
{
    sim_count(event);
    if (event->kind == SIM_EVENT_ATOMIC && event->region->space != SIM_SHARED &&
        ++global_atomics == COUNTED_SIZE / 2)
        last_global_atomic = event->code;
}

static void check_idea(void)
{
    sim_settings.on_event = count_atomics_too;
    run((struct trial){.n = COUNTED_SIZE});
    running_k = 0;
    if (last_global_atomic)
        sim_fail(last_global_atomic, "too many atomics on global memory",
                 "A block can count in shared memory, and add each of its counts once.",
                 "The top %d of %d take %zu of them, such as this one.", USUAL_K, COUNTED_SIZE,
                 global_atomics);
    double trips = (double)sim_counts.total[SIM_SECTORS] * FLOATS_IN_A_SECTOR / COUNTED_SIZE;
    if (trips > MOST_TRIPS)
        sim_fail(sim_worst_line(SIM_SECTORS), "too many sectors",
                 "Have each pass read an element once, with neighbouring threads on neighbouring "
                 "elements.",
                 "It moves as many sectors as %.0f trips through the input would, most of them "
                 "here. 5 are enough.",
                 trips);
}

const struct problem problem = {
    .idea = "it counts in shared memory, in few trips through the input",
    .largest = 3 * 4096 + 5,
    .counted_size = COUNTED_SIZE,
    .effort = 6,
    .needs_atomics = true,
    .has_small_n = true,
    .run = run,
    .check_promises = check_promises,
    .explain_task = explain_top_k_task,
    .advise = advise,
    .further = {"a sorted top-k", (void (*)(void))sorted_top_k, .run = run},
    .check_idea = check_idea,
};
