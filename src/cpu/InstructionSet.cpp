#include "arm_compute/runtime/NEON/InstructionSet.h"

#include "src/core/ErrorFormat.h"
#include "src/platform/Files.h"
#include "src/platform/Singleton.h"

#include <hwy/targets.h>

#include <array>

namespace arm_compute
{
namespace
{
struct InstructionSet
{
    std::string_view name;
    std::int64_t     target;
};

/// The target that needs no run-time check. A native build has none.
#ifdef TIDEPOOL_NATIVE_KERNELS
constexpr std::int64_t baseline_target = 0;
#else
constexpr std::int64_t baseline_target = HWY_STATIC_TARGET;
#endif

// Best first.
constexpr auto instruction_sets = std::to_array<InstructionSet>({
#if HWY_ARCH_X86
    {"avx512", HWY_AVX3},
    {"avx2", HWY_AVX2},
    {"sse4", HWY_SSE4},
#endif
    {HWY_ARCH_ARM ? "neon" : "baseline", baseline_target},
});

std::string_view choose_instruction_set()
{
    const std::string_view requested = platform::get_environment_variable("TIDEPOOL_ISA").value_or("");
    std::string            available;
    for (const auto &[name, target] : instruction_sets)
    {
        if ((target & HWY_TARGETS) == 0)
        {
            continue;
        }
        const bool is_supported = (target & (hwy::SupportedTargets() | baseline_target)) != 0;
        TIDEPOOL_THROW_IF(
            baseline_target == 0 && (!is_supported || (!requested.empty() && requested != name)),
            "the library has only {} kernels, but {}; rebuild it with -DTIDEPOOL_INSTRUCTION_SETS=all", name,
            is_supported ? format_text("TIDEPOOL_ISA is '{}'", requested) : "this processor cannot run them");
        if (!is_supported)
        {
            continue;
        }
        if (name == requested)
        {
            // Highway 1.4 resets DisableTargets() whenever it detects the processor's features.
            hwy::SetSupportedTargetsForTest(target);
        }
        if (name == requested || requested.empty())
        {
            return name;
        }
        available.append(available.empty() ? "" : ", ").append(name);
    }
    throw_error("TIDEPOOL_ISA is '{}', but this processor has only: {}", requested, available);
}
} // namespace

std::string_view instruction_set()
{
    return platform::get_singleton([] { return choose_instruction_set(); });
}
} // namespace arm_compute
