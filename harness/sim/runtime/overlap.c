/* Races between streams, and between a stream and the host. Each queue and the host have a vector
 * clock. Work that the host has not waited for leaves footprints; a kernel's are only bounds,
 * within which the records of shadow.c tell which words it used. */
#include "overlap.h"

#include <string.h>

#define MAX_FOOTPRINTS 512 /* the older half are then forgotten */

static struct sim_clock clocks[MAX_QUEUES], host, of_blocking_queues;
static uint64_t work_count;
static struct sim_footprint footprints[MAX_FOOTPRINTS], current;
static size_t footprint_count;
bool sim_overlaps_a_copy;
sim_time sim_overlap_since = UINT32_MAX;

static const char stream_title[] = "race between streams";
static const char stream_cure[] =
    "Streams run independently. Queue both on one stream, or record an event after the first and "
    "have the second's stream wait for it with cudaStreamWaitEvent.";

static const char copy_cure[] =
    "A cudaMemcpy to the device can return before its data has arrived, and a non-blocking stream "
    "does not wait for it. Use cudaMemcpyAsync on that stream, or call cudaDeviceSynchronize.";

struct sim_queue sim_new_queue(bool is_blocking)
{
    static unsigned count;
    return (struct sim_queue){1 + count++ % (MAX_QUEUES - 1), is_blocking};
}

static void join(struct sim_clock *clock, const struct sim_clock *other)
{
    for (unsigned queue = 0; queue < MAX_QUEUES; queue++)
        if (other->finished[queue] > clock->finished[queue])
            clock->finished[queue] = other->finished[queue];
}

struct sim_clock sim_clock_of(struct sim_queue queue)
{
    struct sim_clock *clock = &clocks[queue.index];
    join(clock, &host);
    if (queue.is_blocking)
        join(clock, queue.index == 0 ? &of_blocking_queues : &clocks[0]);
    return *clock;
}

void sim_queue_waits(struct sim_queue queue, const struct sim_clock *clock)
{
    join(&clocks[queue.index], clock);
    if (queue.is_blocking)
        join(&of_blocking_queues, clock);
}

static void keep_footprints(const struct sim_region *dropped)
{
    size_t kept = 0;
    for (size_t i = 0; i < footprint_count; i++)
        if (footprints[i].number <= host.finished[footprints[i].queue] &&
            footprints[i].region->space != SIM_DEVICE)
            sim_lift_guard();
    for (size_t i = 0; i < footprint_count; i++)
        if (footprints[i].region != dropped &&
            footprints[i].number > host.finished[footprints[i].queue])
            footprints[kept++] = footprints[i];
    footprint_count = kept;
}

void sim_host_waits(const struct sim_clock *clock)
{
    for (unsigned queue = 0; queue < MAX_QUEUES && !clock; queue++)
        host.finished[queue] = work_count;
    if (clock)
        join(&host, clock);
    keep_footprints(NULL);
}

void sim_leave_copy_under_way(void)
{
    struct sim_clock before = clocks[0];
    before.finished[0] = current.number - 1;
    sim_host_waits(&before);
    for (size_t i = 0; i < footprint_count; i++)
        footprints[i].has_returned |= footprints[i].number == current.number;
}

void sim_drop_footprints(const struct sim_region *region)
{
    keep_footprints(region);
}

const struct sim_footprint *sim_footprint_at(size_t index)
{
    return index < footprint_count ? &footprints[index] : NULL;
}

static void leave_footprint(const struct sim_region *region, struct sim_span reads,
                            struct sim_span writes)
{
    if (footprint_count == MAX_FOOTPRINTS) {
        footprint_count /= 2;
        memmove(footprints, footprints + footprint_count, footprint_count * sizeof *footprints);
    }
    current.region = region;
    current.reads = reads;
    current.writes = writes;
    footprints[footprint_count++] = current;
}

static bool overlaps_current(const struct sim_footprint *footprint)
{
    return footprint->number > clocks[current.queue].finished[footprint->queue];
}

/* The first byte of `span` that the footprint writes, or else reads; NULL if there is none. */
static const char *first_use(const struct sim_footprint *footprint, struct sim_span span,
                             bool of_writes, const void **code)
{
    struct sim_span used = of_writes ? footprint->writes : footprint->reads;
    const char *at = span.start > used.start ? span.start : used.start;
    const char *end = span.end < used.end ? span.end : used.end;
    *code = footprint->code;
    for (; at < end && footprint->kernel; at += 4 - (uintptr_t)at % 4) {
        const struct sim_access *access =
            sim_recall(footprint->region, at, of_writes ? SIM_LAST_WRITE : SIM_LAST_READ);
        if (access && access->time >= footprint->started && access->time <= footprint->ended &&
            access->bytes >> (uintptr_t)at % 4 & 1 && access->manner != SIM_VOLATILE &&
            access->manner != SIM_ORDERED)
            return at;
    }
    return at < end ? at : NULL;
}

