#pragma once

#include "arm_compute/core/CL/CLKernelLibrary.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/CL/CLTuner.h"

#include <cstddef>

namespace arm_compute
{

class CLGEMMHeuristicsHandle;

enum class CLBackendType
{
    Native,
    Clvk
};

/// Counters of the scheduler's current context.
struct TIDEPOOL_EXPORT CLStatistics
{
    std::size_t programs_built  = 0; ///< From source.
    std::size_t programs_loaded = 0; ///< From the cache on disk.
    std::size_t launches        = 0;
    /// Launches that reduce the partial results of a split-K GEMM, which is used to occupy the whole device.
    std::size_t split_reductions = 0;
};

/// The context and the single in-order queue of all OpenCL functions and sessions. In-order execution lets
/// another group reuse a pool while earlier kernels are still enqueued.
///
/// Any thread may enqueue work, but not concurrently with reinitialization or set_queue(). Objects created on
/// a previous context keep it alive, and cannot be mixed with those of a later one.
class TIDEPOOL_EXPORT CLScheduler
{
public:
    static CLScheduler &get();

    /// Initializes on the default device of opencl_devices(). If already initialized, only sets a non-null
    /// `tuner`. Any call that needs a context calls this. Throws, stating the cause, if there is no device.
    void default_init(ICLTuner *tuner = nullptr, CLGEMMHeuristicsHandle *heuristics = nullptr,
                      CLBackendType type = CLBackendType::Native);

    /// Like default_init(), but always creates a new context.
    void default_reinit(ICLTuner *tuner = nullptr, CLGEMMHeuristicsHandle *heuristics = nullptr,
                        CLBackendType type = CLBackendType::Native);

    /// Initializes with `device` and `context`, and a new queue.
    void default_init_with_context(const cl::Device &device, const cl::Context &context,
                                   ICLTuner *tuner = nullptr, CLGEMMHeuristicsHandle *heuristics = nullptr);

    /// Initializes with the caller's objects. Throws unless `queue` is in-order and belongs to `context` and
    /// `device`.
    void init(const cl::Context &context, const cl::CommandQueue &queue, const cl::Device &device,
              ICLTuner *tuner = nullptr, CLGEMMHeuristicsHandle *heuristics = nullptr,
              CLBackendType type = CLBackendType::Native);

    bool is_initialised() const;

    cl::Context      &context();
    cl::CommandQueue &queue();

    /// Reinitializes on the first device of `context`.
    void set_context(const cl::Context &context);
    /// Waits for the previous queue to finish, and replaces it with `queue`.
    void set_queue(const cl::CommandQueue &queue);
    /// A null `tuner` disables tuning. Reinitializing without a tuner keeps the current one.
    void set_tuner(ICLTuner *tuner);

    /// Waits for all the queued work.
    void sync();
    /// Returns an event that completes when all work enqueued so far has completed.
    cl::Event enqueue_sync_event();

    /// Flushes the queue after each `launches` kernels. By default that is left to the driver.
    void enable_job_chaining(int launches);

    CLStatistics statistics() const;

private:
    CLScheduler() = default;
};
} // namespace arm_compute
