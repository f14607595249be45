// Catch2, whichever of versions 2 and 3 the system has.
#pragma once

#include <new> // Version 2 omits it.
#include <string>

#if __has_include(<catch2/catch_all.hpp>)
#include <catch2/catch_session.hpp>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#define TIDEPOOL_CATCH_CONTAINS Catch::Matchers::ContainsSubstring
#else
#include <catch2/catch.hpp>
#define TIDEPOOL_CATCH_CONTAINS Catch::Matchers::Contains
#endif

namespace arm_compute::test
{
/// Matches a string, or an exception's message, that contains `text`.
inline auto contains_text(const std::string &text)
{
    return TIDEPOOL_CATCH_CONTAINS(text);
}
} // namespace arm_compute::test
