#include "src/platform/CpuFeatures.h"

#if defined(__x86_64__)
#include <array>
#include <cpuid.h>
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <asm/hwcap.h>
#include <sys/auxv.h>
#endif

namespace arm_compute::platform
{
CpuFeatures detect_cpu_features()
{
    CpuFeatures features;
#if defined(__x86_64__)
    std::array<unsigned int, 4> leaf{};
    __get_cpuid_count(7, 1, leaf.data(), &leaf[1], &leaf[2], &leaf[3]);
    features.is_amd          = __builtin_cpu_is("amd");
    features.has_avx_vnni    = (leaf[0] & bit_AVXVNNI) != 0;
    features.has_avx512_vnni = __builtin_cpu_supports("avx512vnni");
    features.has_avx512_bf16 = __builtin_cpu_supports("avx512bf16");
#elif defined(__APPLE__)
    const auto has_feature = [](const char *name)
    {
        int    value      = 0;
        size_t size_bytes = sizeof value;
        return sysctlbyname(name, &value, &size_bytes, nullptr, 0) == 0 && value != 0;
    };
    features.has_neon_dotprod = has_feature("hw.optional.arm.FEAT_DotProd");
    features.has_neon_i8mm    = has_feature("hw.optional.arm.FEAT_I8MM");
    features.has_neon_bf16    = has_feature("hw.optional.arm.FEAT_BF16");
#elif defined(__aarch64__) && defined(__linux__)
    features.has_neon_dotprod = (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
    features.has_neon_i8mm    = (getauxval(AT_HWCAP2) & HWCAP2_I8MM) != 0;
    features.has_neon_bf16    = (getauxval(AT_HWCAP2) & HWCAP2_BF16) != 0;
#endif
    return features;
}
} // namespace arm_compute::platform
