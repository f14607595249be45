#pragma once

#include "arm_compute/core/CoreTypes.h"
#include "arm_compute/core/Export.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace arm_compute::graph
{
class OutputBuffers;

/// Extents with the outermost first, as in ONNX and NumPy. A scalar has none.
using Shape = std::vector<std::int64_t>;

/// The DataType of float, half, std::int32_t, std::int64_t, std::int8_t, std::uint8_t or bool.
template <typename T>
constexpr DataType data_type_of()
{
    constexpr DataType type = std::is_same_v<T, float>          ? DataType::F32
                              : std::is_same_v<T, half>         ? DataType::F16
                              : std::is_same_v<T, std::int32_t> ? DataType::S32
                              : std::is_same_v<T, std::int64_t> ? DataType::S64
                              : std::is_same_v<T, std::int8_t>  ? DataType::S8
                              : std::is_same_v<T, std::uint8_t> ? DataType::U8
                              : std::is_same_v<T, bool>         ? DataType::BOOL
                                                                : DataType::UNKNOWN;
    static_assert(type != DataType::UNKNOWN, "an Array cannot hold this type");
    return type;
}

/// Returns the NumPy name of `type`, such as "float32".
TIDEPOOL_EXPORT std::string type_name(DataType type);

/// Formats `shape` as, for example, "1x3x224x224" or "scalar".
TIDEPOOL_EXPORT std::string to_string(const Shape &shape);

/// A dense, row-major tensor in host memory. Copies share the elements, and keep them alive unless they are
/// borrowed.
///
/// Construction throws for more than 8 axes, an extent outside [0, 2^31), or more than 2^47 bytes.
class TIDEPOOL_EXPORT Array
{
public:
    Array() = default;

    /// Takes ownership of `values`. Throws unless their count equals the element count of `shape`.
    template <typename T>
    Array(Shape shape, std::vector<T> values)
    {
        using Stored      = std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T>;
        const auto stored = std::make_shared<std::vector<Stored>>();
        if constexpr (std::is_same_v<T, bool>)
        {
            stored->assign(values.begin(), values.end());
        }
        else
        {
            *stored = std::move(values);
        }
        *this = borrow(data_type_of<T>(), std::move(shape), stored->data(), stored);
        require_size(stored->size());
    }

    /// Wraps `data` without copying. It must outlive every use of the array, unless `owner` keeps it alive.
    static Array borrow(DataType type, Shape shape, const void *data,
                        std::shared_ptr<const void> owner = nullptr);

    template <typename T>
    static Array borrow(Shape shape, const T *data)
    {
        return borrow(data_type_of<T>(), std::move(shape), data);
    }

    /// Creates an array with no data, which is sufficient for Session::reshape().
    static Array describe(DataType type, Shape shape) { return borrow(type, std::move(shape), nullptr); }

    DataType     type() const { return _type; }
    const Shape &shape() const { return _shape; }
    /// The number of elements.
    std::size_t size() const;
    std::size_t bytes() const;
    const void *data() const { return _data.get(); }

    /// Returns the elements. Throws unless their type is T.
    template <typename T>
    const T *values() const
    {
        require_type(data_type_of<T>());
        return static_cast<const T *>(data());
    }

private:
    friend class OutputBuffers;

    void require_size(std::size_t count) const;
    void require_type(DataType type) const;

    DataType                    _type = DataType::UNKNOWN;
    Shape                       _shape;
    std::shared_ptr<const void> _data;
};
} // namespace arm_compute::graph
