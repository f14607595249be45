// The dot-product extensions of the processor, which Highway's target detection does not report.
#pragma once

namespace arm_compute::platform
{
struct CpuFeatures
{
    // x86
    bool is_amd          = false;
    bool has_avx_vnni    = false;
    bool has_avx512_vnni = false;
    bool has_avx512_bf16 = false;
    // AArch64
    bool has_neon_dotprod = false;
    bool has_neon_i8mm    = false;
    bool has_neon_bf16    = false;
};

CpuFeatures detect_cpu_features();
} // namespace arm_compute::platform
