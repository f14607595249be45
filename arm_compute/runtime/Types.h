// Types shared by memory groups, lifetime managers and pools.
#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IMemory.h"

#include <cstddef>
#include <map>
#include <vector>

namespace arm_compute
{
enum class MappingType
{
    BLOBS,  ///< A pool has several blocks, and each tensor is given one of them.
    OFFSETS ///< A pool has one block, and each tensor is given a byte offset in it.
};

/// Maps each memory handle to its blob index or byte offset in a pool.
using MemoryMappings = std::map<IMemory *, std::size_t>;
using GroupMappings  = std::map<std::size_t, MemoryMappings>;

/// One block of a pool.
struct TIDEPOOL_EXPORT BlobInfo
{
    BlobInfo(std::size_t bytes = 0, std::size_t byte_alignment = 0, std::size_t owner_count = 1)
        : size(bytes), alignment(byte_alignment), owners(owner_count)
    {
    }

    std::size_t size;
    std::size_t alignment;
    std::size_t owners; ///< Maximum number of tensors of one lifetime set that share the block.
};

/// All the blocks of a pool.
using Blocks = std::vector<BlobInfo>;

struct TIDEPOOL_EXPORT MemoryStatistics
{
    std::size_t planned_bytes     = 0; ///< Pool size that fits every group's current plan.
    std::size_t lower_bound_bytes = 0; ///< Peak live bytes: the lower bound of any plan.
    std::size_t unshared_bytes    = 0; ///< Total size of the same tensors without sharing.
    std::size_t held_bytes        = 0; ///< Total size of all pools, including scratch pools.
    std::size_t peak_bytes        = 0; ///< Maximum of `held_bytes` so far.
    std::size_t growths           = 0; ///< Number of times acquire() grew a pool or a scratch pool.
};
} // namespace arm_compute
