#include "arm_compute/core/PixelValue.h"
#include "tests/support/Catch.h"

#include <cmath>

namespace arm_compute::test
{
TEST_CASE("a PixelValue keeps a 64-bit integer exactly, and saturates a float to an integer", "[core]")
{
    CHECK(PixelValue(INT64_MIN + 1).get<std::int64_t>() == INT64_MIN + 1);
    CHECK(PixelValue(UINT64_MAX - 1).get<std::uint64_t>() == UINT64_MAX - 1);
    CHECK(PixelValue(-3).get<float>() == -3);

    CHECK(PixelValue(-2.5).get<std::int32_t>() == -2);
    CHECK(PixelValue(1e30).get<std::int64_t>() == INT64_MAX);
    CHECK(PixelValue(-1e30).get<std::int8_t>() == INT8_MIN);
    CHECK(PixelValue(-1.0).get<std::uint8_t>() == 0);
    CHECK(PixelValue(NAN).get<std::int32_t>() == 0);
}
} // namespace arm_compute::test