struct clash {
    const char *address; /* NULL for none */
    struct sim_phrase element, other;
};

static struct clash clash_with(const struct sim_footprint *footprint, struct sim_span span,
                               bool is_write)
{
    const void *code;
    struct clash clash = {.address = first_use(footprint, span, true, &code)};
    const char *does = clash.address ? "writes" : "reads";
    if (!clash.address && is_write)
        clash.address = first_use(footprint, span, false, &code);
    if (!clash.address)
        return clash;
    clash.element = sim_name_element(footprint->region, clash.address, 4);
    snprintf(clash.other.text, sizeof clash.other.text, "%s%.60s, queued on line %d, %s it",
             footprint->kernel ? "the kernel " : "",
             footprint->kernel ? footprint->kernel : "a copy or fill", sim_locate(code).line, does);
    return clash;
}

static const char host_cure[] = "A launch or an Async call returns before its work is done. Call "
                                "cudaDeviceSynchronize or cudaStreamSynchronize first.";

static void doubt_host_use(const struct sim_footprint *launch, const char *address, sim_site site)
{
    if (launch->is_sampled && address >= launch->writes.start && address < launch->writes.end &&
        sim_claim_warning(site))
        sim_warn(sim_describe(site, 0, "the host has not waited", host_cure,
                              "The host uses %s here. The kernel %s, queued on line %d, may not "
                              "have finished, and its watched blocks write on both sides of it.",
                              sim_name_element(launch->region, address, 4).text, launch->kernel,
                              sim_locate(launch->code).line));
}

void sim_check_host_use(const char *address, bool is_write, const void *code)
{
    for (size_t i = 0; i < footprint_count; i++) {
        if (footprints[i].signals_host ||
            !sim_is_within(address, footprints[i].region->start, footprints[i].region->bytes))
            continue;
        struct clash clash =
            clash_with(&footprints[i], (struct sim_span){address, address + 1}, is_write);
        if (clash.address)
            sim_fail(code, "the host has not waited", host_cure,
                     "The host uses %s here; %s, and may not have finished.", clash.element.text,
                     clash.other.text);
        doubt_host_use(&footprints[i], address, sim_site_at(code, 0));
    }
}

/* A cudaMemcpy has nearly always arrived in time, so a program is warned of it, once. */
static void report_clash(struct sim_footprint *other, struct sim_fault fault)
{
    if (other->has_returned)
        snprintf(fault.cure, sizeof fault.cure, "%s", copy_cure);
    if (other->has_returned && !sim_settings.strict_calls) {
        other->reads = other->writes = (struct sim_span){0};
        if (sim_claim_warning(sim_site_at(other->code, 0)))
            sim_warn(fault);
    } else if (current.kernel) {
        sim_hold(SIM_RANK_STREAMS, fault);
    } else {
        sim_report(fault);
    }
}

/* Storing what is there already changes nothing, whenever it happens. */
static bool changes(const struct sim_work *work)
{
    if (work->kind == SIM_WORK_COPY)
        return memcmp(work->to, work->from, work->bytes) != 0;
    const char *to = work->to;
    return to[0] != (char)work->byte || memcmp(to, to + 1, work->bytes - 1) != 0;
}

static void follow_transfer(const struct sim_work *work, const char *start, bool is_write)
{
    const struct sim_region *region = start ? sim_region_holding(start, work->bytes) : NULL;
    if (!region || region->space == SIM_STATIC || work->bytes == 0)
        return;
    struct sim_span span = {start, start + work->bytes}, none = {0};
    for (size_t i = 0; i < footprint_count; i++) {
        if (footprints[i].region != region || !overlaps_current(&footprints[i]))
            continue;
        struct clash clash = clash_with(&footprints[i], span, is_write);
        if (clash.address && (!is_write || changes(work)))
            report_clash(
                &footprints[i],
                sim_describe(sim_site_at(current.code, 0), 0, stream_title, stream_cure,
                             "This call %s %s; on another stream %s, and nothing orders the two.",
                             is_write ? "writes" : "reads", clash.element.text, clash.other.text));
    }
    leave_footprint(region, is_write ? none : span, is_write ? span : none);
}

static bool is_a_kernel_under_way(void)
{
    for (size_t i = 0; i < footprint_count; i++)
        if (footprints[i].kernel)
            return true;
    return false;
}

