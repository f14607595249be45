// Integers as people and spreadsheets write them: 4096, +4096, 4096.00, 4,096 or 4 096.
//
// What may have lost digits or can be read in two ways is rejected: 1.2E+11, and 4.000 or 4,000 with nothing
// to say whether the separator is a decimal one. Errors are std::runtime_error and start with `name`.
#pragma once

#include <cstdint>
#include <string_view>

namespace arm_compute::tools
{
/// What is known of a comma inside a number.
enum class Comma
{
    GroupsThousands,
    MayBeDecimal
};

std::int64_t  parse_signed(std::string_view name, std::string_view text, Comma comma);
std::uint64_t parse_unsigned(std::string_view name, std::string_view text, Comma comma);
} // namespace arm_compute::tools
