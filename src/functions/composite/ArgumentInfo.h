#pragma once

#include "arm_compute/core/QuantizationInfo.h"
#include "src/core/operators/Requantize.h"

#include <string>

namespace arm_compute::functions
{
/// What a composite is built from, for one argument. The operand of an omitted one is absent, and that of an
/// output which is to be inferred has at most a type.
struct ArgumentInfo
{
    /// Checks that the tensor has one of `types`, one scale and at most one offset, and returns those.
    Result<ops::QuantParams> get_quant_params(std::initializer_list<DataType> types) const;
    /// For QASYMM8 or QASYMM8_SIGNED.
    Result<ops::QuantParams> get_quant_params() const
    {
        return get_quant_params({DataType::QASYMM8, DataType::QASYMM8_SIGNED});
    }
    /// The same for a tensor that is padded with its zero point, which must then lie in its type's range.
    Result<ops::QuantParams> get_padded_quant_params() const;

    /// Checks that the type is one of `types`, and that the scales and offsets are valid and as many as the
    /// type needs.
    Status            check(std::initializer_list<DataType> types, Index channels = 1) const;
    Status            check_representable_offsets() const;
    ops::NamedOperand get_named_operand() const { return {name.c_str(), &operand}; }

    std::string      name;
    TensorDesc       operand;
    QuantizationInfo quantization;
    /// An output that has no quantization of its own, so the function chooses one.
    bool needs_quantization = false;
    /// An output whose shape is inferred again, so its quantization may be left over from the previous call.
    bool was_inferred = false;
    /// The elements of a value input in memory order, once a run has read them.
    std::optional<Dims> values{};
};

using ArgumentInfos = std::span<ArgumentInfo>;

/// Gives an output that needs quantization the type and quantization of the first input.
void inherit_quantization(ArgumentInfos arguments, std::size_t output);
} // namespace arm_compute::functions
