#pragma once

#include "src/core/operators/Convolution.h"
#include "src/core/operators/Elementwise.h"
#include "src/core/operators/Pooling.h"

#include <variant>
#include <vector>

namespace arm_compute::ops
{
/// Operators on NHWC images that run depth-first: a tile of a few rows passes through all of them, so the
/// intermediate values are never stored whole. A stage may read any earlier stage. The last one writes the
/// only output.
///
/// Its inputs are those of each stage in order, with the ones that an earlier stage supplies omitted. It
/// rejects shapes at which running the stages separately is as fast.
struct DepthFirstGroup
{
    using StageOp = std::variant<Activation, Arithmetic, Convolution, DepthwiseConvolution, Pooling>;

    static constexpr std::size_t max_stage_count = 24;
    /// The source of an operand that comes from outside the group.
    static constexpr std::size_t external_source = SIZE_MAX;

    /// The indices of a stage's inputs that are images. An earlier stage can supply only these.
    static std::array<std::optional<std::size_t>, 2> get_image_inputs(const StageOp &op);

    struct Stage
    {
        StageOp op;
        /// For each image input, the index of the stage that produces it.
        std::array<std::size_t, 2> sources{external_source, external_source};
    };

    /// The receptive field of a stage in its first input, along one axis. The second input is read at the
    /// output's own coordinates.
    struct ReceptiveField
    {
        Index stride = 1;
        Index before = 0;
        Index span   = 1;

        Range get_input_range(Range outputs) const
        {
            return {outputs.first * stride - before, (outputs.last - 1) * stride - before + span};
        }
    };

    /// A stage's operands at specific shapes.
    struct StageOperands
    {
        TensorDescs       operands() const { return {storage.data(), arity.inputs + arity.outputs}; }
        const TensorDesc &output() const { return storage[arity.inputs]; }

        std::size_t     first_input = 0; ///< An index into the group's inputs.
        OpSchema::Arity arity{};
        /// The images between stages are dense, in NHWC.
        std::array<TensorDesc, 5> storage{};
        ReceptiveField            y{};
        ReceptiveField            x{};
    };

    std::vector<Stage> stages;

    /// Calls `visit` with each stage's index and operands, and stops at a stage that rejects them.
    Status infer_stage_shapes(TensorDescs                                                    operands,
                              const std::function<void(std::size_t, const StageOperands &)> &visit) const;

    OpSchema::Arity  get_arity() const;
    Result<DataType> infer_types() const { return DataType::F32; }
    Status           infer(TensorDescs operands, std::span<TensorDesc> inferred) const;
    StrideConstraint get_stride_constraint(std::size_t operand) const;
    double           count_flops_per_output(TensorDescs operands) const;
};
} // namespace arm_compute::ops
