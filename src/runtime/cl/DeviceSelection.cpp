#include "src/runtime/cl/Context.h"

#include "arm_compute/runtime/Devices.h"
#include "src/platform/Files.h"
#include "src/runtime/cl/Driver.h"
#include "src/runtime/cl/loader/OpenClLibrary.h"

#include <algorithm>
#include <tuple>

namespace arm_compute
{
namespace
{
constexpr const char *device_variable = "TIDEPOOL_CL_DEVICE";

struct Candidate // NOLINT(bugprone-exception-escape): assigning a cl::Device releases the earlier one.
{
    cl::Device   device;
    OpenClDevice description;
    /// Higher is better.
    std::tuple<bool, bool, std::uint64_t> score;
};

void add_candidates(const cl::Platform &platform, std::vector<Candidate> &candidates)
{
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device &device : devices)
    {
        if (device.getInfo<CL_DEVICE_AVAILABLE>() && device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>())
        {
            const bool is_gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
            candidates.push_back(
                {device,
                 {device.getInfo<CL_DEVICE_NAME>(), platform.getInfo<CL_PLATFORM_NAME>(), is_gpu},
                 {is_gpu, !device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>(),
                  std::uint64_t{device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()} *
                      device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>()}});
        }
    }
}

std::vector<Candidate> list_candidates()
{
    gpu::claim_driver();
    // With no driver the loader reports an error, and the count stays 0.
    cl_uint count = 0;
    clGetPlatformIDs(0, nullptr, &count);
    std::vector<cl_platform_id> platforms(count);
    clGetPlatformIDs(count, platforms.data(), nullptr);

    std::vector<Candidate> candidates;
    for (cl_platform_id platform : platforms)
    {
        try
        {
            add_candidates(cl::Platform(platform), candidates);
        }
        catch (const cl::Error &)
        {
            // A driver whose hardware is missing must not hide the others.
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);

    const std::string selector(platform::get_environment_variable(device_variable).value_or(""));
    const bool        is_index = !selector.empty() && selector.size() <= 2 &&
                                 selector.find_first_not_of("0123456789") == std::string::npos;
    for (std::size_t index = 0; index < candidates.size(); ++index)
    {
        OpenClDevice &description = candidates[index].description;
        if (is_index ? std::stoul(selector) == index : description.name.contains(selector))
        {
            description.is_default = true;
            break;
        }
    }
    return candidates;
}
} // namespace

std::vector<OpenClDevice> opencl_devices()
{
    std::vector<OpenClDevice> devices;
    std::ranges::transform(list_candidates(), std::back_inserter(devices), &Candidate::description);
    return devices;
}

bool opencl_is_available()
{
    return !gpu::is_driver_inherited() && !list_candidates().empty();
}

cl::Device gpu::select_default_device()
{
    const std::vector<Candidate> candidates = list_candidates();
    TIDEPOOL_THROW_IF(candidates.empty() && !get_opencl_library_error().empty(),
                      "no OpenCL library can be opened ({}); install the GPU's driver and an ICD loader, or "
                      "set TIDEPOOL_CL_LIBRARY",
                      get_opencl_library_error());
    TIDEPOOL_THROW_IF(candidates.empty(),
                      "no OpenCL driver with a device is installed; install the GPU's driver, or PoCL to run "
                      "on the CPU");
    std::string names;
    for (const Candidate &candidate : candidates)
    {
        if (candidate.description.is_default)
        {
            return candidate.device;
        }
        names += format_text("{}{} '{}'", names.empty() ? "" : ", ", &candidate - candidates.data(),
                             candidate.description.name);
    }
    throw_error("{} is '{}', but the OpenCL devices are {}", device_variable,
                platform::get_environment_variable(device_variable).value_or(""), names);
}
} // namespace arm_compute
