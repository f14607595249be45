#include "src/cpu/kernels/reduction/Reduce.h"

#include <numeric>

#include "src/cpu/kernels/common/Loops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// Calls `callback(term, merge)`: `term` maps an element to the accumulator type, and `merge` combines two of
/// those.
template <typename T, typename Callback>
HWY_INLINE void dispatch_reduction(ops::Reduce::Operation operation, const Callback &callback)
{
    using Result         = Accumulator<T>;
    const auto value     = [](T x) HWY_ATTR { return convert<Result>(x); };
    const auto add_terms = [](Result x, Result y) HWY_ATTR { return add(x, y); };
    if (std::is_floating_point_v<T> || operation == ops::Reduce::Operation::Product)
    {
        return callback(value, [](Result x, Result y) HWY_ATTR { return multiply(x, y); });
    }
    switch (operation)
    {
        case ops::Reduce::Operation::Minimum:
            return callback(value, [](Result x, Result y) HWY_ATTR { return std::min(x, y); });
        case ops::Reduce::Operation::Maximum:
            return callback(value, [](Result x, Result y) HWY_ATTR { return std::max(x, y); });
        case ops::Reduce::Operation::Norm:
            return callback([](T x) HWY_ATTR { return multiply(convert<Result>(x), convert<Result>(x)); },
                            add_terms);
        default:
            return callback(value, add_terms);
    }
}

template <typename T>
void reduce_typed_columns(ops::Reduce::Operation operation, const T *src, StridedCount rows, Index columns,
                          Accumulator<T> *accumulators)
{
    const auto reduce = [=](auto term, auto merge) HWY_ATTR
    {
        for (Index row = 0; row < rows.count; ++row)
        {
            map_row([=](Accumulator<T> accumulator, T x) HWY_ATTR { return merge(accumulator, term(x)); },
                    columns, accumulators, accumulators, src + row * rows.stride);
        }
    };
    dispatch_reduction<T>(operation, reduce);
}

template <typename T>
void reduce_typed_row(ops::Reduce::Operation operation, const T *src, Index length,
                      Accumulator<T> *accumulator)
{
    // The compiler may not reassociate a float product, so this keeps several partial results explicitly.
    constexpr Index partial_count = 16;
    const auto      reduce        = [=](auto term, auto merge) HWY_ATTR
    {
        Accumulator<T> result = *accumulator;
        Index          index  = 0;
        if (std::is_floating_point_v<T> && length >= partial_count)
        {
            Accumulator<T> partials[partial_count];
            map_row(term, partial_count, partials, src);
            for (index = partial_count; index + partial_count <= length; index += partial_count)
            {
                map_row([=](Accumulator<T> partial, T x) HWY_ATTR { return merge(partial, term(x)); },
                        partial_count, partials, partials, src + index);
            }
            // A partial product may overflow or underflow where the sequential product does not. In that
            // case, restart sequentially.
            const Accumulator<T> merged = std::reduce(partials, partials + partial_count, result, merge);
            result                      = std::isnormal(merged) ? merged : result;
            index                       = std::isnormal(merged) ? index : 0;
        }
        for (; index < length; ++index)
        {
            result = merge(result, term(src[index]));
        }
        *accumulator = result;
    };
    dispatch_reduction<T>(operation, reduce);
}
} // namespace

void reduce_row_generic(ops::Reduce::Operation operation, DataType type, const void *src, Index length,
                        void *accumulator)
{
    dispatch_numeric_type(type,
                          [&]<typename T>(T)
                          {
                              reduce_typed_row(operation, static_cast<const T *>(src), length,
                                               static_cast<Accumulator<T> *>(accumulator));
                          });
}

void reduce_columns_generic(ops::Reduce::Operation operation, DataType type, const void *src,
                            StridedCount rows, Index columns, void *accumulators)
{
    dispatch_numeric_type(type,
                          [&]<typename T>(T)
                          {
                              reduce_typed_columns(operation, static_cast<const T *>(src), rows, columns,
                                                   static_cast<Accumulator<T> *>(accumulators));
                          });
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, reduce_row_generic,
                       (ops::Reduce::Operation operation, DataType type, const void *src, Index length,
                        void *accumulator),
                       (operation, type, src, length, accumulator));
TIDEPOOL_EXPORT_KERNEL(void, reduce_columns_generic,
                       (ops::Reduce::Operation operation, DataType type, const void *src, StridedCount rows,
                        Index columns, void *accumulators),
                       (operation, type, src, rows, columns, accumulators));
