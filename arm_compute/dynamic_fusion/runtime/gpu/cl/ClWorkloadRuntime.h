#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/MemoryDescriptor.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuWorkloadSketch.h"
#include "arm_compute/graph/Plan.h"
#include "arm_compute/runtime/CL/CLTensor.h"
#include "arm_compute/runtime/IMemoryManager.h"

#include <tuple>
#include <vector>

namespace arm_compute::experimental::dynamic_fusion
{
/// An intermediate tensor between two kernels: a runtime-owned tensor, its info and its memory requirement.
/// It can be used as a tuple of those three, or as a pair of the tensor and the requirement.
struct TIDEPOOL_EXPORT AuxiliaryTensor : std::tuple<CLTensor *, TensorInfo, AuxMemoryInfo>
{
    using Tuple = std::tuple<CLTensor *, TensorInfo, AuxMemoryInfo>;

    AuxiliaryTensor(CLTensor *tensor, const TensorInfo &info, const AuxMemoryInfo &memory)
        : Tuple(tensor, info, memory), first(tensor), second(memory)
    {
    }

    CLTensor     *first;
    AuxMemoryInfo second;
};

struct TIDEPOOL_EXPORT AuxiliaryTensors : std::vector<AuxiliaryTensor>
{
    operator std::vector<AuxiliaryTensor::Tuple>() const { return {begin(), end()}; }
};

class Workload;

/// Runs a sketch with as few kernels as possible, at any shapes. Not thread-safe.
class TIDEPOOL_EXPORT ClWorkloadRuntime
{
public:
    /// `manager` plans the scratch and the auxiliary tensors that the caller does not allocate. If it is
    /// null, the runtime creates its own.
    explicit ClWorkloadRuntime(std::shared_ptr<IMemoryManager> manager = nullptr);
    ClWorkloadRuntime(ClWorkloadRuntime &&) noexcept;
    ClWorkloadRuntime &operator=(ClWorkloadRuntime &&) noexcept;
    ~ClWorkloadRuntime();

    /// Builds the programs on the scheduler's context, which must be that of `sketch`. It keeps no reference
    /// to `sketch`. A failure has no effect; success invalidates the previous configuration and its auxiliary
    /// tensors.
    Status configure(const GpuWorkloadSketch &sketch);

    /// Enqueues the kernels. `tensors` has one tensor per sketch input and output, in any order, matched by
    /// the id of its info. Any mutually consistent shapes are valid. An output must not overlap another
    /// tensor. An error names the tensor.
    Status run(const std::vector<CLTensor *> &tensors);

    /// Returns the auxiliary tensors at the shapes of the last configure() or run(). The caller may allocate
    /// or import any of them. A run uses that memory if it is large enough, and updates the tensor's shape.
    AuxiliaryTensors get_auxiliary_tensors();

    /// Returns the kernels, their generated source and their buffers, at the same shapes. Throws before
    /// configure(), or if the last run() failed.
    graph::Plan plan();

    /// Returns the manager passed to the constructor, or the runtime's own. Throws before configure().
    IMemoryManager &memory_manager() const;

private:
    std::shared_ptr<IMemoryManager> _manager;
    std::unique_ptr<Workload>       _workload;
};
} // namespace arm_compute::experimental::dynamic_fusion

template <>
struct std::tuple_size<arm_compute::experimental::dynamic_fusion::AuxiliaryTensor>
    : std::tuple_size<arm_compute::experimental::dynamic_fusion::AuxiliaryTensor::Tuple>
{
};

template <std::size_t Index>
struct std::tuple_element<Index, arm_compute::experimental::dynamic_fusion::AuxiliaryTensor>
    : std::tuple_element<Index, arm_compute::experimental::dynamic_fusion::AuxiliaryTensor::Tuple>
{
};
