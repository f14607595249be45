// Builds the IR of a function with one output. It converts the function's tensors to the few types that the
// operators compute on, and the result back.
#pragma once

#include "arm_compute/core/PixelValue.h"
#include "arm_compute/graph/Array.h"
#include "src/executor/CompositeOperator.h"
#include "src/functions/composite/ArgumentInfo.h"

namespace arm_compute::functions
{
/// It records the first check that fails, and the finish functions return that error.
class CompositeBuilder
{
public:
    using InPlace = CompositeOp::InPlace;

    /// The last of `arguments` is the output.
    explicit CompositeBuilder(ArgumentInfos arguments, InPlace in_place = InPlace::Never);

    const Status &get_status() const { return _status; }
    void          require(const Status &status);

    /// Returns the value of `result`, or a default one after recording its error.
    template <typename T>
    T require(const Result<T> &result)
    {
        require(arm_compute::get_status(result));
        return result.value_or(T());
    }

    /// The first input must have one of `types`, and the others the same type.
    void require_types(std::initializer_list<DataType> types);
    /// With an enabled `activation`, the first input must be a float or quantized.
    void require_float_or_quantized(const ActivationLayerInfo &activation);

    /// Whether the first `count` arguments have one quantized type, scale and zero point, so that their
    /// integers compare as their values do. An output that needs quantization counts as equal.
    bool are_quantized_alike(std::size_t count) const;

    /// Reinterprets input number `input` as `type`, which has the same size. An omitted one gives no_value.
    ValueId read_as(std::size_t input, DataType type);
    /// Reinterprets a quantized input as integers, and leaves any other as it is.
    ValueId read_storage(std::size_t input) { return read_as(input, get_storage_type(get_type(input))); }
    /// Reinterprets an input as a type that every data movement operator accepts.
    ValueId read_bits(std::size_t input);
    /// Converts a float or quantized input to F32, and an integer one to `integer_type`.
    ValueId read_values(std::size_t input, DataType integer_type = DataType::S32);

    /// A vector constant from a contiguous range of float, int32 or int64. An empty one gives no_value.
    template <typename Values>
    ValueId add_constant(const Values &values)
    {
        return add_bytes(graph::data_type_of<std::ranges::range_value_t<Values>>(),
                         std::as_bytes(std::span(values)));
    }

    /// One element of `type`, reinterpreted as by read_bits(). An integer keeps its low bits.
    ValueId add_element(const PixelValue &value, DataType type);

    /// Returns the node's output. `inputs` must include the omitted ones.
    ValueId add_node(const Operation &operation, std::vector<ValueId> inputs);
    /// Makes the last node write the function's output, and adds an elementwise node that overwrites that.
    void add_in_place_node(const Operation &operation);
    /// A saturating cast, unless `value` already has `type`.
    ValueId convert(ValueId value, DataType type);

    /// Converts the last node's output to the first input's type. An output that needs quantization inherits
    /// that input's.
    Result<CompositeOp> finish();
    /// Converts the last node's output to `type`.
    Result<CompositeOp> finish_as(DataType type);
    /// Reinterprets the last node's output as `type`.
    Result<CompositeOp> finish_bits(DataType type);
    /// The last node copies elements of the first `input_count` inputs, so those and the output must be
    /// quantized alike.
    Result<CompositeOp> finish_copying(std::size_t input_count = 1);

private:
    DataType get_type(std::size_t input) const { return _arguments[input].operand.type; }
    ValueId  get_last_value() const { return _composite.ir.nodes.back().outputs.front(); }
    ValueId  add_bytes(DataType type, std::span<const std::byte> bytes);

    ArgumentInfos _arguments;
    CompositeOp   _composite;
    Status        _status;
};
} // namespace arm_compute::functions
