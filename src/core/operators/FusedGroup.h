#pragma once

#include "src/core/operators/Convolution.h"
#include "src/core/operators/Deconvolution.h"
#include "src/core/operators/Elementwise.h"
#include "src/core/operators/MatMul.h"
#include "src/core/operators/Pooling.h"
#include "src/core/operators/Resize.h"

#include <string>
#include <variant>
#include <vector>

namespace arm_compute::ops
{
/// Operators that run as one kernel: an optional root, such as a convolution, and then any acyclic set of
/// elementwise members. Its inputs are the root's and then the members' own, which are called side inputs.
///
/// The kernel visits each element of the first output once. So the root's result must have that shape, and
/// all other values must broadcast to it. F16 values are rounded only where they are cast or stored.
struct FusedGroup
{
    using Root =
        std::variant<Convolution, Deconvolution, DepthwiseConvolution, Interpolate, MatMul, Pooling, Resize>;
    using Formula = std::variant<Activation, Arithmetic, Cast, Comparison, Select, Unary>;

    /// Indexes the values: the side inputs, the root's result if there is a root, and each member's result.
    using Term = std::size_t;
    /// Bounds the size of a kernel, and so the time that a driver takes to build it.
    static constexpr Term max_term_count = 128;

    struct Member
    {
        Formula formula;
        /// Its inputs, which all precede it.
        std::vector<Term> terms;
        /// For comments in the generated source.
        std::string op_type;
    };

    /// The root's inputs and outputs. Only the first output is present.
    struct RootOperands
    {
        static constexpr std::size_t max_operand_count = 5;

        TensorDescs all() const { return {operands.data(), arity.inputs + arity.outputs}; }
        TensorDesc &result() { return operands[arity.inputs]; }

        OpSchema::Arity                           arity{};
        std::array<TensorDesc, max_operand_count> operands{};
    };

    std::optional<Root> root;
    std::size_t         side_inputs = 0;
    std::vector<Member> members;
    /// By term. The members' schemas accept these types.
    std::vector<DataType> types;
    std::vector<Term>     outputs;

    std::size_t get_root_input_count() const;
    DataType    get_root_type() const { return types[side_inputs]; }
    /// The root's result is absent.
    RootOperands get_root_operands(TensorDescs operands) const;

    OpSchema::Arity get_arity() const { return {get_root_input_count() + side_inputs, outputs.size()}; }
    Result<std::vector<DataType>> infer_types() const;
    Status                        infer(TensorDescs operands, std::span<TensorDesc> inferred) const;
    bool                          may_overwrite(std::size_t input) const;
    InputUsage                    get_input_usage(std::size_t input) const;
    StrideConstraint              get_stride_constraint(std::size_t operand) const;
    double                        count_flops_per_output(TensorDescs operands) const;
};
} // namespace arm_compute::ops
