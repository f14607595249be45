// An operator's schema is a struct of attributes. It owns all that is known about the operator, in
//
//   infer_types(inputs...)   the output types, from the input types alone; and
//   infer_shapes(inputs...)  the output shapes, for inputs that infer_types() has accepted; or
//   select(inputs...)        for a view, which only selects and reorders the elements of its first input.
//
// The parameters are the inputs in order: a reference for a required one and a pointer for an optional one,
// or all of them as TensorDescs. infer_types() may omit trailing ones, and a view needs none. One more
// parameter of infer_shapes() or select() receives the output as the caller describes it. The result is a
// Result of one value, or of an array with one for each output. A schema that is built from other schemas has
// get_arity() and OpSchema::infer() in place of infer_shapes(). Any schema may also define the functions of
// OpSchema that have defaults.
//
// Ranks, types and parameter values may come from a file, so a schema validates them all. The caller checks
// the size limits of inputs and outputs. An input may be empty, but an operator whose outputs are all empty
// is not run. The schemas that functions or sketches use also accept unknown extents; see PartialShapes.h.
#pragma once

#include "arm_compute/function_info/ActivationLayerInfo.h"
#include "src/core/Result.h"
#include "src/core/TensorDesc.h"

#include <memory>
#include <type_traits>
#include <utility>
#include <variant>

namespace arm_compute
{
enum class InputUsage
{
    Data,      ///< The kernel reads its elements.
    Parameter, ///< Shape inference and reshape() read TensorDesc::values. The kernel gets no view of it.
    Metadata   ///< Only its type and shape are read.
};

enum class StrideConstraint
{
    Any,                 ///< Including the zero strides of a broadcast input.
    InnermostContiguous, ///< The last axis has a stride of 1.
    ChannelsContiguous,  ///< The third axis from the end has a stride of 1, as in NHWC.
    Dense                ///< Row-major, with no gaps.
};

constexpr StrideConstraint get_layout_constraint(DataLayout layout)
{
    return layout == DataLayout::NHWC ? StrideConstraint::ChannelsContiguous
                                      : StrideConstraint::InnermostContiguous;
}

/// An output that has the elements of `source`, in row-major order, reshaped to `shape`.
struct StridedView
{
    TensorDesc source;
    Dims       shape;
    /// In elements, from the start of the input to the start of `source`.
    Index offset = 0;
};

/// The properties that graph passes query, so that no pass has a list of operators.
struct OpTraits
{
    /// The OpenCL kernel can store F16 in place of F32. True for every view.
    bool supports_fp16 = false;
    /// Every output element is a copy of one of input 0, so dequantization commutes with it. True for every
    /// view.
    bool moves_elements_only = false;
    /// The output can be much larger than the inputs.
    bool may_enlarge = false;
    /// Its inputs start with an image, weights and per-channel biases.
    bool is_convolution = false;
    /// Its input 3 is added to the result, before any activation.
    bool accepts_residual = false;
    /// A convolution or matrix multiplication with int32 accumulators.
    bool is_quantized_gemm = false;
    /// In a graph, a float first output is F16 if this input is.
    std::size_t precision_input = 0;
};

/// Pointers to the attributes that graph passes set. Each is null unless the schema has a member of that
/// name.
struct MutableAttributes
{
    DataLayout          *layout              = nullptr;
    ActivationLayerInfo *activation          = nullptr;
    bool                *allows_bfloat16     = nullptr;
    bool                *allows_fp16_weights = nullptr;
};

/// The float operator that gives a quantized one its geometry, or a float operator itself.
template <typename Attributes>
auto &get_float_op(Attributes &attributes)
{
    if constexpr (requires { attributes.float_op; })
    {
        return attributes.float_op;
    }
    else
    {
        return attributes;
    }
}

template <typename Attributes>
concept ViewSchema = requires { &Attributes::select; };

template <typename Attributes>
concept CompoundSchema = requires { &Attributes::get_arity; };

/// The type-erased interface of all schemas. `operands` are the inputs and then the outputs.
class OpSchema
{
public:
    struct Arity
    {
        std::size_t inputs;
        std::size_t outputs;
    };

    virtual ~OpSchema() = default;

    virtual std::shared_ptr<OpSchema> clone() const = 0;

    /// Includes optional operands. A variadic operator reports one input.
    virtual Arity get_arity() const = 0;

