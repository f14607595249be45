#include "tools/csv/CsvRecords.h"

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>
#include <stdexcept>

namespace arm_compute::tools
{
std::vector<std::string> CsvReader::read_record()
{
    std::vector<std::string> fields;
    do
    {
        fields.push_back(read_field());
    } while (skip({&_delimiter, 1}));

    if (skip("\r\n") || skip("\n") || skip("\r"))
    {
        ++_line;
    }
    return fields;
}

std::string CsvReader::read_field()
{
    _remaining.remove_prefix(std::min(_remaining.find_first_not_of(' '), _remaining.size()));
    std::string field = skip("\"") ? read_quoted() : "";

    const std::array       stops = {_delimiter, '\r', '\n'};
    const std::string_view unquoted =
        _remaining.substr(0, _remaining.find_first_of({stops.data(), stops.size()}));
    _remaining.remove_prefix(unquoted.size());
    return field.append(trim(unquoted));
}

std::string CsvReader::read_quoted()
{
    std::string field;
    while (!at_end())
    {
        if (skip("\"") && !_remaining.starts_with('"'))
        {
            return field;
        }
        _line += _remaining.front() == '\n' || (_remaining.front() == '\r' && !_remaining.starts_with("\r\n"))
                     ? 1
                     : 0;
        field += _remaining.front();
        _remaining.remove_prefix(1);
    }
    throw std::runtime_error("a quote is opened but never closed");
}

bool CsvReader::skip(std::string_view prefix)
{
    const bool is_match = _remaining.starts_with(prefix);
    _remaining.remove_prefix(is_match ? prefix.size() : 0);
    return is_match;
}

std::string quote_csv_field(std::string_view text)
{
    if (text.find_first_of(",\"\r\n") == std::string_view::npos && trim(text) == text)
    {
        return std::string(text);
    }
    std::ostringstream field;
    field << std::quoted(text, '"', '"');
    return field.str();
}

std::string_view trim(std::string_view text)
{
    constexpr std::array<std::string_view, 3> blanks = {" ", "\t", "\xC2\xA0"};
    for (std::size_t length = 0; length != text.size();)
    {
        length = text.size();
        for (const std::string_view blank : blanks)
        {
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return text;
}
} // namespace arm_compute::tools
