#include "arm_compute/core/Utils.h"
#include "src/core/ErrorFormat.h"
#include "utils/TensorBytes.h"
#include "utils/Utils.h"
#include "utils/files/OutputFile.h"
#include "utils/npy/Npy.h"

#include <numeric>

namespace arm_compute::utils
{
namespace
{
DataType get_file_data_type(DataType type)
{
    return type == DataType::QASYMM8                                        ? DataType::U8
           : is_data_type_quantized(type) && data_size_from_type(type) == 1 ? DataType::S8
                                                                            : type;
}

/// The elements of a dense tensor of `shape`, in the order that a permutation gives its dimensions.
std::string permute_elements(const graph::Array &array, const TensorShape &shape,
                             const PermutationVector &order)
{
    const TensorInfo source(shape, 1, array.type());
    Strides          strides        = source.strides_in_bytes();
    TensorShape      permuted_shape = shape;
    permute(strides, order);
    permute(permuted_shape, order);

    std::string elements;
    elements.reserve(array.bytes());
    Window all;
    all.use_tensor_dimensions(permuted_shape);
    const auto append = [&](const Coordinates &position)
    {
        const std::size_t offset =
            std::inner_product(position.begin(), position.end(), strides.begin(), std::size_t{0});
        elements.append(static_cast<const char *>(array.data()) + offset, source.element_size());
    };
    execute_window_loop(all, append);
    return elements;
}
} // namespace

void NPYLoader::open(const std::string &filename, DataLayout layout)
{
    graph::Array array = read_npy(filename, &_is_fortran);
    if (array.size() == 0 || array.shape().size() > MAX_DIMS)
    {
        throw_error("{}: a tensor cannot have the shape {}", filename, graph::to_string(array.shape()));
    }
    _array    = std::move(array);
    _filename = filename;
    _layout   = layout;
}

TensorShape NPYLoader::shape() const
{
    if (!is_open())
    {
        throw_error("NPYLoader: no file is open");
    }
    TensorShape reversed(1);
    for (std::size_t axis = 0; axis < _array.shape().size(); ++axis)
    {
        reversed.set(axis, _array.shape().rbegin()[static_cast<std::ptrdiff_t>(axis)]);
    }
    return reversed;
}

void NPYLoader::fill_tensor(ITensor &tensor) const
{
    const ITensorInfo      &info              = *tensor.info();
    const bool              needs_permutation = _array.shape().size() >= 3 && info.data_layout() != _layout &&
                                                info.data_layout() != DataLayout::UNKNOWN;
    const PermutationVector order =
        _layout == DataLayout::NCHW ? PermutationVector(2U, 0U, 1U) : PermutationVector(1U, 2U, 0U);
    TensorShape expected = shape();
    if (needs_permutation)
    {
        permute(expected, order);
    }
    if (!std::ranges::equal(info.tensor_shape(), expected) || info.num_channels() != 1 ||
        get_file_data_type(info.data_type()) != _array.type())
    {
        throw_error("{}: the array is {} {} and needs a tensor of {}, but the tensor is {} {}", _filename,
                    graph::type_name(_array.type()), graph::to_string(_array.shape()), to_string(expected),
                    info.data_type(), to_string(info.tensor_shape()));
    }
    write_elements(tensor,
                   needs_permutation ? permute_elements(_array, shape(), order).data() : _array.data());
}

void save_to_npy(ITensor &tensor, const std::string &filename, bool fortran_order)
{
    const ITensorInfo &info = *tensor.info();
    graph::Shape shape(info.tensor_shape().begin(), info.tensor_shape().begin() + info.num_dimensions());
    std::ranges::reverse(shape);
    if (info.num_channels() > 1)
    {
        shape.push_back(static_cast<std::int64_t>(info.num_channels()));
    }
    const auto format = [&]
    {
        const std::string elements = read_elements(tensor);
        return format_npy(graph::Array::borrow(get_file_data_type(info.data_type()), shape, elements.data()),
                          fortran_order);
    };
    write_files({{filename, with_error_context(format, "{}", filename)}});
}
} // namespace arm_compute::utils
