#include "src/core/Overlap.h"

#include <functional>

namespace arm_compute
{
namespace
{
/// The offsets `stride * n`, for n from `min_factor` to `max_factor`.
struct Term
{
    Index stride     = 0;
    Index min_factor = 0;
    Index max_factor = 0;
};

/// Whether one offset from each term can add up to `target`. The strides descend, so each term has only a few
/// candidates that the later terms can complete.
bool can_sum_to(std::span<const Term> terms, Index target)
{
    if (terms.empty())
    {
        return target == 0;
    }
    Index rest_min = 0;
    Index rest_max = 0;
    for (const Term &term : terms.subspan(1))
    {
        rest_min += term.stride * term.min_factor;
        rest_max += term.stride * term.max_factor;
    }
    const Term &term         = terms.front();
    const Index first_factor = std::max(term.min_factor, (target - rest_max) / term.stride);
    const Index last_factor  = std::min(term.max_factor, (target - rest_min) / term.stride);
    for (Index factor = first_factor; factor <= last_factor; ++factor)
    {
        if (can_sum_to(terms.subspan(1), target - factor * term.stride))
        {
            return true;
        }
    }
    return false;
}
} // namespace

Index get_element_span(const TensorDesc &operand)
{
    Index last_element = 0;
    for (int axis = 0; axis < operand.rank(); ++axis)
    {
        last_element += (operand.shape[axis] - 1) * operand.strides[axis];
    }
    return operand.element_count() == 0 ? 0 : last_element + 1;
}

Index get_byte_span(const TensorDesc &operand)
{
    return get_element_span(operand) * operand.element_size();
}

bool share_bytes(const TensorDesc &lhs, const TensorDesc &rhs, Index distance)
{
    if (distance >= get_byte_span(lhs) || -distance >= get_byte_span(rhs) || lhs.element_count() == 0 ||
        rhs.element_count() == 0)
    {
        return false;
    }

    // A shared byte is an offset into `lhs` that equals `distance` plus an offset into `rhs`.
    std::array<Term, 2 * max_rank + 1> terms{};
    const auto                         add = [&](Index stride, Index min_factor, Index max_factor)
    {
        Term &term = *std::ranges::find_if(terms, [&](const Term &other)
                                           { return other.stride == stride || other.stride == 0; });
        term       = {stride, term.min_factor + min_factor, term.max_factor + max_factor};
    };
    add(1, 1 - rhs.element_size(), lhs.element_size() - 1);
    for (const auto &[operand, is_lhs] : {std::pair(&lhs, true), std::pair(&rhs, false)})
    {
        for (int axis = 0; axis < operand->rank(); ++axis)
        {
            const Index max_index = operand->shape[axis] - 1;
            if (max_index > 0 && operand->strides[axis] > 0)
            {
                add(operand->strides[axis] * operand->element_size(), is_lhs ? 0 : -max_index,
                    is_lhs ? max_index : 0);
            }
        }
    }
    std::ranges::sort(terms, std::greater(), &Term::stride);
    return can_sum_to({terms.begin(), std::ranges::find(terms, 0, &Term::stride)}, distance);
}

bool have_same_elements(const TensorDesc &lhs, const TensorDesc &rhs)
{
    return collapsed(lhs) == collapsed(rhs);
}
} // namespace arm_compute
