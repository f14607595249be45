// The pattern matcher of the fusion passes. A pattern describes how a value is computed, and is matched
// backwards from it, with backtracking. For example, x * sigmoid(x) in either order is
//
//     constexpr Capture x{0};
//     rewrite(ir, multiply(x, activation(LOGISTIC, x)), [&](const Match &match) { ... match[x] ... });
#pragma once

#include "src/core/operators/Elementwise.h"
#include "src/core/operators/Reduction.h"
#include "src/graph/passes/Rewriter.h"

namespace arm_compute::graph::pattern
{
/// A variable that matches any value, but the same one wherever it occurs in a pattern.
struct Capture
{
    std::size_t index;
};

struct Match
{
    /// no_value if the capture lies in an alternative that was not taken.
    ValueId operator[](Capture capture) const { return captures[capture.index].value_or(no_value); }

    /// The producer of a captured value, or null.
    IrNode  *get_node(Capture capture) const { return rewriter->find_producer((*this)[capture]); }
    IrGraph &get_ir() const { return rewriter->get_ir(); }

    /// Rewriter::fuse() on the matched nodes.
    bool fuse(const Operation &operation, std::vector<ValueId> inputs, const std::string &op_type = {}) const
    {
        return rewriter->fuse(nodes, operation, std::move(inputs), op_type, false);
    }

    /// The same for an operation that rejects some shapes which the matched nodes accept.
    bool fuse_with_fallback(const Operation &operation, std::vector<ValueId> inputs,
                            const std::string &op_type = {}) const
    {
        return rewriter->fuse(nodes, operation, std::move(inputs), op_type, true);
    }

    Rewriter                              *rewriter;
    std::vector<IrNode *>                  nodes{};
    std::array<std::optional<ValueId>, 12> captures{};
    /// The axes of the pattern's reductions, counted all from the start or all from the end.
    std::optional<Range> reduced_axes{};
    /// Set by scaled().
    double scale = 1;
};

/// Receives a match, and returns true to accept it or false to try the next one.
using MatchCallback = std::function<bool(const Match &)>;

class Pattern
{
public:
    /// Calls the callback with each extension of the match in which the value fits, until one is accepted.
    using Matcher = std::function<bool(const Match &, ValueId, const MatchCallback &)>;

    explicit Pattern(Matcher matcher) : _matcher(std::make_shared<Matcher>(std::move(matcher))) {}
    Pattern(Capture capture);

    bool try_match(const Match &match, ValueId value, const MatchCallback &callback) const
    {
        return (*_matcher)(match, value, callback);
    }

    /// This pattern, on a value that also satisfies `predicate`, which is tested first.
    Pattern where(std::function<bool(const Match &, ValueId)> predicate) const;
    /// This pattern, on a value that has no other use.
    Pattern used_once() const;
    /// This pattern, and its value is captured.
    Pattern bind(Capture capture) const;

private:
    std::shared_ptr<const Matcher> _matcher;
};

/// Matches `pattern` against the first output of each node in order.
void rewrite(IrGraph &ir, const Pattern &pattern, const MatchCallback &callback);

Pattern any_value();
Pattern any_constant();
/// A float constant of rank 0, and with `expected` if that is given.
Pattern scalar(std::optional<float> expected = std::nullopt);

/// `first`, or else `second`.
Pattern either(const Pattern &first, const Pattern &second);

/// The first output of a node that satisfies `predicate`, and whose first inputs match `inputs`.
Pattern node_where(std::function<bool(const IrNode &)> predicate, std::vector<Pattern> inputs = {});

/// The same for a node of one type, whose attributes satisfy `predicate`.
template <typename Attributes>
Pattern op(std::vector<Pattern> inputs = {}, const std::function<bool(const Attributes &)> &predicate = {})
{
    return node_where(
        [=](const IrNode &node)
        { return node.as<Attributes>() != nullptr && (!predicate || predicate(*node.as<Attributes>())); },
        std::move(inputs));
}

// Arithmetic with no fused activation or scale. The first two match their operands in either order, and try
// `lhs` on the operand that is computed later first.
Pattern add(const Pattern &lhs, const Pattern &rhs);
Pattern multiply(const Pattern &lhs, const Pattern &rhs);
Pattern subtract(const Pattern &lhs, const Pattern &rhs);
Pattern divide(const Pattern &lhs, const Pattern &rhs);

Pattern unary(ops::Unary::Operation operation, const Pattern &input);
Pattern activation(ActivationFunction function, const Pattern &input);
Pattern cast_to_f32(const Pattern &input);

/// A reduction that keeps its axes, which are constant, consecutive, and the same throughout the pattern.
Pattern reduce(ops::Reduce::Operation operation, const Pattern &input);

/// `coefficient` times `factors`, in any order and grouping of multiplications, divisions by a constant,
/// squares and cubes. The coefficient may differ by the rounding that a model gives it.
Pattern product(double coefficient, std::vector<Pattern> factors);

/// Likewise, any coefficient times one factor. The coefficient goes to Match::scale.
Pattern scaled(const Pattern &factor);
} // namespace arm_compute::graph::pattern
