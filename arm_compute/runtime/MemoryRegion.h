#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IMemoryRegion.h"

#include <type_traits>

namespace arm_compute
{
/// A contiguous range of host memory, owned or borrowed.
class TIDEPOOL_EXPORT MemoryRegion final : public IMemoryRegion
{
public:
    enum class Contents
    {
        Zeros,
        Unspecified
    };

    /// Allocates `size` bytes. `alignment` is a power of two, or 0 for the cache line size. Throws if
    /// allocation fails.
    explicit MemoryRegion(std::size_t size, std::size_t alignment = 0, Contents contents = Contents::Zeros);

    /// Borrows `size` bytes. It is a template so that a literal 0 means a size and not a null pointer.
    template <typename Pointer, typename = std::enable_if_t<std::is_convertible_v<Pointer, void *>>>
    MemoryRegion(Pointer memory, std::size_t size) : IMemoryRegion(size), _buffer(memory)
    {
    }

    void       *buffer() override { return _buffer; }
    const void *buffer() const override { return _buffer; }

    std::unique_ptr<IMemoryRegion> extract_subregion(std::size_t offset, std::size_t size) override;

private:
    std::unique_ptr<void, void (*)(void *)> _owned{nullptr, nullptr};
    void                                   *_buffer = nullptr;
};
} // namespace arm_compute
