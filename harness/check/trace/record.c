/* Follows the numbers through a run. Registers cannot be seen, so what a thread stores or shuffles
 * is put down to the values that it has just loaded or received. Zeros are left out. */
#include "picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A thread that has handled one of the numbers. */
struct holder {
    unsigned block, thread;
    const void *fresh_code;
    int fresh[MAX_PARENTS - 2], fresh_count; /* taken in since it last gave a value out */
    int made, offered;
    bool has_raced;
};

static struct picture *picture;
static struct holder holders[MAX_NODES];
static int holder_count;
static unsigned launches, *barriers; /* passed by each block */

static struct holder *holder_of(unsigned block, unsigned thread, bool create)
{
    for (int i = 0; i < holder_count; i++)
        if (holders[i].block == block && holders[i].thread == thread)
            return &holders[i];
    picture->is_cut_short |= create && holder_count == MAX_NODES;
    if (!create || holder_count == MAX_NODES)
        return NULL;
    holders[holder_count] =
        (struct holder){.block = block, .thread = thread, .made = NO_NODE, .offered = NO_NODE};
    return &holders[holder_count++];
}

static int node_at(const struct sim_event *event, const char *address)
{
    for (int i = picture->node_count - 1; i >= 0; i--) {
        const struct node *node = &picture->nodes[i];
        if (node->address == address && !node->is_overwritten &&
            (event->region->space != SIM_SHARED ||
             (node->block == event->block && picture->rows[node->row].launch == launches)))
            return i;
    }
    return NO_NODE;
}

/* Memory is taken to hold floats, unless it is known to hold doubles. */
static size_t number_bytes(const struct sim_event *event)
{
    return event->region && event->region->holds_doubles ? sizeof(double) : sizeof(float);
}

static float number_at(const struct sim_event *event, const char *address)
{
    union {
        float narrow;
        double wide;
    } number;
    memcpy(&number, address, number_bytes(event));
    return event->region->holds_doubles ? (float)number.wide : number.narrow;
}

/* A counter, read as a float, is tiny. */
static bool is_number(float value)
{
    return isnormal(value) && fabsf(value) > 1e-20F;
}

static int find_row(const struct row *wanted, const struct node *node)
{
    int row = node->parent_count > 0;
    for (int i = 0; i < node->parent_count; i++)
        if (picture->nodes[node->parents[i]].row >= row)
            row = picture->nodes[node->parents[i]].row + 1;
    for (; row < picture->row_count; row++) {
        const struct row *known = &picture->rows[row];
        if (known->code == wanted->code && known->path == wanted->path &&
            known->launch == wanted->launch)
            return row;
    }
    picture->rows[picture->row_count] = *wanted;
    return picture->row_count++;
}

static int add_node(const struct sim_event *event, struct node node, struct row row)
{
    if (picture->node_count == MAX_NODES) {
        picture->is_cut_short = true;
        return NO_NODE;
    }
    if (node.address) {
        snprintf(row.name, sizeof row.name, "%s", event->region->name);
        row.is_shared = event->region->space == SIM_SHARED;
        node.index = (node.address - event->region->start) / (ptrdiff_t)number_bytes(event);
        node.is_output = strcmp(event->region->name, problem.output) == 0;
    }
    node.block = event->block;
    node.thread = event->thread;
    node.row = find_row(&row, &node);
    picture->nodes[picture->node_count] = node;
    return picture->node_count++;
}

static void take_in(const struct sim_event *event, int node)
{
    struct holder *holder = node == NO_NODE ? NULL : holder_of(event->block, event->thread, true);
    if (!holder)
        return;
    if (holder->fresh_count < (int)(sizeof holder->fresh / sizeof *holder->fresh))
        holder->fresh[holder->fresh_count++] = node;
    holder->fresh_code = event->code;
}

static void note_load(const struct sim_event *event, const char *address)
{
    int node = node_at(event, address);
    if (node == NO_NODE && is_number(number_at(event, address)) &&
        event->region->space != SIM_SHARED)
        node =
            add_node(event, (struct node){.value = number_at(event, address), .address = address},
                     (struct row){.launch = 1});
    take_in(event, node);
}

/* The fresh values, and the thread's own running sum if the value needs it. If only the last of the
 * fresh values matches, the others were overwritten; if only the running sum does, they were for
 * something else. */
