// Reductions and normalizations.
#include "src/core/operators/Normalization.h"
#include "src/core/operators/Reduction.h"
#include "src/graph/lowering/OperatorTable.h"

namespace arm_compute::graph::lowering
{
namespace
{
float read_epsilon(NodeReader &node)
{
    return node.read_float("epsilon", 1e-5f);
}

void require_float_statistics(NodeReader &node)
{
    const std::int64_t type = node.read_integer("stash_type", 1);
    TIDEPOOL_THROW_IF(type != 1, "attribute 'stash_type' is {} but must be 1, for float32", type);
}

void lower_arg_min_max(NodeReader &node, bool is_largest)
{
    node.write(ops::ArgMinMax{is_largest, node.read_axis("axis", 0), node.read_flag("keepdims", true),
                              node.read_flag("select_last_index", false)},
               {node.input(0)});
}

void lower_batch_normalization(NodeReader &node)
{
    TIDEPOOL_THROW_IF(node.read_flag("training_mode", false), "training mode is not supported");
    node.ignore_attribute("momentum");
    node.write(ops::BatchNormalization{read_epsilon(node), {}},
               {node.input(0), node.input(3), node.input(4), node.input(2), node.input(1)});
}

void lower_cum_sum(NodeReader &node)
{
    node.write(ops::CumSum{node.read_flag("exclusive", false), node.read_flag("reverse", false)},
               {node.input(0), node.input(1)});
}

void lower_global_pool(NodeReader &node, ops::Reduce::Operation operation)
{
    node.write(ops::Reduce{operation, true, ops::Reduce::Default::SpatialAxes}, {node.input(0)});
}

void lower_group_normalization(NodeReader &node)
{
    require_float_statistics(node);
    node.write(
        ops::GroupNormalization{node.read_integer("num_groups"), read_epsilon(node), node.opset() < 21},
        {node.input(0), node.input(1), node.input(2)});
}

void lower_instance_normalization(NodeReader &node)
{
    node.write(ops::GroupNormalization{std::nullopt, read_epsilon(node)},
               {node.input(0), node.input(1), node.input(2)});
}

void lower_layer_normalization(NodeReader &node)
{
    require_float_statistics(node);
    node.write(ops::LayerNormalization{node.read_axis("axis", -1), read_epsilon(node)},
               {node.input(0), node.input(1), node.optional_input(2)}, 0, 3);
}

void lower_lrn(NodeReader &node)
{
    const std::int64_t size = node.read_integer("size");
    TIDEPOOL_THROW_IF(size < 1 || size > max_extent || size % 2 == 0,
                      "attribute 'size' is {} but must be positive and odd", size);
    const NormalizationLayerInfo info(NormType::CROSS_MAP, static_cast<std::uint32_t>(size),
                                      node.read_float("alpha", 1e-4f), node.read_float("beta", 0.75f),
                                      node.read_float("bias", 1));
    node.write(ops::LocalResponseNormalization{info, DataLayout::NCHW}, {node.input(0)});
}

void lower_reduce(NodeReader &node, ops::Reduce::Operation operation)
{
    using enum ops::Reduce::Default;
    node.write(ops::Reduce{operation, node.read_flag("keepdims", true),
                           node.read_flag("noop_with_empty_axes", false) ? NoAxis : AllAxes},
               {node.input(0), node.input_or_attribute(1, "axes")});
}

void lower_softmax(NodeReader &node, bool is_logarithm)
{
    const bool is_over_rows = node.opset() < 13;
    node.write(ops::Softmax{node.read_axis("axis", is_over_rows ? 1 : -1), 1, is_logarithm, is_over_rows},
               {node.input(0)});
}

void lower_top_k(NodeReader &node)
{
    node.read_flag("sorted", true); // A sorted result serves where any order would.
    node.write(ops::TopK{node.read_flag("largest", true), node.read_axis("axis", -1)},
               {node.input(0), node.input(1)}, 0, 2);
}

constexpr auto reduction_entries = std::to_array<OperatorEntry>({
    {"ArgMax", 1, bind_arguments<lower_arg_min_max, true>},
    {"ArgMin", 1, bind_arguments<lower_arg_min_max, false>},
    {"BatchNormalization", 9, lower_batch_normalization, "Not in training mode"},
    {"CumSum", 11, lower_cum_sum},
    {"GlobalAveragePool", 1, bind_arguments<lower_global_pool, ops::Reduce::Operation::Mean>},
    {"GlobalMaxPool", 1, bind_arguments<lower_global_pool, ops::Reduce::Operation::Maximum>},
    {"GroupNormalization", 18, lower_group_normalization},
    {"InstanceNormalization", 6, lower_instance_normalization},
    {"LRN", 1, lower_lrn, "2-D, with an odd size"},
    {"LayerNormalization", 17, lower_layer_normalization},
    {"LogSoftmax", 1, bind_arguments<lower_softmax, true>},
    {"ReduceL2", 1, bind_arguments<lower_reduce, ops::Reduce::Operation::Norm>},
    {"ReduceMax", 1, bind_arguments<lower_reduce, ops::Reduce::Operation::Maximum>},
    {"ReduceMean", 1, bind_arguments<lower_reduce, ops::Reduce::Operation::Mean>},
    {"ReduceMin", 1, bind_arguments<lower_reduce, ops::Reduce::Operation::Minimum>},
    {"ReduceProd", 1, bind_arguments<lower_reduce, ops::Reduce::Operation::Product>},
    {"ReduceSum", 1, bind_arguments<lower_reduce, ops::Reduce::Operation::Sum>},
    {"Softmax", 1, bind_arguments<lower_softmax, false>},
    {"TopK", 10, lower_top_k},
});
} // namespace

constinit const std::span<const OperatorEntry> reduction_operators = reduction_entries;
} // namespace arm_compute::graph::lowering
