#include "src/core/Unicode.h"

#include <array>
#include <bit>

namespace arm_compute
{
bool Character::is_printable() const
{
    return (code >= 0x20 && code < 0x7F) || (code >= 0xA0 && code < 0xD800) ||
           (code >= 0xE000 && code < 0xFFFE) || (code >= 0x10000 && code < 0x110000);
}

Character first_character(std::string_view text)
{
    constexpr std::array<char32_t, 5> min_code_by_length = {0, 0, 0x80, 0x800, 0x10000};

    const auto        lead   = static_cast<unsigned char>(text.front());
    const std::size_t length = std::countl_one(lead);
    if (length == 0)
    {
        return {lead, 1};
    }
    if (length == 1 || length >= min_code_by_length.size() || length > text.size())
    {
        return {};
    }
    char32_t code = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1))
    {
        if ((byte & 0xC0) != 0x80)
        {
            return {};
        }
        code = (code << 6) | (byte & 0x3F);
    }
    return code < min_code_by_length[length] ? Character{} : Character{code, length};
}

std::string printable(std::string_view text)
{
    std::string result;
    while (!text.empty())
    {
        const Character character = first_character(text);
        result += character.is_printable() ? text.substr(0, character.bytes) : "\uFFFD";
        text.remove_prefix(character.bytes);
    }
    return result;
}
} // namespace arm_compute