static void find_parents(const struct holder *holder, struct node *node)
{
    float sum = 0;
    for (int i = 0; i < holder->fresh_count; i++)
        sum += picture->nodes[node->parents[node->parent_count++] = holder->fresh[i]].value;
    if (problem.compares && holder->made != NO_NODE && node->parent_count < 2 &&
        (node->parent_count == 0 || node->parents[0] != holder->made))
        node->parents[node->parent_count++] = holder->made;
    if (sum == node->value || problem.compares)
        return;
    int last = holder->fresh_count > 0 ? holder->fresh[holder->fresh_count - 1] : NO_NODE;
    if (holder->made != NO_NODE && sum + picture->nodes[holder->made].value == node->value) {
        node->parents[node->parent_count++] = holder->made;
    } else if (last != NO_NODE && picture->nodes[last].value == node->value) {
        node->parents[0] = last;
        node->parent_count = 1;
    } else if (holder->made != NO_NODE && picture->nodes[holder->made].value == node->value) {
        node->parents[0] = holder->made;
        node->parent_count = 1;
    }
}

/* Returns the node of a value that a thread stores at `address`, or offers to a shuffle. */
static int give_out(const struct sim_event *event, float value, const char *address)
{
    struct holder *holder = holder_of(event->block, event->thread, false);
    if (!holder)
        return NO_NODE;
    struct node node = {.value = value, .address = address, .is_racy = holder->has_raced};
    if (is_number(value) || isnan(value))
        find_parents(holder, &node);
    if (node.parent_count == 0 && holder->made != NO_NODE && is_number(value) && address &&
        strcmp(event->region->name, problem.output) == 0)
        node.parents[node.parent_count++] = holder->made; /* a last step, such as a root */
    if (node.parent_count == 0)
        return NO_NODE;

    const struct node *first = &picture->nodes[node.parents[0]];
    bool is_unchanged = node.parent_count == 1 && first->value == value;
    if (is_unchanged && (!address || (first->address == address && !first->is_overwritten)))
        holder->made = node.parents[0];
    else
        holder->made = add_node(
            event, node,
            (struct row){.code = address || !holder->fresh_code ? event->code : holder->fresh_code,
                         .path = event->path,
                         .launch = launches,
                         .barriers = barriers[event->block],
                         .is_atomic = event->kind == SIM_EVENT_ATOMIC});
    holder->fresh_count = 0;
    holder->has_raced = false;
    return holder->made;
}

static void note_store(const struct sim_event *event, const char *address)
{
    int before = node_at(event, address);
    if (event->kind == SIM_EVENT_ATOMIC && before != NO_NODE) {
        if (picture->nodes[before].value == number_at(event, address))
            return;
        take_in(event, before);
    }
    if (give_out(event, number_at(event, address), address) != before && before != NO_NODE)
        picture->nodes[before].is_overwritten = true;
}

static void note_warp_event(const struct sim_event *event)
{
    bool is_shuffle = event->kind == SIM_EVENT_SHUFFLE;
    struct holder *holder =
        holder_of(event->block, is_shuffle ? event->value : event->thread, false);
    if (!holder)
        return;
    if (is_shuffle)
        take_in(event, holder->offered);
    else
        holder->offered = give_out(event, offered_number(event), NULL);
}

static void note_race(const struct sim_event *event)
{
    if (node_at(event, event->address) == NO_NODE)
        return;
    struct holder *holder = holder_of(event->block, event->thread, true);
    if (holder)
        holder->has_raced = true;
}

static void observe(const struct sim_event *event)
{
    switch (event->kind) {
    case SIM_EVENT_LAUNCH:
        launches++;
        holder_count = 0;
        free(barriers);
        barriers = sim_allocate(event->block, sizeof *barriers);
        break;
    case SIM_EVENT_BARRIER:
        barriers[event->block]++;
        break;
    case SIM_EVENT_RACE:
        note_race(event);
        break;
    case SIM_EVENT_OFFER:
    case SIM_EVENT_SHUFFLE:
        note_warp_event(event);
        break;
    default:
        for (size_t at = 0; at + number_bytes(event) <= event->bytes; at += number_bytes(event))
            (event->kind == SIM_EVENT_LOAD ? note_load : note_store)(event, event->address + at);
    }
}

void record_picture(struct picture *into)
{
    picture = into;
    sim_settings.on_event = observe;
    problem.run_small(picture->caption, sizeof picture->caption);
}
