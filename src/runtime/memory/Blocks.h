// Arithmetic on the block sizes of pools and plans.
#pragma once

#include "arm_compute/runtime/Types.h"
#include "src/core/Saturating.h"

#include <algorithm>

namespace arm_compute::memory
{
struct BlockOffset
{
    std::size_t block;
    std::size_t offset;
};

inline BlockOffset decode_mapping(MappingType type, std::size_t mapping)
{
    return type == MappingType::OFFSETS ? BlockOffset{0, mapping} : BlockOffset{mapping, 0};
}

inline std::size_t get_total_bytes(const Blocks &blocks)
{
    return std::ranges::fold_left(blocks, std::size_t{0}, [](std::size_t bytes, const BlobInfo &block)
                                  { return saturating_add(bytes, block.size); });
}

/// Grows `block` to satisfy `required` too.
inline void grow_to_cover(BlobInfo &block, const BlobInfo &required)
{
    block.size      = std::max(block.size, required.size);
    block.alignment = std::max(block.alignment, required.alignment);
    block.owners    = std::max(block.owners, required.owners);
}

inline void grow_to_cover(Blocks &blocks, const Blocks &required)
{
    blocks.resize(std::max(blocks.size(), required.size()));
    for (std::size_t index = 0; index < required.size(); ++index)
    {
        grow_to_cover(blocks[index], required[index]);
    }
}

inline bool covers(const Blocks &blocks, const Blocks &required)
{
    const auto is_enough = [](const BlobInfo &required_block, const BlobInfo &block)
    {
        return required_block.size == 0 ||
               (block.size >= required_block.size && block.alignment >= required_block.alignment);
    };
    return blocks.size() >= required.size() &&
           std::equal(required.begin(), required.end(), blocks.begin(), is_enough);
}
} // namespace arm_compute::memory
