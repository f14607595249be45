#pragma once

#include "src/runtime/Operator.h"
#include "src/runtime/cl/DeviceInfo.h"

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>

struct _cl_kernel; // NOLINT(bugprone-reserved-identifier): OpenCL's name, which spares the operators its
                   // headers.

namespace arm_compute::gpu
{
class Context;
class Epilogue;
class TuningTable;

const DeviceInfo            &get_device_info(const Context &context);
std::shared_ptr<TuningTable> get_tuning_table(const Context &context);
void                         record_split_reduction(const Context &context);
/// These access the context's DeviceErrorCounter.
View         get_error_counter_view(const Context &context);
unsigned int read_error_count(const Context &context);

/// The build option for tensors of F32, F16 or U8, which also serves S8; see `Element` in
/// kernels/common/common.cl.
constexpr std::string_view get_storage_option(DataType type)
{
    return type == DataType::F16 ? " -DSTORAGE_FP16" : type == DataType::U8 ? " -DSTORAGE_INT8" : "";
}

/// The bytes that arguments of these types count towards the device's limit. A View is a buffer and an
/// offset.
template <typename... Arguments>
constexpr std::size_t argument_size_bytes = (round_up(sizeof(Arguments), 8) + ...);

/// A three-dimensional grid of one-dimensional work-groups.
struct Grid
{
    Index group_size  = 1;
    Index group_count = 1;
    Index count_y     = 1;
    Index count_z     = 1;
};

/// A kernel of one of the library's programs. The program is shared, and is built on first use. The kernel
/// holds its arguments, so it is not thread-safe.
class Kernel
{
public:
    /// `file` is the name of a file under src/gpu/cl/kernels. `options` never depend on a shape. A kernel
    /// that can be a fusion root may be given an `epilogue`, which must outlive it.
    Kernel(const Context &context, std::string_view file, const char *name, std::string_view options = {},
           const Epilogue *epilogue = nullptr);

    const Context &context() const { return *_context; }

    /// The maximum work-group size of this kernel on the device.
    Index get_max_group_size() const { return _max_group_size; }

    /// Whether the device has enough local memory. Some drivers build the kernel even if not.
    bool fits_local_memory() const;

    /// The default work-group size: a power of two that is at most `max_size`. Some drivers recompile a
    /// kernel for each size, so it should not depend on shapes.
    Index group_size(Index max_size = 256) const;

    /// A grid of `item_count` work-items, rounded up to whole work-groups.
    Grid make_grid(Index item_count) const { return {group_size(), divide_up(item_count, group_size())}; }

    /// Enqueues the kernel, unless `grid` is empty. A View is two arguments, as TENSOR() in common.cl
    /// declares them. Views, tuples and optionals expand to their contents. Any other argument is copied
    /// bitwise.
    template <typename... Arguments>
    void launch(const Grid &grid, const Arguments &...arguments) const
    {
        ArgumentCursor cursor;
        (set_argument(cursor, arguments), ...);
        enqueue(cursor, grid);
    }

private:
    /// The number and total size of the arguments that have been set.
    struct ArgumentCursor
    {
        unsigned int count      = 0;
        std::size_t  size_bytes = 0;
    };

    template <typename Value>
    void set_argument(ArgumentCursor &cursor, const Value &value) const
    {
        static_assert(std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value> &&
                      !std::is_same_v<Value, bool>);
        set_raw_argument(cursor, &value, sizeof value);
    }

    template <typename... Arguments>
    void set_argument(ArgumentCursor &cursor, const std::tuple<Arguments...> &arguments) const
    {
        std::apply([&](const auto &...argument) { (set_argument(cursor, argument), ...); }, arguments);
    }

    template <typename Argument>
    void set_argument(ArgumentCursor &cursor, const std::optional<Argument> &argument) const
    {
        if (argument)
        {
            set_argument(cursor, *argument);
        }
    }

    void set_argument(ArgumentCursor &cursor, const Views &views) const;
    void set_argument(ArgumentCursor &cursor, const View &view) const;
    void set_raw_argument(ArgumentCursor &cursor, const void *value, std::size_t size) const;
    void enqueue(ArgumentCursor &cursor, const Grid &grid) const;

    std::shared_ptr<const Context> _context;
    std::shared_ptr<_cl_kernel>    _kernel;
    const char                    *_name;
    const Epilogue                *_epilogue;
    Index                          _max_group_size;
};

struct ProgramSource
{
    std::string_view file;
    /// With its includes expanded.
    std::string_view text;
};

/// The programs in src/gpu/cl/kernels, which the build embeds.
std::span<const ProgramSource> get_program_sources();
} // namespace arm_compute::gpu
