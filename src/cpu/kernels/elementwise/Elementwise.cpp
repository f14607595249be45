#include "src/cpu/kernels/elementwise/Elementwise.h"

#include <utility>

#include "src/cpu/kernels/common/Math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
// A reader loads vectors from one row of an input.

class ContiguousReader
{
public:
    HWY_INLINE ContiguousReader(const ElementwiseBlock &block, std::size_t input, Index row)
        : _data(block.input_row<float>(input, row))
    {
    }

    template <typename Access>
    HWY_INLINE Vector read(Index index, Access access) const
    {
        return access.load(_data + index);
    }

private:
    const float *_data;
};

class BroadcastReader
{
public:
    HWY_INLINE BroadcastReader(const ElementwiseBlock &block, std::size_t input, Index row)
        : _value(splat(*block.input_row<float>(input, row)))
    {
    }

    template <typename Access>
    HWY_INLINE Vector read(Index /*index*/, Access /*access*/) const
    {
        return _value;
    }

private:
    Vector _value;
};

class DynamicReader
{
public:
    HWY_INLINE DynamicReader(const ElementwiseBlock &block, std::size_t input, Index row)
        : _broadcast(block, input, row), _contiguous(block, input, row),
          _is_contiguous(block.inputs[input].varies_along_row)
    {
    }

    template <typename Access>
    HWY_INLINE Vector read(Index index, Access access) const
    {
        return _is_contiguous ? _contiguous.read(index, access) : _broadcast.read(index, access);
    }

private:
    BroadcastReader  _broadcast;
    ContiguousReader _contiguous;
    bool             _is_contiguous;
};

/// `Rest` indexes the inputs after the first.
template <typename FirstReader, typename RestReader, std::size_t... Rest, typename Function>
void evaluate_rows(const ElementwiseBlock &shared_block, const Function &shared_function)
{
    // Local copies, which the stores cannot alias.
    const ElementwiseBlock block    = shared_block;
    const Function         function = shared_function;
    for (Index row = 0; row < block.rows; ++row)
    {
        auto *const       output = block.output_row<float>(row);
        const FirstReader first(block, 0, row);
        const RestReader  rest[] = {RestReader(block, Rest + 1, row)...};
        for_each_vector(block.columns,
                        [&](Index index, auto access) HWY_ATTR
                        {
                            access.store(
                                function(first.read(index, access), rest[Rest].read(index, access)...),
                                output + index);
                        });
    }
}

template <std::size_t... Rest, typename Function>
void evaluate_block(const FusedActivation &activation, const ElementwiseBlock &block,
                    std::index_sequence<Rest...> /*rest*/, const Function     &function)
{
    const auto compute_clamped =
        [function, lowest = splat(activation.min), highest = splat(activation.max)](auto... values) HWY_ATTR
    { return clamp_vector(function(values...), lowest, highest); };
    const bool is_first_contiguous = block.inputs[0].varies_along_row;
    if (is_first_contiguous && (block.inputs[Rest + 1].varies_along_row && ...))
    {
        evaluate_rows<ContiguousReader, ContiguousReader, Rest...>(block, compute_clamped);
    }
    else if (is_first_contiguous && !(block.inputs[Rest + 1].varies_along_row || ...))
    {
        evaluate_rows<ContiguousReader, BroadcastReader, Rest...>(block, compute_clamped);
    }
    else
    {
        evaluate_rows<DynamicReader, DynamicReader, Rest...>(block, compute_clamped);
    }
    apply_activation_to_rows(activation.second_pass, block.output_row<float>(0), block.rows, block.columns,
                             block.output_row_stride);
}
} // namespace

void run_elementwise_kernel(ElementwiseOp operation, float scale, const FusedActivation &activation,
                            const ElementwiseBlock &block)
{
    const auto map = [&](const auto &function) HWY_ATTR
    { evaluate_block(activation, block, std::make_index_sequence<1>(), function); };
    switch (operation)
    {
        case ElementwiseOp::Add:
            return map([](Vector x, Vector y) HWY_ATTR { return hn::Add(x, y); });
        case ElementwiseOp::Subtract:
            return map([](Vector x, Vector y) HWY_ATTR { return hn::Sub(x, y); });
        case ElementwiseOp::Multiply:
            return map([factor = splat(scale)](Vector x, Vector y) HWY_ATTR
                       { return hn::Mul(hn::Mul(x, y), factor); });
        case ElementwiseOp::Divide:
            return map([](Vector x, Vector y) HWY_ATTR { return hn::Div(x, y); });
        case ElementwiseOp::Minimum:
            return map([](Vector x, Vector y) HWY_ATTR { return keep_nan(y, clamp_above(x, y)); });
        case ElementwiseOp::Maximum:
            return map([](Vector x, Vector y) HWY_ATTR { return keep_nan(y, clamp_below(x, y)); });
        case ElementwiseOp::PRelu:
            return map([](Vector x, Vector slope) HWY_ATTR
                       { return hn::IfThenElse(hn::Lt(x, splat(0)), hn::Mul(x, slope), x); });
        case ElementwiseOp::SquaredDifference:
            return map([](Vector x, Vector y) HWY_ATTR { return hn::Mul(hn::Sub(x, y), hn::Sub(x, y)); });
        case ElementwiseOp::Normalize:
            return evaluate_block(activation, block, std::make_index_sequence<3>(),
                                  [](Vector x, Vector mean, Vector factor, Vector shift) HWY_ATTR
                                  { return hn::MulAdd(hn::Sub(x, mean), factor, shift); });
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, run_elementwise_kernel,
                       (ElementwiseOp operation, float scale, const FusedActivation &activation,
                        const ElementwiseBlock &block),
                       (operation, scale, activation, block));