    /// Sets only the type of each of `outputs`, and needs no shapes.
    virtual Status infer_types(TensorDescs inputs, std::span<TensorDesc> outputs) const = 0;

    /// Sets the types and shapes of `outputs`, with dense strides. `outputs` may be the end of `operands`.
    virtual Status infer(TensorDescs operands, std::span<TensorDesc> outputs) const = 0;

    virtual bool is_view() const = 0;
    /// For a view, on operands that infer() has accepted.
    virtual StridedView select(TensorDescs operands) const = 0;

    virtual OpTraits          get_traits() const       = 0;
    virtual MutableAttributes get_mutable_attributes() = 0;

    /// Whether the first output may have exactly the memory of `input`. The default is false.
    virtual bool may_overwrite(std::size_t input) const = 0;

    /// The default is Data.
    virtual InputUsage get_input_usage(std::size_t input) const = 0;

    /// The default is Any.
    virtual StrideConstraint get_stride_constraint(std::size_t operand) const = 0;

    /// Whether `constant` is weights that can be packed before the other operands are known. The default is
    /// false.
    virtual bool can_pack(std::size_t input, const TensorDesc &constant) const = 0;

    /// For each element of the first output. The default is 1, or 0 for a view.
    virtual double count_flops_per_output(TensorDescs operands) const = 0;
};

/// The default infer_types() of a view: its parameters are integers, and its output has the type of input 0.
Result<DataType> infer_view_type(const OpSchema &schema, TensorDescs inputs);

template <typename Attributes>
class OpSchemaOf final : public OpSchema
{
public:
    explicit OpSchemaOf(const Attributes &attributes) : _attributes(attributes) {}

    const Attributes &get_attributes() const { return _attributes; }

    std::shared_ptr<OpSchema> clone() const override { return std::make_shared<OpSchemaOf>(_attributes); }

    Arity get_arity() const override
    {
        if constexpr (CompoundSchema<Attributes>)
        {
            return _attributes.get_arity();
        }
        else if constexpr (ViewSchema<Attributes>)
        {
            return deduce_arity(&Attributes::select);
        }
        else
        {
            return deduce_arity(&Attributes::infer_shapes);
        }
    }

    Status infer_types(TensorDescs inputs, std::span<TensorDesc> outputs) const override
    {
        if constexpr (requires { &Attributes::infer_types; })
        {
            return store_types(invoke(&Attributes::infer_types, inputs, inputs.size()), outputs);
        }
        else
        {
            static_assert(ViewSchema<Attributes>, "a schema that is not a view needs infer_types()");
            return store_types(infer_view_type(*this, inputs), outputs);
        }
    }

    Status infer(TensorDescs operands, std::span<TensorDesc> outputs) const override
    {
        const std::size_t input_count = operands.size() - outputs.size();
        if constexpr (CompoundSchema<Attributes>)
        {
            return _attributes.infer(operands, outputs);
        }
        else if constexpr (ViewSchema<Attributes>)
        {
            TIDEPOOL_ASSIGN_OR_RETURN(const StridedView view,
                                      invoke(&Attributes::select, operands, input_count));
            outputs.front() = make_dense(view.source.type, view.shape);
            return {};
        }
        else
        {
            // Nothing is stored until both have read `operands`, which may include `outputs`.
            TIDEPOOL_ASSIGN_OR_RETURN(const auto types,
                                      invoke(&Attributes::infer_types, operands, input_count));
            TIDEPOOL_ASSIGN_OR_RETURN(const auto shapes,
                                      invoke(&Attributes::infer_shapes, operands, input_count));
            std::ranges::transform(as_list(types), as_list(shapes), outputs.begin(), make_dense);
            return {};
        }
    }

    bool is_view() const override { return ViewSchema<Attributes>; }

    StridedView select([[maybe_unused]] TensorDescs operands) const override
    {
        if constexpr (ViewSchema<Attributes>)
        {
            return value_or_throw(invoke(&Attributes::select, operands, operands.size() - 1));
        }
        return {};
    }

    OpTraits get_traits() const override
    {
        OpTraits traits;
        if constexpr (requires { _attributes.get_traits(); })
        {
            traits = _attributes.get_traits();
        }
        traits.supports_fp16 |= is_view();
        traits.moves_elements_only |= is_view();
        return traits;
    }

