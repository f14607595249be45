#pragma once

#include "arm_compute/core/CL/CLCompileContext.h"
#include "arm_compute/core/Export.h"

#include <map>
#include <string>

namespace arm_compute
{
/// The program cache of the scheduler's context. A program is built when a function or a session first needs
/// it, and is independent of tensor shapes.
class TIDEPOOL_EXPORT CLKernelLibrary
{
public:
    static CLKernelLibrary &get();

    /// Initializes CLScheduler with `context` and `device`, unless it already uses them. `kernel_path` is
    /// ignored, as the kernel sources are embedded in the library.
    void init(const std::string &kernel_path, const cl::Context &context, const cl::Device &device);

    CLCompileContext &get_compile_context();
    cl::Context      &context();
    const cl::Device &get_device();
    bool              fp16_supported() const;

    /// Each key identifies the source, the build options, the device and the driver.
    std::map<std::string, cl::Program> get_built_programs() const;
    void                               add_built_program(const std::string &name, const cl::Program &program);
    /// Configured functions keep their programs.
    void clear_programs_cache();

private:
    CLKernelLibrary() = default;
};
} // namespace arm_compute
