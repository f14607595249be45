#include "src/cpu/kernels/reduction/ArgMinMax.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/common/Elements.h"
#include "src/cpu/operators/reduction/ReductionLayout.h"

namespace arm_compute::cpu
{
namespace
{
/// Measured with AVX2.
constexpr double cycles_per_candidate = 0.5;

class ArgMinMax final : public CpuOperator
{
public:
    explicit ArgMinMax(const ops::ArgMinMax &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const TensorDesc &input = operands[0];
        const int         axis  = *ops::resolve_axis(_attributes.axis, input.rank());
        _type                   = input.type;
        _slice.row              = {input.shape[axis], input.strides[axis]};
        _grid = make_slice_grid({input, operands[1]}, {axis}, thread_count, cycles_per_candidate);
        return 0;
    }

    void run(Views views, const RunContext &context) const override
    {
        const auto search_slices = [&](const BlockGrid::Block &slices)
        {
            dispatch_numeric_type(_type,
                                  [&]<typename T>(T)
                                  {
                                      search(views[0].as<const T>() + slices.offsets[0], slices.columns,
                                             views[1].as<Index>() + slices.offsets[1]);
                                  });
        };
        _grid.run_by_rows(context, search_slices);
    }

private:
    template <typename T>
    void search(const T *src, Index slices, Index *dst) const
    {
        const Index src_stride = _grid.get_strides(0).column;
        const Index dst_stride = _grid.get_strides(1).column;
        if (_slice.has_long_rows())
        {
            for (Index slice = 0; slice < slices; ++slice)
            {
                dst[slice * dst_stride] =
                    find_arg_min_max_in_row(_attributes, _type, src + slice * src_stride, _slice.row.count);
            }
            return;
        }
        ArgMinMaxState state;
        _slice.for_each_grid(
            src, slices, src_stride, [&](const T *first, StridedCount /*outer*/, StridedCount inner)
            { update_arg_min_max_columns(_attributes, _type, first, inner, slices, state); });
        for (Index slice = 0; slice < slices; ++slice)
        {
            dst[slice * dst_stride] = state.positions[slice];
        }
    }

    ops::ArgMinMax  _attributes;
    DataType        _type = DataType::UNKNOWN;
    ReductionLayout _slice;
    BlockGrid       _grid;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(ArgMinMax, ArgMinMax);
} // namespace arm_compute::cpu
