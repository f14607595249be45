#include "arm_compute/core/Utils.h"
#include "src/core/ErrorFormat.h"
#include "utils/TensorBytes.h"
#include "utils/Utils.h"

#include <algorithm>
#include <cmath>

namespace arm_compute::utils
{
namespace
{
std::size_t count_values(const ITensor &tensor)
{
    return tensor.info()->tensor_shape().total_size() * tensor.info()->num_channels();
}

template <typename Element, typename Value>
void write_as(ITensor &tensor, const std::vector<Value> &values)
{
    const QuantizationInfo quantization = tensor.info()->quantization_info();
    const DataType         type         = tensor.info()->data_type();
    const auto             convert      = [&](Value value)
    {
        if constexpr (std::is_integral_v<Element> && std::is_integral_v<Value>)
        {
            using Limits = std::numeric_limits<Element>;
            return std::in_range<Element>(value) ? static_cast<Element>(value)
                   : value < 0                   ? Limits::min()
                                                 : Limits::max();
        }
        else if constexpr (std::is_integral_v<Element>)
        {
            const double unrounded = value;
            return PixelValue(is_data_type_quantized(type) ? unrounded : std::nearbyint(unrounded), type,
                              quantization)
                .get<Element>();
        }
        else
        {
            return Element(static_cast<float>(value));
        }
    };
    std::vector<Element> elements(values.size());
    std::ranges::transform(values, elements.begin(), convert);
    write_elements(tensor, elements.data());
}

template <typename Value>
void write_numbers(ITensor &tensor, const std::vector<Value> &values)
{
    if (values.size() != count_values(tensor))
    {
        throw_error("fill_tensor_vector: there are {} values, but the tensor has {}", values.size(),
                    count_values(tensor));
    }
    switch (const DataType type = tensor.info()->data_type())
    {
        case DataType::F32:
            return write_as<float>(tensor, values);
        case DataType::F16:
            return write_as<half>(tensor, values);
        case DataType::U8:
        case DataType::QASYMM8:
            return write_as<std::uint8_t>(tensor, values);
        case DataType::S8:
        case DataType::QASYMM8_SIGNED:
            return write_as<std::int8_t>(tensor, values);
        case DataType::U16:
            return write_as<std::uint16_t>(tensor, values);
        case DataType::S16:
            return write_as<std::int16_t>(tensor, values);
        case DataType::U32:
            return write_as<std::uint32_t>(tensor, values);
        case DataType::S32:
            return write_as<std::int32_t>(tensor, values);
        case DataType::S64:
            return write_as<std::int64_t>(tensor, values);
        default:
            throw_error("a tensor of {} cannot be filled with numbers", type);
    }
}
} // namespace

void fill_tensor_vector(ITensor &tensor, const std::vector<float> &values)
{
    write_numbers(tensor, values);
}

void fill_tensor_integers(ITensor &tensor, const std::vector<std::int64_t> &values)
{
    write_numbers(tensor, values);
}

void fill_random_tensor(ITensor &tensor, std::random_device::result_type seed, float low, float high)
{
    if (!(low <= high) || std::isinf(high - low))
    {
        throw_error("fill_random_tensor: {} to {} is not a finite range", low, high);
    }
    std::mt19937                          engine(seed);
    std::uniform_real_distribution<float> distribution(low, high);
    std::vector<float>                    values(count_values(tensor));
    std::ranges::generate(values, [&] { return distribution(engine); });
    fill_tensor_vector(tensor, values);
}

void fill_random_tensor(ITensor &tensor, float low, float high)
{
    fill_random_tensor(tensor, std::random_device()(), low, high);
}
} // namespace arm_compute::utils
