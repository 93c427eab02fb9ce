/* The verdict. A file is solved if it is right as it stands, keeps its interface's promises, and
 * uses the day's idea. If not, the solution stands in for tasks, to show which one falls short. */
#include "check.h"

#define PRINTING_SIZE 5

struct subject subject;

/* How far a file gets. */
struct judgement {
    enum {
        FAILS_A_TRIAL,
        DOES_MORE_THAN_QUEUE,
        LACKS_THE_IDEA,
        PASSES
    } stage;
    struct failure failure;
    struct outcome noted; /* the notes of all the stages */
};

bool is_any_design(void)
{
    return subject.is_any_design;
}

bool has_given_code(void)
{
    return subject.has_probes;
}

static void (*check)(void);

static void run_check(struct trial trial)
{
    (void)trial;
    check();
}

static bool take(struct judgement *judgement, struct failure latest)
{
    judgement->failure = latest;
    for (int i = 0; i < latest.outcome.note_count; i++)
        keep_note_in(&judgement->noted, &latest.outcome.notes[i]);
    return latest.outcome.failed;
}

static bool fails(struct judgement *judgement, void (*which)(void), unsigned stand_ins)
{
    check = which;
    return which && take(judgement, try_once(run_check, (struct trial){.n = problem.largest,
                                                                       .stand_ins = stand_ins}));
}

static struct judgement examine(unsigned stand_ins)
{
    struct judgement result = {.stage = FAILS_A_TRIAL};
    if (take(&result, try_sizes((struct trial){.stand_ins = stand_ins}))) {
        if (only_waits(&result.failure) && !problem.is_about_waiting)
            result.stage = DOES_MORE_THAN_QUEUE;
    } else if (!fails(&result, subject.has_probes ? problem.check_parts : NULL, stand_ins) &&
               !fails(&result, problem.check_promises, stand_ins)) {
        result.stage = fails(&result, problem.check_idea, stand_ins) ? LACKS_THE_IDEA : PASSES;
    }
    return result;
}

/* Trials run with printf left out. This shows what it prints in one of them. */
static void show_printing(void (*work)(struct trial), struct trial trial, const char *when)
{
    bool may_print = false;
    for (int i = 1; i < subject.exercise.file.count; i++)
        may_print |= token_among(&subject.exercise.file.tokens[i], "printf fprintf puts assert");
    if (!may_print)
        return;
    trial.prints = true;
    struct outcome outcome = isolate(work, trial);
    if (!*outcome.printed)
        return;
    printf("Your code's output%s begins:\n", when);
    print_output(&outcome);
    putchar('\n');
}

static void print_trial(const struct failure *failure)
{
    struct trial trial = failure->trial;
    if (!failure->is_sized || trial.in_graph)
        return;
    printf("Of the sizes tried, the smallest that fails is n = %zu", trial.n);
    if (trial.offset)
        printf(", with an input that starts %u element%s past a multiple of 16 bytes", trial.offset,
               trial.offset == 1 ? "" : "s");
    if (trial.multiprocessors)
        printf(", on a card with %d multiprocessors", trial.multiprocessors);
    if (trial.after_others)
        printf(", in a program that has already made calls on smaller inputs");
    puts(".");
}

static void print_wrong(const struct failure *failure)
{
    if (failure->task >= 0) {
        fputs("Wrong: the fault is in ", stdout);
        print_task(failure->task);
        puts(subject.exercise.task_count > 1 ? ", with the solution standing in for the rest."
                                             : ".");
    } else if (failure->task == GIVEN_CODE && !subject.is_any_design) {
        puts("Wrong: the fault is outside the tasks, for it stays with the solution's answers in "
             "them.");
    } else if (failure->task == SEVERAL_TASKS) {
        puts("Wrong: each task passes this trial with the solution's others, but together they "
             "fail.");
    } else {
        puts("Wrong: it does not do what the day's interface asks.");
    }
    print_trial(failure);
}

static unsigned empty_tasks(void)
{
    unsigned empty = 0;
    for (int i = 0; i < subject.exercise.task_count; i++)
        empty |= (unsigned)subject.exercise.tasks[i].is_empty << i;
    return empty;
}

