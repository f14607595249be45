#include "src/cpu/kernels/quantized/QuantizedElementwise.h"

#include "src/cpu/kernels/common/Int8Io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// One row of a 32-bit input, which may be broadcast along the row.
class Row32Reader
{
public:
    HWY_INLINE Row32Reader(const ElementwiseBlock &block, std::size_t input, Index row)
        : _data(block.input_row<float>(input, row)), _is_contiguous(block.inputs[input].varies_along_row),
          _broadcast_value(splat(*_data))
    {
    }

    template <typename Access>
    HWY_INLINE Vector read(Index index, Access access) const
    {
        return _is_contiguous ? access.load(_data + index) : _broadcast_value;
    }

private:
    const float *_data;
    bool         _is_contiguous;
    Vector       _broadcast_value;
};

/// The same for an 8-bit input. `IsContiguous` is true if it is known not to be broadcast.
template <bool IsContiguous>
class Row8Reader
{
public:
    HWY_INLINE Row8Reader(const Int8Reader &reader, const ElementwiseBlock &block, std::size_t input,
                          Index row)
        : _reader(reader), _data(block.input_row<std::uint8_t>(input, row)),
          _is_contiguous(block.inputs[input].varies_along_row), _broadcast_value(reader.repeat(*_data))
    {
    }

    template <typename Access>
    HWY_INLINE IntVector read(Index index, Access access) const
    {
        return IsContiguous || _is_contiguous ? _reader.read(_data + index, access) : _broadcast_value;
    }

private:
    Int8Reader          _reader;
    const std::uint8_t *_data;
    bool                _is_contiguous;
    IntVector           _broadcast_value;
};

template <bool IsContiguous, typename Formula>
void compute_binary_int8(const ops::QuantizedBinary &arithmetic, InputTypes types,
                         const ElementwiseBlock &block, const Formula &formula)
{
    const Int8Writer writer(arithmetic.rounding);
    for (Index row = 0; row < block.rows; ++row)
    {
        const Row8Reader<IsContiguous> x({types[0], arithmetic.zero_points[0]}, block, 0, row);
        const Row8Reader<IsContiguous> y({types[1], arithmetic.zero_points[1]}, block, 1, row);
        writer.write_row([=](Index index, auto access) HWY_ATTR
                         { return formula(x.read(index, access), y.read(index, access)); },
                         block.output_row<std::uint8_t>(row), block.columns);
    }
}

using Int16Tag = hn::Rebind<std::int16_t, Tag>;

HWY_INLINE IntVector load_int16(const std::int16_t *src, FullVector /*access*/)
{
    return hn::PromoteTo(integer_tag, hn::LoadU(Int16Tag(), src));
}

HWY_INLINE IntVector load_int16(const std::int16_t *src, TailVector access)
{
    std::int16_t buffer[lanes] = {};
    std::copy_n(src, access.count % lanes, buffer);
    return load_int16(buffer, FullVector{});
}

HWY_INLINE void store_int16(IntVector value, std::int16_t *dst, FullVector /*access*/)
{
    hn::StoreU(hn::DemoteTo(Int16Tag(), value), Int16Tag(), dst);
}

HWY_INLINE void store_int16(IntVector value, std::int16_t *dst, TailVector access)
{
    std::int16_t buffer[lanes];
    store_int16(value, buffer, FullVector{});
    std::copy_n(buffer, access.count % lanes, dst);
}

template <typename Formula>
void compute_binary_int16(const ops::Rounding &rounding, const ElementwiseBlock &block, Formula formula)
{
    const ops::IntegerRange range   = rounding.bounds.within(DataType::S16);
    const Vector            lowest  = splat(static_cast<float>(range.min));
    const Vector            highest = splat(static_cast<float>(range.max));
    for (Index row = 0; row < block.rows; ++row)
    {
        const auto reader = [&](std::size_t input) HWY_ATTR
        {
            return [src           = block.input_row<std::int16_t>(input, row),
                    is_contiguous = block.inputs[input].varies_along_row](Index index, auto access) HWY_ATTR
            { return is_contiguous ? load_int16(src + index, access) : hn::Set(integer_tag, *src); };
        };
        const auto write = [=, x = reader(0), y = reader(1),
                            dst = block.output_row<std::int16_t>(row)](Index index, auto access) HWY_ATTR
        {
            store_int16(
                round_to_int(clamp_vector(formula(x(index, access), y(index, access)), lowest, highest)),
                dst + index, access);
        };
        for_each_vector(block.columns, write);
    }
}

