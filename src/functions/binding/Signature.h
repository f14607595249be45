// A function's parameters and its operation: everything that is needed to check a call.
#pragma once

#include "src/core/OpSchema.h"
#include "src/executor/CompositeOperator.h"
#include "src/functions/binding/TensorParameter.h"
#include "src/functions/composite/ArgumentInfo.h"

#include <memory>
#include <vector>

namespace arm_compute::functions
{
/// The maximum number of outputs of a function.
constexpr std::size_t max_outputs = 2;

struct Signature
{
    /// The result of inference for an output that needs a shape.
    struct Inferred
    {
        /// The output's current shape, if the inferred one depends on unknown extents.
        TensorShape shape;
        DataType    type;
        /// Null for that of the first input.
        const QuantizationInfo *quantization = nullptr;
    };

    using Outputs = std::array<std::optional<Inferred>, max_outputs>;

    /// What an earlier call inferred for an output, and so may be inferred again.
    struct PreviouslyInferred
    {
        bool shape = false;
        bool type  = false;
    };

    using Inferable = std::array<PreviouslyInferred, max_outputs>;

    std::size_t                      input_count() const;
    std::span<const TensorParameter> get_outputs() const
    {
        return std::span(parameters).subspan(input_count());
    }
    bool is_input(const Argument &argument) const;
    bool has_weights() const
    {
        return std::ranges::contains(parameters, TensorParameter::Role::Weights, &TensorParameter::role);
    }

    /// The checks of validate() and configure(). `operands` receives a description for each parameter, which
    /// is a placeholder for an output in `inferred`.
    Status check_call(const Inferable &inferable, std::vector<TensorDesc> &operands, Outputs &inferred);

    Status check_call(const Inferable &inferable);
    /// The checks of a prepare() or run() whose operands have changed. `inferred` receives the new shapes of
    /// dynamic outputs.
    Status check_operands(TensorDescs operands, Outputs &inferred) const;

    /// The description of a parameter's tensor, as far as it is known in `phase`.
    Result<TensorDesc> get_operand(const TensorParameter &parameter, Phase phase) const;

    std::unique_ptr<Operator> create_operator(const Backend &backend) const;

    /// Throws the error of `operand` with the function's name.
    TensorDesc get_or_throw(const Result<TensorDesc> &operand) const;

    /// Prefixes the function's name to `reason`, as in "NEGEMM: ", if that is an error.
    Status add_name(const Status &reason) const;

    /// The same, and appends the tensors' shapes.
    Status add_name_and_shapes(const Status &reason) const;

    /// The class's name, such as "NEGEMM".
    std::string get_full_name() const { return std::string(prefix) + name; }

    const char *prefix    = "";
    const char *name      = "";
    Operation   operation = CompositeOp();
    /// The inputs, then the outputs. An inferred output takes its layout and quantization from the first.
    std::vector<TensorParameter> parameters;
    /// An error if the function does not support the options that it was given.
    Status options;

    /// Whether any tensor was dynamic at configure(). Checking the call sets it.
    bool is_dynamic = false;

    /// For a function whose attributes depend on shapes, as a negative axis depends on the rank: makes its
    /// signature for the tensors' present shapes. It is used only if `is_dynamic`.
    std::function<Signature(Phase)> specialize;
    /// The values that specialize() depends on. By default, the ranks of the dynamic inputs.
    std::function<Dims()> get_specialization_key;

    /// For a call that is several operators, or is on quantized tensors. Checking the call then sets
    /// `operation` to its result.
    std::function<Result<CompositeOp>(ArgumentInfos)> build_composite;

    /// For a function that only moves elements, checks that its tensors still have the same quantization.
    Status check_same_quantization() const;

    // Each of these returns a new operator if `operation` had to change, and otherwise null. If one throws,
    // nothing changes.

    /// Rebuilds the composite if a tensor's quantization or a value input has changed.
    std::unique_ptr<Operator> update_composite(const Backend &backend);
    /// Calls specialize() if its key has changed. The tensors that are not weights must be alive.
    std::unique_ptr<Operator> update_specialization(const Backend &backend, Phase phase);

private:
    using OutputFlags = std::array<bool, max_outputs>;

    /// Sets `is_dynamic`, and each parameter's `was_dynamic` and `is_also_read`.
    void classify_parameters();

    std::unique_ptr<Operator> rebuild_composite(
        const Backend &backend, const std::function<Result<CompositeOp>(ArgumentInfos)> &build);

    Status build_first_composite(TensorDescs operands, const Inferable &inferable);
    Status describe_parameter(const TensorParameter &parameter, bool is_inferred, TensorDesc &operand) const;
    Status check_in_place(std::size_t input) const;
    /// `is_inferred` says which outputs configure() is to describe.
    Status infer(TensorDescs operands, const OutputFlags &is_inferred, Outputs &inferred) const;
    /// infer() at configure() for a call on dynamic tensors.
    Status infer_dynamic_outputs(std::span<TensorDesc> operands, const OutputFlags &is_inferred,
                                 const Inferable &inferable, Outputs &inferred) const;

    /// What the composite was built from, by parameter.
    std::vector<ArgumentInfo> _arguments;
    std::optional<Dims>       _specialization_key;
};
} // namespace arm_compute::functions
