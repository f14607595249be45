#include "src/cpu/GemmType.h"

#include "arm_compute/runtime/NEON/InstructionSet.h"
#include "src/core/ErrorFormat.h"
#include "src/platform/CpuFeatures.h"
#include "src/platform/Files.h"
#include "src/platform/Singleton.h"

namespace arm_compute::cpu
{
namespace
{
struct GemmTypes
{
    GemmType int8;
    GemmType fast_math;
};

GemmTypes choose_gemm_types()
{
    const std::string_view requested = platform::get_environment_variable("TIDEPOOL_DOT").value_or("");
    TIDEPOOL_THROW_IF(!requested.empty() && requested != "none" && requested != "all",
                      "TIDEPOOL_DOT is '{}', but must be none or all", requested);
    const auto features     = requested == "none" ? platform::CpuFeatures() : platform::detect_cpu_features();
    const bool is_avx512    = instruction_set() == "avx512";
    const bool has_int8_dot = features.has_neon_dotprod || (is_avx512 && features.has_avx512_vnni) ||
                              (instruction_set() == "avx2" && features.has_avx_vnni);
    // On Intel's processors, a bfloat16 dot product takes as long as two F32 FMAs.
    const bool uses_bf16 = features.has_neon_bf16 ||
                           (is_avx512 && features.has_avx512_bf16 && (features.is_amd || requested == "all"));
    const GemmType int8_dot = features.has_neon_i8mm ? GemmType::Int8Mmla : GemmType::Int8Dot;
    return {has_int8_dot ? int8_dot : GemmType::Int16, uses_bf16 ? GemmType::Bf16 : GemmType::F32};
}

const GemmTypes &get_gemm_types()
{
    return platform::get_singleton([] { return choose_gemm_types(); });
}
} // namespace

GemmType get_int8_gemm_type()
{
    return get_gemm_types().int8;
}

GemmType get_fast_math_gemm_type()
{
    return get_gemm_types().fast_math;
}
} // namespace arm_compute::cpu
