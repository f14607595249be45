#pragma once

#include "arm_compute/core/CL/CLCompileContext.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/core/GPUTarget.h"
#include "arm_compute/core/TensorInfo.h"

#include <deque>

namespace arm_compute::experimental::dynamic_fusion
{
enum class GpuLanguage
{
    OpenCL,
    Unknown
};

/// The target device of sketches, and the owner of their tensor infos.
class TIDEPOOL_EXPORT GpuWorkloadContext
{
public:
    /// Copies `compile_context`. Throws if it is null.
    explicit GpuWorkloadContext(const CLCompileContext *compile_context);
    // NOLINTBEGIN(performance-noexcept-move-constructor): moving a deque allocates.
    GpuWorkloadContext(GpuWorkloadContext &&)            = default;
    GpuWorkloadContext &operator=(GpuWorkloadContext &&) = default;
    // NOLINTEND(performance-noexcept-move-constructor)

    GpuLanguage             gpu_language() const { return GpuLanguage::OpenCL; }
    GPUTarget               gpu_target() const { return GPUTarget::UNKNOWN; }
    const CLCompileContext *cl_compile_context() const { return &_compile_context; }

    /// Constructs a TensorInfo from `arguments` and assigns it a unique id; the context owns it. A tensor
    /// initialized from that info is bound to it at run().
    template <typename... Arguments>
    ITensorInfo *create_tensor_info(Arguments &&...arguments)
    {
        return &_infos.emplace_back(with_new_id(TensorInfo(std::forward<Arguments>(arguments)...)));
    }

private:
    friend class GpuWorkloadSketch;
    static TensorInfo with_new_id(TensorInfo info);

    CLCompileContext       _compile_context;
    std::deque<TensorInfo> _infos;
};
} // namespace arm_compute::experimental::dynamic_fusion
