// FP16 tilings of the operators whose output has the shape of their input.
#include "src/core/operators/Elementwise.h"
#include "src/core/operators/Normalization.h"
#include "src/core/operators/Parameters.h"
#include "src/cpu/operators/fp16/Fp16Adapter.h"

namespace arm_compute::cpu
{
namespace
{
Fp16Tiling tile_elements(TensorDescs operands)
{
    Fp16Tiling tiling(operands, operands.size() - 1);
    for (std::size_t input = 0; input < tiling.first_output; ++input)
    {
        tiling.map_broadcast(input);
    }
    return tiling;
}

/// The first input has the shape of the first output. The other operands are vectors along one of its axes.
Fp16Tiling tile_with_vectors(TensorDescs operands, std::size_t output, int axis)
{
    Fp16Tiling tiling(operands, output);
    tiling.map_broadcast(0);
    for (std::size_t vector = 1; vector < operands.size(); ++vector)
    {
        if (vector != output)
        {
            tiling.tiled_operands[vector].axis_mappings[0] = {axis};
        }
    }
    return tiling;
}
} // namespace

std::unique_ptr<Operator> create_fp16(const ops::Activation &attributes)
{
    return std::make_unique<Fp16Adapter>(create(attributes), Fp16Adapter::Options{tile_elements});
}

std::unique_ptr<Operator> create_fp16(const ops::Arithmetic &attributes)
{
    return std::make_unique<Fp16Adapter>(create(attributes), Fp16Adapter::Options{tile_elements});
}

std::unique_ptr<Operator> create_fp16(const ops::Unary &attributes)
{
    return std::make_unique<Fp16Adapter>(create(attributes), Fp16Adapter::Options{tile_elements});
}

std::unique_ptr<Operator> create_fp16(const ops::Softmax &attributes)
{
    const auto tile = [attributes](TensorDescs operands)
    {
        Fp16Tiling tiling = tile_elements(operands);
        const int  begin  = *ops::resolve_axis(attributes.axis, tiling.grid.size());
        for (int axis = begin; axis < (attributes.spans_later_axes ? tiling.grid.size() : begin + 1); ++axis)
        {
            tiling.disable_tiling(axis);
        }
        return tiling;
    };
    return std::make_unique<Fp16Adapter>(create(attributes), Fp16Adapter::Options{tile});
}

std::unique_ptr<Operator> create_fp16(const ops::BatchNormalization &attributes)
{
    const auto tile = [](TensorDescs operands)
    { return tile_with_vectors(operands, operands.size() - 1, channel_axis); };
    return std::make_unique<Fp16Adapter>(create(attributes), Fp16Adapter::Options{tile});
}

std::unique_ptr<Operator> create_fp16(const ops::FuseBatchNormalization &attributes)
{
    // A tile has whole filters, as it writes their biases, which may be an input too.
    const auto tile = [](TensorDescs operands)
    {
        Fp16Tiling tiling = tile_with_vectors(operands, operands.size() - 2, 0);
        std::fill(tiling.min_sizes.begin() + 1, tiling.min_sizes.end(), max_extent);
        return tiling;
    };
    return std::make_unique<Fp16Adapter>(create(attributes), Fp16Adapter::Options{tile});
}
} // namespace arm_compute::cpu
