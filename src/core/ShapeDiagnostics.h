#pragma once

#include "arm_compute/core/ITensorInfo.h"
#include "arm_compute/core/Utils.h"
#include "src/core/ErrorFormat.h"

#include <optional>
#include <string_view>

namespace arm_compute
{
/// The end of an error that lists a call's operands, as in " (input 224x224x3, NCHW; weights 3x3x4x16)".
class ShapeDiagnostics
{
public:
    /// Skips an operand that is null or has no shape yet.
    void add(std::string_view role, const ITensorInfo *info, std::optional<DataLayout> layout = std::nullopt)
    {
        if (info != nullptr && info->tensor_shape().total_size() != 0)
        {
            const std::string entry = format_text("{} {}", role, to_string(info->tensor_shape()));
            _entries.push_back(layout ? entry + ", " + string_from_data_layout(*layout) : entry);
        }
    }

    Status append_to(const Status &reason) const
    {
        return _entries.empty()
                   ? reason
                   : make_error("{} ({})", reason.error_description(), join_text(_entries, "; "));
    }

private:
    std::vector<std::string> _entries;
};
} // namespace arm_compute
