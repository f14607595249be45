#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuWorkloadContext.h"

#include <memory>

namespace arm_compute::experimental::dynamic_fusion
{
class Sketch;

/// An acyclic graph of operators and tensors, which ClWorkloadRuntime compiles to kernels.
class TIDEPOOL_EXPORT GpuWorkloadSketch
{
public:
    using Context = GpuWorkloadContext;

    /// `context` must outlive the sketch. Throws if it is null.
    explicit GpuWorkloadSketch(Context *context);
    GpuWorkloadSketch(GpuWorkloadSketch &&) noexcept;
    GpuWorkloadSketch &operator=(GpuWorkloadSketch &&) noexcept;
    ~GpuWorkloadSketch();

    const Context *gpu_context() const { return _context; }

    /// Like GpuWorkloadContext::create_tensor_info(), but the caller owns the info.
    template <typename... Arguments>
    TensorInfo create_tensor_info(Arguments &&...arguments)
    {
        return Context::with_new_id(TensorInfo(std::forward<Arguments>(arguments)...));
    }

    Sketch       &implementation() { return *_sketch; }
    const Sketch &implementation() const { return *_sketch; }

private:
    Context                *_context;
    std::unique_ptr<Sketch> _sketch;
};
} // namespace arm_compute::experimental::dynamic_fusion
