// The UnplacedSet for the few hundred buffers of a typical network: an intersection of three bit sets.
#pragma once

#include "src/runtime/memory/planner/Problem.h"

namespace arm_compute::planner
{
class UnplacedBitset
{
public:
    /// The sets grow quadratically with the item count. Up to this count they take at most 256 KiB, and are
    /// faster than the tree.
    static constexpr std::size_t max_item_count = 1024;

    explicit UnplacedBitset(const Problem &problem)
        : _problem(problem), _word_count((problem.items.size() + word_bits - 1) / word_bits)
    {
    }

    void reset(const Order &order)
    {
        _unplaced.assign(_word_count, ~Word{0});
        _sets.assign((_problem.section_count + 1) * _word_count, {});
        for (Index rank = 0; rank < order.size(); ++rank)
        {
            const Span span = _problem.items[order[rank]].span;
            const Word bit  = Word{1} << (rank % word_bits);
            _sets[(span.begin + 1) * _word_count + rank / word_bits].started |= bit;
            _sets[span.end * _word_count + rank / word_bits].ended |= bit;
        }
        for (std::size_t word = _word_count; word < _sets.size(); ++word)
        {
            _sets[word].started |= _sets[word - _word_count].started;
            _sets[word].ended |= _sets[word - _word_count].ended;
        }
    }

    Index take_first_within(Span window)
    {
        for (std::size_t word = 0; word < _word_count; ++word)
        {
            const Word within = ~_sets[window.begin * _word_count + word].started &
                                _sets[window.end * _word_count + word].ended;
            if (const Word found = within & _unplaced[word]; found != 0)
            {
                _unplaced[word] ^= found & -found;
                return word * word_bits + std::countr_zero(found);
            }
        }
        return no_index;
    }

private:
    /// One bit per rank, which is an index into the order.
    using Word = std::uint64_t;

    static constexpr std::size_t word_bits = std::numeric_limits<Word>::digits;

    /// One word of the items that start before a section, and of those that have ended by then.
    struct SectionWord
    {
        Word started = 0;
        Word ended   = 0;
    };

    const Problem           &_problem;
    std::size_t              _word_count; ///< Per set.
    std::vector<Word>        _unplaced;
    std::vector<SectionWord> _sets; ///< By section, then by word.
};
} // namespace arm_compute::planner
