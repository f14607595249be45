// Names that come from users' files may hold any bytes. This makes them safe to show.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace arm_compute
{
struct Character
{
    char32_t    code  = 0; ///< 0 for a byte that starts no valid sequence.
    std::size_t bytes = 1;

    /// One of XML 1.0's characters, and not a control character.
    bool is_printable() const;
};

/// Decodes the start of `text`, which is UTF-8 and not empty.
Character first_character(std::string_view text);

/// `text` with U+FFFD for each control character and each byte of invalid UTF-8.
std::string printable(std::string_view text);
} // namespace arm_compute
