#include "tests/support/TestDevice.h"

#include "arm_compute/runtime/MemoryRegion.h"

#ifdef TIDEPOOL_OPENCL
#include "arm_compute/runtime/CL/CLMemoryRegion.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#endif

#include <cstdlib>

namespace arm_compute::test
{
graph::Device get_test_device()
{
    const char *const name = std::getenv("TIDEPOOL_TEST_DEVICE");
    return name != nullptr && name == std::string_view("cl") ? graph::Device::OpenCl : graph::Device::Cpu;
}

std::shared_ptr<const Backend> get_test_backend()
{
    return get_test_device() == graph::Device::Cpu ? get_host_backend() : get_opencl_backend();
}

ImportedMemory::ImportedMemory(void *memory, std::size_t bytes)
    : _region(std::make_unique<MemoryRegion>(memory, bytes))
{
#ifdef TIDEPOOL_OPENCL
    if (get_test_device() == graph::Device::OpenCl)
    {
        const cl::Context &context = CLScheduler::get().context();
        _region                    = std::make_unique<CLBufferMemoryRegion>(
            bytes > 0 ? cl::Buffer(context, CL_MEM_USE_HOST_PTR, bytes, memory) : cl::Buffer());
    }
#endif
}

View ImportedMemory::view() const
{
    return get_test_backend()->get_view(*_region);
}

void ImportedMemory::sync_to_host()
{
#ifdef TIDEPOOL_OPENCL
    if (auto *const on_device = dynamic_cast<CLBufferMemoryRegion *>(_region.get());
        on_device != nullptr && _region->size() > 0)
    {
        on_device->map(CLScheduler::get().queue(), true, _region->size());
        on_device->unmap(CLScheduler::get().queue());
    }
#endif
    get_test_backend()->finish();
}
} // namespace arm_compute::test
