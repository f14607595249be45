#pragma once

#include "arm_compute/core/Export.h"

#include <cstddef>
#include <memory>

namespace arm_compute
{
/// A contiguous byte range, on the host or on a device.
class TIDEPOOL_EXPORT IMemoryRegion
{
public:
    explicit IMemoryRegion(std::size_t size) : _size(size) {}
    virtual ~IMemoryRegion() = default;

    /// Returns a non-owning view of `size` bytes at `offset`, or null if that range is out of bounds.
    virtual std::unique_ptr<IMemoryRegion> extract_subregion(std::size_t offset, std::size_t size) = 0;

    /// The host address, or null if there is none.
    virtual void       *buffer()       = 0;
    virtual const void *buffer() const = 0;

    std::size_t size() const { return _size; }
    /// Changes the reported size, without reallocating.
    void set_size(std::size_t size) { _size = size; }

protected:
    std::size_t _size;
};
} // namespace arm_compute
