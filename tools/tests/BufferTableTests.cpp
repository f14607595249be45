#include "tools/csv/BufferTable.h"

#include "tests/support/Catch.h"

namespace arm_compute::test
{
namespace
{
tools::BufferTable parse(const std::string &text)
{
    return tools::parse_buffer_table(text, "in.csv");
}
} // namespace

TEST_CASE("spreadsheet variants of a table read the same")
{
    const std::string text = GENERATE(
        "id,lower,upper,size\na,-1,2,4096\nb,1,3,1000000\n",
        "id,lower,upper,size\r\na,-1,2,4096\r\nb,1,3,1000000",
        "id,lower,upper,size\ra,-1,2,4096\rb,1,3,1000000\r",
        "\xEF\xBB\xBFid,lower,upper,size\na,-1,2,4096\nb,1,3,1000000\n",
        "sep=;\nid;lower;upper;size\na;-1;2;4096,00\nb;1;3;1.000.000\n",
        "id\tlower\tupper\tsize\na\t-1\t2\t4 096\nb\t1\t3\t1000000\n",
        "Buffers, first draft\n\nID, Lower, Upper, Size\n a , -1, +2, 4096.0\n,,,\n\nb,1,3,1000000,,\n",
        "\"id\",\"lower\",\"upper\",\"size\"\n\"a\",\"-1\",\"2\",\"4,096\"\n\"b\",\"1\",\"3\",\"1,000,"
        "000\"\n",
        "size,note,upper,id,lower\n4096,\"two\nlines\",2,a,-1\n1000000,,3,b,1\n");
    CAPTURE(text);
    const tools::BufferTable table = parse(text);
    CHECK(tools::format_offset_table(table, {{0, 7}}) ==
          "id,lower,upper,size,offset\na,-1,2,4096,0\nb,1,3,1000000,7\n");
}

TEST_CASE("an invalid row is rejected with its line number")
{
    const auto [row, reason] = GENERATE(table<std::string, std::string>({
        {"b,5,2,8", "reversed"},
        {"b,0,2,-8", "size '-8' is negative"},
        {"b,0,2,18446744073709551616", "does not fit in 64 bits"},
        {"b,0,2,18446744073709551615", "too large"},
        {"b,0,9223372036854775808,8", "does not fit in 64 bits"},
        {"a,0,2,8", "id 'a' is repeated from line 2"},
        {"Total,0,2,16", "row of totals"},
        {",0,2,8", "id is missing"},
        {"b,0,2", "size is missing"},
        {"b,0,2,4,096", "5 fields"},
        {"b,0,2,1.5", "whole number"},
        {"b,0,2,4.000", "whole number"},
        {"b,0,2,1.23457E+11", "whole number"},
        {"b,0,2,\"8", "never closed"},
    }));
    const std::string text   = "id,lower,upper,size\r\na,0,1,8\r\n\"two\r\nlines\",0,1,8\r\n" + row + "\r\n";
    CHECK_THROWS_WITH(parse(text), contains_text("in.csv, line 5: ") && contains_text(reason));
}

TEST_CASE("an empty last column does not hide a split number")
{
    CHECK_THROWS_WITH(parse("id,lower,upper,size,\na,0,1,4,096\n"), contains_text("line 2"));
    CHECK(parse("id,lower,upper,size,\na,0,1,4,\n").buffers.at(0).size == 4);
}

TEST_CASE("a lone comma in a number is not guessed at where it may be a decimal mark")
{
    CHECK_THROWS_WITH(parse("id;lower;upper;size\na;0;1;4,000\n"), contains_text("line 2: size '4,000'"));
}

TEST_CASE("a header must name each column once")
{
    CHECK_THROWS_WITH(parse(""), contains_text("no header"));
    CHECK_THROWS_WITH(parse("id,lower,size\na,0,8\n"), contains_text("no header"));
    CHECK_THROWS_WITH(parse("id,lower,upper,size,size\n"), contains_text("two columns named size"));
    CHECK(parse("id,lower,upper,size\n").buffers.empty());
}

TEST_CASE("any id survives writing and reading")
{
    const tools::BufferTable table{{"a,b", "say \"x\"", " edge ", "two\nlines", "\""}, {5, {0, 1, 8}}};
    CHECK(parse(tools::format_offset_table(table, {{0, 8, 16, 24, 32}})).ids == table.ids);
}
} // namespace arm_compute::test
