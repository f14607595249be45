#include "src/runtime/cl/MappedBuffers.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/core/ErrorFormat.h"
#include "src/platform/Fork.h"
#include "src/platform/Singleton.h"

#include <map>
#include <mutex>

namespace arm_compute::gpu
{
namespace
{
struct MappedBufferRegistry
{
    platform::ForkSafeMutex<std::mutex>      mutex;
    std::multimap<const void *, std::string> descriptions_by_buffer;
    /// Lets a run skip the lock while nothing is mapped.
    std::atomic<std::size_t> mapping_count{0};
};

MappedBufferRegistry &get_mapped_buffer_registry()
{
    return platform::get_singleton([] { return MappedBufferRegistry(); });
}

} // namespace

std::shared_ptr<const void> register_mapping(const CLBufferRange &location, const std::string &tensor_name)
{
    MappedBufferRegistry &registry = get_mapped_buffer_registry();
    std::unique_lock      lock(registry.mutex);
    const auto            entry = registry.descriptions_by_buffer.emplace(
        location.buffer, format_text("{} at byte offset {}", tensor_name, location.offset));
    ++registry.mapping_count;
    lock.unlock(); // The shared_ptr calls its deleter if it fails to allocate.
    const auto unregister = [&registry, entry](const void *)
    {
        const std::lock_guard erase_lock(registry.mutex);
        registry.descriptions_by_buffer.erase(entry);
        --registry.mapping_count;
    };
    return {&registry, unregister};
}

std::string describe_tensor(const ITensorInfo &info, const std::string &managed_name)
{
    return format_text("{} ({}, {})",
                       managed_name.empty() ? "a tensor" : format_text("tensor '{}'", managed_name),
                       to_string(info.tensor_shape()), string_from_data_type(info.data_type()));
}

Status check_buffer_unmapped(const void *buffer)
{
    MappedBufferRegistry &registry = get_mapped_buffer_registry();
    if (registry.mapping_count == 0 || buffer == nullptr)
    {
        return {};
    }
    const std::lock_guard lock(registry.mutex);
    const auto            entry = registry.descriptions_by_buffer.find(buffer);
    return entry == registry.descriptions_by_buffer.end()
               ? Status()
               : make_error("shares an OpenCL buffer with {}, which is mapped; call unmap() on that first",
                            entry->second);
}
} // namespace arm_compute::gpu
