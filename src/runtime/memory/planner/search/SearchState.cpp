#include "src/runtime/memory/planner/search/SearchState.h"

#include <ranges>
#include <tuple>

namespace arm_compute::planner
{
namespace
{
constexpr Level infinite_level = {saturated_bytes, true};

ByteCount count_units(ByteCount bytes, ByteCount unit)
{
    return bytes / unit + (bytes % unit != 0 ? 1 : 0);
}

/// The common alignment, times the GCD of the padded sizes if stacking those keeps every item aligned.
ByteCount find_largest_unit(const Problem &problem)
{
    ByteCount size_gcd  = 0;
    ByteCount alignment = 1;
    for (const Item &item : problem.items)
    {
        size_gcd  = std::gcd(size_gcd, count_units(item.size, problem.common_alignment));
        alignment = std::max(alignment, item.alignment);
    }
    const ByteCount unit = size_gcd * problem.common_alignment;
    return unit != 0 && unit % alignment == 0 ? unit : problem.common_alignment;
}
} // namespace

SearchState::SearchState(const Problem &problem, ByteCount capacity)
    : _unit(find_largest_unit(problem)), _items(problem.by_begin),
      _first_class_by_section(problem.section_count + 1), _sections(problem.section_count)
{
    build_item_classes(problem, capacity);
    compute_slack();
}

void SearchState::build_item_classes(const Problem &problem, ByteCount capacity)
{
    const auto shape = [&](Index index)
    {
        const Item &item = problem.items[index];
        return std::tuple(item.span.begin, item.span.end, item.size, item.alignment);
    };
    std::ranges::stable_sort(_items, {}, shape);

    for (Index position = 0; position < _items.size(); ++position)
    {
        if (position == 0 || shape(_items[position]) != shape(_items[position - 1]))
        {
            const Item &item = problem.items[_items[position]];
            const Units size = count_units(item.size, _unit);
            _item_classes.push_back({.span      = item.span,
                                     .size      = size,
                                     .alignment = count_units(item.alignment, _unit),
                                     .ceiling   = (capacity - item.size) / _unit + size,
                                     .first     = position});
            ++_first_class_by_section[item.span.begin + 1];
        }
        ++_item_classes.back().count;
        ++_item_classes.back().unplaced;
    }
    std::partial_sum(_first_class_by_section.begin(), _first_class_by_section.end(),
                     _first_class_by_section.begin());
}

void SearchState::compute_slack()
{
    // Ceilings differ by at most one unit. A section has the higher one if any of its item classes does.
    const Units high_ceiling = std::ranges::max(_item_classes, {}, &ItemClass::ceiling).ceiling;

    struct SectionLoad
    {
        Units load             = 0;
        Index items            = 0;
        Index high_class_count = 0;

        void add(const SectionLoad &other, int sign)
        {
            load += sign * other.load;
            items += sign * other.items;
            high_class_count += sign * other.high_class_count;
        }
    };
    std::vector<SectionLoad> changes(_sections.size() + 1);
    for (const ItemClass &item_class : _item_classes)
    {
        const SectionLoad class_load{item_class.size * item_class.count, item_class.count,
                                     item_class.ceiling == high_ceiling ? 1U : 0U};
        changes[item_class.span.begin].add(class_load, 1);
        changes[item_class.span.end].add(class_load, -1);
    }

    SectionLoad live;
    for (Index section = 0; section < _sections.size(); ++section)
    {
        live.add(changes[section], 1);
        const Units ceiling         = live.high_class_count != 0 ? high_ceiling : high_ceiling - 1;
        _is_overloaded              = _is_overloaded || live.load > ceiling;
        _sections[section].slack    = ceiling - live.load;
        _sections[section].unplaced = live.items;
    }
}

void SearchState::set_ranks(const Order &order)
{
    for (Index position = 0; position < order.size(); ++position)
    {
        _item_classes[order[position]].rank = position;
    }
}

Level SearchState::get_level(Index section) const
{
    return section < _sections.size() && _sections[section].unplaced != 0 ? _sections[section].level
                                                                          : infinite_level;
}

std::optional<Span> SearchState::find_next_gap(Index section) const
{
    Index begin    = no_index; // Of the flat range after the last descent.
    Level previous = get_level(section - 1);
    for (; section <= _sections.size(); ++section)
    {
        const Level level = get_level(section);
        if (level < previous)
        {
            begin = section;
        }
        else if (level > previous && begin != no_index)
        {
            return Span{begin, section};
        }
        previous = level;
    }
    return std::nullopt;
}

bool SearchState::breaks_rank_order(const ItemClass &item_class, Units height) const
{
    const Section &section = _sections[item_class.span.begin];
    if (section.last_class == no_index || section.last_top != height)
    {
        return false;
    }
    const ItemClass &below    = _item_classes[section.last_class];
    const bool       may_swap = below.span == item_class.span && below.ceiling == item_class.ceiling &&
                                below.alignment == 1 && item_class.alignment == 1;
    return may_swap && item_class.rank < below.rank;
}

bool SearchState::analyze_gap(Span span, SkylineGap &gap) const
{
    gap.span         = span;
    gap.floor        = get_level(span.begin);
    gap.left_level   = get_level(span.begin - 1);
    gap.right_level  = get_level(span.end);
    gap.raised_floor = std::min(gap.left_level, gap.right_level);
    gap.candidates.clear();

    const Units height   = gap.floor.height;
    Units       min_size = saturated_bytes;
    for (Index index = _first_class_by_section[span.begin]; index < _first_class_by_section[span.end];
         ++index)
    {
        const ItemClass &item_class = _item_classes[index];
        if (item_class.unplaced == 0 || item_class.span.end > span.end)
        {
            continue;
        }
        if (get_padding(height, item_class.alignment) != 0)
        {
            gap.raised_floor =
                std::min(gap.raised_floor, Level{align_up(height, item_class.alignment), false});
            continue;
        }
        min_size = std::min(min_size, item_class.size);
        if (!gap.floor.is_closed && height + item_class.size <= item_class.ceiling &&
            !breaks_rank_order(item_class, height))
        {
            gap.candidates.push_back(index);
        }
    }

    // Whatever lies above an empty section starts at `raised_floor` or rests on an item inside the gap.
    const Units depth = gap.raised_floor.height - height;
    if (!gap.candidates.empty() &&
        !filter_tileable_candidates(gap, std::max<Units>(1, std::min(min_size, depth))))
    {
        return false;
    }
    if (!gap.candidates.empty())
    {
        return true;
    }

    // Discarding the gap must not leave a hole that an item could move down into, nor waste more than any
    // section's slack.
    const Units waste = saturating_add(depth, gap.raised_floor.is_closed ? 1 : 0);
    return depth < min_size && std::all_of(
                                   _sections.begin() + span.begin, _sections.begin() + span.end,
                                   [&](const Section &section) { return section.slack >= waste; });
}

/// The floor must be tiled from edge to edge by candidates and by sections with at least `min_waste` slack.
/// Drops the candidates that are in no such tiling, and fills in the columns. Returns false if there is none.
bool SearchState::filter_tileable_candidates(SkylineGap &gap, Units min_waste) const
{
    const Span span = gap.span;
    gap.columns.assign(span.length() + 1, {});
    const auto has_slack = [&](Index section) { return _sections[section].slack >= min_waste; };

    gap.at(span.begin).joins_left = true;
    auto forwards                 = gap.candidates.begin();
    for (Index section = span.begin; section < span.end; ++section)
    {
        const bool joins = gap.at(section).joins_left;
        gap.at(section + 1).joins_left |= joins && has_slack(section);
        for (; forwards != gap.candidates.end() && _item_classes[*forwards].span.begin == section; ++forwards)
        {
            gap.at(_item_classes[*forwards].span.end).joins_left |= joins;
        }
    }
    if (!gap.at(span.end).joins_left)
    {
        return false;
    }

    gap.at(span.end).joins_right = true;
    auto backwards               = gap.candidates.rbegin();
    for (Index section = span.end; section-- > span.begin;)
    {
        SkylineGap::Column &column = gap.at(section);
        column.joins_right         = gap.at(section + 1).joins_right && has_slack(section);
        column.may_stay_empty      = column.joins_left && column.joins_right;
        for (; backwards != gap.candidates.rend() && _item_classes[*backwards].span.begin == section;
             ++backwards)
        {
            column.joins_right |= gap.at(_item_classes[*backwards].span.end).joins_right;
        }
    }

    std::erase_if(gap.candidates,
                  [&](Index index)
                  {
                      return !gap.at(_item_classes[index].span.begin).joins_left ||
                             !gap.at(_item_classes[index].span.end).joins_right;
                  });
    for (const Index index : gap.candidates)
    {
        ++gap.at(_item_classes[index].span.begin).candidate_count;
        --gap.at(_item_classes[index].span.end).candidate_count;
    }
    for (Index section = span.begin; section < span.end; ++section)
    {
        gap.at(section + 1).candidate_count += gap.at(section).candidate_count;
    }
    return true;
}

void SearchState::apply_move(const Move &move)
{
    Section &first = _sections[move.span.begin];
    _undo_log.push_back({move, first});
    first.last_class = move.item_class;
    first.last_top   = move.new_level.height;

    const Index placed_count = move.item_class != no_index ? 1 : 0;
    const Units waste        = placed_count != 0 ? 0 : move.new_level.height - move.old_level.height;
    if (placed_count != 0)
    {
        --_item_classes[move.item_class].unplaced;
    }
    for (Index section = move.span.begin; section < move.span.end; ++section)
    {
        _sections[section].level = move.new_level;
        _sections[section].slack -= waste;
        _sections[section].unplaced -= placed_count;
    }
}

void SearchState::undo_move()
{
    const auto [move, first_before] = _undo_log.back();
    _undo_log.pop_back();

    // The move changed all its sections equally, so the first one gives the difference.
    Section    &first        = _sections[move.span.begin];
    const Units waste        = first_before.slack - first.slack;
    const Index placed_count = first_before.unplaced - first.unplaced;
    if (placed_count != 0)
    {
        ++_item_classes[move.item_class].unplaced;
    }
    first = first_before;
    for (Index section = move.span.begin + 1; section < move.span.end; ++section)
    {
        _sections[section].level = move.old_level;
        _sections[section].slack += waste;
        _sections[section].unplaced += placed_count;
    }
}

std::vector<ByteCount> SearchState::get_offsets() const
{
    std::vector<ByteCount> offsets(_items.size());
    std::vector<Index>     placed_count(_item_classes.size());
    for (const UndoRecord &record : _undo_log)
    {
        const Index item_class = record.move.item_class;
        if (item_class != no_index)
        {
            offsets[_items[_item_classes[item_class].first + placed_count[item_class]++]] =
                record.move.old_level.height * _unit;
        }
    }
    return offsets;
}
} // namespace arm_compute::planner
