#include "benchmarks/functions/Operands.h"

#include "arm_compute/core/Helpers.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace benchmarks
{
using namespace arm_compute;

namespace
{
void describe(Tensor &tensor, Dims extents, DataType type, DataLayout layout)
{
    if (is_image(extents) && layout == DataLayout::NHWC)
    {
        extents = {extents[0], extents[2], extents[3], extents[1]};
    }
    TensorShape shape;
    for (std::size_t axis = 0; axis < extents.size(); ++axis)
    {
        shape.set(axis, extents[extents.size() - 1 - axis]);
    }
    TensorInfo info(shape, 1, type, layout);
    if (is_data_type_quantized(type))
    {
        info.set_quantization_info(QuantizationInfo(1.0f / 32, type == DataType::QSYMM16 ? 0 : 100));
    }
    tensor.allocator()->init(info);
}

/// Integers get the bits of floats.
template <typename Float>
void fill_random(Tensor &tensor, std::minstd_rand &random, float lowest)
{
    constexpr std::size_t                 period = 100'003;
    std::uniform_real_distribution<float> values(lowest, 2);
    std::vector<Float>                    pattern(period);
    std::ranges::generate(pattern, [&] { return Float(values(random)); });
    fill_with(tensor, std::as_bytes(std::span(pattern)));
}

void fill_with_indices(Tensor &tensor, std::minstd_rand &random, std::int64_t extent)
{
    std::vector<std::int32_t> indices(extent);
    std::ranges::iota(indices, 0);
    std::ranges::shuffle(indices, random);
    fill_with(tensor, std::as_bytes(std::span(indices)));
}
} // namespace

Operands::Operands(const std::vector<Dims> &inputs, DataType float_type, DataLayout layout)
    : _extents(inputs), _float_type(float_type), _layout(layout), _is_positive(inputs.size()),
      _indexed_extents(inputs.size())
{
    for (const Dims &extents : inputs)
    {
        describe(_inputs.emplace_back(), extents, float_type, layout);
    }
}

Tensor *Operands::output(const Dims &extents, std::optional<DataType> type)
{
    Tensor *tensor = output();
    describe(*tensor, extents, type.value_or(_float_type), _layout);
    return tensor;
}

Tensor *Operands::output(DataType type)
{
    return output(_extents.front(), type);
}

Tensor *Operands::with_type(std::size_t input, DataType type)
{
    describe(_inputs.at(input), _extents[input], type, _layout);
    return (*this)[input];
}

Tensor *Operands::with_positive_values(std::size_t input)
{
    _is_positive.at(input) = true;
    return (*this)[input];
}

Tensor *Operands::indices(std::size_t input, std::int64_t extent)
{
    _indexed_extents.at(input) = extent;
    return with_type(input, DataType::S32);
}

std::size_t Operands::get_channel_axis() const
{
    return get_data_layout_dimension_index(_layout, DataLayoutDimension::CHANNEL);
}

std::size_t Operands::fill()
{
    std::minstd_rand random;
    std::size_t      bytes = 0;
    for (std::size_t input = 0; input < _inputs.size(); ++input)
    {
        _inputs[input].allocator()->allocate();
        if (_indexed_extents[input] > 0)
        {
            fill_with_indices(_inputs[input], random, _indexed_extents[input]);
        }
        else
        {
            const auto fill = _float_type == DataType::F16 ? fill_random<half> : fill_random<float>;
            fill(_inputs[input], random, _is_positive[input] ? 0.01f : -2);
        }
        bytes += _inputs[input].info()->total_size();
    }
    for (Tensor &tensor : _outputs)
    {
        tensor.allocator()->allocate();
        bytes += tensor.info()->total_size();
    }
    return bytes;
}

Dims Operands::get_output_dims() const
{
    using enum DataLayoutDimension;
    Dims extents;
    for (const DataLayoutDimension axis : {BATCHES, CHANNEL, HEIGHT, WIDTH})
    {
        extents.push_back(_outputs.at(0).info()->dimension(get_data_layout_dimension_index(_layout, axis)));
    }
    return extents;
}

std::size_t Operands::get_output_size() const
{
    return _outputs.at(0).info()->tensor_shape().total_size();
}
} // namespace benchmarks
