#include "src/graph/compile/ShapeEstimate.h"

#include "src/executor/ShapeInference.h"

namespace arm_compute::graph
{
namespace
{
/// For an axis that may have any extent, other than the batch.
constexpr Index typical_extent = 64;
/// Limits the computation on tensors that an estimate may cause.
constexpr std::size_t max_subgraph_bytes = 1 << 20;

std::vector<Array> make_typical_inputs(const CompiledModel &model)
{
    std::vector<Array> inputs;
    for (const ValueInfo &input : model.inputs)
    {
        Shape shape;
        for (const Dimension &dimension : input.shape.value_or(std::vector<Dimension>()))
        {
            shape.push_back(dimension.extent.value_or(shape.empty() ? 1 : typical_extent));
        }
        inputs.push_back(Array::describe(input.type, shape));
    }
    for (const StateVariable &persistent : model.persistents)
    {
        inputs.push_back(Array::describe(persistent.initial.type(), persistent.initial.shape()));
    }
    return inputs;
}
} // namespace

ShapeEstimate::ShapeEstimate(const CompiledModel &model)
{
    ShapeInference inference(model);
    try
    {
        inference.set_inputs(make_typical_inputs(model));
        inference.update(max_subgraph_bytes);
        is_complete = true;
    }
    catch (const std::runtime_error &)
    {
        // A session reports the errors of the actual shapes.
    }
    for (ValueId value = 0; value < model.ir.values.size(); ++value)
    {
        operands.push_back(inference.get_desc(value));
        operands.back().values = model.ir.find_constant(value) != nullptr ? operands.back().values : nullptr;
    }
    uses_fallback = inference.get_fallback_flags();
}
} // namespace arm_compute::graph
