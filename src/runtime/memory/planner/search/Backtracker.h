// Decides whether items fit a capacity, by depth-first search over a SearchState.
//
// One early mistake can stall such a search indefinitely, so it restarts after runs of bounded length. Each
// run ranks the item classes again, and branches first on the sections where earlier runs met dead ends. A
// long enough run decides.
#pragma once

#include "src/runtime/memory/planner/search/SearchState.h"

#include <chrono>
#include <random>

namespace arm_compute::planner
{
class Deadline
{
public:
    /// Starts the clock. Without a limit the deadline never passes.
    explicit Deadline(std::optional<std::chrono::duration<double>> limit) : _limit(limit) {}

    bool has_passed() const { return _limit && std::chrono::steady_clock::now() - _start >= *_limit; }

private:
    std::optional<std::chrono::duration<double>> _limit;
    std::chrono::steady_clock::time_point        _start = std::chrono::steady_clock::now();
};

enum class SearchStatus
{
    Fits,
    CannotFit,
    Undecided
};

class Backtracker
{
public:
    /// `problem` must meet SearchState's preconditions.
    Backtracker(const Problem &problem, ByteCount capacity);

    /// Searches from an empty packing, for about as many moves as would complete it `effort` times.
    SearchStatus run(std::uint64_t effort, std::mt19937 &random, const Deadline &deadline);

    /// The packing that the last run found.
    std::vector<ByteCount> get_offsets() const { return _state.get_offsets(); }

private:
    /// A decision on what occupies one section of a gap's floor. Its branches are recomputed on backtracking,
    /// which keeps the memory linear in the depth.
    struct Decision
    {
        /// The conflict set starts as the gap and its two neighbours, which determine the branches.
        Decision(Span gap_span, Index chosen_section);

        Span  gap;
        Index section = 0;
        Span  conflict_span; ///< The sections whose state explains why the branches have failed so far.
        Span  changed;       ///< The sections that the current branch changed.
        std::uint64_t next_branch_key = 0; ///< Branches with a lower key have been tried.
    };

    void restart(std::mt19937 &random);

    /// Returns a decision with at most one branch, or else the one with the fewest branches per dead end.
    /// Empty if the packing is complete.
    std::optional<Decision> select_decision();

    /// Applies the next branch of `decision`. Returns false if there is none.
    bool apply_next_branch(Decision &decision);

    /// Conflict-directed backjumping: drops the last decision, which has no branch left, and those before it
    /// that did not touch its conflict set.
    void backjump();

    SearchState           _state;
    std::size_t           _item_count;
    bool                  _prefers_lowest_gap = false;
    SkylineGap            _gap; ///< Scratch.
    std::vector<Decision> _decisions;
    std::vector<double>
        _dead_ends; ///< Per section: a decaying count of the gaps over it that could not be filled.
};
} // namespace arm_compute::planner