void sim_begin_work(struct sim_queue queue, const struct sim_work *work)
{
    sim_lift_guard();
    if (work->kind == SIM_WORK_KERNEL && !is_a_kernel_under_way())
        sim_forget_accesses();
    if (!sim_settings.is_program)
        return;
    struct sim_clock clock = sim_clock_of(queue);
    clock.finished[queue.index] = ++work_count;
    sim_queue_waits(queue, &clock);
    current = (struct sim_footprint){.number = work_count,
                                     .queue = queue.index,
                                     .code = sim_call_code(),
                                     .started = sim_now + 1};
    if (work->kind == SIM_WORK_HOST) {
        sim_host_waits(&clock); /* the function may tell the rest of the host that it has run */
    } else if (work->kind != SIM_WORK_KERNEL) {
        follow_transfer(work, work->kind == SIM_WORK_COPY ? work->from : NULL, false);
        follow_transfer(work, work->to, true);
    } else {
        current.kernel = work->launch.kernel->heading.name;
        current.code = work->launch.code;
        for (size_t i = 0; i < footprint_count; i++) {
            if (!overlaps_current(&footprints[i]))
                continue;
            sim_overlaps_a_copy |= !footprints[i].kernel;
            if (footprints[i].kernel && footprints[i].started < sim_overlap_since)
                sim_overlap_since = footprints[i].started;
        }
    }
}

void sim_end_work(struct sim_queue queue, const struct sim_work *work)
{
    if (!sim_settings.is_program)
        return;
    if (work->kind == SIM_WORK_COPY) { /* to pageable memory, it is finished when it returns */
        const struct sim_region *region = sim_region_holding(work->to, work->bytes);
        if (!region || region->space == SIM_STATIC)
            sim_host_waits(&clocks[queue.index]);
    }
    if (work->kind != SIM_WORK_KERNEL)
        return;
    sim_overlap_since = UINT32_MAX;
    sim_overlaps_a_copy = false;
    current.ended = sim_now;
    current.is_sampled = sim_grid.is_sampled;
    struct sim_region *region;
    for (size_t i = 0; sim_grid.steps > 0 && (region = sim_region_at(i)); i++) {
        if (region->reads.end || region->writes.end)
            leave_footprint(region, region->reads, region->writes);
        region->reads = region->writes = (struct sim_span){0};
    }
}

void sim_note_signal_to_host(void)
{
    current.signals_host = true;
}

static __attribute__((noinline)) void check_against_copies(const struct sim_region *region,
                                                           struct sim_span span, bool is_write)
{
    for (size_t i = 0; i < footprint_count && sim_would_hold(SIM_RANK_STREAMS); i++) {
        if (footprints[i].region != region || footprints[i].kernel ||
            !overlaps_current(&footprints[i]))
            continue;
        struct clash clash = clash_with(&footprints[i], span, is_write);
        if (clash.address)
            report_clash(
                &footprints[i],
                sim_describe(sim_site_of(sim_self), 0, stream_title, stream_cure,
                             "%s, launched on line %d, %s %s here; on another stream %s, and "
                             "nothing orders the two.",
                             current.kernel, sim_locate(current.code).line,
                             is_write ? "writes" : "reads", clash.element.text, clash.other.text));
    }
}

void sim_note_kernel_access(struct sim_region *region, const char *address, size_t bytes,
                            bool is_write, enum sim_manner manner)
{
    sim_widen(is_write ? &region->writes : &region->reads, address, bytes);
    if (manner == SIM_VOLATILE || manner == SIM_ORDERED)
        current.signals_host |= region->space != SIM_DEVICE;
    else if (sim_overlaps_a_copy)
        check_against_copies(region, (struct sim_span){address, address + bytes}, is_write);
}

static const struct sim_footprint *overlapping_launch(sim_time time)
{
    for (size_t i = 0; i < footprint_count; i++)
        if (footprints[i].kernel && footprints[i].started <= time && time <= footprints[i].ended)
            return overlaps_current(&footprints[i]) ? &footprints[i] : NULL;
    return NULL;
}

bool sim_overlaps_launch(const struct sim_access *earlier)
{
    return sim_would_hold(SIM_RANK_STREAMS) && overlapping_launch(earlier->time);
}

struct sim_fault sim_describe_stream_race(const struct sim_race *race)
{
    const struct sim_footprint *other = overlapping_launch(race->earlier.time);
    struct sim_region named = sim_as_named(race->region, race->word);
    return sim_describe(race->later.site, race->earlier.site, stream_title, stream_cure,
                        "%s, launched on line %d, %s %s here; on another stream the kernel %s, "
                        "launched on line %d, %s it, and nothing orders the two.",
                        current.kernel, sim_locate(current.code).line,
                        race->later.is_write ? "writes" : "reads",
                        sim_name_element(&named, race->word, 4).text, other->kernel,
                        sim_locate(other->code).line, race->earlier.is_write ? "writes" : "reads");
}
