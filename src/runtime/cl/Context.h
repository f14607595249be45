#pragma once

#include "arm_compute/core/CL/CLCompileContext.h"
#include "arm_compute/core/CL/ICLTensor.h"
#include "src/runtime/Backend.h"
#include "src/runtime/cl/DeviceErrorCounter.h"
#include "src/runtime/cl/DeviceInfo.h"
#include "src/runtime/cl/ProgramCache.h"
#include "src/runtime/cl/TuningTable.h"

#include <mutex>

namespace arm_compute::gpu
{
/// An OpenCL device with its queue and its programs. A view's handle is a cl_mem that is never a sub-buffer,
/// so two views can alias only if they have the same handle.
class Context final : public Backend
{
public:
    /// CLScheduler's context, which is created if there is none.
    static std::shared_ptr<Context> get_current();

    Context(const cl::Context &context, const cl::CommandQueue &queue, const cl::Device &device);

    cl::Context      &context() const { return _context; }
    cl::CommandQueue &queue() const { return _queue; }
    CLCompileContext &compile_context() { return _compile_context; }
    const cl::Device &device() const { return _compile_context.get_device(); }
    const DeviceInfo &get_device_info() const { return _device_info; }
    ProgramCache     &get_program_cache() const { return _program_cache; }

    /// Waits for the previous queue to finish.
    void set_queue(const cl::CommandQueue &queue);
    void set_flush_interval(int interval) { _flush_interval = interval; }

    DeviceErrorCounter &get_error_counter() const { return _error_counter; }

    /// Null while there is no tuner.
    std::shared_ptr<TuningTable> get_tuning_table() const
    {
        const std::lock_guard lock(_tuning_mutex);
        return _tuning.lock();
    }

    void set_tuning(const std::shared_ptr<TuningTable> &tuning)
    {
        const std::lock_guard lock(_tuning_mutex);
        _tuning = tuning;
    }

    /// Allocates at least one byte.
    cl::Buffer make_buffer(cl_mem_flags flags, std::size_t size_bytes) const;

    void        launch(cl_kernel kernel, const char *name, const std::size_t *global,
                       const std::size_t *local) const;
    std::size_t launch_count() const { return _launch_count; }
    /// Counts the last launch as a split-K reduction.
    void        record_split_reduction() const { ++_split_reduction_count; }
    std::size_t split_reduction_count() const { return _split_reduction_count; }

    bool        is_host() const override { return false; }
    std::size_t alignment() const override { return _device_info.alignment; }
    std::size_t max_allocation_size() const override { return _device_info.max_allocation_size; }
    std::unique_ptr<IAllocator> make_allocator() const override;
    std::unique_ptr<IMemory>    make_memory() const override;
    View                        get_view(IMemoryRegion &region) const override;
    Result<View>                get_view(const ITensor &tensor) const override;
    Status                      check_unmapped(View view) const override;
    Status                      check_access(View view, bool is_written) const override;
    std::optional<Index>        distance(View src, View dst) const override;
    void                        upload(const void *src, View dst, std::size_t size_bytes) const override;
    void                        download(View src, void *dst, std::size_t size_bytes) const override;
    void                        finish() const override;

private:
    Result<View> get_view(const CLBufferRange &buffer_range) const;

    // The public API returns references to these, and enqueuing work changes no observable state.
    mutable cl::Context              _context;
    mutable cl::CommandQueue         _queue;
    CLCompileContext                 _compile_context;
    DeviceInfo                       _device_info;
    mutable ProgramCache             _program_cache;
    mutable std::atomic<std::size_t> _launch_count{0};
    mutable std::atomic<std::size_t> _split_reduction_count{0};
    int                              _flush_interval = 0;
    mutable std::mutex               _tuning_mutex;
    std::weak_ptr<TuningTable>       _tuning;
    mutable DeviceErrorCounter       _error_counter{*this};
};

/// The default device among opencl_devices(). Throws, saying what is missing, if there is none.
cl::Device select_default_device();
} // namespace arm_compute::gpu
