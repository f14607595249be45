#include "src/gpu/cl/Kernel.h"

#include "src/gpu/cl/Operators.h"
#include "src/gpu/cl/fusion/Epilogue.h"
#include "src/runtime/cl/Context.h"
#include "src/runtime/cl/Driver.h"

#include <bit>

namespace arm_compute::gpu
{
namespace
{
void release_kernel(cl_kernel kernel)
{
    if (!is_driver_inherited())
    {
        clReleaseKernel(kernel);
    }
}
} // namespace

const Context &as_cl_context(const Backend &backend)
{
    return static_cast<const Context &>(backend);
}

const Backend &as_backend(const Context &context)
{
    return context;
}

const DeviceInfo &get_device_info(const Context &context)
{
    return context.get_device_info();
}

std::shared_ptr<TuningTable> get_tuning_table(const Context &context)
{
    return context.get_tuning_table();
}

void record_split_reduction(const Context &context)
{
    context.record_split_reduction();
}

View get_error_counter_view(const Context &context)
{
    return context.get_error_counter().view();
}

unsigned int read_error_count(const Context &context)
{
    return context.get_error_counter().read_count();
}

Kernel::Kernel(const Context &context, std::string_view file, const char *name, std::string_view options,
               const Epilogue *epilogue)
    : _context(context.shared_from_this(), &context), _name(name), _epilogue(epilogue)
{
    const auto source = std::ranges::find(get_program_sources(), file, &ProgramSource::file);
    TIDEPOOL_THROW_IF(source == get_program_sources().end(), "there is no OpenCL program {}", file);
    const cl::Program program = context.get_program_cache().get(
        file, epilogue != nullptr ? epilogue->wrap_program(source->text) : source->text,
        std::string(options)
            .append(context.get_device_info().is_gpu ? " -DIS_GPU" : "")
            .append(context.get_device_info().has_tensor_cores ? " -DHAS_TENSOR_CORES" : ""));
    const auto create_kernel = [&]
    {
        cl::Kernel kernel(program, name);
        _max_group_size =
            static_cast<Index>(std::min(kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(context.device()),
                                        context.get_device_info().group_size));
        _kernel.reset(std::exchange(kernel(), nullptr), release_kernel);
    };
    call_opencl(create_kernel, "create the kernel {}", name);
}

bool Kernel::fits_local_memory() const
{
    const auto query_size = [&]
    {
        return cl::Kernel(_kernel.get(), true).getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(_context->device());
    };
    return call_opencl(query_size, "query the local memory size of {}", _name) <=
           _context->get_device_info().local_bytes;
}

Index Kernel::group_size(Index max_size) const
{
    return static_cast<Index>(std::bit_floor(static_cast<std::size_t>(std::min(max_size, _max_group_size))));
}

void Kernel::set_argument(ArgumentCursor &cursor, const Views &views) const
{
    for (const View &view : views)
    {
        set_argument(cursor, view);
    }
}

void Kernel::set_argument(ArgumentCursor &cursor, const View &view) const
{
    const cl_ulong offset = view.offset;
    set_raw_argument(cursor, static_cast<const void *>(&view.handle), sizeof view.handle);
    set_raw_argument(cursor, &offset, sizeof offset);
}

void Kernel::set_raw_argument(ArgumentCursor &cursor, const void *value, std::size_t size) const
{
    require_success(clSetKernelArg(_kernel.get(), cursor.count, size, value), "set argument {} of {}",
                    cursor.count, _name);
    ++cursor.count;
    cursor.size_bytes += round_up(static_cast<Index>(size), 8);
}

void Kernel::enqueue(ArgumentCursor &cursor, const Grid &grid) const
{
    if (_epilogue != nullptr)
    {
        _epilogue->for_each_argument([&](const auto &argument) { set_argument(cursor, argument); });
    }
    // Not every driver checks this limit.
    TIDEPOOL_THROW_IF(cursor.size_bytes > _context->get_device_info().argument_bytes,
                      "{} has {} bytes of arguments, but the device's limit is {}", _name, cursor.size_bytes,
                      _context->get_device_info().argument_bytes);

    const auto        size = [](Index count) { return static_cast<std::size_t>(count); };
    const std::size_t global[]{size(grid.group_count * grid.group_size), size(grid.count_y),
                               size(grid.count_z)};
    const std::size_t local[]{size(grid.group_size), 1, 1};
    if (grid.group_count * grid.count_y * grid.count_z > 0)
    {
        _context->launch(_kernel.get(), _name, global, local);
    }
}
} // namespace arm_compute::gpu
