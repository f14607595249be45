#include "arm_compute/runtime/Scheduler.h"
#include "src/runtime/Backend.h"
#include "tools/command/Subcommands.h"

namespace arm_compute::tools
{
graph::Device select_device(const DeviceOptions &device)
{
    if (device.threads)
    {
        Scheduler::get().set_num_threads(*device.threads);
    }
    if (device.name == "cpu")
    {
        return graph::Device::Cpu;
    }
    // A missing driver is reported before a large model is read, and starting is no part of loading.
    get_opencl_backend();
    return graph::Device::OpenCl;
}

graph::Optimizations get_optimizations(const DeviceOptions &device)
{
    using enum graph::Precision;
    return {.precision = device.precision == "f16"    ? Float16
                         : device.precision == "bf16" ? BFloat16
                                                      : Float32};
}
} // namespace arm_compute::tools
