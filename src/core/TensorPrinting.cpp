#include "arm_compute/core/ITensor.h"

#include "arm_compute/core/Helpers.h"
#include "src/core/TensorDesc.h"

#include <bit>
#include <cstring>
#include <iomanip>
#include <limits>
#include <ostream>
#include <sstream>

namespace arm_compute
{
namespace
{
template <typename T>
T load_unaligned(const std::uint8_t *element)
{
    T value;
    std::memcpy(static_cast<void *>(&value), element, sizeof value);
    return value;
}

void print_scalar(std::ostream &stream, DataType type, const std::uint8_t *element)
{
    switch (get_storage_type(type))
    {
        case DataType::BOOL:
        case DataType::U8:
            stream << +load_unaligned<std::uint8_t>(element);
            break;
        case DataType::S8:
            stream << +load_unaligned<std::int8_t>(element);
            break;
        case DataType::U16:
            stream << load_unaligned<std::uint16_t>(element);
            break;
        case DataType::S16:
            stream << load_unaligned<std::int16_t>(element);
            break;
        case DataType::U32:
            stream << load_unaligned<std::uint32_t>(element);
            break;
        case DataType::S32:
            stream << load_unaligned<std::int32_t>(element);
            break;
        case DataType::U64:
        case DataType::SIZET:
            stream << load_unaligned<std::uint64_t>(element);
            break;
        case DataType::S64:
            stream << load_unaligned<std::int64_t>(element);
            break;
        case DataType::BFLOAT16:
            stream << std::bit_cast<float>(std::uint32_t{load_unaligned<std::uint16_t>(element)} << 16);
            break;
        case DataType::F16:
            stream << static_cast<float>(load_unaligned<half>(element));
            break;
        case DataType::F32:
            stream << load_unaligned<float>(element);
            break;
        case DataType::F64:
            stream << load_unaligned<double>(element);
            break;
        default:
            throw_error("print: the tensor has no data type");
    }
}

Window get_print_region(const ITensorInfo &info, IOFormatInfo::PrintRegion region)
{
    Window window;
    window.use_tensor_dimensions(info.tensor_shape());
    if (region == IOFormatInfo::PrintRegion::Full)
    {
        const PaddingSize padding = info.padding();
        window.set(0, {-static_cast<int>(padding.left), window.x().end() + static_cast<int>(padding.right)});
        window.set(1, {-static_cast<int>(padding.top), window.y().end() + static_cast<int>(padding.bottom)});
    }
    else if (region == IOFormatInfo::PrintRegion::ValidRegion)
    {
        const ValidRegion valid = info.valid_region();
        for (unsigned int index = 0; index < MAX_DIMS; ++index)
        {
            window.set(index,
                       {std::max(valid.start(index), 0), std::min(valid.end(index), window[index].end())});
        }
    }
    return window;
}
} // namespace

void ITensor::print(std::ostream &stream, const IOFormatInfo &format) const
{
    require_memory("print", "tensor");
    const DataType    type       = info()->data_type();
    const Window      region     = get_print_region(*info(), format.print_region);
    const std::size_t row_length = region.num_iterations(0) * info()->num_channels();

    std::ostringstream cell;
    cell.copyfmt(stream);
    if (format.precision_type == IOFormatInfo::PrecisionType::Custom)
    {
        cell.precision(format.precision);
    }
    else if (format.precision_type == IOFormatInfo::PrecisionType::Full)
    {
        cell.precision(type == DataType::F64 ? std::numeric_limits<double>::max_digits10
                                             : std::numeric_limits<float>::max_digits10);
    }

    Window slice = region.first_slice_window_2D();
    do
    {
        std::vector<std::string> cells;
        std::size_t              width          = 0;
        const auto               format_element = [&](const Coordinates &position)
        {
            for (std::size_t channel = 0; channel < info()->num_channels(); ++channel)
            {
                cell.str({});
                print_scalar(cell, type, ptr_to_element(position) + channel * data_size_from_type(type));
                width = std::max(width, cells.emplace_back(cell.str()).size());
            }
        };
        execute_window_loop(slice, format_element);

        for (std::size_t index = 0; index < cells.size(); ++index)
        {
            const bool ends_row = (index + 1) % row_length == 0;
            stream << std::setw(format.align_columns ? static_cast<int>(width) : 0) << cells[index]
                   << (ends_row ? format.row_delim : format.element_delim);
        }
        stream << format.row_delim;
    } while (region.slide_window_slice_2D(slice));
}
} // namespace arm_compute
