#include "arm_compute/core/Half.h"
#include "tests/support/Catch.h"

#include <bit>
#include <cmath>

namespace arm_compute::test
{
TEST_CASE("every half is a float, and a float rounds to the nearest half with ties to even", "[core]")
{
    const auto from_bits = [](int bits) -> float
    { return std::bit_cast<half>(static_cast<std::uint16_t>(bits)); };
    const auto to_bits = [](float value) -> int { return std::bit_cast<std::uint16_t>(half(value)); };
    CHECK(from_bits(0x0001) == 0x1p-24f);
    CHECK(from_bits(0x3c00) == 1);
    CHECK(from_bits(0xfbff) == -65504);
    CHECK(from_bits(0x7c00) == INFINITY);
    CHECK(std::isnan(from_bits(to_bits(NAN))));
    CHECK(to_bits(-0.0f) == 0x8000);
    CHECK(to_bits(-1e30f) == 0xfc00);

    int mismatch_count = 0;
    for (int bits = 0; bits < 0x7c00; ++bits)
    {
        const float tie = (from_bits(bits) + std::min(from_bits(bits + 1), 65536.0f)) / 2;
        const bool  is_correct =
            to_bits(from_bits(bits)) == bits && to_bits(std::nextafter(tie, 0.0f)) == bits &&
            to_bits(tie) == bits + bits % 2 && to_bits(std::nextafter(tie, INFINITY)) == bits + 1;
        mismatch_count += is_correct ? 0 : 1;
    }
    CHECK(mismatch_count == 0);
}
} // namespace arm_compute::test
