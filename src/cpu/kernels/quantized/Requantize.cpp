#include "src/cpu/kernels/quantized/Requantize.h"

#include "src/cpu/kernels/common/Int8Io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// The parameters of one vector of columns, which stay in registers across rows.
struct ColumnParams
{
    HWY_INLINE ColumnParams(const OutputStageParams &params, Index column)
        : offsets(load(params.offsets + column)), multipliers(load(params.multipliers + column))
    {
    }

    template <typename Access>
    HWY_INLINE IntVector add_offsets(const std::int32_t *accumulators, Access access) const
    {
        return hn::Add(access.load(accumulators), offsets);
    }
    template <typename Access>
    HWY_INLINE Vector scale(const std::int32_t *accumulators, Access access) const
    {
        return hn::Mul(hn::ConvertTo(tag, add_offsets(accumulators, access)), multipliers);
    }

    IntVector offsets;
    Vector    multipliers;
};

void requantize_to_int8(const OutputStageParams &params, Index rows, Index columns,
                        const std::int32_t *accumulators, Index accumulator_stride, std::uint8_t *dst,
                        Index dst_stride)
{
    const Int8Writer writer(params.rounding);
    Index            column = 0;
    for (; column + Int8Writer::group * lanes <= columns; column += Int8Writer::group * lanes)
    {
        const ColumnParams group[] = {{params, column},
                                      {params, column + lanes},
                                      {params, column + 2 * lanes},
                                      {params, column + 3 * lanes}};
        for (Index row = 0; row < rows; ++row)
        {
            writer.write_group(
                [&](int n) HWY_ATTR
                {
                    return group[n].scale(accumulators + row * accumulator_stride + column + n * lanes,
                                          FullVector{});
                },
                dst + row * dst_stride + column);
        }
    }
    const auto write_tail = [=](Index rest, auto access) HWY_ATTR
    {
        const ColumnParams tail_params(params, column + rest);
        for (Index row = 0; row < rows; ++row)
        {
            writer.write(tail_params.scale(accumulators + row * accumulator_stride + column + rest, access),
                         dst + row * dst_stride + column + rest, access);
        }
    };
    for_each_vector(columns - column, write_tail);
}
} // namespace

void requantize_accumulators(const OutputStageParams &shared_params, Index rows, Index columns,
                             std::int32_t *accumulators, Index accumulator_stride,
                             const std::int32_t *row_sums, void *dst, Index dst_stride)
{
    const OutputStageParams params   = shared_params; // A local copy, which the stores cannot alias.
    const auto              for_each = [=](const auto &callback) HWY_ATTR
    {
        for (Index row = 0; row < rows; ++row)
        {
            for_each_vector(
                columns, [&](Index column, auto access) HWY_ATTR
                { callback(row, column, accumulators + row * accumulator_stride + column, access); });
        }
    };
    if (params.weight_zero_points != nullptr)
    {
        for_each(
            [=](Index row, Index column, std::int32_t *accumulator, auto access) HWY_ATTR
            {
                const IntVector correction =
                    hn::Mul(load(params.weight_zero_points + column), hn::Set(integer_tag, row_sums[row]));
                access.store(hn::Sub(access.load(accumulator), correction), accumulator);
            });
    }
    if (params.rounding.type == DataType::S32)
    {
        return for_each(
            [=](Index row, Index column, const std::int32_t *accumulator, auto access) HWY_ATTR
            {
                access.store(ColumnParams(params, column).add_offsets(accumulator, access),
                             static_cast<std::int32_t *>(dst) + row * dst_stride + column);
            });
    }
    if (params.rounding.type == DataType::F32)
    {
        return for_each(
            [=](Index row, Index column, const std::int32_t *accumulator, auto access) HWY_ATTR
            {
                access.store(hn::Add(ColumnParams(params, column).scale(accumulator, access),
                                     load(params.float_biases + column)),
                             static_cast<float *>(dst) + row * dst_stride + column);
            });
    }
    requantize_to_int8(params, rows, columns, accumulators, accumulator_stride,
                       static_cast<std::uint8_t *>(dst), dst_stride);
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, requantize_accumulators,
                       (const OutputStageParams &params, Index rows, Index columns,
                        std::int32_t *accumulators, Index accumulator_stride, const std::int32_t *row_sums,
                        void *dst, Index dst_stride),
                       (params, rows, columns, accumulators, accumulator_stride, row_sums, dst, dst_stride));
