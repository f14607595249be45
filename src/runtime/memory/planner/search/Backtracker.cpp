#include "src/runtime/memory/planner/search/Backtracker.h"

#include <cmath>

namespace arm_compute::planner
{
namespace
{
// These were tuned on tight packings of 150 to 450 buffers.

/// In a run of effort 1: one move to place each item, and one for waste and mistakes.
constexpr std::uint64_t moves_per_item = 2;

/// The fraction of the dead end counts that the next run keeps.
constexpr double dead_end_decay = 0.5;

/// Item classes are ranked by weight, which each run increases at random by up to this fraction.
constexpr double rank_noise = 0.6;

/// One run in this many always takes the lowest gap. That finds a bad bottom layer early.
constexpr std::uint32_t runs_per_lowest_gap_run = 3;

/// An item class's weight is its length times its size to one of these powers: by area, or mainly by length.
constexpr std::array size_exponents = {1.0, 0.1};

constexpr int           corner_count_shift = 32;
constexpr std::uint64_t waste_branch_key   = std::uint64_t{1} << 63;

/// Item classes that leave fewer corners in the skyline go first, and then those of lower rank.
std::uint64_t get_branch_key(const ItemClass &item_class, const SkylineGap &gap)
{
    const Level top{gap.floor.height + item_class.size, false};
    const auto  count_corners = [&](bool touches, Level neighbour) -> std::uint64_t
    {
        const bool is_flush = touches && neighbour == top;
        return (touches ? 0 : 1) + (is_flush ? 0 : 1);
    };
    const std::uint64_t corner_count =
        count_corners(item_class.span.begin == gap.span.begin, gap.left_level) +
        count_corners(item_class.span.end == gap.span.end, gap.right_level);
    return corner_count << corner_count_shift | item_class.rank;
}
} // namespace

Backtracker::Decision::Decision(Span gap_span, Index chosen_section)
    : gap(gap_span), section(chosen_section), conflict_span{gap.begin == 0 ? 0 : gap.begin - 1, gap.end + 1}
{
}

Backtracker::Backtracker(const Problem &problem, ByteCount capacity)
    : _state(problem, capacity), _item_count(problem.items.size()), _dead_ends(problem.section_count)
{
}

SearchStatus Backtracker::run(std::uint64_t effort, std::mt19937 &random, const Deadline &deadline)
{
    if (_state.is_overloaded())
    {
        return SearchStatus::CannotFit;
    }
    restart(random);
    for (std::uint64_t moves = effort * moves_per_item * _item_count; moves != 0 && !deadline.has_passed();
         --moves)
    {
        const std::optional<Decision> decision = select_decision();
        if (!decision)
        {
            return SearchStatus::Fits;
        }
        _decisions.push_back(*decision);
        while (!apply_next_branch(_decisions.back()))
        {
            backjump();
            if (_decisions.empty())
            {
                return SearchStatus::CannotFit;
            }
        }
    }
    return SearchStatus::Undecided;
}

void Backtracker::restart(std::mt19937 &random)
{
    for (; !_decisions.empty(); _decisions.pop_back())
    {
        _state.undo_move();
    }

    for (double &dead_ends : _dead_ends)
    {
        dead_ends *= dead_end_decay;
    }

    _prefers_lowest_gap = random() % runs_per_lowest_gap_run == 0;

    const double        size_exponent = size_exponents[random() % size_exponents.size()];
    std::vector<double> weights;
    for (const ItemClass &item_class : _state.get_item_classes())
    {
        const double weight =
            item_class.span.length() * std::pow(static_cast<double>(item_class.size), size_exponent);
        const double noise = 1 + rank_noise * static_cast<double>(random()) / std::mt19937::max();
        weights.push_back(weight * noise);
    }
    Order order = make_identity_order(weights.size());
    sort_descending(order, [&](Index index) { return std::bit_cast<std::uint64_t>(weights[index]); });
    _state.set_ranks(order);
}

std::optional<Backtracker::Decision> Backtracker::select_decision()
{
    using DecisionScore = std::pair<Units, double>;

    std::optional<Decision> best;
    DecisionScore           min_score;
    for (auto span = _state.find_next_gap(0); span; span = _state.find_next_gap(span->end))
    {
        if (!_state.analyze_gap(*span, _gap))
        {
            for (Index section = span->begin; section < span->end; ++section)
            {
                _dead_ends[section] += 1.0 / span->length();
            }
            return Decision(*span, span->begin);
        }
        if (_gap.candidates.empty())
        {
            return Decision(*span, span->begin);
        }
        for (Index section = span->begin; section < span->end; ++section)
        {
            const SkylineGap::Column &column       = _gap.at(section);
            const Index               branch_count = column.candidate_count + (column.may_stay_empty ? 1 : 0);
            const Units               height       = _prefers_lowest_gap ? _gap.floor.height : 0;
            const DecisionScore score = branch_count == 1
                                            ? DecisionScore{}
                                            : DecisionScore{height, branch_count / (1 + _dead_ends[section])};
            if (column.candidate_count != 0 && (!best || score < min_score))
            {
                best      = Decision(*span, section);
                min_score = score;
            }
        }
    }
    return best;
}

bool Backtracker::apply_next_branch(Decision &decision)
{
    if (decision.next_branch_key > waste_branch_key || !_state.analyze_gap(decision.gap, _gap))
    {
        return false;
    }

    const Level         floor = _gap.floor;
    const Span          section_span{decision.section, decision.section + 1};
    std::optional<Move> move;
    if (_gap.candidates.empty())
    {
        move = Move{decision.gap, floor, _gap.raised_floor};
    }
    else if (_gap.at(decision.section).may_stay_empty)
    {
        move = Move{section_span, floor, {floor.height, true}};
    }

    std::uint64_t branch_key = waste_branch_key;
    for (const Index index : _gap.candidates)
    {
        const ItemClass    &item_class    = _state.get_item_classes()[index];
        const std::uint64_t candidate_key = get_branch_key(item_class, _gap);
        if (item_class.span.contains(section_span) && candidate_key >= decision.next_branch_key &&
            candidate_key < branch_key)
        {
            move       = Move{item_class.span, floor, {floor.height + item_class.size, false}, index};
            branch_key = candidate_key;
        }
    }
    if (!move)
    {
        return false;
    }
    decision.changed         = move->span;
    decision.next_branch_key = branch_key + 1;
    _state.apply_move(*move);
    return true;
}

void Backtracker::backjump()
{
    const Span conflict_span = _decisions.back().conflict_span;
    for (_decisions.pop_back(); !_decisions.empty(); _decisions.pop_back())
    {
        _state.undo_move();
        Decision &decision = _decisions.back();
        if (decision.changed.overlaps(conflict_span))
        {
            decision.conflict_span = {std::min(decision.conflict_span.begin, conflict_span.begin),
                                      std::max(decision.conflict_span.end, conflict_span.end)};
            return;
        }
    }
}
} // namespace arm_compute::planner
