#include "utils/npy/Npy.h"

#include "tests/support/Catch.h"

namespace arm_compute::test
{
namespace
{
using namespace std::string_literals;
using graph::Array;

std::string make_npy(const std::string &header, const std::string &data, char version = 1)
{
    const std::string length = static_cast<char>(header.size()) + std::string(version == 1 ? 1 : 3, '\0');
    return "\x93NUMPY"s + version + '\0' + length + header + data;
}

std::string make_header(const std::string &type, const std::string &shape,
                        const std::string &is_fortran = "False")
{
    return "{'descr': '" + type + "', 'fortran_order': " + is_fortran + ", 'shape': " + shape + ", }";
}

auto get_contents(const Array &array)
{
    const auto *const bytes = static_cast<const char *>(array.data());
    return std::tuple(array.type(), array.shape(), std::string(bytes, bytes + array.bytes()));
}
} // namespace

TEST_CASE("a .npy file is written as NumPy writes it")
{
    CHECK(utils::format_npy(Array({2}, std::vector<std::int32_t>{1, 2})) ==
          make_npy(make_header("<i4", "(2,)") + std::string(60, ' ') + '\n', "\1\0\0\0\2\0\0\0"s));
}

TEST_CASE("arrays of each type, scalars and empty arrays survive a .npy file")
{
    for (const Array &array :
         {Array({2, 1}, std::vector<float>{0.5f, -2}), Array({}, std::vector<std::int64_t>{INT64_MIN}),
          Array({3, 0, 2}, std::vector<std::int32_t>{}), Array({1}, std::vector<std::int8_t>{-1}),
          Array({1}, std::vector<std::uint8_t>{255}), Array({2}, std::vector<bool>{true, false})})
    {
        CHECK(get_contents(utils::parse_npy(utils::format_npy(array))) == get_contents(array));
    }
}

TEST_CASE("every variant of a .npy file gives the same array")
{
    const Array       expected({2, 1, 3}, std::vector<std::int32_t>{1, 2, 3, 4, 5, 6});
    const std::string data = std::get<std::string>(get_contents(expected));
    for (const std::string &file :
         {make_npy(make_header("<i4", "(2, 1, 3)"), data, 2),
          make_npy(make_header("=i4", "(2L, 1L, 3L)"), data, 3),
          make_npy("{\"shape\":(2,1,3,),\"fortran_order\":False,\"descr\":\"<i4\"}\n", data),
          make_npy(make_header(">i4", "(2, 1, 3)"), "\0\0\0\1\0\0\0\2\0\0\0\3\0\0\0\4\0\0\0\5\0\0\0\6"s),
          make_npy(make_header("<i4", "(2, 1, 3)", "True"),
                   "\1\0\0\0\4\0\0\0\2\0\0\0\5\0\0\0\3\0\0\0\6\0\0\0"s)})
    {
        CHECK(get_contents(utils::parse_npy(file)) == get_contents(expected));
    }
}

TEST_CASE("a bad .npy file is rejected with the cause")
{
    const std::vector<std::pair<std::string, const char *>> cases{
        {"1,2,3\n", "not a .npy file"},
        {"PK\3\4", ".npz"},
        {make_npy(make_header("<f4", "()"), "1234", 4), "version is 4"},
        {make_npy(make_header("<f8", "()"), "12345678"), "are float64 but must be float32"},
        {make_npy(make_header("|O", "()"), ""), "astype(numpy.float32)"},
        {make_npy("{'descr': [('a', '<f4')]}", ""), "records"},
        {make_npy(make_header("<f4", "(2,)"), "1234"), "4 of the 8 bytes of its data"},
        {make_npy(make_header("<f4", "()"), "123456"), "2 bytes more than the 4 of float32 scalar"},
        {make_npy(make_header("<f4", "(-1,)"), ""), "extent of -1"},
        {make_npy(make_header("<f4", "(2147483647, 2147483647)"), ""), "over the limit"},
        {make_npy(make_header("<f4", "(99999999999999999999,)"), ""), "expected an integer"},
        {make_npy(make_header("<f4", "()", "maybe"), ""), "True or False"},
        {make_npy(make_header("<f4", "()") + "x", "1234"), "expected its end"},
        {make_npy("{'descr': '<f4', 'shape': ()}", "1234"), "lacks 'fortran_order'"},
        {make_npy("{'shape': (), 'shape': ()}", ""), "'shape' twice"},
        {make_npy("{'size': 1}", ""), "unknown key 'size'"},
        {make_npy("{'descr", ""), "expected a string"}};
    for (const auto &[file, expected_text] : cases)
    {
        CHECK_THROWS_WITH(utils::parse_npy(file), contains_text(expected_text));
    }

    const std::string rounded = make_npy(make_header("<f4", "()"), "1234");
    for (std::size_t length = 0; length < rounded.size(); ++length)
    {
        CHECK_THROWS_AS(utils::parse_npy(rounded.substr(0, length)), std::runtime_error);
    }
}
} // namespace arm_compute::test
