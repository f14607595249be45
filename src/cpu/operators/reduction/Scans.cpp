// Operators that traverse one axis, one slice at a time.
#include "src/core/operators/Reduction.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/common/Elements.h"
#include "src/cpu/operators/reduction/ReductionLayout.h"

namespace arm_compute::cpu
{
namespace
{
constexpr double cycles_per_scanned_element = 3;

/// One operand's elements along the axis.
struct Slice
{
    View  view;
    Index start;
    Index stride;

    bool is_present() const { return view.handle != nullptr; }

    template <typename T>
    T &at(Index index) const
    {
        return view.as<T>()[start + index * stride];
    }
};

/// The slices of an input and of one or two outputs.
class Scan
{
public:
    Scan() = default;

    Scan(const TensorDesc &input, const TensorDesc &first, const TensorDesc &second, Index unresolved_axis,
         int thread_count, std::size_t scratch_bytes = 0)
        : _type(input.type)
    {
        const int  axis   = *ops::resolve_axis(unresolved_axis, input.rank());
        const auto stride = [&](const TensorDesc &operand)
        { return operand.rank() == input.rank() ? operand.strides[axis] : 0; };
        _length  = input.shape[axis];
        _strides = {stride(input), stride(first), stride(second)};
        _grid    = make_slice_grid({input, first, second}, {axis}, thread_count, cycles_per_scanned_element,
                                   scratch_bytes);
    }

    Index       length() const { return _length; }
    std::size_t workspace_bytes() const { return _grid.workspace_bytes(); }

    /// Calls `callback(zero, slices, scratch)` for each slice, with a zero of the input's type.
    template <typename Callback>
    void run(const std::array<View, 3> &views, const RunContext &context, const Callback &callback) const
    {
        const auto run_slices = [&](const BlockGrid::Block &block)
        {
            for (Index column = 0; column < block.columns; ++column)
            {
                const auto slice = [&](std::size_t operand)
                {
                    return Slice{views[operand],
                                 block.offsets[operand] + column * _grid.get_strides(operand).column,
                                 _strides[operand]};
                };
                dispatch_numeric_type(
                    _type, [&](auto zero)
                    { callback(zero, std::array{slice(0), slice(1), slice(2)}, block.scratch); });
            }
        };
        _grid.run_by_rows(context, run_slices);
    }

private:
    DataType             _type   = DataType::UNKNOWN;
    Index                _length = 0;
    std::array<Index, 3> _strides{};
    BlockGrid            _grid;
};

using Slices = std::array<Slice, 3>;

class CumSum final : public CpuOperator
{
public:
    explicit CumSum(const ops::CumSum &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _scan = Scan(operands[0], operands[2], {}, ops::get_integer(operands[1], 0), thread_count);
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        _scan.run({views[0], views[2]}, context, [this]<typename T>(T, const Slices &slices, View)
                  { compute_cumsum<T>(slices[0], slices[1]); });
    }

private:
    template <typename T>
    void compute_cumsum(const Slice &input, const Slice &output) const
    {
        Accumulator<T> accumulator = 0;
        for (Index step = 0; step < _scan.length(); ++step)
        {
            const Index index = _attributes.is_reversed ? _scan.length() - 1 - step : step;
            const auto  previous =
                std::exchange(accumulator, add(accumulator, convert<Accumulator<T>>(input.at<T>(index))));
            output.at<T>(index) = convert<T>(_attributes.is_exclusive ? previous : accumulator);
        }
    }

    ops::CumSum _attributes;
    Scan        _scan;
};

class TopK final : public CpuOperator
{
public:
    explicit TopK(const ops::TopK &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _k    = ops::get_integer(operands[1], 0);
        _scan = Scan(operands[0], operands[2], operands[3], _attributes.axis, thread_count,
                     operands[0].shape[_attributes.axis] * sizeof(Candidate));
        return _scan.workspace_bytes();
    }

    void run(Views views, const RunContext &context) const override
    {
        _scan.run({views[0], views[2], views[3]}, context,
                  [this]<typename T>(T, const Slices &slices, View scratch)
                  { select_top_k<T>(slices[0], slices[1], slices[2], scratch.as<Candidate>()); });
    }

private:
    struct Candidate
    {
        std::int64_t key;
        Index        position;

        bool operator<(const Candidate &other) const
        {
            return key != other.key ? key > other.key : position < other.position;
        }
    };

    template <typename T>
    void select_top_k(const Slice &input, const Slice &values, const Slice &positions,
                      Candidate *candidates) const
    {
        for (Index index = 0; index < _scan.length(); ++index)
        {
            candidates[index] = {get_sort_key(input.at<T>(index), _attributes.is_largest), index};
        }
        std::partial_sort(candidates, candidates + _k, candidates + _scan.length());
        for (Index rank = 0; rank < _k; ++rank)
        {
            if (values.is_present())
            {
                values.at<T>(rank) = input.at<T>(candidates[rank].position);
            }
            if (positions.is_present())
            {
                positions.at<std::int64_t>(rank) = candidates[rank].position;
            }
        }
    }

    ops::TopK _attributes;
    Index     _k = 0;
    Scan      _scan;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(CumSum, CumSum);
TIDEPOOL_REGISTER_CPU_OPERATOR(TopK, TopK);
} // namespace arm_compute::cpu
