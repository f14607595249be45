#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "arm_compute/core/Export.h"

namespace arm_compute
{
/// A context and a device that programs are built for.
class TIDEPOOL_EXPORT CLCompileContext
{
public:
    CLCompileContext() = default;
    CLCompileContext(cl::Context context, cl::Device device)
        : _context(std::move(context)), _device(std::move(device))
    {
    }

    const cl::Context &context() const { return _context; }
    const cl::Device  &get_device() const { return _device; }

    /// Throws unless the context and device are those of CLScheduler, on which the functions run.
    void require_current() const;

private:
    cl::Context _context;
    cl::Device  _device;
};
} // namespace arm_compute
