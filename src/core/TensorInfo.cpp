#include "arm_compute/core/TensorInfo.h"

#include <tuple>

namespace arm_compute
{
TensorInfo::TensorInfo(const ITensorInfo &other) : ITensorInfo(other)
{
    detach();
}

TensorInfo::TensorInfo(Format format)
{
    init(format);
}

TensorInfo::TensorInfo(unsigned int width, unsigned int height, Format format)
{
    init(TensorShape(width, height), format);
}

TensorInfo::TensorInfo(const TensorShape &shape, Format format)
{
    init(shape, format);
}

TensorInfo::TensorInfo(std::size_t num_channels, DataType type)
{
    init(num_channels, type);
}

TensorInfo::TensorInfo(const TensorShape &shape, std::size_t num_channels, DataType type, DataLayout layout)
{
    init(shape, num_channels, type);
    set_data_layout(layout);
}

TensorInfo::TensorInfo(const TensorShape &shape, std::size_t num_channels, DataType type,
                       const QuantizationInfo &quantization)
{
    init(shape, num_channels, type);
    set_quantization_info(quantization);
}

void TensorInfo::init(Format format)
{
    init(TensorShape(), format);
}

void TensorInfo::init(const TensorShape &shape, Format format)
{
    init(shape, num_channels_from_format(format), data_type_from_format(format));
    storage().format = format;
}

void TensorInfo::init(std::size_t num_channels, DataType type)
{
    init(TensorShape(), num_channels, type);
}

void TensorInfo::init(const TensorShape &shape, std::size_t num_channels, DataType type)
{
    storage().type     = type;
    storage().channels = num_channels;
    storage().format   = Format::UNKNOWN;
    storage().padding  = PaddingSize();
    set_tensor_shape(shape);
}

void TensorInfo::init(const TensorShape &shape, Format format, const Strides &strides_in_bytes,
                      std::size_t offset_first_element_in_bytes, std::size_t total_size_in_bytes)
{
    init(shape, num_channels_from_format(format), data_type_from_format(format), strides_in_bytes,
         offset_first_element_in_bytes, total_size_in_bytes);
    storage().format = format;
}

void TensorInfo::init(const TensorShape &shape, std::size_t num_channels, DataType type,
                      const Strides &strides_in_bytes, std::size_t offset_first_element_in_bytes,
                      std::size_t total_size_in_bytes)
{
    const Strides strides = strides_in_bytes; // The argument may be this info's own strides.
    init(shape, num_channels, type);
    storage().strides       = strides;
    storage().first_element = offset_first_element_in_bytes;
    storage().total_size    = total_size_in_bytes;
}

std::size_t TensorInfo::init_auto_padding(const TensorShape &shape, Format format)
{
    init(shape, format);
    auto_padding();
    return total_size();
}

std::size_t TensorInfo::init_auto_padding(const TensorShape &shape, std::size_t num_channels, DataType type)
{
    init(shape, num_channels, type);
    auto_padding();
    return total_size();
}

bool operator==(const TensorInfo &lhs, const TensorInfo &rhs)
{
    const auto fields = [](const TensorInfo &info)
    {
        return std::tuple(info.tensor_shape(), info.data_type(), info.num_channels(), info.format(),
                          info.data_layout(), info.quantization_info(), info.strides_in_bytes(),
                          info.offset_first_element_in_bytes(), info.total_size(), info.padding(),
                          info.is_resizable(), info.constness(), info.tensor_dims_state(), info.id());
    };
    return fields(lhs) == fields(rhs);
}

} // namespace arm_compute
