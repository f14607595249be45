// A memory group's record of each of its tensors.
#pragma once

#include "arm_compute/runtime/IMemoryGroup.h"
#include "src/runtime/memory/PoolRequirements.h"

#include <cstdint>
#include <list>
#include <optional>
#include <string>

namespace arm_compute
{
class DynamicTensor;
}

namespace arm_compute::memory
{
/// `start` and `end` count a group's manage() and allocate() calls.
struct Lifetime
{
    std::int64_t start     = 0;
    std::int64_t end       = 0;
    std::size_t  size      = 0;
    std::size_t  alignment = 0;
    /// The size at the last allocate(). A dynamic tensor's `size` is larger when its shape needs that.
    std::size_t min_size = size;
};

/// Lifetimes that were planned together.
struct LifetimeSet
{
    PoolRequirements::Entry      requirement;
    std::vector<ManagedTensor *> tensors;
    bool                         is_retiring = false;
};

/// Checked mode's state of a tensor's bytes.
struct Contents
{
    enum class State
    {
        Unwritten,
        Written,
        Overwritten, ///< `writer_name` was written to the same bytes.
        Outlived     ///< `writer_name`, whose lifetime starts after this one's ends, was written.
    };

    State state = State::Unwritten;
    /// The hash of the bytes, if the caller has taken the pointer since `state` was set and so may have
    /// written the tensor.
    std::optional<std::size_t> hash_when_exposed;
    std::string                writer_name;
};

struct ManagedTensor
{
    Group                             *group;
    IMemoryManageable                 *object;
    std::string                        name;
    const DynamicTensor               *tensor; ///< Null if `object` is not a Tensor or a CLTensor.
    std::list<ManagedTensor>::iterator position{};
    IMemory                           *memory = nullptr; ///< Known from the first allocate().

    std::optional<Lifetime> recorded{}; ///< Its lifetime in the open set.
    bool                    is_open = false;

    std::optional<std::list<LifetimeSet>::iterator>
                lifetime_set{}; ///< Empty while the tensor is not in the plan.
    std::size_t index_in_set = 0;
    Lifetime    planned{};

    Contents contents{};
};
} // namespace arm_compute::memory
