// Converts users' labels to text that any XML parser accepts.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace arm_compute::planner
{
/// Escapes markup, and replaces control characters and invalid UTF-8 by U+FFFD. Text wider than `columns`
/// cells of a monospaced font is truncated with an ellipsis.
std::string escape_svg_text(std::string_view text, std::size_t columns = std::string_view::npos);
} // namespace arm_compute::planner
