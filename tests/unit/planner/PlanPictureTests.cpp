#include "arm_compute/runtime/PlanPicture.h"

#include "src/runtime/memory/planner/SvgText.h"
#include "tests/support/Catch.h"
#include "tests/unit/planner/RandomBuffers.h"

#include <limits>
#include <sstream>

namespace arm_compute::test
{
using namespace planner;

namespace
{
template <typename Plan>
std::string render_svg(const Buffers &buffers, const std::vector<std::string> &names, const Plan &plan)
{
    std::ostringstream out;
    out << std::hex << std::showpos; // The picture must not depend on these.
    write_svg(out, buffers, names, plan);
    return out.str();
}
} // namespace

TEST_CASE("a picture labels each buffer and states the lower bound")
{
    const Buffers buffers = {{0, 2, 100}, {1, 3, 50}};
    CHECK_THAT(render_svg(buffers, {"input", "a<b"}, OffsetPlan{{0, 128}, 178, 150}),
               contains_text(">input</text>") && contains_text(">a&lt;b</text>") &&
                   contains_text("<title>a&lt;b: 50 bytes at 128, alive over [1, 3)</title>") &&
                   contains_text("2 buffers in 178 bytes") && contains_text("lower bound: 150 bytes"));
}

TEST_CASE("a picture stacks blobs, the first lowest")
{
    const Buffers buffers = {{0, 2, 50}, {1, 3, 100}};
    CHECK_THAT(render_svg(buffers, {"small", "large"}, plan_blobs(buffers)),
               contains_text("large: 100 bytes at 0") && contains_text("small: 50 bytes at 100"));
}

TEST_CASE("empty and extreme plans have finite pictures")
{
    using Times = std::numeric_limits<std::int64_t>;
    const Buffers buffers =
        GENERATE(Buffers{}, Buffers{{5, 5, 0}}, Buffers{{Times::min(), Times::max(), ~std::uint64_t{1}}});
    CHECK_THAT(render_svg(buffers, {buffers.size(), "x"}, plan_offsets(buffers)),
               contains_text("</svg>") && !contains_text("nan") && !contains_text("inf"));
}

TEST_CASE("a picture needs a name for each buffer and a valid plan")
{
    const Buffers buffers = {{0, 2, 8}, {1, 3, 8}};
    CHECK_THROWS_WITH(render_svg(buffers, {"a"}, plan_offsets(buffers)),
                      contains_text("1 names for 2 buffers"));
    CHECK_THROWS_WITH(render_svg(buffers, {"a", "b"}, OffsetPlan{{0, 0}, 8}), contains_text("overlap"));
}

TEST_CASE("labels keep valid text and escape markup")
{
    CHECK(escape_svg_text("</text>&\"") == "&lt;/text&gt;&amp;&quot;");
    const std::string two_three_and_four_bytes = "\xC3\xA9\xE6\xB0\xB4\xF0\x9F\x8C\x8A";
    CHECK(escape_svg_text(two_three_and_four_bytes) == two_three_and_four_bytes);
}

TEST_CASE("labels replace what XML forbids")
{
    const std::string bad = "&#xFFFD;";
    CHECK(escape_svg_text(std::string("a\0b\x1B\n\x7F", 6)) == "a" + bad + "b" + bad + bad + bad);
    CHECK(escape_svg_text("caf\xE9!") == "caf" + bad + "!"); // Latin-1.
    CHECK(escape_svg_text("\xE6\xB0") == bad + bad);         // Truncated.
    CHECK(escape_svg_text("\xC0\xBC") == bad + bad);         // An overlong '<'.
    CHECK(escape_svg_text("\xED\xA0\x80") == bad);           // A surrogate.
    CHECK(escape_svg_text("\xEF\xBF\xBF") == bad);           // U+FFFF.
    CHECK(escape_svg_text("\xF4\x90\x80\x80") == bad);       // Beyond Unicode.
}

TEST_CASE("a long label is truncated between characters")
{
    CHECK(escape_svg_text("abcd", 4) == "abcd");
    CHECK(escape_svg_text("a&\xC3\xA9xy", 4) == "a&amp;\xC3\xA9&#x2026;");
    CHECK(escape_svg_text("\xE6\xB0\xB4\xE6\xB0\xB4\xE6\xB0\xB4", 4) == "\xE6\xB0\xB4&#x2026;");
}
} // namespace arm_compute::test
