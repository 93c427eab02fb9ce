/* Cooperative groups: the grid, the block, and tiles of up to a warp. */
#ifndef SIM_COOPERATIVE_GROUPS_H
#define SIM_COOPERATIVE_GROUPS_H

#include <cuda_runtime.h>

namespace cooperative_groups
{

struct thread_block {
    SIM_BUILTIN void sync()
    {
        sim_barrier(false, SIM_CALLER);
    }
    SIM_BUILTIN unsigned thread_rank()
    {
        return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    }
    static unsigned size()
    {
        return blockDim.x * blockDim.y * blockDim.z;
    }
    static constexpr auto &num_threads = size;
};

struct grid_group {
    using arrival_token = unsigned;

    SIM_BUILTIN arrival_token barrier_arrive()
    {
        return sim_grid_arrive(SIM_CALLER);
    }
    SIM_BUILTIN void barrier_wait(arrival_token &&token)
    {
        sim_grid_wait(token, SIM_CALLER);
    }
    SIM_BUILTIN void sync()
    {
        sim_grid_wait(sim_grid_arrive(SIM_CALLER), SIM_CALLER);
    }
    static unsigned long long block_rank()
    {
        return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static unsigned long long num_blocks()
    {
        return 1ull * gridDim.x * gridDim.y * gridDim.z;
    }
    static unsigned long long thread_rank()
    {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
    static unsigned long long size()
    {
        return num_blocks() * thread_block::size();
    }
    static constexpr auto &num_threads = size;
};

#define SIM_TILE_SHUFFLE(name, operation)                                                          \
    template <typename T>                                                                          \
    SIM_BUILTIN T name(T value, int operand)                                                       \
    {                                                                                              \
        return sim_shuffle(operation, mask(), value, operand, Size, SIM_CALLER);                   \
    }

template <unsigned Size>
struct thread_block_tile {
    static_assert(Size <= 32, "the simulator has no tiles larger than a warp");

    static constexpr unsigned size()
    {
        return Size;
    }
    static constexpr auto &num_threads = size;
    static unsigned thread_rank()
    {
        return thread_block::thread_rank() % Size;
    }
    static unsigned meta_group_rank()
    {
        return thread_block::thread_rank() / Size;
    }
    static unsigned meta_group_size()
    {
        return (thread_block::size() + Size - 1) / Size;
    }
    static unsigned mask()
    {
        return 0xffffffffu >> (32 - Size) << (meta_group_rank() * Size % 32);
    }
    SIM_BUILTIN void sync()
    {
        sim_warp(SIM_SYNC_WARP, mask(), 0, 0, 32, SIM_CALLER, false);
    }
    SIM_TILE_SHUFFLE(shfl, SIM_SHUFFLE_INDEX)
    SIM_TILE_SHUFFLE(shfl_up, SIM_SHUFFLE_UP)
    SIM_TILE_SHUFFLE(shfl_down, SIM_SHUFFLE_DOWN)
    SIM_TILE_SHUFFLE(shfl_xor, SIM_SHUFFLE_XOR)
};

inline thread_block this_thread_block()
{
    return {};
}

inline grid_group this_grid()
{
    return {};
}

template <unsigned Size>
thread_block_tile<Size> tiled_partition(const thread_block &)
{
    return {};
}

SIM_BUILTIN void sync(const thread_block &)
{
    sim_barrier(false, SIM_CALLER);
}

SIM_BUILTIN void sync(const grid_group &)
{
    sim_grid_wait(sim_grid_arrive(SIM_CALLER), SIM_CALLER);
}

} // namespace cooperative_groups

#endif
