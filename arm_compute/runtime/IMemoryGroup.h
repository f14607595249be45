#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IMemory.h"
#include "arm_compute/runtime/Types.h"

#include <cstddef>

namespace arm_compute
{
class IMemoryGroup;

namespace memory
{
class Group;
struct ManagedTensor;
} // namespace memory

/// An object whose memory a group can plan: a tensor, or a user-defined buffer type.
class TIDEPOOL_EXPORT IMemoryManageable
{
public:
    IMemoryManageable() = default;
    /// A copy belongs to no group.
    IMemoryManageable(const IMemoryManageable &) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns nothing.
    IMemoryManageable &operator=(const IMemoryManageable &) noexcept { return *this; }
    virtual ~IMemoryManageable() { leave_group(); }

    /// Called with the group that must receive finalize_memory(), and with null when that group is destroyed.
    virtual void associate_memory_group(IMemoryGroup *group) = 0;

    /// Returns the object that a group tracks. A movable type returns a member with a stable address.
    virtual IMemoryManageable &anchor() { return *this; }

protected:
    /// Ends the lifetime if it is open, and removes this from its MemoryGroup's plan.
    void leave_group() noexcept;

    /// Notifies checked mode that user code is about to access the memory directly.
    void record_access() const;

    /// Called with the planned capacity in bytes, after a new plan is rejected or acquire() replans.
    virtual void restore_capacity(std::size_t /*size*/) noexcept {}

private:
    friend class memory::Group;
    memory::ManagedTensor *_managed = nullptr;
};

/// A set of tensors that have memory from acquire() until release().
class TIDEPOOL_EXPORT IMemoryGroup
{
public:
    virtual ~IMemoryGroup() = default;

    /// Starts the lifetime of `object`.
    virtual void manage(IMemoryManageable *object) = 0;

    /// Ends the lifetime of `object`, and records its `size` and `alignment` in bytes. A tensor's allocate()
    /// calls this.
    virtual void finalize_memory(IMemoryManageable *object, IMemory &memory, std::size_t size,
                                 std::size_t alignment) = 0;

    virtual void acquire() = 0;
    virtual void release() = 0;

    /// The plan, which the lifetime manager writes and a pool reads.
    virtual MemoryMappings &mappings() = 0;
};

/// Holds a group acquired until the end of a scope.
class TIDEPOOL_EXPORT MemoryGroupResourceScope
{
public:
    explicit MemoryGroupResourceScope(IMemoryGroup &group) : _group(group) { _group.acquire(); }
    ~MemoryGroupResourceScope() { _group.release(); }

    MemoryGroupResourceScope(const MemoryGroupResourceScope &)            = delete;
    MemoryGroupResourceScope &operator=(const MemoryGroupResourceScope &) = delete;

private:
    IMemoryGroup &_group;
};
} // namespace arm_compute
