#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/graph/Model.h"
#include "arm_compute/graph/Plan.h"
#include "arm_compute/runtime/IMemoryManager.h"
#include "arm_compute/runtime/IScheduler.h"

#include <memory>
#include <string_view>

namespace cl
{
class Buffer;
}

namespace arm_compute::graph
{
/// Runs a model at the shapes of its current inputs. A session is not thread-safe.
///
/// Errors are std::runtime_error, and name the input or the node. After an error the session remains usable,
/// and its persistent values are unchanged.
class TIDEPOOL_EXPORT Session
{
public:
    /// If `manager` is null, the session creates its own, with one pool. Otherwise it must be populated
    /// before the first run, with an allocator for the model's device, and may be shared with other sessions
    /// and functions.
    explicit Session(const Model &model, std::shared_ptr<IMemoryManager> manager = nullptr);
    Session(Session &&) noexcept;
    Session &operator=(Session &&) noexcept;
    ~Session();

    /// Binds `array` to input `name` without copying. Runs never write to it. Throws unless its type, rank
    /// and fixed extents match the declaration.
    void set_input(std::string_view name, const Array &array);

    /// Binds output `name` to `bytes` bytes at `memory`, which must not overlap an input or another output.
    /// run() throws if that is too small. Null restores session-owned memory.
    void bind_output(std::string_view name, void *memory, std::size_t bytes);

    // Overloads for an OpenCL model, with a `buffer` of its context. The data stays on the device, and
    // output() returns only the type and shape.
    void set_input(std::string_view name, DataType type, const Shape &shape, const cl::Buffer &buffer);
    void bind_output(std::string_view name, const cl::Buffer &buffer);

    /// Makes later runs use `scheduler` and its thread count in place of Scheduler::get(), so that sessions
    /// on different threads need not share one thread pool. Null restores the global scheduler.
    void set_scheduler(std::shared_ptr<IScheduler> scheduler);

    /// Infers shapes and plans memory for the current inputs, without allocating the arena or the outputs.
    /// Only inputs whose values determine a shape need data. Throws if the plan exceeds the manager's budget.
    MemoryRequirements reshape();

    /// Reshapes, and returns the type and shape of output `name` as an array with no data.
    Array describe_output(std::string_view name);

    /// Reshapes if necessary, runs, and blocks until the outputs are complete. It allocates nothing if the
    /// shapes are unchanged.
    void run();

    /// Runs, and returns the plan with each node's execution time.
    Plan profile();

    /// Returns an output of the last run. The reference is valid until the next run returns, and may be an
    /// input of that run. A copy of the Array keeps its elements alive and unchanged, unless the output is
    /// bound.
    const Array &output(std::size_t index) const;
    const Array &output(std::string_view name) const;

    /// Returns persistent value `name` as the next run will read it.
    const Array &persistent(std::string_view name) const;

    /// Resets the persistent values to their initial values.
    void reset();

    /// Reshapes, and returns the nodes that will run and the buffers of their values.
    Plan plan();

    /// Returns the memory manager, for access to its budget and statistics.
    IMemoryManager &memory_manager() const;

    /// Frees the memory that the session and its manager hold beyond what the current shapes need. Outputs
    /// and persistent values keep their contents, but their addresses may change.
    void trim();

private:
    void set_device_input(std::string_view name, const Array &description,
                          std::unique_ptr<IMemoryRegion> memory);
    void bind_device_output(std::string_view name, std::unique_ptr<IMemoryRegion> memory);

    struct Impl;
    std::unique_ptr<Impl> _impl;
};
} // namespace arm_compute::graph
