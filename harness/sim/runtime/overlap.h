/* Work runs as it is queued, but on a GPU it would run later, beside the host and other streams.
 * These calls keep track of what CUDA does order, so that the rest can be checked for races. */
#ifndef SIM_OVERLAP_H
#define SIM_OVERLAP_H

#include "api.h"
#include "watch.h"

/* Streams beyond this many share a queue, which only makes them look more ordered. */
#define MAX_QUEUES 64

/* For each queue, the number of the latest piece of work that is sure to be finished. */
struct sim_clock {
    uint64_t finished[MAX_QUEUES];
};

struct sim_queue {
    unsigned index; /* 0 is the default stream */
    bool is_blocking;
};

/* What one piece of work, which the host has not waited for, does to one region. */
struct sim_footprint {
    uint64_t number;
    unsigned queue;
    const void *code;
    const char *kernel; /* NULL for a copy or a fill, which uses all of its spans */
    const struct sim_region *region;
    struct sim_span reads, writes;
    sim_time started, ended;
    bool is_sampled;   /* some of the kernel's accesses were not seen */
    bool signals_host; /* the host may have waited for it by polling */
    bool has_returned; /* a cudaMemcpy, whose last bytes may still be on their way */
};

/* overlap.c */
struct sim_queue sim_new_queue(bool is_blocking);
void sim_begin_work(struct sim_queue queue, const struct sim_work *work);
void sim_end_work(struct sim_queue queue, const struct sim_work *work);
struct sim_clock sim_clock_of(struct sim_queue queue);
void sim_queue_waits(struct sim_queue queue, const struct sim_clock *clock);
void sim_host_waits(const struct sim_clock *clock); /* NULL for everything */
void sim_leave_copy_under_way(void); /* the host waits for all that came before it on stream 0 */
void sim_drop_footprints(const struct sim_region *region);
const struct sim_footprint *sim_footprint_at(size_t index); /* NULL after the last */
void sim_check_host_use(const char *address, bool is_write, const void *code);

/* guard.c */
void sim_lift_guard(void); /* until the outermost call of the runtime returns */
void sim_post_guard(void);
bool sim_meet_guard(char *address, const void *code); /* true if the host may go on */

#endif
