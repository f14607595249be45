#include "src/graph/lowering/OperatorTable.h"

#include "src/platform/Singleton.h"

#include <map>

namespace arm_compute::graph
{
namespace
{
const auto &get_operator_table()
{
    return platform::get_singleton(
        []
        {
            std::map<std::string_view, lowering::OperatorEntry> table;
            for (const std::span family : {lowering::elementwise_operators, lowering::layer_operators,
                                           lowering::data_movement_operators, lowering::quantized_operators,
                                           lowering::reduction_operators})
            {
                std::ranges::for_each(family, [&](const auto &entry) { table.emplace(entry.name, entry); });
            }
            return table;
        });
}
} // namespace

void lowering::lower_operator(NodeReader &node)
{
    const auto found = get_operator_table().find(node.operation());
    TIDEPOOL_THROW_IF(found == get_operator_table().end(), "the operator is not supported");
    const OperatorEntry &entry = found->second;
    TIDEPOOL_THROW_IF(node.opset() < entry.min_opset,
                      "the operator is supported from opset {}, but the model has opset {}", entry.min_opset,
                      node.opset());
    entry.lower(node);
    node.finish();
}

std::vector<OperatorSupport> supported_operators()
{
    std::vector<OperatorSupport> operators;
    for (const auto &[name, entry] : get_operator_table())
    {
        operators.push_back({std::string(name), entry.min_opset, std::string(entry.limits)});
    }
    return operators;
}
} // namespace arm_compute::graph