HWY_INLINE Vector convert_and_scale(IntVector x, float multiplier)
{
    return hn::Mul(hn::ConvertTo(tag, x), splat(multiplier));
}

/// Clamps `value` to `range` and stores it as `type`.
template <typename Access>
HWY_INLINE void store_clamped(DataType type, ops::IntegerRange range, IntVector value, std::byte *row,
                              Index index, Access access)
{
    value = hn::Min(hn::Max(value, hn::Set(integer_tag, range.min)), hn::Set(integer_tag, range.max));
    if (type == DataType::S32)
    {
        return access.store(value, reinterpret_cast<std::int32_t *>(row) + index);
    }
    store_low_bytes(value, reinterpret_cast<std::uint8_t *>(row) + index, access);
}

HWY_INLINE std::byte *get_output_row(DataType type, const ElementwiseBlock &block, Index row)
{
    return block.output_row<std::byte>(type == DataType::S32 ? row * Index{sizeof(std::int32_t)} : row);
}

/// OutputStage::Method::FixedPoint, with the offset.
HWY_INLINE std::int32_t requantize_fixed_point(std::int64_t x, std::int64_t multiplier, std::int32_t shift,
                                               std::int32_t offset)
{
    const auto saturate_int32 = [](std::int64_t value)
    { return std::clamp<std::int64_t>(value, INT32_MIN, INT32_MAX); };
    const std::int64_t high =
        saturate_int32((saturate_int32(x << std::max(-shift, 0)) * multiplier + (1 << 30)) >> 31);
    const int          right_shift = std::max(shift, 0);
    const std::int64_t magnitude = (std::abs(high) + ((std::int64_t{1} << right_shift) >> 1)) >> right_shift;
    return static_cast<std::int32_t>(saturate_int32((high < 0 ? -magnitude : magnitude) + offset));
}

HWY_INLINE IntVector requantize_vector(const ops::OutputStage &stage, IntVector x, IntVector multipliers,
                                       IntVector shifts)
{
    const IntVector offset = hn::Set(integer_tag, stage.offset);
    switch (stage.method)
    {
        case ops::OutputStage::Method::Integer:
            return hn::Shr(hn::Mul(hn::Add(x, offset), multipliers), shifts);
        case ops::OutputStage::Method::Float:
            return hn::Add(round_to_int(convert_and_scale(x, stage.real_multiplier)), offset);
        default:
            // Few instruction sets have a 64-bit vector multiply.
            std::int32_t values[3][lanes];
            hn::StoreU(x, integer_tag, values[0]);
            hn::StoreU(multipliers, integer_tag, values[1]);
            hn::StoreU(shifts, integer_tag, values[2]);
            for (Index lane = 0; lane < lanes; ++lane)
            {
                values[0][lane] =
                    requantize_fixed_point(values[0][lane], values[1][lane], values[2][lane], stage.offset);
            }
            return hn::LoadU(integer_tag, values[0]);
    }
}
} // namespace

void quantize(DataType type, const ElementwiseBlock &block)
{
    const ops::IntegerRange range = ops::IntegerRange().within(type);
    for (Index row = 0; row < block.rows; ++row)
    {
        const Row32Reader x(block, 0, row);
        const Row32Reader scales(block, 1, row);
        const Row32Reader zero_points(block, 2, row);
        const auto        quotient = [=](Index index, auto access) HWY_ATTR
        { return hn::Div(x.read(index, access), scales.read(index, access)); };
        if (type != DataType::S32 && !block.inputs[2].varies_along_row)
        {
            Int8Writer({type, *block.input_row<std::int32_t>(2, row)})
                .write_row([=](Index index, auto access) HWY_ATTR
                           { return zero_if_nan(quotient(index, access)); },
                           block.output_row<std::uint8_t>(row), block.columns);
            continue;
        }
        const auto write = [&](Index index, auto access) HWY_ATTR
        {
            const IntVector sum =
                hn::Add(round_to_int(quotient(index, access)), as_integers(zero_points.read(index, access)));
            store_clamped(type, range, sum, get_output_row(type, block, row), index, access);
        };
        for_each_vector(block.columns, write);
    }
}

