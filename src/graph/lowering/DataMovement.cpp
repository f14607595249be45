// Operators that make, move or describe elements without computing on them.
#include "src/core/operators/FillOps.h"
#include "src/core/operators/Indexing.h"
#include "src/core/operators/Layout.h"
#include "src/core/operators/Reshaping.h"
#include "src/executor/InferOutputs.h"
#include "src/graph/lowering/OperatorTable.h"

namespace arm_compute::graph::lowering
{
namespace
{
template <typename T>
Array make_scalar(T value)
{
    return Array({}, std::vector{value});
}

template <typename T>
Array make_vector(const std::vector<T> &values)
{
    return Array({static_cast<Index>(values.size())}, values);
}

ValueId read_required_list(NodeReader &node, std::size_t input, const char *name)
{
    const ValueId list = node.input_or_attribute(input, name);
    return list != no_value ? list : node.input(input);
}

void lower_concat(NodeReader &node)
{
    node.write(ops::Concatenate{node.read_axis("axis")}, node.all_inputs());
}

void lower_constant(NodeReader &node)
{
    // Only the first of these attributes is used, so a second one is rejected.
    if (const auto *array = node.find<Array>("value"))
    {
        return node.write(*array);
    }
    if (const auto *float_value = node.find<float>("value_float"))
    {
        return node.write(make_scalar(*float_value));
    }
    if (const auto *float_values = node.find<std::vector<float>>("value_floats"))
    {
        return node.write(make_vector(*float_values));
    }
    if (const auto *integer = node.find<std::int64_t>("value_int"))
    {
        return node.write(make_scalar(*integer));
    }
    if (const auto *integers = node.find<NodeReader::Integers>("value_ints"))
    {
        return node.write(make_vector(*integers));
    }
    throw_error("it has no value that is a dense tensor or numbers");
}

void lower_constant_of_shape(NodeReader &node)
{
    const auto *value = node.find<Array>("value");
    TIDEPOOL_THROW_IF(value != nullptr && value->size() != 1,
                      "attribute 'value' has {} elements but must have one", value->size());
    const Array fill_value =
        value != nullptr ? Array::borrow(value->type(), {}, value->data(), std::make_shared<Array>(*value))
                         : make_scalar(0.0f);
    node.write(ops::Expand(), {node.add_constant(fill_value), node.input(0)});
}

template <typename Schema>
void lower_block_rearrangement(NodeReader &node)
{
    const Index block = node.read_integer("blocksize");
    const auto  order = node.read_choice<ops::BlockOrder>(
        "mode", {{"DCR", ops::BlockOrder::PixelsOuter}, {"CRD", ops::BlockOrder::ChannelsOuter}});
    node.write(Schema{block, order}, {node.input(0)});
}

void lower_dropout(NodeReader &node)
{
    node.ignore_attribute("ratio");
    node.ignore_attribute("seed");
    node.optional_input(1);
    if (const ValueId mode = node.optional_input(2); mode != no_value)
    {
        const ConstantTensor *is_training = node.ir().find_constant(mode);
        TIDEPOOL_THROW_IF(is_training == nullptr || is_training->desc != make_dense(DataType::BOOL, {}) ||
                              *static_cast<const std::uint8_t *>(is_training->data.get()) != 0,
                          "training mode is not supported");
    }
    lower_direct<ops::Identity, 1>(node);
    if (node.has_output(1))
    {
        const ValueId mask_value =
            node.add_constant(node.opset() < 10 ? make_scalar(1.0f) : make_scalar(true));
        node.write(ops::Expand(), {mask_value, node.add(ops::ShapeOf(), {node.input(0)})}, 1);
    }
}

void lower_flatten(NodeReader &node)
{
    node.write(ops::Flatten{node.read_axis("axis", 1)}, {node.input(0)});
}

template <typename Schema>
void lower_gather(NodeReader &node)
{
    node.write(Schema{node.read_axis("axis", 0)}, {node.input(0), node.input(1)});
}

void lower_gather_nd(NodeReader &node)
{
    node.write(ops::GatherND{node.read_axis("batch_dims", 0)}, {node.input(0), node.input(1)});
}

void lower_pad(NodeReader &node)
{
    using enum ops::Pad::Mode;
    const ops::Pad attributes{node.read_choice<ops::Pad::Mode>(
        "mode", {{"constant", Constant}, {"edge", Edge}, {"reflect", Reflect}, {"wrap", Wrap}})};
    const ValueId  value = node.opset() < 11 ? node.add_constant(make_scalar(node.read_float("value", 0)))
                                             : node.optional_input(2);
    node.write(attributes,
               {node.input(0), read_required_list(node, 1, "pads"), value, node.optional_input(3)});
}

void lower_range(NodeReader &node)
{
    node.ignore_attribute("stash_type"); // It concerns only the 16-bit floats.
    node.write(ops::Arange(), {node.input(0), node.input(1), node.input(2)});
}

void lower_reshape(NodeReader &node)
{
    node.write(ops::ReshapeTo{!node.read_flag("allowzero", false)}, {node.input(0), node.input(1)});
}

void lower_scatter_nd(NodeReader &node)
{
    using enum ops::ScatterND::Combination;
    const ops::ScatterND attributes{node.read_choice<ops::ScatterND::Combination>(
        "reduction",
        {{"none", Replace}, {"add", Add}, {"mul", Multiply}, {"min", Minimum}, {"max", Maximum}})};
    node.write(attributes, {node.input(0), node.input(1), node.input(2)});
}

void lower_shape(NodeReader &node)
{
    node.write(ops::ShapeOf{node.read_integer("start", 0), node.read_integer("end", max_rank)},
               {node.input(0)});
}

void lower_size(NodeReader &node)
{
    node.write(ops::ShapeOf{.multiplies = true}, {node.input(0)});
}

void lower_slice(NodeReader &node)
{
    node.write(ops::Slice(),
               {node.input(0), read_required_list(node, 1, "starts"), read_required_list(node, 2, "ends"),
                node.input_or_attribute(3, "axes"), node.optional_input(4)});
}

void lower_split(NodeReader &node)
{
    // Each output's node reads all the sizes, so the time is quadratic.
    constexpr Index max_output_count = 4096;
    static_assert(max_output_count <= max_parameter_elements);
    const auto count = static_cast<Index>(node.output_count());
    TIDEPOOL_THROW_IF(count < 1 || count > max_output_count, "it has {} outputs but must have from 1 to {}",
                      count, max_output_count);
    const Index declared_count = node.read_integer("num_outputs", count);
    TIDEPOOL_THROW_IF(declared_count != count, "attribute 'num_outputs' is {} but it has {} outputs",
                      declared_count, count);
    const ValueId sizes = node.input_or_attribute(1, "split");
    for (Index index = 0; index < count; ++index)
    {
        node.write(ops::SplitOutput{node.read_axis("axis", 0), index, count}, {node.input(0), sizes}, index);
    }
}

void lower_squeeze(NodeReader &node)
{
    node.write(ops::Squeeze(), {node.input(0), node.input_or_attribute(1, "axes")});
}

void lower_transpose(NodeReader &node)
{
    node.write(ops::Permute{node.read_list("perm")}, {node.input(0)});
}

void lower_trilu(NodeReader &node)
{
    node.write(ops::Trilu{node.read_flag("upper", true)}, {node.input(0), node.optional_input(1)});
}

void lower_unsqueeze(NodeReader &node)
{
    node.write(ops::Unsqueeze(), {node.input(0), read_required_list(node, 1, "axes")});
}

constexpr auto data_movement_entries = std::to_array<OperatorEntry>({
    {"Concat", 4, lower_concat},
    {"Constant", 1, lower_constant, "Not sparse"},
    {"ConstantOfShape", 9, lower_constant_of_shape},
    {"DepthToSpace", 1, lower_block_rearrangement<ops::DepthToSpace>},
    {"Dropout", 7, lower_dropout, "Not in training mode"},
    {"Expand", 8, lower_direct<ops::Expand, 2>},
    {"Flatten", 1, lower_flatten},
    {"Gather", 1, lower_gather<ops::Gather>},
    {"GatherElements", 11, lower_gather<ops::GatherElements>},
    {"GatherND", 11, lower_gather_nd},
    {"Identity", 1, lower_direct<ops::Identity, 1>},
    {"Pad", 2, lower_pad},
    {"Range", 11, lower_range},
    {"Reshape", 5, lower_reshape},
    {"ScatterND", 11, lower_scatter_nd, "Not the mean"},
    {"Shape", 1, lower_shape},
    {"Size", 1, lower_size},
    {"Slice", 1, lower_slice},
    {"SpaceToDepth", 1, lower_block_rearrangement<ops::SpaceToDepth>},
    {"Split", 2, lower_split},
    {"Squeeze", 1, lower_squeeze},
    {"Tile", 6, lower_direct<ops::Tile, 2>,
     "The input and the repeats have at most 8 extents above 1 together"},
    {"Transpose", 1, lower_transpose},
    {"Trilu", 14, lower_trilu},
    {"Unsqueeze", 1, lower_unsqueeze},
});
} // namespace

constinit const std::span<const OperatorEntry> data_movement_operators = data_movement_entries;
} // namespace arm_compute::graph::lowering
