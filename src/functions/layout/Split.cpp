#include "arm_compute/runtime/functions/Split.h"
#include "arm_compute/runtime/functions/Unstack.h"
#include "src/functions/layout/ViewOp.h"

#include <mutex>
#include <ranges>
#include <utility>

namespace arm_compute::functions
{
namespace
{
using IndexRange = arm_compute::Range;

/// The range along the axis that a chunk takes from an input of `extent`, or an error.
using RangeSelector = std::function<Result<IndexRange>(Index extent)>;

/// One call for each output.
struct SplitPlan
{
    std::size_t                           chunk_count;
    std::function<Signature(std::size_t)> make_chunk_signature;
    std::function<std::size_t()>          count_active_chunks{};
};

Call<ViewOp> make_chunk_call(const char *name, Argument input, Argument output, std::size_t index,
                             const Result<int> &axis, const AxisMapping &output_mapping,
                             const RangeSelector &select_range)
{
    const auto select_slice = [select_range,
                               axis_index = axis.value_or(0)](const TensorDesc &source) -> Result<StridedView>
    {
        TIDEPOOL_ASSIGN_OR_RETURN(const IndexRange range, select_range(source.shape[axis_index]));
        SliceBounds bounds;
        bounds.starts[axis_index] = range.first;
        bounds.ends[axis_index]   = range.last;
        return bounds(source);
    };
    TensorParameter parameter = make_output("output", output, output_mapping);
    parameter.list_index      = static_cast<int>(index);
    return {name, {select_slice}, {make_input("input", input), parameter}, get_status(axis)};
}

template <typename Backend>
SplitPlan plan_without_outputs(const char *name, Argument input)
{
    return {1, [=](std::size_t)
            {
                return make_signature<Backend>(
                    make_view_call(name, input, nullptr, {}, make_error("there are no outputs")));
            }};
}

/// The extents of a split's outputs along its axis, as they were before any chunk changed one. The chunks
/// share it.
class SplitSizes
{
public:
    /// `TensorOrInfo` is a tensor or, for validate(), an info.
    template <typename TensorOrInfo>
    SplitSizes(const std::vector<TensorOrInfo *> &outputs, unsigned int axis)
        : _axis(axis), _offsets(outputs.size() + 1)
    {
        for (const Argument output : outputs)
        {
            _outputs.push_back({output, output.tensor != nullptr ? output.tensor->get_lifetime_token()
                                                                 : std::weak_ptr<const void>()});
        }
        read_extents();
    }

    /// The chunk's range, if the outputs' extents are unequal sizes that add up to `extent`.
    std::optional<IndexRange> find_explicit_range(std::size_t chunk, Index extent) const
    {
        const std::scoped_lock lock(_mutex);
        return _are_unequal && _offsets.back() == extent
                   ? std::optional(IndexRange{_offsets[chunk], _offsets[chunk + 1]})
                   : std::nullopt;
    }

    /// The chunks call this in ascending order. The first of them in each pass reads the extents again.
    void begin_chunk(std::size_t chunk)
    {
        const std::scoped_lock lock(_mutex);
        if (chunk <= std::exchange(_last_chunk, chunk))
        {
            read_extents();
        }
    }

private:
    struct Output
    {
        Argument                  argument;
        std::weak_ptr<const void> lifetime_token;
    };

    Index get_extent(const Output &output) const
    {
        const Argument argument = output.argument.tensor == nullptr ? output.argument
                                  : output.lifetime_token.expired() ? Argument(nullptr)
                                                                    : Argument(output.argument.tensor);
        return argument.has_shape() && _axis < MAX_DIMS ? static_cast<Index>(argument.info->dimension(_axis))
                                                        : 0;
    }

    void read_extents()
    {
        const auto extents =
            _outputs | std::views::transform([&](const Output &output) { return get_extent(output); });
        std::partial_sum(extents.begin(), extents.end(), _offsets.begin() + 1);
        const auto [min_extent, max_chunk_extent] = std::ranges::minmax(extents);
        _are_unequal                              = min_extent > 0 && min_extent != max_chunk_extent;
    }

