#include "src/core/operators/Indexing.h"

#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/kernels/indexing/IndexArguments.h"
#include "src/gpu/cl/operators/elementwise/Arguments.h"
#include "src/runtime/Backend.h"

namespace arm_compute::gpu
{
namespace
{
/// Validates the indices on the device before anything is written. The host reads the result after the run.
class IndexingOperator : public GpuOperator
{
public:
    explicit IndexingOperator(const Context &context)
        : GpuOperator(context), _check_kernel(context, "indexing.cl", "check_indices"),
          _error_region(backend().make_region(sizeof(IndexError)))
    {
    }

    /// Some drivers block on any read, even a non-blocking one, so a run has no read between its kernels.
    void check_last_run() const override
    {
        const unsigned int error_count = read_error_count(context());
        if (error_count == _last_clean_count)
        {
            return;
        }
        IndexError error{};
        backend().download(get_error_view(), &error, sizeof error);
        backend().finish();
        if (error.extent >= 0)
        {
            ops::throw_index_error(
                static_cast<Index>(static_cast<std::uint64_t>(error.high_bits) << 32 | error.low_bits),
                error.extent);
        }
        _last_clean_count = error_count;
    }

protected:
    void plan_indices(const ops::IndexGeometry &geometry)
    {
        const TensorDesc &indexed = geometry.indexed_axes;
        _arguments                = {make_strided_axes(geometry.listed),
                                     make_strided_axes(geometry.table),
                                     make_strided_axes(geometry.indices),
                                     to_int(geometry.listed.element_count()),
                                     get_kernel_type(geometry.table.type),
                                     get_kernel_type(geometry.indices.type),
                                     indexed.rank() > 1 ? to_int(geometry.index_stride) : 0,
                                     int{geometry.allows_negative_indices},
                                     indexed.rank(),
                                     {},
                                     {}};
        for (int axis = 0; axis < indexed.rank(); ++axis)
        {
            _arguments.extents[axis] = to_int(indexed.shape[axis]);
            _arguments.strides[axis] = get_stride(indexed, axis);
        }
        const TensorDesc rows = geometry.get_distinct_indices();
        _rows                 = make_strided_axes(rows);
        _row_count            = _arguments.count > 0 ? to_int(rows.element_count()) : 0;
    }

    View get_error_view() const { return backend().get_view(*_error_region); }

    void validate_indices(View indices) const
    {
        _check_kernel.launch({_check_kernel.group_size()}, _arguments, _rows, _row_count, indices,
                             get_error_view(), get_error_counter_view(context()));
    }

    IndexArguments _arguments{};

private:
    Kernel                         _check_kernel;
    StridedAxes                    _rows{};
    int                            _row_count = 0;
    std::unique_ptr<IMemoryRegion> _error_region;
    /// The context's error count when this operator was last found to have no error.
    mutable unsigned int _last_clean_count = 0;
};

template <typename Attributes>
class Gather final : public IndexingOperator
{
public:
    Gather(const Context &context, const Attributes &attributes)
        : IndexingOperator(context), _attributes(attributes), _kernel(context, "indexing.cl", "gather")
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        validate_indices(views[1]);
        _kernel.launch(_kernel.make_grid(_loop.run_count), _arguments, _loop, views[0], views[1], views[2],
                       get_error_view());
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        const ops::IndexGeometry geometry = _attributes.geometry(operands[2], operands[0], operands[1]);
        plan_indices(geometry);
        const std::array sources{geometry.table, geometry.indices};
        _loop = make_elementwise_loop(geometry.listed, sources, vec4_run_length);
        if (const int index_stride_in_run = _loop.strides[0][2]; index_stride_in_run != 0)
        {
            _loop = make_elementwise_loop(geometry.listed, sources, 1);
        }
        return 0;
    }

    Attributes      _attributes;
    Kernel          _kernel;
    ElementwiseLoop _loop{};
};

class ScatterND final : public IndexingOperator
{
public:
    ScatterND(const Context &context, const ops::ScatterND &attributes)
        : IndexingOperator(context), _reduction(static_cast<int>(attributes.combination)),
          _copy(context, "indexing.cl", "copy_unless_error"), _scatter(context, "indexing.cl", "scatter")
    {
        static_assert(static_cast<int>(ops::ScatterND::Combination::Maximum) == scatter_maximum);
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        validate_indices(views[indices]);
        if (backend().distance(views[data], views[output]) != 0)
        {
            _copy.launch(_copy.make_grid(_copy_arguments.count), _copy_arguments, views[data], views[output],
                         get_error_view());
        }
        _scatter.launch(_scatter.make_grid(_slice_size), _arguments, _slice_size, _reduction, views[updates],
                        views[indices], views[output], get_error_view());
    }

private:
    enum
    {
        data,
        indices,
        updates,
        output
    };

    std::size_t plan(TensorDescs operands) override
    {
        const TensorDesc &table  = operands[output];
        _copy_arguments.gathered = make_strided_axes(operands[data]);
        _copy_arguments.table    = make_strided_axes(table);
        _copy_arguments.count    = to_int(table.element_count());
        _copy_arguments.type     = get_kernel_type(table.type);
        _slice_size =
            to_int(table.shape.slice(static_cast<int>(operands[indices].shape[-1]), table.rank()).product());
        plan_indices(ops::GatherND().geometry(operands[updates], table, operands[indices]));
        return 0;
    }

    int            _reduction;
    Kernel         _copy;
    Kernel         _scatter;
    IndexArguments _copy_arguments{};
    int            _slice_size = 0;
};
} // namespace

TIDEPOOL_REGISTER_GPU_OPERATOR(Gather, Gather<ops::Gather>);
TIDEPOOL_REGISTER_GPU_OPERATOR(GatherElements, Gather<ops::GatherElements>);
TIDEPOOL_REGISTER_GPU_OPERATOR(GatherND, Gather<ops::GatherND>);
TIDEPOOL_REGISTER_GPU_OPERATOR(ScatterND, ScatterND);
} // namespace arm_compute::gpu