void dequantize(DataType type, const ElementwiseBlock &block)
{
    for (Index row = 0; row < block.rows; ++row)
    {
        const auto write_all = [scales = Row32Reader(block, 1, row), zero_points = Row32Reader(block, 2, row),
                                dst = block.output_row<float>(row), count = block.columns](const auto &read)
                                   HWY_ATTR
        {
            const auto write = [=](Index index, auto access) HWY_ATTR
            {
                const IntVector centered =
                    hn::Sub(read(index, access), as_integers(zero_points.read(index, access)));
                access.store(hn::Mul(hn::ConvertTo(tag, centered), scales.read(index, access)), dst + index);
            };
            for_each_vector(count, write);
        };
        if (type == DataType::S32)
        {
            write_all([x = Row32Reader(block, 0, row)](Index index, auto access) HWY_ATTR
                      { return as_integers(x.read(index, access)); });
        }
        else
        {
            write_all([x = Row8Reader<false>({type, 0}, block, 0, row)](Index index, auto access) HWY_ATTR
                      { return x.read(index, access); });
        }
    }
}

void compute_quantized_binary(const ops::QuantizedBinary &arithmetic, InputTypes types,
                              const ElementwiseBlock &block)
{
    const auto run_formula = [&](const auto &formula) HWY_ATTR
    {
        if (arithmetic.rounding.type == DataType::S16)
        {
            return compute_binary_int16(arithmetic.rounding, block, formula);
        }
        const bool are_contiguous = block.inputs[0].varies_along_row && block.inputs[1].varies_along_row;
        if (are_contiguous)
        {
            return compute_binary_int8<true>(arithmetic, types, block, formula);
        }
        compute_binary_int8<false>(arithmetic, types, block, formula);
    };
    const float first  = arithmetic.multipliers[0];
    const float second = arithmetic.multipliers[1];
    const auto  sum    = [=](IntVector x, IntVector y) HWY_ATTR
    { return zero_if_nan(hn::Add(convert_and_scale(x, first), convert_and_scale(y, second))); };
    const auto product = [=](IntVector x, IntVector y) HWY_ATTR
    { return convert_and_scale(hn::Mul(x, y), second); };

    using enum ops::QuantizedBinary::Formula;
    switch (arithmetic.formula)
    {
        case Sum:
            return run_formula(sum);
        case SquaredSum:
            return run_formula(
                [=](IntVector x, IntVector y) HWY_ATTR
                {
                    const Vector d = hn::Add(hn::ConvertTo(tag, x), convert_and_scale(y, first));
                    return zero_if_nan(hn::Mul(hn::Mul(d, d), splat(second)));
                });
        case Minimum:
            return run_formula(
                [=](IntVector x, IntVector y) HWY_ATTR
                { return hn::Min(convert_and_scale(x, first), convert_and_scale(y, second)); });
        case Maximum:
            return run_formula(
                [=](IntVector x, IntVector y) HWY_ATTR
                { return hn::Max(convert_and_scale(x, first), convert_and_scale(y, second)); });
        case Product:
            return run_formula(product);
        case Rectified:
            return run_formula(
                [=](IntVector x, IntVector y) HWY_ATTR
                {
                    return hn::IfThenElse(hn::RebindMask(tag, hn::Lt(x, hn::Zero(integer_tag))),
                                          product(x, y), convert_and_scale(x, first));
                });
    }
}

