#pragma once

#include "src/core/ErrorFormat.h"

#include <string_view>
#include <unordered_map>
#include <vector>

namespace arm_compute::graph
{
/// Finds a model's inputs, outputs or persistent values by name, in constant time.
class NameIndex
{
public:
    /// `entries` must outlive it. `kind` is for error messages, such as "input".
    template <typename Entry>
    NameIndex(const std::vector<Entry> &entries, const char *kind) : _kind(kind)
    {
        for (const Entry &entry : entries)
        {
            _indices.emplace(entry.name, _names.size());
            _names.emplace_back(entry.name);
        }
    }

    std::size_t get_index(std::string_view name) const
    {
        const auto found = _indices.find(name);
        TIDEPOOL_THROW_AS_IF(InvalidArgumentError, found == _indices.end(),
                             "the model has no {} '{}'; it has {}", _kind, name,
                             _names.empty() ? "none" : join_text(_names, ", ", quote));
        return found->second;
    }

private:
    const char                                       *_kind;
    std::vector<std::string_view>                     _names;
    std::unordered_map<std::string_view, std::size_t> _indices;
};
} // namespace arm_compute::graph
