#define ARM_COMPUTE_ASSERTS_ENABLED
#include "arm_compute/core/Error.h"

#include "tests/support/Catch.h"

namespace arm_compute::test
{
namespace
{
Status check_positive(int value)
{
    ARM_COMPUTE_RETURN_ERROR_ON(value <= 0);
    return Status{};
}

Status check_both(int first, int second)
{
    ARM_COMPUTE_RETURN_ON_ERROR(check_positive(first));
    ARM_COMPUTE_RETURN_ERROR_ON_MSG_VAR(second <= 0, "second is %d", second);
    return Status{};
}
} // namespace

TEST_CASE("the return macros pass the first failure up")
{
    CHECK(check_both(1, 1));
    CHECK_THAT(check_both(0, 0).error_description(), contains_text("value <= 0"));
    CHECK_THAT(check_both(1, -3).error_description(), contains_text("second is -3"));
    CHECK(check_both(1, -3).error_code() == ErrorCode::RUNTIME_ERROR);
}

TEST_CASE("the throwing macros keep a message's percent signs")
{
    const std::string message = "100%s sure";
    CHECK_THROWS_WITH(ARM_COMPUTE_ERROR(message.c_str()), contains_text(message));
    CHECK_THROWS_AS(ARM_COMPUTE_ERROR_THROW_ON(check_positive(0)), std::runtime_error);
}
} // namespace arm_compute::test