static void print_empty_tasks(void)
{
    for (int i = 0; i < subject.exercise.task_count; i++)
        if (subject.exercise.tasks[i].is_empty)
            printf("%s:%d: task %d is still %s\n", subject.exercise.file.path,
                   subject.exercise.tasks[i].first_line, i + 1,
                   subject.exercise.tasks[i].is_bug_hunt ? "as it came" : "empty");
}

static enum verdict report_failure(struct judgement *judgement)
{
    struct failure *failure = &judgement->failure;
    failure->keeps_cure = judgement->stage != FAILS_A_TRIAL;
    find_blame(failure);
    print_blame(failure);
    putchar('\n');
    if (judgement->stage == FAILS_A_TRIAL) {
        print_notes(&failure->outcome);
        show_printing(failure->work, failure->trial, " in that run");
        print_wrong(failure);
    } else if (judgement->stage == DOES_MORE_THAN_QUEUE) {
        puts(
            "Right, but not solved: the results are right, but the function must only queue work.");
    } else {
        fputs("Right, but not solved: the result is right at every size, but ", stdout);
        if (failure->task >= 0)
            print_task(failure->task);
        puts(failure->task >= 0 ? " lacks today's idea." : "it lacks today's idea.");
    }
    print_empty_tasks();
    return judgement->stage == FAILS_A_TRIAL ? WRONG : NOT_SOLVED;
}

static enum verdict report_unfinished(void)
{
    int written = 0;
    print_empty_tasks();
    fputs("\nNot finished: ", stdout);
    for (int i = 0; i < subject.exercise.task_count; i++) {
        if (!subject.exercise.tasks[i].is_empty) {
            printf("%stask %d is right", written ? ", " : "", i + 1);
            written++;
        }
    }
    puts(written ? ", with the solution standing in for the rest." : "no task is written yet.");
    return NOT_SOLVED;
}

static enum verdict report_pass(struct judgement *judgement)
{
    if (judgement->stage == LACKS_THE_IDEA)
        keep_note_in(&judgement->noted, &judgement->failure.outcome.fault);
    remark_on_indices(&subject.exercise, problem.has_small_n);
    print_notes(&judgement->noted);
    show_printing(problem.run, (struct trial){.n = PRINTING_SIZE}, " for n = 5");
    printf("%s in %u runs on the simulator, up to n = %zu",
           subject.is_any_design ? "Right" : "Solved: right", trial_count, largest_tried);
    if (!subject.is_any_design)
        printf(", and %s", problem.idea);
    puts(".");
    return SOLVED;
}

static bool is_enough(const struct judgement *judgement)
{
    return judgement->stage >= (subject.is_any_design ? LACKS_THE_IDEA : PASSES);
}

/* The lesson's "Going further", where that is a job of its own. */
static enum verdict judge_further(void)
{
    struct failure failure = try_sizes((struct trial){.goes_further = true});
    if (failure.outcome.failed) {
        shrink(&failure);
        print_blame(&failure);
        printf("\nWrong, as %s.\n", problem.further.job);
        print_trial(&failure);
        return WRONG;
    }
    printf("Right, as %s, in %u runs on the simulator, up to n = %zu.\n", problem.further.job,
           trial_count, largest_tried);
    puts("The day's own function was not run. To judge that, use a copy without this one.");
    return SOLVED;
}

/* A file may have turned the day's own function to the job of "Going further". */
static bool has_gone_further(const struct judgement *judgement)
{
    return problem.further.replaces && judgement->stage == FAILS_A_TRIAL &&
           subject.exercise.changed_line &&
           !try_sizes((struct trial){.goes_further = true}).outcome.failed;
}

enum verdict judge(void)
{
    remark_on_main(&subject.exercise);
    if (subject.is_any_design && problem.further.function)
        return judge_further();

    struct judgement judgement = examine(0);
    if (is_enough(&judgement))
        return report_pass(&judgement);
    if (has_gone_further(&judgement)) {
        printf(subject.is_any_design
                   ? "Right, as %s.\n"
                   : "Right, but not solved: this is %s, which is the lesson's \"Going further\".\n"
                     "Keep that in a copy, which `make check` judges with FILE=.\n",
               problem.further.job);
        return subject.is_any_design ? SOLVED : NOT_SOLVED;
    }
    if (empty_tasks() && subject.has_stand_ins) {
        judgement = examine(empty_tasks());
        if (is_enough(&judgement))
            return report_unfinished();
    }
    return report_failure(&judgement);
}
