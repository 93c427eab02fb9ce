/* The simulator's cures suit the usual cause in any program. In an exercise the same fault has
 * other causes, often a wrong index, so these give only the rule that was broken. */
#include "check.h"

static const struct rewording {
    const char *title, *phrase_of_cure; /* which faults it is for */
    const char *cure;
} rewordings[] = {
    {"race between blocks", "Blocks run in any order",
     "Blocks run in any order, and __syncthreads() holds only one of them."},
    {"a read of memory that nothing wrote", "Device memory", "Device memory starts uninitialised."},
    {"a read of memory that nothing wrote", "Shared memory", "Shared memory starts uninitialised."},
    {"out of bounds in shared memory", "",
     "An index must be at least 0, and less than the length."},
    {"a shuffle from a lane that is not taking part", "",
     "Every lane in the mask must make the call, and only those lanes can be read."},
    {"a barrier that only some threads reach", "Every thread of the block",
     "Every thread of the block must reach the same __syncthreads(), the same number of times."},
    {"misaligned access", "",
     "A float4 must start at a multiple of 16 bytes, and a float2 at a multiple of 8."},
    {"access outside device memory", "",
     "A kernel can use only memory from cudaMalloc and the like, until that is freed."},
    {"the kernel never ends", "", ""},
    {"invalid call", "Check its arguments", ""},
};

bool is_lost_update(const struct sim_fault *fault)
{
    return strstr(fault->detail, "change it and write it back") != NULL;
}

void reword(struct sim_fault *fault)
{
    for (size_t i = 0; i < sizeof rewordings / sizeof *rewordings; i++)
        if (strcmp(fault->title, rewordings[i].title) == 0 &&
            strstr(fault->cure, rewordings[i].phrase_of_cure))
            snprintf(fault->cure, sizeof fault->cure, "%s", rewordings[i].cure);
    if (!problem.needs_atomics && is_lost_update(fault)) {
        snprintf(fault->title, sizeof fault->title, "several threads update one place");
        snprintf(fault->cure, sizeof fault->cure,
                 "Both can read the old value, and then one update is lost. Each place must belong "
                 "to one thread at a time.");
    }
    if (problem.advise)
        problem.advise(fault);
}
