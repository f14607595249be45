// CSV as RFC 4180 has it, with any delimiter and any line ending.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace arm_compute::tools
{
class CsvReader
{
public:
    /// The text must outlive the reader.
    CsvReader(std::string_view text, char delimiter) : _remaining(text), _delimiter(delimiter) {}

    bool at_end() const { return _remaining.empty(); }
    char delimiter() const { return _delimiter; }

    /// The line, from 1, on which the next record starts.
    std::size_t line() const { return _line; }

    /// The next record's fields, without their quotes or the blanks around them. Throws for an open quote.
    std::vector<std::string> read_record();

private:
    std::string read_field();
    std::string read_quoted();
    bool        skip(std::string_view prefix);

    std::string_view _remaining;
    char             _delimiter;
    std::size_t      _line = 1;
};

/// `text` as one field of a comma-separated file, quoted if it has to be.
std::string quote_csv_field(std::string_view text);

/// `text` without the spaces, tabs and no-break spaces at its ends.
std::string_view trim(std::string_view text);
} // namespace arm_compute::tools
