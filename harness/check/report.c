/* Prints a fault at a line that the learner wrote, whatever line it came to light on. */
#include "check.h"

#include <string.h>

#define MAX_LINES_SHOWN 10

static bool is_in_file(struct sim_place place)
{
    return place.line && strcmp(place.file, subject.exercise.file.path) == 0;
}

bool is_learners_code(const void *code)
{
    struct sim_place place = sim_locate(code);
    return is_in_file(place) && !is_given_line(&subject.exercise, place.line);
}

void print_task(int index)
{
    const struct exercise *exercise = &subject.exercise;
    const struct task *task = &exercise->tasks[index];
    const struct token *name = &exercise->solution.tokens[task->solved->name];
    if (exercise->task_count == 1)
        fputs("the task", stdout);
    else
        printf("task %d", index + 1);
    printf(" (%.*s, ", name->length, name->text);
    if (task->first_line == task->last_line)
        printf("line %d)", task->first_line);
    else
        printf("lines %d to %d)", task->first_line, task->last_line);
}

void print_output(const struct outcome *outcome)
{
    const char *text = outcome->printed;
    for (int lines = 0; *text && lines < MAX_LINES_SHOWN; lines++) {
        fputs("    ", stdout);
        for (; *text && *text != '\n'; text++)
            putchar((unsigned char)*text < ' ' && *text != '\t' ? '?' : *text);
        putchar('\n');
        text += *text == '\n';
    }
}

void print_failure(const char *source, const struct outcome *outcome)
{
    if (!sim_locate(outcome->fault.code).line)
        printf("%s: ", source);
    sim_print_fault(stdout, &outcome->fault);
}

/* Prints the fault's detail for a heading that names another line than the fault's own. */
static void print_detail_from_afar(const struct sim_fault *fault)
{
    struct sim_place place = sim_locate(fault->code);
    char where[256] = "", text[sizeof fault->detail + sizeof where];
    if (is_in_file(place))
        snprintf(where, sizeof where, " on line %d", place.line);
    else if (place.line)
        snprintf(where, sizeof where, " on line %d of %s", place.line, basename(place.file));
    const char *here = strstr(fault->detail, " here");
    if (here)
        snprintf(text, sizeof text, "%.*s%s%s", (int)(here - fault->detail), fault->detail, where,
                 here + strlen(" here"));
    else
        snprintf(text, sizeof text, "%s", fault->detail);
    sim_print_paragraph(stdout, text);
}

/* The innermost of the learner's lines in a chain of calls, or 0. */
static int learners_line(const void *code, const void *const callers[SIM_MAX_CALLERS])
{
    for (int i = 0; !is_learners_code(code); code = callers[i++])
        if (i == SIM_MAX_CALLERS)
            return 0;
    return sim_locate(code).line;
}

/* Where the fault is not, the simulator's cure for it would mislead. But if threads are out of step
 * in a helper, the cure belongs at the learner's call, or at the learner's side of the race. A race
 * between streams is cured on the host, wherever it shows. */
static bool is_curable_from_afar(const struct sim_fault *fault, int line)
{
    if (strstr(fault->title, "between streams"))
        return true;
    return line && (fault->other_code || strstr(fault->title, "barrier") ||
                    strstr(fault->title, "shuffle"));
}

static void print_whose_line(const void *code)
{
    struct sim_place place = sim_locate(code);
    if (place.line && strcmp(place.file, subject.exercise.solution.path) == 0)
        printf("    Line %d is the solution's, which stands in for another task.\n", place.line);
    else if (is_in_file(place) && !is_learners_code(code))
        printf("    Line %d is given code, and the run passes with the solution's answer to this "
               "task.\n",
               place.line);
}

void print_blame(const struct failure *failure)
{
    const struct exercise *exercise = &subject.exercise;
    const struct sim_fault *fault = &failure->outcome.fault;
    struct sim_place place = sim_locate(fault->code);
    int own = learners_line(fault->code, fault->callers);
    if (!own)
        own = learners_line(fault->other_code, fault->other_callers);
    if (failure->task < 0 && (place.line || failure->task != GIVEN_CODE)) {
        print_failure(exercise->file.path, &failure->outcome);
        return;
    }
    int line =
        failure->task < 0 ? exercise->changed_line : exercise->tasks[failure->task].first_line;
    printf("%s:%d: %s\n", exercise->file.path, own ? own : line, fault->title);
    bool is_own = is_learners_code(fault->code);
    if (is_own)
        sim_print_paragraph(stdout, fault->detail);
    else
        print_detail_from_afar(fault);
    if (is_own || !place.line || failure->keeps_cure || is_curable_from_afar(fault, own))
        sim_print_paragraph(stdout, fault->cure);
    else
        print_whose_line(fault->code);
    if (!is_in_file(sim_locate(fault->other_code)))
        print_whose_line(fault->other_code);
}

void print_notes(const struct outcome *outcome)
{
    for (int i = 0; i < outcome->note_count; i++) {
        const struct sim_fault *note = &outcome->notes[i];
        struct sim_place place = sim_locate(note->code);
        if (place.line)
            printf("%s:%d: note: %s\n", place.file, place.line, note->title);
        else
            printf("%s: note: %s\n", subject.exercise.file.path, note->title);
        sim_print_paragraph(stdout, note->detail);
        sim_print_paragraph(stdout, note->cure);
        putchar('\n');
    }
}
