/* Instructions that only newer cards have. Each function here also works without them. */
#ifndef WARPFOLD_DEVICE_ARCH_CUH
#define WARPFOLD_DEVICE_ARCH_CUH

#include "warp.cuh"

/* Threads that a multiprocessor is sure to hold; and for __launch_bounds__, `wanted` blocks of this
 * size, or as many as fit. */
#define WF_RESIDENT_THREADS (WF_ARCHITECTURE >= 80 ? 1536 : 1024)
#define WF_BLOCKS_THAT_FIT(wanted, size)                                                           \
    ((wanted) * (size) <= WF_RESIDENT_THREADS ? (wanted) : WF_RESIDENT_THREADS / (size))

/* Whether code for an architecture is for multiprocessors with this much shared memory. */
#define WF_ROOMY_SHARED_BYTES (200 * 1024)
#define WF_IS_ROOMY(architecture) ((architecture) >= 90 && (architecture) < 120)

/* Whether a warp's increments of one word in shared memory count as one, or take turns. */
#define WF_MERGES_SHARED_INCREMENTS (WF_ARCHITECTURE >= 80)

/* The lower and the higher of two floats. A NaN wins, and -0 is below +0. */
static __device__ __forceinline__ float wf_min_or_nan(float a, float b)
{
#if WF_ARCHITECTURE >= 80
    asm("min.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
#else
    return (b < a) | (b != b) | ((b == a) & (__float_as_int(b) < 0)) ? b : a;
#endif
}

static __device__ __forceinline__ float wf_max_or_nan(float a, float b)
{
#if WF_ARCHITECTURE >= 80
    asm("max.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
#else
    return (b > a) | (b != b) | ((b == a) & (__float_as_int(b) >= 0)) ? b : a;
#endif
}

/* The sum, and the least, of a number from each lane. Every lane gets it. */
static __device__ __forceinline__ unsigned wf_warp_total(unsigned mine)
{
#if WF_ARCHITECTURE >= 80
    return __reduce_add_sync(WF_FULL_WARP, mine);
#else
    for (int distance = WF_WARP_SIZE / 2; distance > 0; distance /= 2)
        mine += __shfl_xor_sync(WF_FULL_WARP, mine, distance);
    return mine;
#endif
}

static __device__ __forceinline__ unsigned wf_warp_least(unsigned mine)
{
#if WF_ARCHITECTURE >= 80
    return __reduce_min_sync(WF_FULL_WARP, mine);
#else
    for (int distance = WF_WARP_SIZE / 2; distance > 0; distance /= 2)
        mine = min(mine, __shfl_xor_sync(WF_FULL_WARP, mine, distance));
    return mine;
#endif
}

/* Asks for these bytes to be brought into the L2 cache, and does not wait. One
 * thread calls it for a whole tile. It is only a hint, and older cards, whose
 * caches are small, go without. */
static __device__ __forceinline__ void wf_prefetch(const void *start, size_t bytes)
{
#if WF_ARCHITECTURE >= 90
    size_t skipped = -(uintptr_t)start % 16; /* the instruction takes whole 16-byte units */
    if (bytes >= skipped + 16)
        asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;"
                     :
                     : "l"(__cvta_generic_to_global((const char *)start + skipped)),
                       "r"((unsigned)(bytes - skipped) / 16 * 16));
#else
    (void)start;
    (void)bytes;
#endif
}

/* A launch from wf_start_follower may start once every block of the launch before it, its leader,
 * has called the first of these or has ended. So it takes no place that the leader still needs. The
 * second waits for all of the leader's work; after an ordinary launch, it returns at once. */
static __device__ __forceinline__ void wf_allow_follower(void)
{
#if WF_ARCHITECTURE >= 90
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

static __device__ __forceinline__ void wf_await_leader(void)
{
#if WF_ARCHITECTURE >= 90
    asm volatile("griddepcontrol.wait;" : : : "memory");
#endif
}

/* Orders this thread's accesses for the whole device: enough between data and a signal, on either
 * side. __threadfence also puts all fences in one order, which takes longer. */
static __device__ __forceinline__ void wf_fence(void)
{
#if WF_ARCHITECTURE
    asm volatile("fence.acq_rel.gpu;" : : : "memory");
#else
    __threadfence();
#endif
}

/* Volatile accesses to two 64-bit words on a 16-byte boundary. They are one instruction, which is
 * quicker, but nothing relies on that. */
static __device__ __forceinline__ void
wf_load_pair(const wf_slot_word *pair, unsigned long long *first, unsigned long long *second)
{
#if WF_ARCHITECTURE
    asm volatile("ld.volatile.global.v2.u64 {%0, %1}, [%2];"
                 : "=l"(*first), "=l"(*second)
                 : "l"(__cvta_generic_to_global((const void *)pair))
                 : "memory");
#else
    *first = pair[0];
    *second = pair[1];
#endif
}

static __device__ __forceinline__ void wf_store_pair(wf_slot_word *pair, unsigned long long first,
                                                     unsigned long long second)
{
#if WF_ARCHITECTURE
    asm volatile("st.volatile.global.v2.u64 [%0], {%1, %2};"
                 :
                 : "l"(__cvta_generic_to_global((const void *)pair)), "l"(first), "l"(second)
                 : "memory");
#else
    pair[0] = first;
    pair[1] = second;
#endif
}

/* A load and a store of data that is not wanted again. The cache drops it first, and so keeps what
 * wf_prefetch has brought in. */
static __device__ __forceinline__ uint4 wf_load_once(const uint4 *from)
{
#if WF_ARCHITECTURE >= 90
    return __ldcs(from);
#else
    return *from;
#endif
}

static __device__ __forceinline__ void wf_store_once(uint4 *to, uint4 bits)
{
#if WF_ARCHITECTURE >= 90
    __stcs(to, bits);
#else
    *to = bits;
#endif
}

/* The same for one element of any type. */
template <typename T>
__device__ __forceinline__ void wf_store_element_once(T *to, T element)
{
#if WF_ARCHITECTURE >= 90
    if constexpr (sizeof(T) == sizeof(unsigned) && alignof(T) == alignof(unsigned)) {
        unsigned bits;
        memcpy(&bits, &element, sizeof bits);
        __stcs((unsigned *)to, bits);
    } else {
        *to = element;
    }
#else
    *to = element;
#endif
}

/* Bulk copies between global and shared memory, which take no registers and no instructions while
 * they are on their way. Both ends and the size are multiples of 16 bytes. The whole block calls
 * each function. Without WF_HAS_BULK_COPIES they do nothing, and the threads must copy. */
#define WF_HAS_BULK_COPIES WF_IS_ROOMY(WF_ARCHITECTURE)

#if WF_HAS_BULK_COPIES
static __device__ __forceinline__ unsigned wf_bulk_barrier(void)
{
    __shared__ unsigned long long barrier;
    return (unsigned)__cvta_generic_to_shared(&barrier);
}
#endif

/* Once in a block's life. A barrier must come between this and wf_await_bulk_load. */
static __device__ __forceinline__ void wf_start_bulk_load(WF_UNUSED_ void *shared,
                                                          WF_UNUSED_ const void *global,
                                                          WF_UNUSED_ unsigned bytes)
{
#if WF_HAS_BULK_COPIES
    if (threadIdx.x != 0)
        return;
    asm volatile("mbarrier.init.shared.b64 [%0], 1;\n"
                 "fence.proxy.async.shared::cta;\n"
                 "mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;"
                 :
                 : "r"(wf_bulk_barrier()), "r"(bytes)
                 : "memory");
    if (bytes > 0)
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], "
                     "[%1], %2, [%3];"
                     :
                     : "r"((unsigned)__cvta_generic_to_shared(shared)),
                       "l"(__cvta_generic_to_global(global)), "r"(bytes), "r"(wf_bulk_barrier())
                     : "memory");
#endif
}

