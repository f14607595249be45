#include "src/runtime/HostMemory.h"

#include "arm_compute/runtime/Allocator.h"
#include "arm_compute/runtime/Memory.h"
#include "arm_compute/runtime/MemoryRegion.h"
#include "src/core/ErrorFormat.h"
#include "src/core/Saturating.h"
#include "src/platform/Pages.h"

#include <bit>
#include <cstring>

namespace arm_compute
{
std::size_t resolve_alignment(std::size_t alignment)
{
    TIDEPOOL_THROW_IF(alignment != 0 && !std::has_single_bit(alignment),
                      "an alignment must be a power of two, not {}", alignment);
    return alignment != 0 ? alignment : default_alignment;
}

void *allocate_host(std::size_t size, std::size_t alignment)
{
    const std::size_t resolved = resolve_alignment(alignment);
    void *const memory = size <= max_tensor_bytes ? platform::allocate_aligned(size, resolved) : nullptr;
    TIDEPOOL_THROW_AS_IF(OutOfMemoryError, memory == nullptr, "out of memory: could not allocate {} bytes",
                         size);
    return memory;
}

void free_host(void *memory)
{
    platform::free_aligned(memory);
}

void *Allocator::allocate(std::size_t size, std::size_t alignment)
{
    return allocate_host(size, alignment);
}

void Allocator::free(void *memory)
{
    free_host(memory);
}

std::unique_ptr<IMemoryRegion> Allocator::make_region(std::size_t size, std::size_t alignment)
{
    return std::make_unique<MemoryRegion>(size, alignment, MemoryRegion::Contents::Unspecified);
}

void Memory::set_region(IMemoryRegion *region)
{
    _owned.reset();
    _region = region;
}

void Memory::set_owned_region(std::unique_ptr<IMemoryRegion> region)
{
    _owned  = std::move(region);
    _region = _owned.get();
}

void Memory::set_subregion(IMemoryRegion &parent, std::size_t offset)
{
    TIDEPOOL_THROW_IF(parent.buffer() == nullptr,
                      "a host tensor cannot use a pool whose allocator gives no host address");
    borrow(static_cast<std::byte *>(parent.buffer()) + offset, parent.size() - offset);
}

void Memory::borrow(void *memory, std::size_t size)
{
    _borrowed = MemoryRegion(memory, size);
    set_region(&_borrowed);
}

MemoryRegion::MemoryRegion(std::size_t size, std::size_t alignment, Contents contents)
    : IMemoryRegion(size), _owned(size > 0 ? allocate_host(size, alignment) : nullptr, free_host),
      _buffer(_owned.get())
{
    if (_buffer != nullptr && contents == Contents::Zeros)
    {
        std::memset(_buffer, 0, size);
    }
}

std::unique_ptr<IMemoryRegion> MemoryRegion::extract_subregion(std::size_t offset, std::size_t size)
{
    if (_buffer == nullptr || saturating_add(offset, size) > _size)
    {
        return nullptr;
    }
    return std::make_unique<MemoryRegion>(static_cast<std::byte *>(_buffer) + offset, size);
}
} // namespace arm_compute
