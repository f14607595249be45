#include "src/runtime/memory/planner/SvgText.h"

#include "src/core/Unicode.h"

namespace arm_compute::planner
{
namespace
{
constexpr std::string_view replacement = "&#xFFFD;";
constexpr std::string_view ellipsis    = "&#x2026;";

/// Hangul Jamo, the first script of double width. Later narrow scripts only get shorter labels from this.
constexpr char32_t first_wide_character = 0x1100;

std::string_view escape(Character character, std::string_view encoded)
{
    switch (character.code)
    {
        case '&':
            return "&amp;";
        case '<':
            return "&lt;";
        case '>':
            return "&gt;";
        case '"':
            return "&quot;";
        default:
            return character.is_printable() ? encoded : replacement;
    }
}
} // namespace

std::string escape_svg_text(std::string_view text, std::size_t columns)
{
    std::string escaped;
    std::size_t width          = 0;
    std::size_t truncated_size = 0; // The longest prefix of `escaped` that leaves a column for the ellipsis.
    while (!text.empty())
    {
        const Character character = first_character(text);
        width += character.code >= first_wide_character ? 2 : 1;
        if (width > columns)
        {
            return escaped.erase(truncated_size).append(ellipsis);
        }
        escaped += escape(character, text.substr(0, character.bytes));
        truncated_size = width < columns ? escaped.size() : truncated_size;
        text.remove_prefix(character.bytes);
    }
    return escaped;
}
} // namespace arm_compute::planner
