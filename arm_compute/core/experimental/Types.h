#pragma once

#include <cstdint>

namespace arm_compute
{
/// The conventional slots of an ITensorPack.
enum TensorType : std::int32_t
{
    ACL_SRC   = 0,
    ACL_SRC_0 = 0,
    ACL_SRC_1,
    ACL_SRC_2,
    ACL_SRC_3,
    ACL_SRC_4,
    ACL_SRC_5,
    ACL_SRC_6,
    ACL_BIAS  = ACL_SRC_2,
    ACL_DST   = 30,
    ACL_DST_0 = 30,
    ACL_DST_1,
    ACL_DST_2,
    ACL_INT_0 = 50,
    ACL_INT_1,
    ACL_INT_2,
    ACL_INT_3,
    ACL_INT_4,
    ACL_SRC_VEC = 256,
    ACL_DST_VEC = 512,
    ACL_INT_VEC = 1024
};
} // namespace arm_compute
