#include "src/core/operators/DepthFirstGroup.h"

#include "src/core/Saturating.h"

namespace arm_compute::ops
{
namespace
{
/// A smaller intermediate value stays in the L2 cache anyway.
constexpr Index min_intermediate_bytes = 512 << 10;
/// Each row tile streams all the weights through the cache, so one image's intermediate value must be this
/// many times larger.
constexpr Index min_bytes_per_weight_byte = 8;
/// Row tiles iterate over every row that a window spans, padding included.
constexpr Index max_window_rows = 1024;

void set_receptive_field(const SlidingWindow &attributes, Index height, Index width,
                         DepthFirstGroup::StageOperands &stage_operands)
{
    const SlidingWindow window =
        attributes.resolve_padding(stage_operands.storage[image_input], height, width);
    stage_operands.y = {window.y.stride, window.y.pad_before, window.y.get_dilated_size(height)};
    stage_operands.x = {window.x.stride, window.x.pad_before, window.x.get_dilated_size(width)};
}

template <typename StageOp>
void set_receptive_field(const StageOp &op, DepthFirstGroup::StageOperands &stage_operands)
{
    stage_operands.y = stage_operands.x = {};
    if constexpr (std::is_same_v<StageOp, Pooling>)
    {
        const Pooling::Kernel kernel = op.get_kernel_size(stage_operands.storage[image_input]);
        set_receptive_field(op.window, kernel.height, kernel.width, stage_operands);
    }
    else if constexpr (requires { op.window; })
    {
        const Dims &kernel = stage_operands.storage[weights_input].shape;
        set_receptive_field(op.window, kernel[-2], kernel[-1], stage_operands);
    }
}

bool is_within_limits(const TensorDesc &operand)
{
    return compute_size_bytes(DataType::F32, operand.shape) <= max_tensor_bytes &&
           std::ranges::all_of(operand.shape, [](Index extent) { return extent <= max_extent; });
}

/// Whether the stage's images can be split into row tiles. Only an elementwise operand from outside may be
/// broadcast.
bool supports_row_tiles(const DepthFirstGroup::Stage         &stage,
                        const DepthFirstGroup::StageOperands &stage_operands)
{
    const TensorDesc &output = stage_operands.output();
    const auto        fits   = [&](std::size_t input)
    {
        const TensorDesc &operand = stage_operands.storage[input];
        return operand.type == DataType::F32 &&
               (stage.sources[input] == DepthFirstGroup::external_source || operand.shape == output.shape);
    };
    return output.rank() == 4 && output.element_count() > 0 &&
           stage_operands.storage.front().element_count() > 0 &&
           (!std::holds_alternative<Arithmetic>(stage.op) || (fits(0) && fits(1)));
}

/// Whether all consumers of each stage advance over it by the same stride for each output row and column.
bool has_consistent_strides(const DepthFirstGroup &group, std::span<const std::array<Index, 2>> strides)
{
    std::array<std::array<Index, 2>, DepthFirstGroup::max_stage_count> total_strides{};
    total_strides[group.stages.size() - 1] = {1, 1};
    for (std::size_t stage = group.stages.size(); stage-- > 0;)
    {
        for (std::size_t input = 0; input < 2; ++input)
        {
            const auto [stride_y, stride_x] = input == 0 ? strides[stage] : std::array<Index, 2>{1, 1};
            const std::array  total_stride{total_strides[stage][0] * stride_y,
                                           total_strides[stage][1] * stride_x};
            const std::size_t source           = group.stages[stage].sources[input];
            constexpr Index   max_total_stride = 64;
            if (std::max(total_stride[0], total_stride[1]) > max_total_stride ||
                (source != DepthFirstGroup::external_source && total_strides[source][0] != 0 &&
                 total_strides[source] != total_stride))
            {
                return false;
            }
            if (source != DepthFirstGroup::external_source)
            {
                total_strides[source] = total_stride;
            }
        }
    }
    return true;
}
} // namespace

std::array<std::optional<std::size_t>, 2> DepthFirstGroup::get_image_inputs(const StageOp &op)
{
    return {0, std::holds_alternative<Convolution>(op)  ? std::optional<std::size_t>(residual_input)
               : std::holds_alternative<Arithmetic>(op) ? std::optional<std::size_t>(1)
                                                        : std::nullopt};
}

Status DepthFirstGroup::infer_stage_shapes(
    TensorDescs operands, const std::function<void(std::size_t, const StageOperands &)> &visit) const
{
    std::array<Dims, max_stage_count> shapes;
    StageOperands                     stage_operands;
    for (std::size_t stage_index = 0; stage_index < stages.size(); ++stage_index)
    {
        const Stage &stage         = stages[stage_index];
        const auto   image_indices = get_image_inputs(stage.op);
        const auto   infer         = [&](const OpSchema &schema)
        {
            stage_operands.first_input += stage_operands.arity.inputs;
            stage_operands.arity = schema.get_arity();
            std::ranges::copy(operands.subspan(stage_operands.first_input, stage_operands.arity.inputs),
                              stage_operands.storage.begin());
            for (std::size_t input = 0; input < image_indices.size(); ++input)
            {
                if (stage.sources[input] != external_source)
                {
                    stage_operands.storage[*image_indices[input]] =
                        make_nhwc_desc(DataType::F32, shapes[stage.sources[input]]);
                }
            }
            const std::span outputs = std::span(stage_operands.storage)
                                          .subspan(stage_operands.arity.inputs, stage_operands.arity.outputs);
            outputs.front()         = {};
            Status status           = schema.infer(stage_operands.operands(), outputs);
            std::ranges::fill(outputs.subspan(1), TensorDesc());
            return status;
        };
        TIDEPOOL_TRY(visit_schema(stage.op, infer));
        TIDEPOOL_TRY(is_within_limits(stage_operands.output()) && supports_row_tiles(stage, stage_operands)
                         ? Status()
                         : make_unprofitable_error());
        shapes[stage_index] = stage_operands.output().shape;
        stage_operands.storage[stage_operands.arity.inputs] =
            make_nhwc_desc(DataType::F32, shapes[stage_index]);
        std::visit([&](const auto &op) { set_receptive_field(op, stage_operands); }, stage.op);
        visit(stage_index, stage_operands);
    }
    return {};
}

OpSchema::Arity DepthFirstGroup::get_arity() const
{
    OpSchema::Arity total{0, 1};
    for (const Stage &stage : stages)
    {
        total.inputs += get_schema_arity(stage.op).inputs;
    }
    return total;
}

Status DepthFirstGroup::infer(TensorDescs operands, std::span<TensorDesc> inferred) const
{
    std::array<std::array<Index, 2>, max_stage_count> strides{};
    Index                                             max_intermediate_size = 0;
    Index                                             weights               = 0;
    Index                                             max_window_height     = 0;
    const auto measure = [&](std::size_t stage, const StageOperands &stage_operands)
    {
        const StageOp &op = stages[stage].op;
        strides[stage]    = {stage_operands.y.stride, stage_operands.x.stride};
        max_window_height = std::max(max_window_height, stage_operands.y.span);
        weights += std::holds_alternative<Convolution>(op)
                       ? stage_operands.storage[weights_input].element_count()
                       : 0;
        if (stage + 1 < stages.size())
        {
            max_intermediate_size = std::max(max_intermediate_size, stage_operands.output().element_count());
        }
        else
        {
            inferred.front() = make_dense(DataType::F32, stage_operands.output().shape);
        }
    };
    TIDEPOOL_TRY(infer_stage_shapes(operands, std::cref(measure)));
    const bool is_profitable =
        max_window_height <= max_window_rows &&
        max_intermediate_size * Index{sizeof(float)} >= min_intermediate_bytes &&
        max_intermediate_size / inferred.front().shape[batch_axis] >= min_bytes_per_weight_byte * weights;
    return is_profitable && has_consistent_strides(*this, strides) ? Status() : make_unprofitable_error();
}

StrideConstraint DepthFirstGroup::get_stride_constraint(std::size_t operand) const
{
    for (const Stage &stage : stages)
    {
        const std::size_t inputs = get_schema_arity(stage.op).inputs;
        if (operand < inputs)
        {
            return std::ranges::contains(get_image_inputs(stage.op), operand)
                       ? StrideConstraint::ChannelsContiguous
                       : visit_schema(stage.op, [&](const OpSchema &schema)
                                      { return schema.get_stride_constraint(operand); });
        }
        operand -= inputs;
    }
    return StrideConstraint::ChannelsContiguous;
}

double DepthFirstGroup::count_flops_per_output(TensorDescs operands) const
{
    double     total = 0;
    const auto count = [&](std::size_t stage, const StageOperands &stage_operands)
    {
        const auto per_output = [&](const OpSchema &schema)
        { return schema.count_flops_per_output(stage_operands.operands()); };
        total += visit_schema(stages[stage].op, per_output) *
                 static_cast<double>(stage_operands.output().element_count());
    };
    infer_stage_shapes(operands, std::cref(count)).throw_if_error();
    return total / static_cast<double>(operands.back().element_count());
}
} // namespace arm_compute::ops