static __device__ __forceinline__ void wf_await_bulk_load(void)
{
#if WF_HAS_BULK_COPIES
    for (unsigned arrived = 0; !arrived;)
        asm volatile("{ .reg .pred done;\n"
                     "mbarrier.try_wait.parity.shared.b64 done, [%1], 0;\n"
                     "selp.u32 %0, 1, 0, done; }"
                     : "=r"(arrived)
                     : "r"(wf_bulk_barrier())
                     : "memory");
#endif
}

/* After a thread's last write to shared memory. A barrier must come between this and the store. */
static __device__ __forceinline__ void wf_release_to_bulk_store(void)
{
#if WF_HAS_BULK_COPIES
    asm volatile("fence.proxy.async.shared::cta;" : : : "memory");
#endif
}

/* Thread 0 waits until the shared memory has been read, and so keeps the block from ending. */
static __device__ __forceinline__ void
wf_bulk_store(WF_UNUSED_ void *global, WF_UNUSED_ const void *shared, WF_UNUSED_ unsigned bytes)
{
#if WF_HAS_BULK_COPIES
    if (threadIdx.x == 0 && bytes > 0)
        asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;\n"
                     "cp.async.bulk.commit_group;\n"
                     "cp.async.bulk.wait_group.read 0;"
                     :
                     : "l"(__cvta_generic_to_global(global)),
                       "r"((unsigned)__cvta_generic_to_shared(shared)), "r"(bytes)
                     : "memory");
#endif
}

#endif
