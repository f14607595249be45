#include "src/core/Overlap.h"
#include "src/core/operators/Attention.h"
#include "src/core/operators/Layout.h"
#include "src/graph/ModelFile.h"
#include "src/graph/compile/Compile.h"

namespace arm_compute::graph
{
namespace
{
void store_and_renumber(CompiledModel &model)
{
    store_constants(model, [](const ConstantTensor &original)
                    { onnx::drop_if_mapped(original.data.get(), get_byte_span(original.desc)); });
    renumber_in_order(model);
}
} // namespace

void fuse_sequences(CompiledModel                                                       &model,
                    const std::function<std::optional<IrNode>(std::span<const IrNode>)> &fuse_prefix)
{
    std::vector<IrNode> nodes;
    for (std::span remaining(model.ir.nodes); !remaining.empty();)
    {
        std::optional<IrNode> fused          = fuse_prefix(remaining);
        const std::size_t     consumed_count = fused ? fused->fallback.size() : 1;
        nodes.push_back(std::move(fused ? *fused : remaining.front()));
        remaining = remaining.subspan(consumed_count);
    }
    model.ir.nodes = std::move(nodes);
    renumber_in_order(model);
}

void finalize(CompiledModel &model)
{
    const Optimizations &options = model.optimizations;
    mark_shape_subgraph(model.ir);
    if (model.backend->is_host())
    {
        store_and_renumber(model);
        schedule(model);
        if (options.depth_first)
        {
            fuse_depth_first_groups(model);
        }
        return;
    }
#ifdef TIDEPOOL_OPENCL
    convert_to_fp16(model);
    model.ir.unfuse_nodes(
        [&](const IrNode &node)
        {
            return node.operation.is<ops::Attention>() && !node.runs_at_reshape &&
                   !gpu::supports_attention(gpu::as_cl_context(*model.backend),
                                            node.operation.get_float_type());
        });
    store_and_renumber(model);
    if (options.kernel_generation)
    {
        fuse_kernels(model);
    }
    schedule(model);
    if (options.depth_first)
    {
        fuse_conv_depthwise(model);
    }

    // Creating an operator builds its programs. Fallbacks and copies are included, so that no new shape
    // builds one.
    create_operator(*model.backend, ops::Identity());
    for_each_node(model.ir.nodes,
                  [&](const IrNode &node)
                  {
                      if (!node.runs_at_reshape)
                      {
                          node.operation.create(*model.backend);
                      }
                  });
#endif
}
} // namespace arm_compute::graph
