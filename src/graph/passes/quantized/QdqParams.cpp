#include "src/graph/passes/quantized/QdqParams.h"

#include "src/cpu/kernels/common/Elements.h"

namespace arm_compute::graph
{
std::vector<std::int32_t> read_int32_values(const ConstantTensor &constant)
{
    const DataType            type    = constant.desc.type;
    const ConstantTensor      compact = constant.make_compact();
    std::vector<std::int32_t> values(type == DataType::U8 || type == DataType::S8 || type == DataType::S32
                                         ? constant.desc.element_count()
                                         : 0);
    for (Index index = 0; index < std::ssize(values); ++index)
    {
        values[index] = cpu::read_integer(type, compact.data.get(), index);
    }
    return values;
}

std::vector<float> read_float_values(const ConstantTensor &constant)
{
    const ConstantTensor compact = constant.make_compact();
    const auto *const    first   = static_cast<const float *>(compact.data.get());
    return {first, first + (constant.desc.type == DataType::F32 ? constant.desc.element_count() : 0)};
}

std::optional<QdqParams> QdqParams::find(const IrNode &node, const IrGraph &ir)
{
    const auto *const quantize   = node.as<ops::Quantize>();
    const auto *const dequantize = node.as<ops::Dequantize>();
    if (quantize == nullptr && dequantize == nullptr)
    {
        return std::nullopt;
    }
    const ConstantTensor *const scales      = ir.find_constant(node.inputs[1]);
    const ConstantTensor *const zero_points = ir.find_constant(node.inputs[2]);
    if (scales == nullptr || scales->desc.rank() > 1 ||
        (zero_points == nullptr ? node.inputs[2] != no_value : zero_points->desc.rank() > 1))
    {
        return std::nullopt;
    }

    const ValueId integers = quantize != nullptr ? node.outputs[0] : node.inputs[0];
    QdqParams     found{integers,
                        ir.values[integers].type,
                        read_float_values(*scales),
                        zero_points != nullptr ? read_int32_values(*zero_points) : std::vector{0},
                        node.inputs[1],
                        node.inputs[2],
                        quantize != nullptr ? quantize->axis : dequantize->axis};
    const bool is_valid = !found.scales.empty() && ops::check_scales(found.scales) &&
                          (found.zero_points.size() == 1 || found.zero_points.size() == found.scales.size());
    return is_valid ? std::optional(std::move(found)) : std::nullopt;
}

std::optional<ops::QuantParams> QdqParams::get_uniform_params() const
{
    const ops::QuantParams params{type, scales.front(), zero_points.front()};
    return is_uniform() && (type == DataType::U8 || type == DataType::S8) &&
                   params.has_representable_zero_point()
               ? std::optional(params)
               : std::nullopt;
}
} // namespace arm_compute::graph
