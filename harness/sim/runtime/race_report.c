/* What to say of a race: which rule it breaks, and so what would cure it. */
#include "watch.h"

/* A race is told from its read, so that the line does not depend on which thread ran first. */
struct story {
    const struct sim_access *write, *other;
    struct sim_phrase writer, other_thread, element;
    const char *does; /* what `other` does */
    int write_line, other_line;
    bool same_block;
};

static int line_of(const struct sim_access *access)
{
    return sim_locate(sim_users_code(access->site)).line;
}

bool sim_is_on_one_line(const struct sim_race *race)
{
    return line_of(&race->earlier) == line_of(&race->later);
}

static struct story story_of(const struct sim_race *race)
{
    const struct sim_access *write = race->earlier.is_write ? &race->earlier : &race->later;
    const struct sim_access *other = race->earlier.is_write ? &race->later : &race->earlier;
    struct sim_region named = sim_as_named(race->region, race->word);
    return (struct story){.write = write,
                          .other = other,
                          .writer = sim_name_thread(write->block, write->thread),
                          .other_thread = sim_name_thread(other->block, other->thread),
                          .element =
                              sim_name_element(&named, race->word + __builtin_ctz(other->bytes), 4),
                          .does = other->is_write ? "writes" : "reads",
                          .write_line = line_of(write),
                          .other_line = line_of(other),
                          .same_block = write->block == other->block};
}

/* In one block, and in different turns of a loop: it may be two rounds that lack a barrier. */
static bool may_be_two_rounds(const struct sim_race *race)
{
    return race->earlier.block == race->later.block && race->earlier.path != race->later.path;
}

/* Both read the word and wrote it back. In shared memory, two rounds are the usual cause. */
static bool loses_update(const struct sim_race *race)
{
    const struct sim_access *a = &race->earlier, *b = &race->later;
    return race->order == SIM_UNORDERED && !a->is_locked && !b->is_locked && a->follows_read &&
           b->follows_read && !(may_be_two_rounds(race) && race->region->space == SIM_SHARED);
}

static bool is_out_of_scope(const struct sim_race *race)
{
    const struct sim_access *a = &race->earlier, *b = &race->later;
    return a->block != b->block && a->manner != SIM_PLAIN && b->manner != SIM_PLAIN &&
           (a->is_block_scope || b->is_block_scope);
}

static enum sim_rank rank_of(const struct sim_race *race)
{
    if (is_out_of_scope(race))
        return SIM_RANK_SCOPE;
    if (loses_update(race))
        return SIM_RANK_ATOMIC;
    if (race->earlier.block != race->later.block)
        return SIM_RANK_BLOCKS;
    bool same_warp = race->earlier.thread / SIM_WARP_SIZE == race->later.thread / SIM_WARP_SIZE;
    return same_warp ? SIM_RANK_LOCKSTEP : SIM_RANK_BARRIER;
}

static struct sim_fault describe_unfenced(const struct sim_race *race, const struct story *story)
{
    /* An order of SIM_BEFORE means that the earlier thread is the one with no fence. */
    const struct sim_access *taker = race->order == SIM_BEFORE ? &race->earlier : &race->later;
    const struct sim_access *giver = race->order == SIM_BEFORE ? &race->later : &race->earlier;
    return sim_describe(
        taker->site, giver->site,
        taker->is_locked ? "a lock with no fence after it" : "a signal with no fence after it",
        taker->is_locked ? "Call __threadfence() after taking the lock, as well as before giving "
                           "it back. __threadfence_block() will do only within one block."
                         : "Without one, CUDA lets it take an old value from the cache. Call "
                           "__threadfence() between the signal and this line.",
        "%s %s %s here, and %s %s it on line %d. The first has %s, but has run no %s since.",
        sim_name_thread(taker->block, taker->thread).text, taker->is_write ? "writes" : "reads",
        story->element.text, sim_name_thread(giver->block, giver->thread).text,
        giver->is_write ? "writes" : "reads", line_of(giver),
        taker->is_locked ? "taken a lock" : "seen the second's signal",
        story->same_block ? "fence" : "__threadfence()");
}

static struct sim_fault describe_unpublished(const struct sim_race *race, const struct story *story)
{
    const struct sim_access *first = &race->earlier, *second = &race->later;
    return sim_describe(
        first->site, second->site,
        first->is_locked ? "a lock given back with no fence" : "a result published with no fence",
        race->order == SIM_OUT_OF_SCOPE
            ? "A fence or an atomic that ends in _block orders nothing for another block. Use "
              "__threadfence(), and atomics with no suffix."
            : "Another thread may see the signal before it sees the result. Store the result, call "
              "__threadfence(), and only then signal.",
        "%s %s %s here, and %s %s it on line %d. No __threadfence() and signal, in that order, "
        "come between the two.",
        sim_name_thread(first->block, first->thread).text, first->is_write ? "writes" : "reads",
        story->element.text, sim_name_thread(second->block, second->thread).text,
        second->is_write ? "writes" : "reads", line_of(second));
}

