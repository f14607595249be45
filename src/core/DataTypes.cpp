#include "arm_compute/core/PixelValue.h"
#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/core/TensorDesc.h"
#include "src/platform/Singleton.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace arm_compute
{
namespace
{
struct TypeInfo
{
    const char *name;
    std::size_t size;
    bool        is_float = false;
    /// The integer type that stores a quantized one. Otherwise UNKNOWN.
    DataType storage_type = DataType::UNKNOWN;
};

// In the enumeration's order.
constexpr auto type_infos = std::to_array<TypeInfo>({
    {"UNKNOWN", 0},
    {"U8", 1},
    {"S8", 1},
    {"QSYMM8", 1, false, DataType::S8},
    {"QASYMM8", 1, false, DataType::U8},
    {"QASYMM8_SIGNED", 1, false, DataType::S8},
    {"QSYMM8_PER_CHANNEL", 1, false, DataType::S8},
    {"U16", 2},
    {"S16", 2},
    {"QSYMM16", 2, false, DataType::S16},
    {"QASYMM16", 2, false, DataType::U16},
    {"U32", 4},
    {"S32", 4},
    {"U64", 8},
    {"S64", 8},
    {"BFLOAT16", 2, true},
    {"F16", 2, true},
    {"F32", 4, true},
    {"F64", 8, true},
    {"SIZET", sizeof(std::size_t)},
    {"BOOL", 1},
});
static_assert(type_infos.size() == static_cast<std::size_t>(DataType::BOOL) + 1);

const TypeInfo &get_info(DataType type)
{
    return type_infos.at(static_cast<std::size_t>(type));
}

struct FormatInfo
{
    Format      format;
    DataType    type;
    std::size_t channels;
};

constexpr auto format_infos = std::to_array<FormatInfo>({
    {Format::UNKNOWN, DataType::UNKNOWN, 0},
    {Format::U8, DataType::U8, 1},
    {Format::S16, DataType::S16, 1},
    {Format::U16, DataType::U16, 1},
    {Format::S32, DataType::S32, 1},
    {Format::U32, DataType::U32, 1},
    {Format::S64, DataType::S64, 1},
    {Format::U64, DataType::U64, 1},
    {Format::BFLOAT16, DataType::BFLOAT16, 1},
    {Format::F16, DataType::F16, 1},
    {Format::F32, DataType::F32, 1},
    {Format::UV88, DataType::U8, 2},
    {Format::RGB888, DataType::U8, 3},
    {Format::RGBA8888, DataType::U8, 4},
});

const FormatInfo &get_info(Format format)
{
    const auto *info = std::ranges::find(format_infos, format, &FormatInfo::format);
    TIDEPOOL_THROW_IF(info == format_infos.end(),
                      "a planar or subsampled image format cannot describe one tensor");
    return *info;
}
} // namespace

std::size_t data_size_from_type(DataType type)
{
    return get_info(type).size;
}

bool is_data_type_float(DataType type)
{
    return get_info(type).is_float;
}

bool is_data_type_quantized(DataType type)
{
    return get_info(type).storage_type != DataType::UNKNOWN;
}

DataType get_storage_type(DataType type)
{
    return is_data_type_quantized(type) ? get_info(type).storage_type : type;
}

/// Exported for tidepool::utils, like the formatter that calls it.
TIDEPOOL_EXPORT std::string_view to_string(DataType type)
{
    return get_info(type).name;
}

const std::string &string_from_data_type(DataType type)
{
    const auto create_names = []
    {
        std::array<std::string, type_infos.size()> strings;
        std::ranges::transform(type_infos, strings.begin(), &TypeInfo::name);
        return strings;
    };
    return platform::get_singleton(create_names).at(static_cast<std::size_t>(type));
}

DataType data_type_from_format(Format format)
{
    return get_info(format).type;
}

std::size_t num_channels_from_format(Format format)
{
    return get_info(format).channels;
}

PixelValue::PixelValue(double value, DataType type, const QuantizationInfo &quantization) : _value(value)
{
    const UniformQuantizationInfo uniform = quantization.uniform();
    if (is_data_type_quantized(type) && uniform.scale != 0)
    {
        const double levels = std::exp2(8.0 * static_cast<double>(data_size_from_type(type)));
        const double lowest = type == DataType::QASYMM8 || type == DataType::QASYMM16 ? 0 : -levels / 2;
        _value = std::clamp(std::round(value / uniform.scale) + uniform.offset, lowest, lowest + levels - 1);
    }
}
} // namespace arm_compute
