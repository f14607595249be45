// The part of a session that needs OpenCL's headers.
#include "arm_compute/graph/Session.h"
#include "arm_compute/runtime/CL/CLMemoryRegion.h"
#include "src/core/ErrorFormat.h"

namespace arm_compute::graph
{
namespace
{
bool has_flag(const cl::Buffer &buffer, cl_mem_flags flag)
{
    return buffer() != nullptr && (buffer.getInfo<CL_MEM_FLAGS>() & flag) != 0;
}
} // namespace

void Session::set_input(std::string_view name, DataType type, const Shape &shape, const cl::Buffer &buffer)
{
    TIDEPOOL_THROW_IF(has_flag(buffer, CL_MEM_WRITE_ONLY), "input '{}' was given a write-only buffer", name);
    set_device_input(name, Array::describe(type, shape), std::make_unique<CLBufferMemoryRegion>(buffer));
}

void Session::bind_output(std::string_view name, const cl::Buffer &buffer)
{
    TIDEPOOL_THROW_IF(has_flag(buffer, CL_MEM_READ_ONLY), "output '{}' was given a read-only buffer", name);
    bind_device_output(name, buffer() != nullptr ? std::make_unique<CLBufferMemoryRegion>(buffer) : nullptr);
}
} // namespace arm_compute::graph