static const char *cure_for(const struct sim_race *race, const struct story *story)
{
    if (race->is_filter)
        return "That is harmless if an old value only costs an atomic that was not needed. To make "
               "it no race, read it with an atomic too.";
    if (race->is_same_value)
        return "The value was the same as before, so this did no harm here. With other data it "
               "may.";
    if (race->earlier.is_locked != race->later.is_locked)
        return "Only one of the two holds a lock. Every use must hold it.";
    if (!story->other->is_write && story->write->manner >= SIM_UPDATE &&
        story->write_line == story->other_line)
        return "The value can change between the read and the atomic. Use one atomic that does "
               "the whole job, such as atomicMax, or a loop around atomicCAS.";
    if (story->other->is_write &&
        (story->other->manner >= SIM_UPDATE) != (story->write->manner >= SIM_UPDATE))
        return "One is an atomic and the other a plain store. Set a starting value before any "
               "thread's atomic: before the launch, or before a barrier if only this block uses "
               "it.";
    if (!story->same_block)
        return "Blocks run in any order, and __syncthreads() holds only one of them. Give each "
               "block a place of its own, or leave this to a later launch.";
    if (story->other->is_write && story->other->site == story->write->site)
        return "Only one thread may store to a place between two barriers.";
    if (story->write_line == story->other_line && story->write->path == story->other->path &&
        rank_of(race) != SIM_RANK_LOCKSTEP)
        return "Both are in the same turn of one statement. In one step, no thread may read what "
               "another writes.";
    if (rank_of(race) == SIM_RANK_LOCKSTEP)
        return "The lanes of a warp do not run in lockstep, and volatile does not make them. Pass "
               "the value with __shfl_down_sync, or put __syncwarp() between the two.";
    return "Either can come first. If one must, put a __syncthreads() between them.";
}

static struct sim_fault describe_plain_race(const struct sim_race *race, const struct story *story)
{
    const struct sim_access *write = story->write, *other = story->other;
    const char *cure = cure_for(race, story), *element = story->element.text;
    bool is_shared = race->region->space == SIM_SHARED;
    if (!story->same_block)
        return sim_describe(other->site, write->site, "race between blocks", cure,
                            "%s %s %s here; %s writes it on line %d, and nothing orders the two.",
                            story->other_thread.text, story->does, element, story->writer.text,
                            story->write_line);
    if (other->is_write && other->site == write->site && !is_shared)
        return sim_describe(other->site, write->site, "several threads store the result", cure,
                            "Threads %u and %u write different values to %s here, and either can "
                            "come last.",
                            (unsigned)write->thread, (unsigned)other->thread, element);
    bool same_warp = rank_of(race) == SIM_RANK_LOCKSTEP;
    const char *title = is_shared ? "race on shared memory" : "race on global memory";
    return sim_describe(
        other->site, write->site, same_warp ? "race within a warp" : title, cure,
        "thread %u %s %s here; thread %u%s writes it on line %d, with no barrier in between.",
        (unsigned)other->thread, story->does, element, (unsigned)write->thread,
        same_warp ? ", of the same warp," : "", story->write_line);
}

static struct sim_fault describe_lost_update(const struct sim_race *race, const struct story *story)
{
    const char *title = "a plain update where an atomic is needed";
    const char *cure =
        "Both can read the old value, and then one update is lost. Use atomicAdd, or "
        "the atomic for your operation, which reads and writes in one step.";
    if (may_be_two_rounds(race)) {
        title = "race on global memory";
        cure =
            "One update can be lost. If either may come first, use atomicAdd, or the atomic for "
            "your operation. If they are rounds that must go in order, put a barrier between them.";
    }
    return sim_describe(race->earlier.site, race->later.site, title, cure,
                        "%s and %s both read %s, change it and write it back.", story->writer.text,
                        story->other_thread.text, story->element.text);
}

static struct sim_fault describe(const struct sim_race *race)
{
    struct story story = story_of(race);
    const struct sim_access *earlier = &race->earlier, *later = &race->later;
    if (is_out_of_scope(race)) {
        const struct sim_access *narrow = later->is_block_scope ? later : earlier;
        const struct sim_access *other = later->is_block_scope ? earlier : later;
        return sim_describe(
            narrow->site, other->site, "an atomic of too small a scope",
            "Between blocks, use the atomic with no _block suffix, or device scope.",
            "%s uses %s here with an atomic for its own block only, and %s uses it "
            "on line %d.",
            sim_name_thread(narrow->block, narrow->thread).text, story.element.text,
            sim_name_thread(other->block, other->thread).text, line_of(other));
    }
    if (loses_update(race))
        return describe_lost_update(race, &story);
    if (race->order <= SIM_UNFENCED)
        return describe_unfenced(race, &story);
    bool was_signalled = !race->is_filter && !story.same_block && !later->is_write &&
                         earlier->manner <= SIM_VOLATILE && race->has_polled;
    if (race->order == SIM_OUT_OF_SCOPE || (earlier->is_locked && race->may_be_locked) ||
        (was_signalled && earlier->is_locked == later->is_locked))
        return describe_unpublished(race, &story);
    return describe_plain_race(race, &story);
}

void sim_report_race(const struct sim_race *race)
{
    if (race->earlier.time < sim_grid.started) {
        if (sim_would_hold(SIM_RANK_STREAMS))
            sim_hold(SIM_RANK_STREAMS, sim_describe_stream_race(race));
        return;
    }
    if (sim_self)
        sim_emit((struct sim_event){.kind = SIM_EVENT_RACE,
                                    .region = race->region,
                                    .address = race->word,
                                    .value = race->earlier.thread});
    if (sim_settings.warns_of_races)
        sim_warn_of_race(race);
    else if (sim_would_hold(rank_of(race)))
        sim_hold(rank_of(race), describe(race));
}

void sim_warn_of_race(const struct sim_race *race)
{
    if (sim_claim_warning(race->order == SIM_UNFENCED ? race->later.site : race->earlier.site))
        sim_warn(describe(race));
}
