#include "arm_compute/core/CL/CLKernelLibrary.h"

#include "arm_compute/runtime/CL/CLScheduler.h"
#include "arm_compute/runtime/CL/Utils.h"
#include "src/core/ErrorFormat.h"
#include "src/platform/Singleton.h"
#include "src/runtime/cl/Context.h"

namespace arm_compute
{
using gpu::Context;

void CLCompileContext::require_current() const
{
    TIDEPOOL_THROW_IF(_context() != Context::get_current()->context()(),
                      "configure: the compile context is not the scheduler's");
}

CLKernelLibrary &CLKernelLibrary::get()
{
    return platform::get_singleton([] { return CLKernelLibrary(); });
}

void CLKernelLibrary::init(const std::string & /*kernel_path*/, const cl::Context &context,
                           const cl::Device &device)
{
    CLScheduler &scheduler = CLScheduler::get();
    if (!scheduler.is_initialised() || scheduler.context()() != context() || get_device()() != device())
    {
        scheduler.default_init_with_context(device, context);
    }
}

CLCompileContext &CLKernelLibrary::get_compile_context()
{
    return Context::get_current()->compile_context();
}

cl::Context &CLKernelLibrary::context()
{
    return Context::get_current()->context();
}

const cl::Device &CLKernelLibrary::get_device()
{
    return Context::get_current()->device();
}

bool CLKernelLibrary::fp16_supported() const
{
    return Context::get_current()->device().getInfo<CL_DEVICE_EXTENSIONS>().contains("cl_khr_fp16");
}

std::map<std::string, cl::Program> CLKernelLibrary::get_built_programs() const
{
    return Context::get_current()->get_program_cache().get_all();
}

void CLKernelLibrary::add_built_program(const std::string &name, const cl::Program &program)
{
    Context::get_current()->get_program_cache().add(name, program);
}

void CLKernelLibrary::clear_programs_cache()
{
    Context::get_current()->get_program_cache().clear();
}

void save_program_cache_to_file(const std::string &filename)
{
    TIDEPOOL_THROW_IF(
        !gpu::write_binaries(filename, Context::get_current()->get_program_cache().get_binaries()),
        "save_program_cache_to_file: cannot write {}", filename);
}

void restore_program_cache_from_file(const std::string &filename)
{
    Context::get_current()->get_program_cache().add(gpu::read_binaries(filename));
}
} // namespace arm_compute
