#include "arm_compute/runtime/CL/CLScheduler.h"

#include "src/platform/Singleton.h"
#include "src/runtime/cl/Context.h"
#include "src/runtime/cl/Driver.h"

namespace arm_compute
{
using gpu::call_opencl;
using gpu::Context;

namespace
{
struct SchedulerState
{
    std::recursive_mutex     mutex;
    std::shared_ptr<Context> context;
    std::atomic<bool>        has_context{false};
};

SchedulerState &get_scheduler_state()
{
    return platform::get_singleton([] { return SchedulerState(); });
}

/// A child process may inherit the mutex locked, but then claim_driver() throws.
std::unique_lock<std::recursive_mutex> lock_current_context()
{
    gpu::claim_driver();
    return std::unique_lock(get_scheduler_state().mutex);
}
} // namespace

std::shared_ptr<Context> Context::get_current()
{
    const auto lock = lock_current_context();
    CLScheduler::get().default_init();
    return get_scheduler_state().context;
}

std::shared_ptr<const Backend> get_opencl_backend()
{
    return Context::get_current();
}

CLScheduler &CLScheduler::get()
{
    return platform::get_singleton([] { return CLScheduler(); });
}

void CLScheduler::default_init(ICLTuner *tuner, CLGEMMHeuristicsHandle *heuristics, CLBackendType type)
{
    const auto lock = lock_current_context();
    if (!is_initialised())
    {
        default_reinit(tuner, heuristics, type);
    }
    else if (tuner != nullptr)
    {
        set_tuner(tuner);
    }
}

void CLScheduler::default_reinit(ICLTuner *tuner, CLGEMMHeuristicsHandle *heuristics, CLBackendType /*type*/)
{
    const cl::Device device = gpu::select_default_device();
    default_init_with_context(device, call_opencl([&] { return cl::Context(device); }, "create a context"),
                              tuner, heuristics);
}

void CLScheduler::default_init_with_context(const cl::Device &device, const cl::Context &context,
                                            ICLTuner *tuner, CLGEMMHeuristicsHandle *heuristics)
{
    gpu::claim_driver();
    init(context, call_opencl([&] { return cl::CommandQueue(context, device); }, "create a command queue"),
         device, tuner, heuristics);
}

void CLScheduler::init(const cl::Context &context, const cl::CommandQueue &queue, const cl::Device &device,
                       ICLTuner *tuner, CLGEMMHeuristicsHandle * /*heuristics*/, CLBackendType /*type*/)
{
    const auto                lock    = lock_current_context();
    std::shared_ptr<Context> &current = get_scheduler_state().context;
    // Functions on the same context share its tensors, so they must all move to the new queue.
    if (current != nullptr && current->context()() == context())
    {
        TIDEPOOL_THROW_IF(current->device()() != device(),
                          "CLScheduler: the context is already in use with another of its devices; give each "
                          "device a context of its own");
        set_queue(queue);
    }
    else
    {
        const std::shared_ptr<gpu::TuningTable> tuning =
            current != nullptr ? current->get_tuning_table() : nullptr;
        current = call_opencl([&] { return std::make_shared<Context>(context, queue, device); },
                              "initialize the device");
        current->set_tuning(tuning);
        get_scheduler_state().has_context = true;
    }
    if (tuner != nullptr)
    {
        set_tuner(tuner);
    }
}

bool CLScheduler::is_initialised() const
{
    return get_scheduler_state().has_context;
}

cl::Context &CLScheduler::context()
{
    return Context::get_current()->context();
}

cl::CommandQueue &CLScheduler::queue()
{
    return Context::get_current()->queue();
}

void CLScheduler::set_context(const cl::Context &context)
{
    default_init_with_context(call_opencl([&] { return context.getInfo<CL_CONTEXT_DEVICES>().at(0); },
                                          "list the context's devices"),
                              context);
}

void CLScheduler::set_queue(const cl::CommandQueue &queue)
{
    call_opencl([&] { Context::get_current()->set_queue(queue); }, "change the queue");
}

void CLScheduler::set_tuner(ICLTuner *tuner)
{
    Context::get_current()->set_tuning(tuner != nullptr ? tuner->_tuning : nullptr);
}

void CLScheduler::sync()
{
    Context::get_current()->finish();
}

cl::Event CLScheduler::enqueue_sync_event()
{
    cl::Event event;
    call_opencl([&] { queue().enqueueMarkerWithWaitList(nullptr, &event); }, "enqueue a marker");
    return event;
}

void CLScheduler::enable_job_chaining(int launch_count)
{
    Context::get_current()->set_flush_interval(launch_count);
}

CLStatistics CLScheduler::statistics() const
{
    const std::shared_ptr<Context> context = Context::get_current();
    return {context->get_program_cache().built_count(), context->get_program_cache().loaded_count(),
            context->launch_count(), context->split_reduction_count()};
}
} // namespace arm_compute
