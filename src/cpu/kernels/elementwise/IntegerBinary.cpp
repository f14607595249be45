#include "src/cpu/kernels/elementwise/RowKernels.h"

#include <functional>

#include "src/cpu/kernels/common/Loops-inl.h"
#include "src/cpu/kernels/common/Simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// Saturating 8-bit and 16-bit addition is one instruction, which auto-vectorization does not find. Returns
/// the number of elements computed.
template <typename T>
Index add_saturating_vectors(bool subtracts, const T *x, const T *y, T *output, Index count)
{
    const hn::ScalableTag<T> elements;
    const auto               lane_count = static_cast<Index>(hn::Lanes(elements));
    Index                    position   = 0;
    for (; position + lane_count <= count; position += lane_count)
    {
        const auto lhs = hn::LoadU(elements, x + position);
        const auto rhs = hn::LoadU(elements, y + position);
        hn::StoreU(subtracts ? hn::SaturatedSub(lhs, rhs) : hn::SaturatedAdd(lhs, rhs), elements,
                   output + position);
    }
    return position;
}

template <typename Input, typename Output>
void compute_binary_row(const ops::IntegerBinary &arithmetic, const ops::IntegerBinary::Division &division,
                        const void *const *inputs, void *output, Index count)
{
    // Wide enough for any product.
    using Wide      = std::conditional_t<sizeof(Input) < sizeof(std::int32_t), std::int32_t, std::int64_t>;
    using Magnitude = std::make_unsigned_t<Wide>;
    using enum ops::Arithmetic::Operation;

    const auto *const lhs      = static_cast<const Input *>(inputs[0]);
    const auto *const rhs      = static_cast<const Input *>(inputs[1]);
    auto *const       results  = static_cast<Output *>(output);
    Index             position = 0;
    if constexpr (std::is_same_v<Input, Output> && sizeof(Input) < sizeof(std::int32_t))
    {
        if (arithmetic.saturates && (arithmetic.operation == Add || arithmetic.operation == Subtract))
        {
            position = add_saturating_vectors(arithmetic.operation == Subtract, lhs, rhs, results, count);
        }
    }

    const auto write = [&](auto function) HWY_ATTR
    { map_row(function, count - position, results + position, lhs + position, rhs + position); };
    const auto write_saturated = [&](auto exact) HWY_ATTR
    { write([exact](Wide x, Wide y) HWY_ATTR { return saturate<Output>(exact(x, y)); }); };
    const auto write_converted = [&](auto exact) HWY_ATTR
    {
        if (arithmetic.saturates)
        {
            write_saturated(exact);
        }
        else
        {
            write([exact](Wide x, Wide y) HWY_ATTR { return static_cast<Output>(exact(x, y)); });
        }
    };
    const auto write_quotients = [&](auto divide) HWY_ATTR
    {
        write_converted(
            [divide](Wide x, Wide y) HWY_ATTR
            {
                const auto quotient = static_cast<Wide>(divide(static_cast<Magnitude>(std::abs(x * y))));
                const Wide sign     = -static_cast<Wide>(x * y < 0);
                return (quotient ^ sign) - sign;
            });
    };

    switch (arithmetic.operation)
    {
        case Add:
            return write_converted(std::plus<Wide>());
        case Subtract:
            return write_converted(std::minus<Wide>());
        case Minimum:
            return write([](Input x, Input y) HWY_ATTR -> Output { return std::min(x, y); });
        case Maximum:
            return write([](Input x, Input y) HWY_ATTR -> Output { return std::max(x, y); });
        case SquaredDifference:
            return write_saturated(
                [](Wide x, Wide y) HWY_ATTR
                {
                    // The square of this saturates the output but fits in `Wide`.
                    constexpr Wide max_distance = Wide{1} << (4 * sizeof(Output));
                    const Wide     distance     = std::min(std::abs(x - y), +max_distance);
                    return distance * distance;
                });
        default:
            if (division.is_by_255)
            {
                // Vectors divide 16 bits three times as fast as 32.
                using Dividend = std::conditional_t<sizeof(Input) == 1, std::uint16_t, Magnitude>;
                return write_quotients([divisor = division](Magnitude m) HWY_ATTR
                                       { return static_cast<Dividend>(m + divisor.bias) / UINT8_MAX; });
            }
            if (division.shift > 0)
            {
                return write_quotients(
                    [divisor = division](Magnitude m) HWY_ATTR
                    { return (m + divisor.bias + (m >> divisor.shift & divisor.parity)) >> divisor.shift; });
            }
            return write_converted(std::multiplies<Wide>());
    }
}
} // namespace

void compute_integer_binary(const ops::IntegerBinary           &arithmetic,
                            const ops::IntegerBinary::Division &division, DataType type,
                            const void *const *inputs, void *output, Index count)
{
    const auto kernel = type == DataType::S32              ? compute_binary_row<std::int32_t, std::int32_t>
                        : type == DataType::S16            ? compute_binary_row<std::int16_t, std::int16_t>
                        : arithmetic.type == DataType::S16 ? compute_binary_row<std::uint8_t, std::int16_t>
                                                           : compute_binary_row<std::uint8_t, std::uint8_t>;
    kernel(arithmetic, division, inputs, output, count);
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, compute_integer_binary,
                       (const ops::IntegerBinary &arithmetic, const ops::IntegerBinary::Division &division,
                        DataType type, const void *const *inputs, void *output, Index count),
                       (arithmetic, division, type, inputs, output, count));
