/* summary FOLDER: for each of the library's algorithms, its worst and its best case against CUB,
 * Thrust and cuDNN among all the tables of one card, as Markdown. Nothing is picked by hand: a row
 * counts if its name starts with wf_ or WF_, it ran on the card, and it names a peer of NVIDIA's.
 */
#include "../conditions.h"
#include "../table.h"
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define MOST_FAMILIES 64

typedef struct {
    record ours, peer;
    double speed; /* over the peer's; 0 for a row that failed */
} stored_case;

typedef struct {
    char name[sizeof((record *)0)->name];
    stored_case worst, best;
    size_t cases;
} family;

static family families[MOST_FAMILIES];
static size_t family_count;
static char card[sizeof((record *)0)->device], commits[512];

/* wf_sort, wf_sort_async and wf_sort_async+sorted are all of the family wf_sort. */
static family *family_of(const record *row)
{
    family named = {0};
    snprintf(named.name, sizeof named.name, "%.*s", (int)strcspn(row->name, "+"), row->name);
    char *twin = strstr(named.name, "_async");
    if (twin)
        *twin = '\0';
    for (size_t i = 0; i < family_count; i++)
        if (strcmp(families[i].name, named.name) == 0)
            return &families[i];
    if (family_count == MOST_FAMILIES)
        stop("the tables hold more than %d algorithms", MOST_FAMILIES);
    families[family_count] = named;
    return &families[family_count++];
}

static bool is_on_gpu_clock(const record *row)
{
    return strcmp(row->clock, "gpu") == 0;
}

/* A row counts once: on the gpu clock if it has one. */
static bool counts(const table *all, const record *row)
{
    record on_gpu_clock = *row;
    strcpy(on_gpu_clock.clock, "gpu");
    return strncasecmp(row->name, "wf_", 3) == 0 && strcmp(row->device, card) == 0 &&
           (is_on_gpu_clock(row) || !table_find(all, row->name, &on_gpu_clock));
}

/* The library of NVIDIA's that a row is from, or NULL. */
static const char *maker_of(const char *name)
{
    if (strncmp(name, "cub::", 5) == 0)
        return "CUB";
    if (strncmp(name, "thrust::", 8) == 0)
        return "Thrust";
    return strncmp(name, "cudnn", 5) == 0 ? "cuDNN" : NULL;
}

/* A row that waits for its answer is set against PEER+copy, where the table has that. */
static const record *fastest_peer(const table *all, const record *row)
{
    char names[sizeof row->peers], with_copy[sizeof names + sizeof "+copy"], *rest;
    memcpy(names, row->peers, sizeof names);
    const record *fastest = NULL;
    for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        snprintf(with_copy, sizeof with_copy, "%s+copy", name);
        const record *peer = table_find(all, with_copy, row);
        peer = peer ? peer : table_find(all, name, row);
        if (maker_of(name) && peer && peer->ok &&
            (!fastest || peer->median_us < fastest->median_us))
            fastest = peer;
    }
    return fastest;
}

static void add_case(const record *row, const record *peer, const char *version_of_table)
{
    stored_case next = {*row, *peer, row->ok ? peer->median_us / row->median_us : 0};
    if (!*next.peer.version)
        snprintf(next.peer.version, sizeof next.peer.version, "%s", version_of_table);
    family *its = family_of(row);
    if (its->cases == 0 || next.speed < its->worst.speed)
        its->worst = next;
    if (its->cases == 0 || next.speed > its->best.speed)
        its->best = next;
    its->cases++;
}

static const char *stated(const conditions *in, const char *name, const char *path)
{
    const char *value = value_of(in, name);
    if (!value)
        stop("the conditions beside %s do not state the %s", path, name);
    return value;
}

static void add_table(const char *path)
{
    table all = table_read(path);
    conditions under = read_conditions(path);
    snprintf(card, sizeof card, "%s", stated(&under, "card", path));
    char commit[128];
    snprintf(commit, sizeof commit, "`%s`", stated(&under, "commit", path));
    size_t used = strlen(commits);
    if (!strstr(commits, commit))
        snprintf(commits + used, sizeof commits - used, used ? " and %s" : "%s", commit);

    for (const record *row = all.records; row < all.records + all.count; row++) {
        const record *peer = counts(&all, row) ? fastest_peer(&all, row) : NULL;
        if (peer)
            add_case(row, peer, stated(&under, "cub", path));
    }
    free(under.text);
    free(all.records);
}

static void print_case(const stored_case *shown)
{
    const record *ours = &shown->ours;
    const char *variant = strchr(ours->name, '+');
    char count[COUNT_TEXT];
    if (ours->ok)
        printf(" %.2f× |", shown->speed);
    else
        printf(" FAILED |");
    printf(" %s, %s%s%s%s;", ours->type, format_count(count, ours->n), variant ? ", " : "",
           variant ? variant : "", is_on_gpu_clock(ours) ? "" : ", call clock");
    printf(" %s %s%s |", maker_of(shown->peer.name), shown->peer.version,
           strstr(shown->peer.name, "+copy") ? " and a copy" : "");
}

static int by_name(const void *a, const void *b)
{
    const char *left = ((const family *)a)->name, *right = ((const family *)b)->name;
    return *left == *right ? strcmp(left, right) : *right - *left; /* functions, and then macros */
}

int main(int argc, char **argv)
{
    if (argc != 2)
        stop("usage: summary FOLDER");
    char pattern[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/*.csv", argv[1]);
    glob_t tables;
    if (glob(pattern, 0, NULL, &tables) != 0)
        stop("%s holds no tables", argv[1]);
    for (size_t i = 0; i < tables.gl_pathc; i++)
        if (is_timing_table(tables.gl_pathv[i]))
            add_table(tables.gl_pathv[i]);
    globfree(&tables);
    if (family_count == 0)
        stop("no table in %s sets the library against CUB or Thrust", argv[1]);

    qsort(families, family_count, sizeof *families, by_name);
    printf("%s, measured at commit %s:\n\n", card, commits);
    puts(
        "| algorithm | cases | worst | its type, size and peer | best | its type, size and peer |");
    puts("|---|--:|--:|---|--:|---|");
    for (const family *next = families; next < families + family_count; next++) {
        printf("| `%s` | %zu |", next->name, next->cases);
        print_case(&next->worst);
        print_case(&next->best);
        putchar('\n');
    }
    return EXIT_SUCCESS;
}
