#include "src/cpu/kernels/reduction/Reduce.h"
#include "src/core/operators/Reduction.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/common/Elements.h"
#include "src/cpu/operators/reduction/ReductionLayout.h"

namespace arm_compute::cpu
{
namespace
{
using Operation = ops::Reduce::Operation;

/// Measured with AVX2.
constexpr double cycles_per_float           = 0.25;
constexpr double cycles_per_generic_element = 0.75;

template <typename T>
Accumulator<T> get_identity(Operation operation)
{
    using Limits = std::numeric_limits<T>;
    switch (operation)
    {
        case Operation::Product:
            return 1;
        case Operation::Minimum:
            return Limits::has_infinity ? Limits::infinity() : Limits::max();
        case Operation::Maximum:
            return Limits::has_infinity ? -Limits::infinity() : Limits::lowest();
        default:
            return 0;
    }
}

Reduction get_reduction(Operation operation)
{
    return operation == Operation::Minimum   ? Reduction::Minimum
           : operation == Operation::Maximum ? Reduction::Maximum
           : operation == Operation::Norm    ? Reduction::SumOfSquares
                                             : Reduction::Sum;
}

class Reduce final : public CpuOperator
{
public:
    explicit Reduce(const ops::Reduce &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const TensorDesc &input = operands[0];
        const Dims axes = *_attributes.reduced_axes(input, operands[1].is_present() ? &operands[1] : nullptr);
        _is_generic     = input.type != DataType::F32 || _attributes.operation == Operation::Product;
        _is_bool        = input.type == DataType::BOOL;
        // The minimum and maximum of BOOLs are those of their bytes.
        _type  = _is_bool ? DataType::U8 : input.type;
        _slice = ReductionLayout(input, axes);
        _grid  = make_slice_grid({input, operands[2]}, axes, thread_count,
                                 _is_generic ? cycles_per_generic_element : cycles_per_float);
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        _grid.run_by_rows(context,
                          [&](const BlockGrid::Block &slices)
                          {
                              dispatch_numeric_type(
                                  _type, [&]<typename T>(T)
                                  { reduce(slices, views[0].as<const T>(), views[2].as<T>()); });
                          });
    }

private:
    template <typename T>
    void reduce(const BlockGrid::Block &slices, const T *input, T *output) const
    {
        Accumulator<T> accumulators[max_reduced_columns];
        std::fill_n(accumulators, slices.columns, get_identity<T>(_attributes.operation));
        if (_is_generic)
        {
            reduce_generic(input + slices.offsets[0], slices.columns, accumulators);
        }
        else if constexpr (std::is_same_v<T, float>)
        {
            reduce_floats(input + slices.offsets[0], slices.columns, accumulators);
        }
        write_results(accumulators, slices.columns, output + slices.offsets[1]);
    }

    template <typename T>
    void reduce_generic(const T *src, Index slices, Accumulator<T> *accumulators) const
    {
        const Index stride = _grid.get_strides(0).column;
        if (!_slice.has_long_rows())
        {
            const auto reduce_grid = [&](const T *first, StridedCount outer, StridedCount inner)
            {
                for (Index row = 0; row < outer.count; ++row)
                {
                    reduce_columns_generic(_attributes.operation, _type, first + row * outer.stride, inner,
                                           slices, accumulators);
                }
            };
            return _slice.for_each_grid(src, slices, stride, reduce_grid);
        }
        for (Index slice = 0; slice < slices; ++slice)
        {
            _slice.for_each_row(
                [&](Index row)
                {
                    reduce_row_generic(_attributes.operation, _type, src + slice * stride + row,
                                       _slice.row.count, accumulators + slice);
                });
        }
    }

    void reduce_floats(const float *src, Index slices, double *accumulators) const
    {
        const Index     stride    = _grid.get_strides(0).column;
        const Reduction reduction = get_reduction(_attributes.operation);
        const auto      merge     = [reduction](double accumulator, double partial)
        { return merge_partial_results(reduction, accumulator, partial); };
        if (!_slice.has_long_rows())
        {
            const auto add_grid = [&](const float *first, StridedCount outer, StridedCount inner)
            {
                double partials[max_reduced_columns];
                reduce_columns(reduction, first, outer, inner, slices, partials);
                std::transform(accumulators, accumulators + slices, partials, accumulators, merge);
            };
            return _slice.for_each_grid(src, slices, stride, add_grid);
        }
        for (Index slice = 0; slice < slices; ++slice)
        {
            const auto add_plane = [&](Index plane)
            {
                accumulators[slice] =
                    merge(accumulators[slice], reduce_rows(reduction, src + slice * stride + plane,
                                                           _slice.rows, _slice.row.count));
            };
            _slice.for_each_plane(add_plane);
        }
    }

    template <typename T>
    void write_results(const Accumulator<T> *accumulators, Index slices, T *dst) const
    {
        const auto write = [&, stride = _grid.get_strides(1).column](const auto &result)
        {
            for (Index slice = 0; slice < slices; ++slice)
            {
                dst[slice * stride] = result(accumulators[slice]);
            }
        };
        switch (_attributes.operation)
        {
            case Operation::Mean:
                return write(
                    [count = _slice.count()](Accumulator<T> accumulator)
                    {
                        return count == 0 ? std::numeric_limits<T>::quiet_NaN()
                                          : convert<T>(accumulator / count);
                    });
            case Operation::Norm:
                return write([](Accumulator<T> accumulator)
                             { return convert<T>(std::sqrt(to_wrapping(accumulator))); });
            default:
                if (_is_bool)
                {
                    write([](Accumulator<T> accumulator) { return accumulator != 0; });
                }
                else
                {
                    write([](Accumulator<T> accumulator) { return convert<T>(accumulator); });
                }
        }
    }

    ops::Reduce     _attributes;
    DataType        _type       = DataType::UNKNOWN;
    bool            _is_bool    = false;
    bool            _is_generic = false;
    ReductionLayout _slice;
    BlockGrid       _grid;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(Reduce, Reduce);
} // namespace arm_compute::cpu