void apply_lookup_table(const ops::LookupTable &lookup, const std::uint8_t *src, std::uint8_t *dst,
                        Index count)
{
    Index index = 0;
#if HWY_ARCH_ARM_A64 || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2)
    // A shuffle looks in 16 entries, and gives 0 for an index with its top bit set.
    const hn::ScalableTag<std::uint8_t> d;
    constexpr Index                     width   = hn::MaxLanes(d);
    constexpr int                       entries = 16;
    for (; index + width <= count; index += width)
    {
        auto indices = hn::LoadU(d, src + index);
        auto result  = hn::Zero(d);
        TIDEPOOL_UNROLL
        for (std::size_t begin = 0; begin < lookup.table.size(); begin += entries)
        {
            const auto table_indices =
                hn::And(hn::SaturatedAdd(indices, hn::Set(d, 0x70)), hn::Set(d, HWY_ARCH_X86 ? 0xFF : 0x8F));
            result  = hn::Or(result,
                             hn::TableLookupBytesOr0(hn::LoadDup128(d, &lookup.table[begin]), table_indices));
            indices = hn::Sub(indices, hn::Set(d, entries));
        }
        hn::StoreU(result, d, dst + index);
    }
#endif
    std::transform(src + index, src + count, dst + index,
                   [&](std::uint8_t byte) { return lookup.table[byte]; });
}

void requantize(const ops::OutputStage &stage, const ElementwiseBlock &block)
{
    const ops::IntegerRange range = stage.bounds.within(stage.type);
    for (Index row = 0; row < block.rows; ++row)
    {
        const Row32Reader inputs[] = {{block, 0, row}, {block, 1, row}, {block, 2, row}, {block, 3, row}};
        const auto        write    = [&](Index index, auto access) HWY_ATTR
        {
            const auto read = [&](int input) HWY_ATTR
            { return as_integers(inputs[input].read(index, access)); };
            store_clamped(stage.type, range,
                          requantize_vector(stage, hn::Add(read(0), read(1)), read(2), read(3)),
                          get_output_row(stage.type, block, row), index, access);
        };
        for_each_vector(block.columns, write);
    }
}

void round_row(const ops::Rounding &rounding, const float *src, std::uint8_t *dst, Index count)
{
    Int8Writer(rounding).write_row([=](Index index, auto access) HWY_ATTR
                                   { return access.load(src + index); }, dst, count);
}

FloatRange find_float_range(const float *src, Index count)
{
    Vector     min[]  = {splat(0), splat(0)};
    Vector     max[]  = {splat(0), splat(0)};
    const auto update = [&](int unrolled, Vector x) HWY_ATTR
    {
        min[unrolled] = hn::Min(min[unrolled], zero_if_nan(x));
        max[unrolled] = hn::Max(max[unrolled], zero_if_nan(x));
    };
    Index index = 0;
    for (; index + 2 * lanes <= count; index += 2 * lanes)
    {
        update(0, load(src + index));
        update(1, load(src + index + lanes));
    }
    for_each_vector(count - index,
                    [&](Index rest, auto access) HWY_ATTR { update(0, access.load(src + index + rest)); });
    return {hn::GetLane(hn::MinOfLanes(tag, hn::Min(min[0], min[1]))),
            hn::GetLane(hn::MaxOfLanes(tag, hn::Max(max[0], max[1])))};
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, quantize, (DataType type, const ElementwiseBlock &block), (type, block));
TIDEPOOL_EXPORT_KERNEL(void, dequantize, (DataType type, const ElementwiseBlock &block), (type, block));
TIDEPOOL_EXPORT_KERNEL(void, compute_quantized_binary,
                       (const ops::QuantizedBinary &arithmetic, InputTypes types,
                        const ElementwiseBlock &block),
                       (arithmetic, types, block));
TIDEPOOL_EXPORT_KERNEL(void, apply_lookup_table,
                       (const ops::LookupTable &lookup, const std::uint8_t *src, std::uint8_t *dst,
                        Index count),
                       (lookup, src, dst, count));
TIDEPOOL_EXPORT_KERNEL(void, requantize, (const ops::OutputStage &stage, const ElementwiseBlock &block),
                       (stage, block));
TIDEPOOL_EXPORT_KERNEL(void, round_row,
                       (const ops::Rounding &rounding, const float *src, std::uint8_t *dst, Index count),
                       (rounding, src, dst, count));
TIDEPOOL_EXPORT_KERNEL(FloatRange, find_float_range, (const float *src, Index count), (src, count));
