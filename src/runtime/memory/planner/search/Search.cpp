// Chooses the capacities to try. The minimum arena size lies between the proven bound and the best plan, and
// iterations of doubling effort narrow that interval from both sides.
#include "src/runtime/memory/planner/search/ConnectedComponent.h"

namespace arm_compute::planner
{
namespace
{
/// Sizes above the goal are only a fallback for when time runs out. They get this fraction of its runs each,
constexpr std::uint64_t fallback_divisor = 8;
/// and an iteration stops trying them after this many stay undecided.
constexpr int max_fallback_misses = 3;

class Search
{
public:
    Search(const std::vector<Buffer> &buffers, const SearchLimits &limits)
        : _capacity(limits.capacity), _deadline(limits.time_limit), _plan(plan_offsets(buffers)),
          _min_size(_plan.lower_bound)
    {
        if (!is_finished())
        {
            _components = ConnectedComponent::split(buffers, _plan);
        }
    }

    SearchResult run()
    {
        for (std::uint64_t runs = fallback_divisor; !is_finished(); runs *= 2)
        {
            try_capacity(get_goal(), runs);
            bisect(runs / fallback_divisor);
        }
        for (const ConnectedComponent &component : _components)
        {
            component.copy_offsets_to(_plan);
        }
        const bool is_optimal = _plan.size == _min_size;
        return {std::move(_plan), is_optimal, get_goal() < _min_size};
    }

private:
    ByteCount get_goal() const { return _capacity.value_or(_min_size); }

    bool is_finished() const
    {
        return _plan.size <= get_goal() || get_goal() < _min_size || _deadline.has_passed();
    }

    void bisect(std::uint64_t runs)
    {
        ByteCount unsolved_capacity = get_goal();
        for (int misses = 0;
             misses < max_fallback_misses && !is_finished() && unsolved_capacity + 1 < _plan.size;)
        {
            const ByteCount    capacity = std::midpoint(unsolved_capacity, _plan.size);
            const SearchStatus status   = try_capacity(capacity, runs);
            unsolved_capacity           = status == SearchStatus::Fits ? unsolved_capacity : capacity;
            misses += status == SearchStatus::Undecided ? 1 : 0;
        }
    }

    SearchStatus try_capacity(ByteCount capacity, std::uint64_t runs)
    {
        SearchStatus status = SearchStatus::Fits;
        _plan.size          = _plan.lower_bound; // Covers the buffers that are in no component.
        for (ConnectedComponent &component : _components)
        {
            if (status != SearchStatus::CannotFit)
            {
                const SearchStatus component_status = component.fit(capacity, runs, _random, _deadline);
                status = component_status == SearchStatus::Fits ? status : component_status;
            }
            _plan.size = std::max(_plan.size, component.size());
        }
        if (status == SearchStatus::CannotFit)
        {
            _min_size = capacity + 1;
        }
        return status;
    }

    std::optional<ByteCount> _capacity;
    Deadline                 _deadline;
    OffsetPlan               _plan;     ///< Its size is up to date. Its offsets lag behind the components'.
    ByteCount                _min_size; ///< Every smaller arena is proven too small.
    std::vector<ConnectedComponent> _components;
    std::mt19937                    _random; ///< Has a fixed seed, so that a search is reproducible.
};
} // namespace

SearchResult search_offsets(const std::vector<Buffer> &buffers, const SearchLimits &limits)
{
    TIDEPOOL_THROW_IF(limits.time_limit && !(limits.time_limit->count() >= 0),
                      "memory planner: the time limit is {} seconds but must be 0 or more",
                      limits.time_limit->count());
    return Search(buffers, limits).run();
}
} // namespace arm_compute::planner
