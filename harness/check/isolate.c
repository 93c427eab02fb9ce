/* Runs a learner's code where it can do no harm: in a child process with limits, which leaves its
 * fault in shared memory and its output in a temporary file. */
#include "check.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_OUTPUT_BYTES (1 << 20)
#define MAX_LINES_SHOWN 10
#define MAX_IDLE_SECONDS 5

static struct report {
    bool is_done, has_fault;
    struct sim_fault fault;
} *report;

void *share_with_child(size_t bytes)
{
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(memory != MAP_FAILED, "mmap");
    return memory;
}

static void keep_fault(const struct sim_fault *fault)
{
    report->fault = *fault;
    report->has_fault = true;
    struct advice advice = problem.advise ? problem.advise(fault) : (struct advice){0};
    if (advice.title)
        snprintf(report->fault.title, sizeof report->fault.title, "%s", advice.title);
    if (advice.cure)
        snprintf(report->fault.cure, sizeof report->fault.cure, "%s", advice.cure);
}

static _Noreturn void run_child(void (*work)(struct trial), struct trial trial, int output)
{
    int nothing = open("/dev/null", O_RDONLY);
    require(nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
                dup2(output, STDERR_FILENO) >= 0,
            "dup2");
    require(!setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_OUTPUT_BYTES, MAX_OUTPUT_BYTES}) &&
                !setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}),
            "setrlimit");
    unsigned effort = problem.effort ? problem.effort : 1;
    unsigned seconds = (trial.explain ? 20 : 1) + effort * (1 + trial.n / 20000);
    sim_catch_signals(seconds);
    alarm(MAX_IDLE_SECONDS * seconds); /* for code that sleeps, and so uses no CPU time */

    sim_settings.on_fault = keep_fault;
    sim_settings.strict_volatile = sim_settings.strict_calls = true;
    sim_settings.patience = 2000000 + 16 * trial.n;
    if (trial.multiprocessors)
        sim_settings.multiprocessors = trial.multiprocessors;
    work(trial);
    report->is_done = fflush(NULL) == 0;
    _exit(EXIT_SUCCESS);
}

struct outcome isolate(void (*work)(struct trial), struct trial trial)
{
    if (!report)
        report = share_with_child(sizeof *report);
    *report = (struct report){0};
    FILE *output = tmpfile();
    require(output && fflush(NULL) == 0, "a temporary file");
    pid_t child = fork();
    require(child >= 0, "fork");
    if (child == 0)
        run_child(work, trial, fileno(output));
    int status;
    require(waitpid(child, &status, 0) == child, "waitpid");

    struct outcome outcome = {.failed = !report->is_done, .fault = report->fault};
    require(pread(fileno(output), outcome.printed, sizeof outcome.printed - 1, 0) >= 0 &&
                fclose(output) == 0,
            "a temporary file");
    if (outcome.failed && !report->has_fault) {
        outcome.fault = (struct sim_fault){
            .title = "the call never returns",
            .cure = "Return from the function, with a cudaError_t if something has gone wrong."};
        snprintf(outcome.fault.detail, sizeof outcome.fault.detail, "The program ended in it: %s.",
                 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it called exit");
    }
    return outcome;
}

void print_output(const struct outcome *outcome)
{
    const char *text = outcome->printed;
    if (*text)
        puts("\nYour code's output begins:");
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
    print_output(outcome);
}
