// A 1-D convolution is a 2-D one followed by a Squeeze. This moves the Squeeze past the nodes that can be
// fused into the convolution.
#include "src/graph/passes/Passes.h"

#include "src/core/operators/Normalization.h"
#include "src/core/operators/Reshaping.h"
#include "src/graph/passes/Pattern.h"

namespace arm_compute::graph
{
using namespace pattern;

void sink_squeezes(IrGraph &ir)
{
    const auto is_height_axis = [&](const Match &, ValueId axes)
    { return ir.get_integer_list(axes) == Dims{height_axis}; };
    const Pattern squeeze  = op<ops::Squeeze>({any_value(), any_value().where(is_height_axis)}).used_once();
    const Pattern constant = any_constant();
    rewrite(ir,
            either(op<ops::Activation>({squeeze}),
                   op<ops::BatchNormalization>({squeeze, constant, constant, constant, constant})),
            [](const Match &match)
            {
                // Each value keeps the position of its producer.
                IrNode &later   = *match.nodes.front();
                IrNode &earlier = *match.nodes.back();
                std::swap(later, earlier);
                std::swap(later.inputs[0], earlier.inputs[0]);
                std::swap(later.outputs, earlier.outputs);
                return true;
            });
}
} // namespace arm_compute::graph
