#include "arm_compute/graph/Model.h"

#include "src/core/ErrorFormat.h"
#include "src/graph/ModelFile.h"

#include "src/graph/compile/Compile.h"
#include "src/graph/lowering/Lowering.h"
#include "src/graph/passes/Passes.h"

namespace arm_compute::graph
{
namespace
{
struct Pass
{
    /// Null for one that always runs.
    bool Optimizations::*is_enabled;
    void (*run)(IrGraph &);
};

/// Patterns are recognized before fusion consumes their nodes, and layouts are chosen before fusion copies
/// nodes into fallbacks. Only quantized pooling has a fallback earlier, and that needs no layout.
constexpr auto passes = std::to_array<Pass>({
    {&Optimizations::dead_node_removal, remove_dead_nodes},
    {&Optimizations::constant_folding, fold_constants},
    {&Optimizations::shape_list_recognition, recognize_shape_lists},
    {&Optimizations::dead_node_removal, remove_dead_nodes},

    {&Optimizations::integer_recognition, recognize_quantized},
    {&Optimizations::constant_folding, fold_dequantized_constants},
    {&Optimizations::squeeze_sinking, sink_squeezes},
    {&Optimizations::batch_normalization_folding, fold_batch_normalizations},
    {nullptr, choose_depthwise_convolutions},
    {&Optimizations::nhwc_propagation, propagate_nhwc},
    {&Optimizations::gelu_recognition, recognize_gelu},
    {&Optimizations::silu_recognition, recognize_silu},
    {&Optimizations::softmax_recognition, recognize_softmax},
    {&Optimizations::layer_normalization_recognition, recognize_layer_normalization},
    {&Optimizations::attention_recognition, recognize_attention},
    {&Optimizations::integer_recognition, fuse_integer_scales},
    {&Optimizations::bias_fusion, fuse_biases},
    {&Optimizations::residual_fusion, fuse_residuals},
    {&Optimizations::activation_fusion, fuse_activations},
});

CompiledModel compile(const Graph &graph, Device device, const Optimizations &optimizations)
{
    Lowered lowered = lower(graph);
    TIDEPOOL_THROW_IF(!lowered.unsupported.empty(), "the model cannot be run:\n  {}",
                      join_text(lowered.unsupported, "\n  "));

    CompiledModel model(device == Device::Cpu ? get_host_backend() : get_opencl_backend(), optimizations);
    model.ir          = std::move(lowered.ir);
    model.inputs      = graph.inputs;
    model.outputs     = graph.outputs;
    model.persistents = graph.persistents;
    for (std::size_t index = 0; index < model.outputs.size(); ++index)
    {
        model.outputs[index].type = model.ir.values[model.ir.outputs[index]].type;
    }
    for (StateVariable &persistent : model.persistents)
    {
        persistent.initial = copy_array(persistent.initial);
    }
    const PromotedConstants promoted_constants = promote_fp16(model.ir);
    for (const Pass &pass : passes)
    {
        if (pass.is_enabled == nullptr || optimizations.*pass.is_enabled)
        {
            pass.run(model.ir);
        }
    }
    if (optimizations.precision == Precision::BFloat16)
    {
        for_each_node(model.ir.nodes,
                      [](IrNode &node)
                      {
                          if (bool *const is_allowed = node.operation.edit_attributes().allows_bfloat16)
                          {
                              *is_allowed = true;
                          }
                      });
    }
    if (device == Device::Cpu)
    {
        restore_fp16_weights(model.ir, promoted_constants);
    }
    finalize(model);
    return model;
}
} // namespace

Optimizations Optimizations::none()
{
    Optimizations optimizations;
    for (const Pass &pass : passes)
    {
        if (pass.is_enabled != nullptr)
        {
            optimizations.*pass.is_enabled = false;
        }
    }
    optimizations.kernel_generation = false;
    optimizations.depth_first       = false;
    optimizations.scheduling        = false;
    optimizations.in_place          = false;
    optimizations.views             = false;
    optimizations.shared_arena      = false;
    return optimizations;
}

Model::Model(const Graph &graph, Device device, const Optimizations &optimizations)
{
    onnx::read_unchanged_files(
        graph, [&] { _model = std::make_shared<CompiledModel>(compile(graph, device, optimizations)); });
}

const std::vector<ValueInfo> &Model::inputs() const
{
    return _model->inputs;
}

const std::vector<ValueInfo> &Model::outputs() const
{
    return _model->outputs;
}

std::size_t Model::weight_bytes() const
{
    return _model->constant_bytes;
}
} // namespace arm_compute::graph
