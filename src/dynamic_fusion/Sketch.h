// The implementation of a GpuWorkloadSketch: its operators, as the library's schemas on tensor ids.
#pragma once

#include "arm_compute/core/TensorInfo.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuWorkloadSketch.h"
#include "src/executor/Operation.h"
#include "src/runtime/AxisMapping.h"

#include <deque>
#include <unordered_map>

namespace arm_compute::experimental::dynamic_fusion
{
/// An operator with its arguments.
struct OpDescriptor
{
    struct Input
    {
        const char        *role;
        const ITensorInfo *info;
        AxisMapping        mapping     = axis_mappings::any_shape();
        bool               is_optional = false;
    };

    enum class Kind
    {
        /// Its result is the same under any axis mapping that all its tensors share.
        Elementwise,
        /// Likewise, and its result is an output.
        Store,
        Other
    };

    const char            *name;
    Kind                   kind;
    arm_compute::Operation operation;
    std::vector<Input>     inputs;
    AxisMapping            output_mapping = axis_mappings::any_shape();
    /// An error if the attributes are out of range.
    Status options{};
};

/// The description of the result, or the reason why the operator does not take its arguments. `destination`
/// is empty if the caller names no result.
Result<TensorInfo> describe_result(const OpDescriptor                &descriptor,
                                   std::optional<const ITensorInfo *> destination);

class Sketch
{
public:
    using TensorId = ITensorInfo::Id;

    struct Tensor
    {
        TensorInfo info;
        /// As in "tensor 3 (weights of GpuConv2d)".
        std::string name;
        bool        is_computed = false;
        /// Whether it is an output even though no GpuOutput writes it, as long as nothing reads it.
        bool is_named = false;
        bool is_read  = false;
    };

    struct Node
    {
        /// Its info pointers are null.
        OpDescriptor descriptor;
        /// The invalid id for an omitted input.
        std::vector<TensorId> inputs;
        TensorId              result;
    };

    /// As describe_result(), and also checks the tensor ids.
    Result<TensorInfo> check(const OpDescriptor                &descriptor,
                             std::optional<const ITensorInfo *> destination) const;

    /// Throws what check() returns. The result is described in `destination`, which has its id.
    void add(const OpDescriptor &descriptor, ITensorInfo *destination);

    /// For a result that the caller does not name. `new_info` has a new id.
    ITensorInfo *add_unnamed(const OpDescriptor &descriptor, const TensorInfo &new_info);

    const std::vector<Node> &nodes() const { return _nodes; }
    const Tensor            &tensor(TensorId id) const { return _tensors.at(id); }

private:
    Status check_input(const OpDescriptor::Input &input) const;

    std::vector<Node>                    _nodes;
    std::unordered_map<TensorId, Tensor> _tensors;
    std::deque<TensorInfo>               _unnamed_results;
};
} // namespace arm_compute::experimental::dynamic_fusion
