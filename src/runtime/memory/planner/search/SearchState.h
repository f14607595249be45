// The state of an exact search: a partial packing, built from the bottom up, and its legal moves.
//
// If any packing fits, so does a canonical one, in which no buffer can move down into free space and directly
// stacked buffers of one lifetime are in rank order. The state offers only moves that can lead to a canonical
// packing. Its analysis of a gap depends only on that gap and its two neighbours.
#pragma once

#include "src/runtime/memory/planner/Problem.h"

#include <compare>
#include <optional>

namespace arm_compute::planner
{
/// Heights and sizes are in the largest unit that divides every offset of a canonical packing.
using Units = std::uint64_t;

/// The filled height of a section.
struct Level
{
    Units height    = 0;
    bool  is_closed = false; ///< The next buffer here starts above `height`, not at it.

    auto operator<=>(const Level &) const = default;
};

/// All the items with one span, size and alignment, which are interchangeable in the search.
struct ItemClass
{
    Span  span;
    Units size      = 0;
    Units alignment = 1;
    Units ceiling =
        0; ///< The maximum top. Padding may extend past the arena, so this differs between classes.
    Index first    = 0; ///< Its items are the `count` entries of SearchState's list from this index on.
    Index count    = 0;
    Index unplaced = 0;
    Index rank     = 0;
};

/// Raises sections of equal height, by placing an item or by leaving them empty.
struct Move
{
    Span  span;
    Level old_level;
    Level new_level;
    Index item_class = no_index;
};

/// Sections of equal height between two higher ones, and the items that can be placed on them.
struct SkylineGap
{
    struct Column
    {
        Index candidate_count = 0;     ///< The candidates over this section.
        bool  may_stay_empty  = false; ///< At the floor's height.
        bool  joins_left      = false; ///< The floor can be tiled from the left edge up to this section.
        bool  joins_right     = false; ///< Likewise from this section to the right edge.
    };

    const Column &at(Index section) const { return columns[section - span.begin]; }
    Column       &at(Index section) { return columns[section - span.begin]; }

    Span                span;
    Level               floor;
    Level               left_level;
    Level               right_level;
    Level               raised_floor; ///< The level that the floor is raised to if nothing is placed on it.
    Order               candidates;   ///< The item classes that may be placed on the floor, by start time.
    std::vector<Column> columns;      ///< One per section, and one for the right edge.
};

class SearchState
{
public:
    /// Every item must be non-empty, and no section's load may exceed `capacity`.
    SearchState(const Problem &problem, ByteCount capacity);

    /// True if the padded items of some section already exceed the capacity.
    bool is_overloaded() const { return _is_overloaded; }

    const std::vector<ItemClass> &get_item_classes() const { return _item_classes; }

    /// Ranks the item classes as in `order`. The packing must be empty.
    void set_ranks(const Order &order);

    /// The first gap from `section` on, which is 0 or the end of a gap. A complete packing has none.
    std::optional<Span> find_next_gap(Index section) const;

    /// Fills in `gap` for `span`. Returns false if the gap cannot be filled.
    bool analyze_gap(Span span, SkylineGap &gap) const;

    void apply_move(const Move &move);

    /// Undoes the last move.
    void undo_move();

    /// One per item of the problem. The packing must be complete.
    std::vector<ByteCount> get_offsets() const;

private:
    struct Section
    {
        Level level;
        Units slack      = 0;        ///< The height that may still be left empty.
        Index unplaced   = 0;        ///< The items yet to be placed here.
        Index last_class = no_index; ///< The item class of the last move that began here,
        Units last_top   = 0;        ///< and the height that it reached.
    };

    struct UndoRecord
    {
        Move    move;
        Section first_before;
    };

    void build_item_classes(const Problem &problem, ByteCount capacity);
    void compute_slack();

    /// Infinite outside the problem, and in sections with no unplaced item.
    Level get_level(Index section) const;

    bool breaks_rank_order(const ItemClass &item_class, Units height) const;
    bool filter_tileable_candidates(SkylineGap &gap, Units min_waste) const;

    ByteCount              _unit = 1;
    Order                  _items;        ///< Grouped by item class.
    std::vector<ItemClass> _item_classes; ///< By start time.
    std::vector<Index>
        _first_class_by_section; ///< By section: the first item class that starts in it or later.
    std::vector<Section>    _sections;
    std::vector<UndoRecord> _undo_log;
    bool                    _is_overloaded = false;
};
} // namespace arm_compute::planner