    std::vector<Output> _outputs;
    unsigned int        _axis;
    std::vector<Index>  _offsets;
    bool                _are_unequal = false;
    std::size_t         _last_chunk  = SIZE_MAX;
    mutable std::mutex  _mutex;
};

template <typename Backend, typename Input, typename Output>
SplitPlan plan_split(const Input *input, const std::vector<Output *> &outputs, unsigned int axis)
{
    if (outputs.empty())
    {
        return plan_without_outputs<Backend>("Split", input);
    }
    const auto sizes      = std::make_shared<SplitSizes>(outputs, axis);
    const bool is_dynamic = Argument(input).is_dynamic() ||
                            std::ranges::any_of(outputs, [](Argument output) { return output.is_dynamic(); });
    const auto make_chunk_signature = [=, count = std::ssize(outputs)](std::size_t chunk)
    {
        const auto select_range = [=, index = static_cast<Index>(chunk)](Index extent) -> Result<IndexRange>
        {
            if (const std::optional<IndexRange> range = sizes->find_explicit_range(chunk, extent))
            {
                return *range;
            }
            TIDEPOOL_RETURN_ERROR_IF(
                extent % count != 0,
                "the input's extent of {} is neither the sum of the outputs' nor {} equal parts", extent,
                count);
            return IndexRange{extent / count * index, extent / count * (index + 1)};
        };
        const auto make_call = [=, output = outputs[chunk]](Phase /*phase*/)
        {
            return make_chunk_call("Split", input, output, chunk, resolve_function_axis(axis), any_shape(),
                                   select_range);
        };

        Signature signature              = make_signature<Backend>(make_call);
        signature.is_dynamic             = is_dynamic;
        signature.get_specialization_key = [=]
        {
            sizes->begin_chunk(chunk);
            const auto       extent = static_cast<Index>(Argument(input).info->dimension(axis));
            const IndexRange range  = sizes->find_explicit_range(chunk, extent).value_or(IndexRange());
            return Dims{range.first, range.last};
        };
        return signature;
    };
    return {outputs.size(), make_chunk_signature};
}

/// The number of slices that an unstack makes, or 0 if `input` has no shape or no such axis.
std::size_t count_slices(Argument input, int axis)
{
    const Result<int> axis_index = resolve_function_axis(axis, input.rank());
    return axis_index && input.has_shape() ? input.info->dimension(any_shape().dimensions[*axis_index]) : 0;
}

template <typename Backend, typename Input, typename Output>
SplitPlan plan_unstack(const Input *input, const std::vector<Output *> &outputs, int axis)
{
    if (outputs.empty())
    {
        return plan_without_outputs<Backend>("Unstack", input);
    }
    const bool        is_dynamic = Argument(input).is_dynamic();
    const std::size_t chunk_count =
        is_dynamic ? outputs.size() : std::clamp<std::size_t>(count_slices(input, axis), 1, outputs.size());
    const auto make_chunk_signature = [=, output_count = std::ssize(outputs)](std::size_t chunk)
    {
        const auto select_range = [=, index = static_cast<Index>(chunk)](Index extent) -> Result<IndexRange>
        {
            TIDEPOOL_RETURN_ERROR_IF(std::cmp_greater(std::min<Index>(extent, output_count), chunk_count),
                                     "the input has grown to {} slices, but only {} outputs were configured",
                                     extent, chunk_count);
            return IndexRange{index, index + 1};
        };
        return make_signature<Backend>(
            [=, output = outputs[chunk]](Phase phase)
            {
                const Result<int> axis_index =
                    resolve_function_axis(axis, Argument(input).get_rank_or(phase, MAX_DIMS));
                return make_chunk_call("Unstack", input, output, chunk, axis_index,
                                       omit_dimensions(get_dimension_bit(axis_index.value_or(0))),
                                       select_range);
            });
    };
    SplitPlan plan{chunk_count, make_chunk_signature};
    if (is_dynamic)
    {
        plan.count_active_chunks = [=] { return std::min(count_slices(input, axis), chunk_count); };
    }
    return plan;
}

Status validate_chunks(const SplitPlan &plan)
{
    for (std::size_t chunk = 0; chunk < plan.chunk_count; ++chunk)
    {
        TIDEPOOL_TRY(plan.make_chunk_signature(chunk).check_call({}));
    }
    return {};
}
} // namespace

template <typename Backend, typename Plan>
void SplitBase::configure_chunks(const Plan &plan)
{
    // All are checked before any output is changed.
    for (std::size_t chunk = 0; chunk < plan.chunk_count; ++chunk)
    {
        const Status status =
            chunk < _chunks.size()
                ? _chunks[chunk].binding(Backend()).check_call(plan.make_chunk_signature(chunk))
                : plan.make_chunk_signature(chunk).check_call({});
        status.throw_if_error();
    }
    _count_active_chunks = plan.count_active_chunks;
    _chunks.resize(plan.chunk_count);
    for (std::size_t chunk = 0; chunk < plan.chunk_count; ++chunk)
    {
        _chunks[chunk].binding(Backend()).configure(plan.make_chunk_signature(chunk));
    }
}

void SplitBase::run()
{
    TIDEPOOL_THROW_IF(_chunks.empty(), "run: the function is not configured; call configure() first");
    // The first chunk checks the input, which counting the others reads.
    _chunks.front().run();
    const std::size_t chunk_count = _count_active_chunks ? _count_active_chunks() : _chunks.size();
    for (std::size_t chunk = 1; chunk < chunk_count; ++chunk)
    {
        _chunks[chunk].run();
    }
}

template <typename Backend>
void Split<Backend>::configure(const Tensor *input, const std::vector<Tensor *> &outputs, unsigned int axis)
{
    configure_chunks<Backend>(plan_split<Backend>(input, outputs, axis));
}

template <typename Backend>
Status Split<Backend>::validate(const ITensorInfo *input, const std::vector<ITensorInfo *> &outputs,
                                unsigned int axis)
{
    return validate_chunks(plan_split<Backend>(input, outputs, axis));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Split);

template <typename Backend>
void Unstack<Backend>::configure(const Tensor *input, const std::vector<Tensor *> &outputs, int axis)
{
    configure_chunks<Backend>(plan_unstack<Backend>(input, outputs, axis));
}

template <typename Backend>
Status Unstack<Backend>::validate(const ITensorInfo *input, const std::vector<ITensorInfo *> &outputs,
                                  int axis)
{
    return validate_chunks(plan_unstack<Backend>(input, outputs, axis));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Unstack);
} // namespace arm_compute::functions
