#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/TensorInfo.h"
#include "arm_compute/runtime/IMemoryGroup.h"

#include <cstddef>
#include <cstdint>
#include <memory>

namespace arm_compute
{
/// Holds a tensor's info and memory handle, on any back end.
///
/// Both have stable addresses, so moving a tensor preserves its info and its entry in a group's plan.
class TIDEPOOL_EXPORT ITensorAllocator
{
public:
    ITensorAllocator(const ITensorAllocator &)            = delete;
    ITensorAllocator &operator=(const ITensorAllocator &) = delete;
    virtual ~ITensorAllocator();

    /// Copies `info`, and leaves the memory unchanged. `alignment` is a power of two in bytes, or 0 for the
    /// default.
    void init(const TensorInfo &info, std::size_t alignment = 0);

    /// Like init(), but keeps a reference to `info`, which must outlive the tensor.
    void soft_init(TensorInfo &info, std::size_t alignment = 0);

    TensorInfo       &info();
    const TensorInfo &info() const;
    std::size_t       alignment() const;

    /// For an unmanaged tensor, allocates new zeroed memory of its current size. For a managed one, ends its
    /// lifetime.
    void allocate();

    /// Releases the memory. A managed tensor stays in its group.
    void free();

    /// True from allocate() or import_memory() until free().
    bool is_allocated() const;

    /// The size in bytes at the last allocate() or import_memory().
    std::size_t capacity() const;

    /// An id that init(), allocate() and import_memory() change.
    std::uint64_t identity() const;

    /// Associates a user-defined `group`, to which allocate() then reports `tensor`.
    void set_associated_memory_group(IMemoryGroup *group, IMemoryManageable *tensor);

    /// Returns the object that a MemoryGroup tracks for this tensor.
    IMemoryManageable &manageable();

protected:
    class [[gnu::visibility("hidden")]] State; // A nested class would otherwise be exported.

    ITensorAllocator() noexcept;
    ITensorAllocator(ITensorAllocator &&) noexcept;
    ITensorAllocator &operator=(ITensorAllocator &&) noexcept;

    virtual std::unique_ptr<IMemory>       make_memory() const                                        = 0;
    virtual std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t alignment) const = 0;

    /// Minimum byte alignment within a pool, regardless of the alignment passed to init().
    virtual std::size_t get_min_alignment() const { return 1; }

    /// Created on first use, so that a moved-from tensor is a valid empty tensor.
    State &state() const;

    mutable std::shared_ptr<State> _state;
};
} // namespace arm_compute
