#include "utils/npy/Npy.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/core/ErrorFormat.h"
#include "utils/files/ReadFile.h"
#include "utils/npy/NpyHeader.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace arm_compute::utils
{
namespace
{
static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "\x93NUMPY";

/// Removes the first `count` bytes, which hold `section_name`, and returns them.
std::string_view consume_bytes(std::string_view &bytes, std::size_t count, const char *section_name)
{
    if (bytes.size() < count)
    {
        throw_error("the file is truncated: it has {} of the {} bytes of its {}", bytes.size(), count,
                    section_name);
    }
    return std::exchange(bytes, bytes.substr(count)).substr(0, count);
}

NpyHeader consume_header(std::string_view &bytes)
{
    if (!bytes.starts_with(magic))
    {
        throw_error("{}; write one array with numpy.save()",
                    bytes.starts_with("PK") ? "this is an archive such as .npz" : "this is not a .npy file");
    }
    bytes.remove_prefix(magic.size());
    const int version = static_cast<unsigned char>(consume_bytes(bytes, 2, "version").front());
    if (version < 1 || version > 3)
    {
        throw_error("the format's version is {} but must be from 1 to 3", version);
    }
    std::uint32_t length = 0;
    std::ranges::copy(consume_bytes(bytes, version == 1 ? 2 : 4, "header's length"),
                      reinterpret_cast<char *>(&length));
    return parse_npy_header(consume_bytes(bytes, length, "header"));
}

/// Where the element that is `index`-th with the last axis fastest comes with the first axis fastest.
std::size_t to_fortran_index(std::size_t index, const graph::Shape &shape)
{
    std::size_t result = 0;
    for (std::size_t axis = shape.size(); axis-- > 0;)
    {
        result = result * shape[axis] + index % shape[axis];
        index /= shape[axis];
    }
    return result;
}

/// Copies the elements into row-major order and the host's byte order.
void copy_elements(const NpyHeader &header, std::string_view data, char *dst)
{
    if (!header.is_fortran_order && !header.is_big_endian)
    {
        std::ranges::copy(data, dst);
        return;
    }
    const std::size_t size = data_size_from_type(header.type);
    for (std::size_t index = 0; index < data.size() / size; ++index, dst += size)
    {
        data.copy(dst, size,
                  (header.is_fortran_order ? to_fortran_index(index, header.shape) : index) * size);
        if (header.is_big_endian)
        {
            std::reverse(dst, dst + size);
        }
    }
}
} // namespace

graph::Array parse_npy(std::string_view bytes, bool *was_fortran_order)
{
    const NpyHeader        header = consume_header(bytes);
    const std::string_view data =
        consume_bytes(bytes, graph::Array::describe(header.type, header.shape).bytes(), "data");
    if (!bytes.empty())
    {
        throw_error("the file has {} bytes more than the {} of {} {}", bytes.size(), data.size(),
                    graph::type_name(header.type), graph::to_string(header.shape));
    }
    const std::shared_ptr<char[]> elements(new char[data.size()]);
    copy_elements(header, data, elements.get());
    if (was_fortran_order != nullptr)
    {
        *was_fortran_order = header.is_fortran_order;
    }
    return graph::Array::borrow(header.type, header.shape, elements.get(), elements);
}

graph::Array read_npy(const std::filesystem::path &path, bool *was_fortran_order)
{
    const std::string bytes = read_file(path);
    return with_error_context([&] { return parse_npy(bytes, was_fortran_order); }, "{}", path.string());
}

std::string format_npy(const graph::Array &array, bool in_fortran_order)
{
    // The header ends in spaces and a newline, so that the data starts on a multiple of 64 bytes.
    constexpr std::size_t alignment     = 64;
    constexpr std::size_t before_header = magic.size() + 4;
    std::string           header        = format_npy_header(array.type(), array.shape(), in_fortran_order);
    header.append(alignment - 1 - (before_header + header.size()) % alignment, ' ').push_back('\n');

    std::string bytes(magic);
    bytes += {1, 0, static_cast<char>(header.size() % 256), static_cast<char>(header.size() / 256)};
    const std::string_view elements(static_cast<const char *>(array.data()), array.bytes());
    const std::size_t      start = bytes.append(header).size();
    bytes.append(elements);
    const std::size_t size = data_size_from_type(array.type());
    for (std::size_t index = 0; in_fortran_order && index < array.size(); ++index)
    {
        elements.copy(&bytes[start + to_fortran_index(index, array.shape()) * size], size, index * size);
    }
    return bytes;
}
} // namespace arm_compute::utils
