#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensorInfo.h"
#include "arm_compute/core/LifetimeTracked.h"

#include <atomic>
#include <cstdint>
#include <iosfwd>

namespace arm_compute
{
/// Tensor metadata and a buffer. Derive from it to pass user-owned memory to the functions.
class TIDEPOOL_EXPORT ITensor : public LifetimeTracked
{
public:
    ITensor() = default;
    ITensor(const ITensor &other) noexcept
        : LifetimeTracked(other), _unused_identity(other._unused_identity.load())
    {
    }
    ITensor &operator=(const ITensor &other) noexcept
    {
        _unused_identity = other._unused_identity.load();
        return *this;
    }
    virtual ~ITensor() = default;

    virtual ITensorInfo *info() const = 0;
    virtual ITensorInfo *info()       = 0;

    /// The buffer address, before any padding, or null if the tensor has no memory.
    virtual std::uint8_t *buffer() const = 0;

    /// Size of buffer() in bytes. It may be smaller than a shape set after allocation requires.
    virtual std::size_t capacity() const { return info()->total_size(); }

    /// Changes whenever the tensor's memory is replaced, which invalidates packed copies of constant values.
    virtual std::uint64_t identity() const { return 0; }

    /// The parent of a sub-tensor, otherwise null.
    virtual const ITensor *parent_tensor() const { return nullptr; }

    std::uint8_t *ptr_to_element(const Coordinates &position) const
    {
        return buffer() + info()->offset_element_in_bytes(position);
    }

    /// Copies the elements of `source` to the same coordinates here. Throws if they do not fit.
    void copy_from(const ITensor &source);

    /// Writes each 2-D slice as rows of aligned columns, followed by a blank line.
    void print(std::ostream &stream, const IOFormatInfo &format = {}) const;

    /// False once a function has packed these constant values, after which the caller may free them. It
    /// becomes true again when the tensor's memory is replaced.
    bool is_used() const { return _unused_identity != identity(); }
    void mark_as_unused() const { _unused_identity = identity(); }
    void mark_as_used() const { _unused_identity = no_identity; }

private:
    void require_memory(const char *call, const char *role) const;

    static constexpr std::uint64_t no_identity = UINT64_MAX;

    mutable std::atomic<std::uint64_t> _unused_identity{no_identity};
};

using IImage = ITensor;
} // namespace arm_compute
