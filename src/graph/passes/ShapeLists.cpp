// Exporters build a shape from Shape, Gather, Unsqueeze and Concat, in up to a dozen nodes that would all run
// at each reshape. One ShapeList node reads the same extents directly.
#include "src/graph/passes/Passes.h"

#include "src/core/operators/Indexing.h"
#include "src/core/operators/Layout.h"
#include "src/core/operators/Reshaping.h"
#include "src/graph/passes/Pattern.h"

namespace arm_compute::graph
{
using namespace pattern;

namespace
{
/// The elements of an S64 constant of `rank`. Otherwise empty.
Dims get_int64_list(const IrGraph &ir, ValueId value, int rank)
{
    const ConstantTensor *constant = ir.find_constant(value);
    const bool            is_match =
        constant != nullptr && constant->desc.type == DataType::S64 && constant->desc.rank() == rank;
    return is_match ? constant->get_integer_list() : Dims();
}

/// Returns false if `entries` is empty or would exceed the maximum rank.
bool append_to_list(ops::ShapeList &list, const Dims &entries, Index source)
{
    if (entries.empty() || list.entries.size() + entries.size() > max_rank)
    {
        return false;
    }
    list.entries.append(entries);
    list.sources.append(Dims::filled(entries.size(), source));
    return true;
}
} // namespace

void recognize_shape_lists(IrGraph &ir)
{
    constexpr Capture tensor{0};
    constexpr Capture axes{1};
    constexpr Capture unsqueezed_axis{2};
    const Pattern     shape = op<ops::ShapeOf>({tensor}, [](const ops::ShapeOf &attributes)
                                               { return attributes == ops::ShapeOf(); });
    const Pattern     gather =
        op<ops::Gather>({shape, axes}, [](const ops::Gather &attributes) { return attributes.axis == 0; });
    const Pattern axis_zero = any_value().where([&](const Match &, ValueId value)
                                                { return get_int64_list(ir, value, 1) == Dims{0}; });
    const Pattern extents   = either(op<ops::Unsqueeze>({gather, axis_zero.bind(unsqueezed_axis)}), gather);

    rewrite(ir,
            op<ops::Concatenate>({}, [](const ops::Concatenate &attributes) { return attributes.axis == 0; }),
            [&](const Match &concatenation)
            {
                ops::ShapeList       list;
                std::vector<ValueId> tensors;
                const auto           append_extents = [&](const Match &match)
                {
                    const Index source = std::ranges::find(tensors, match[tensor]) - tensors.begin();
                    tensors.resize(std::max<std::size_t>(tensors.size(), source + 1), match[tensor]);
                    return append_to_list(
                        list, get_int64_list(ir, match[axes], match[unsqueezed_axis] != no_value ? 0 : 1),
                        source);
                };
                const auto append_input = [&](ValueId input)
                {
                    return append_to_list(list, get_int64_list(ir, input, 1), ops::ShapeList::constant) ||
                           extents.try_match({concatenation.rewriter}, input, append_extents);
                };
                return std::ranges::all_of(concatenation.nodes.front()->inputs, append_input) &&
                       !tensors.empty() && concatenation.fuse(list, tensors);
            });
}
} // namespace arm_compute::graph