    MutableAttributes get_mutable_attributes() override
    {
        MutableAttributes      pointers;
        [[maybe_unused]] auto &float_op = get_float_op(_attributes);
        if constexpr (requires { pointers.layout = &float_op.layout; })
        {
            pointers.layout = &float_op.layout;
        }
        if constexpr (requires { pointers.activation = &float_op.activation; })
        {
            pointers.activation = &float_op.activation;
        }
        if constexpr (requires { pointers.allows_bfloat16 = &_attributes.allows_bfloat16; })
        {
            pointers.allows_bfloat16 = &_attributes.allows_bfloat16;
        }
        if constexpr (requires { pointers.allows_fp16_weights = &_attributes.allows_fp16_weights; })
        {
            pointers.allows_fp16_weights = &_attributes.allows_fp16_weights;
        }
        return pointers;
    }

    bool may_overwrite([[maybe_unused]] std::size_t input) const override
    {
        if constexpr (requires { _attributes.may_overwrite(input); })
        {
            return _attributes.may_overwrite(input);
        }
        return false;
    }

    InputUsage get_input_usage([[maybe_unused]] std::size_t input) const override
    {
        if constexpr (requires { _attributes.get_input_usage(input); })
        {
            return _attributes.get_input_usage(input);
        }
        return InputUsage::Data;
    }

    StrideConstraint get_stride_constraint([[maybe_unused]] std::size_t operand) const override
    {
        if constexpr (requires { _attributes.get_stride_constraint(operand); })
        {
            return _attributes.get_stride_constraint(operand);
        }
        return StrideConstraint::Any;
    }

    bool can_pack([[maybe_unused]] std::size_t       input,
                  [[maybe_unused]] const TensorDesc &constant) const override
    {
        if constexpr (requires { _attributes.can_pack(input, constant); })
        {
            return _attributes.can_pack(input, constant);
        }
        return false;
    }

    double count_flops_per_output([[maybe_unused]] TensorDescs operands) const override
    {
        if constexpr (requires { _attributes.count_flops_per_output(operands); })
        {
            return _attributes.count_flops_per_output(operands);
        }
        return ViewSchema<Attributes> ? 0 : 1;
    }

private:
    /// The result for one output, or a container of them, as a span.
    template <typename T>
    static auto as_list(const T &results)
    {
        if constexpr (requires { results.data(); })
        {
            return std::span(results);
        }
        else
        {
            return std::span(&results, 1);
        }
    }

    template <typename Types>
    static Status store_types(const Result<Types> &types, std::span<TensorDesc> outputs)
    {
        TIDEPOOL_TRY(types);
        std::ranges::transform(as_list(*types), outputs.begin(),
                               [](DataType type) { return TensorDesc{type}; });
        return {};
    }

    template <typename Outputs, typename... Parameters>
    static constexpr Arity deduce_arity(Result<Outputs> (Attributes::* /*function*/)(Parameters...) const)
    {
        if constexpr (requires { std::tuple_size<Outputs>::value; })
        {
            return {sizeof...(Parameters), std::tuple_size_v<Outputs>};
        }
        return {sizeof...(Parameters), 1};
    }

    template <typename Parameter>
    static Parameter get_argument(TensorDescs operands, std::size_t input_count, std::size_t index)
    {
        if constexpr (std::is_same_v<Parameter, TensorDescs>)
        {
            return operands.first(input_count);
        }
        else if constexpr (std::is_pointer_v<Parameter>)
        {
            return operands[index].is_present() ? &operands[index] : nullptr;
        }
        else
        {
            return operands[index];
        }
    }

    template <typename Outputs, typename... Parameters>
    Outputs invoke(Outputs (Attributes::*function)(Parameters...) const, TensorDescs operands,
                   std::size_t input_count) const
    {
        return [&]<std::size_t... Indices>(std::index_sequence<Indices...>)
        {
            return (_attributes.*function)(get_argument<Parameters>(operands, input_count, Indices)...);
        }(std::index_sequence_for<Parameters...>());
    }

    Attributes _attributes;
};

/// Calls `visitor` with the OpSchema of the attributes that a variant holds.
template <typename... Kinds, typename Visitor>
auto visit_schema(const std::variant<Kinds...> &attributes, const Visitor &visitor)
{
    return std::visit([&](const auto &held) { return visitor(OpSchemaOf(held)); }, attributes);
}

template <typename... Kinds>
OpSchema::Arity get_schema_arity(const std::variant<Kinds...> &attributes)
{
    return visit_schema(attributes, [](const OpSchema &schema) { return schema.get_arity(); });
}
} // namespace arm_compute
