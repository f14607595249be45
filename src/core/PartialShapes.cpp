#include "src/core/PartialShapes.h"

#include <vector>

namespace arm_compute
{
TensorDesc make_unknown_operand(DataType type, int rank)
{
    return make_dense(type, Dims::filled(rank, unknown_extent));
}

bool are_shapes_compatible(const Dims &lhs, const Dims &rhs)
{
    const auto get_extent = [](const Dims &shape, int axis)
    { return axis < -shape.size() ? 1 : shape[axis]; };
    for (int axis = -std::max(lhs.size(), rhs.size()); axis < 0; ++axis)
    {
        if (!are_extents_compatible(get_extent(lhs, axis), get_extent(rhs, axis)))
        {
            return false;
        }
    }
    return true;
}

Status infer_partial_shapes(const OpSchema &schema, TensorDescs operands, std::span<TensorDesc> inferred)
{
    if (!schema.is_view() || std::ranges::all_of(operands, &Dims::is_known, &TensorDesc::shape))
    {
        return schema.infer(operands, inferred);
    }
    std::vector<TensorDesc> empty_operands(operands.begin(), operands.end());
    for (TensorDesc &operand : empty_operands)
    {
        std::ranges::replace(operand.shape, unknown_extent, unknown_view_extent);
    }
    TIDEPOOL_TRY(schema.infer(empty_operands, inferred));
    std::ranges::replace(inferred.front().shape, unknown_view_extent, unknown_extent);
    return {};
}
} // namespace arm_compute
