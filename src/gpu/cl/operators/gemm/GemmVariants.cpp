#include "src/gpu/cl/operators/gemm/GemmVariants.h"

#include "src/core/ErrorFormat.h"
#include "src/platform/Files.h"
#include "src/runtime/cl/ProgramBuildError.h"

namespace arm_compute::gpu
{
namespace
{
enum class TilingRole
{
    /// Every device gets the first of these that it can run. A device that is not a GPU gets no other.
    Fallback,
    Common,
    /// Omitted for programs that serve few layers, as each takes about a second to build.
    Extra
};

struct TilingEntry
{
    TilingRole role;
    Tiling     tiling;
};

using enum TilingRole;
using enum Tiling::Unit;
using enum Tiling::Requirement;

// About a hundred tilings were timed on an H200, on the layers of ResNet-50, MobileNetV2 and BERT at small
// and large batch sizes and on square GEMMs. Together these come within 3% of the best, and the costs are
// fitted to their times. The numbers are TILE_M, TILE_N, MR, NR, TILE_K, the stages and the K slices.
constexpr auto gemm_tilings = std::to_array<TilingEntry>({
    {Fallback, {Simt, Any, 32, 32, 4, 4, 16, 2, 1, {580, 140, 2050, 240}}},
    {Fallback, {Simt, Any, 16, 16, 4, 4, 8, 2, 1, {600, 130, 2000, 240}}},
    {Extra, {Simt, Any, 32, 32, 4, 4, 32, 2, 4, {420, 280, 1000, 990}}},
    {Common, {Simt, Any, 128, 64, 8, 8, 16, 2, 1, {520, 800, 4550, 980}}},
    {Extra, {Simt, Vectors, 16, 16, 4, 4, 128, 2, 16, {400, 440, 1560, 540}}},
    {Extra, {Simt, Vectors, 16, 32, 4, 4, 64, 2, 8, {300, 330, 1650, 560}}},
    {Common, {Simt, Vectors, 32, 32, 4, 4, 64, 2, 4, {490, 550, 1560, 630}}},
    {Extra, {Simt, Vectors, 64, 32, 8, 8, 32, 2, 4, {440, 440, 1870, 820}}},
    {Extra, {Simt, Vectors, 128, 32, 8, 4, 16, 2, 1, {470, 430, 2250, 790}}},
    {Common, {Simt, Vectors, 64, 64, 8, 4, 16, 2, 1, {460, 400, 2220, 640}}},
    {Extra, {Simt, Vectors, 128, 64, 8, 8, 16, 2, 1, {480, 750, 3870, 1220}}},
    {Extra, {Simt, Vectors, 128, 128, 8, 8, 16, 2, 1, {120, 1500, 3290, 2950}}},
    {Fallback, {Tensor, Any, 64, 64, 32, 32, 32, 3, 1, {260, 120, 3190, 1000}}},
    {Extra, {Tensor, Any, 128, 32, 32, 32, 32, 2, 1, {490, 160, 2370, 1170}}},
    {Extra, {Tensor, Any, 32, 32, 16, 16, 64, 3, 2, {300, 110, 2030, 1180}}},
    {Extra, {Tensor, Vectors, 16, 32, 16, 32, 128, 3, 8, {270, 130, 1970, 930}}},
    {Common, {Tensor, Vectors, 32, 32, 16, 32, 64, 4, 4, {180, 110, 2290, 1010}}},
    {Extra, {Tensor, Vectors, 64, 32, 16, 32, 64, 3, 2, {260, 160, 2250, 1170}}},
    {Extra, {Tensor, Vectors, 64, 64, 32, 32, 64, 2, 2, {420, 230, 2050, 1270}}},
    {Extra, {Tensor, Vectors, 128, 32, 32, 32, 32, 3, 1, {280, 130, 2770, 1220}}},
    {Common, {Tensor, Vectors, 128, 64, 64, 32, 32, 3, 1, {270, 190, 3400, 1680}}},
    {Extra, {Tensor, OneTap, 128, 128, 64, 64, 32, 3, 1, {330, 270, 3650, 3740}}},
});

/// Likewise, on MobileNetV2. Each spills its accumulators in one pass, and has enough rows for the largest
/// window.
constexpr auto conv_depthwise_tilings = std::to_array<TilingEntry>({
    {Fallback, {Simt, Any, 64, 32, 4, 4, 16, 2, 1, {500, 370, 3010, 440}}},
    {Common, {Simt, Vectors, 64, 32, 4, 4, 32, 2, 2, {440, 610, 2130, 970}}},
    {Common, {Simt, Vectors, 64, 16, 4, 4, 32, 2, 4, {120, 370, 2470, 800}}},
    {Fallback, {Tensor, Any, 64, 32, 16, 32, 32, 2, 1, {330, 170, 4500, 1000}}},
    {Common, {Tensor, Vectors, 128, 32, 16, 32, 32, 2, 1, {30, 210, 3730, 1750}}},
    {Common, {Tensor, Vectors, 64, 16, 16, 16, 64, 3, 2, {0, 250, 3260, 960}}},
});

std::span<const TilingEntry> get_tiling_entries(GemmKernelKind kind)
{
    return kind == GemmKernelKind::ConvDepthwise ? std::span<const TilingEntry>(conv_depthwise_tilings)
                                                 : gemm_tilings;
}

/// Empty if the device cannot run `tiling`.
std::optional<GemmVariant> build_variant(const Context &context, const Tiling &tiling, GemmKernelKind kind,
                                         DataType storage_type, const Epilogue *epilogue)
{
    const DeviceInfo &device_info = get_device_info(context);
    if (tiling.group_size() > static_cast<Index>(device_info.group_size) ||
        tiling.get_local_bytes() > static_cast<Index>(device_info.local_bytes))
    {
        return std::nullopt;
    }
    const std::string options =
        tiling.get_build_options()
            .append(get_storage_option(storage_type))
            .append(kind == GemmKernelKind::Deconvolution ? " -DHAS_INPUT_DILATION" : "");
    Kernel kernel = kind == GemmKernelKind::ConvDepthwise
                        ? Kernel(context, "conv_depthwise.cl", "conv_depthwise", options)
                        : Kernel(context, "gemm.cl", "gemm", options, epilogue);
    // The depthwise weights take more local memory than the tiling counts.
    const bool fits = tiling.group_size() <= kernel.get_max_group_size() &&
                      (kind != GemmKernelKind::ConvDepthwise || kernel.fits_local_memory());
    return fits ? std::optional(GemmVariant{tiling, std::move(kernel)}) : std::nullopt;
}

/// Also empty if the driver cannot build it. Its compiler may reject the tensor cores' inline PTX, for
/// example.
std::optional<GemmVariant> try_build_variant(const Context &context, const Tiling &tiling,
                                             GemmKernelKind kind, DataType storage_type,
                                             const Epilogue *epilogue)
{
    try
    {
        return build_variant(context, tiling, kind, storage_type, epilogue);
    }
    catch (const ProgramBuildError &)
    {
        return std::nullopt;
    }
}

const TilingEntry *find_tiling_entry(std::string_view name, GemmKernelKind kind, DataType storage_type)
{
    const auto matches = [&](const TilingEntry &entry)
    {
        return !name.empty() && entry.tiling.name() == name &&
               (!entry.tiling.is_tensor_tile() || storage_type == DataType::F16);
    };
    const std::span entries = get_tiling_entries(kind);
    const auto      found   = std::ranges::find_if(entries, matches);
    return found != entries.end() ? &*found : nullptr;
}
} // namespace

std::vector<GemmVariant> make_variants(const Context &context, GemmKernelKind kind, DataType storage_type,
                                       const Epilogue *epilogue)
{
    const std::string_view   name   = platform::get_environment_variable("TIDEPOOL_CL_TILE").value_or("");
    const TilingEntry *const forced = find_tiling_entry(name.substr(0, name.find('!')), kind, storage_type);

    const DeviceInfo        &device_info       = get_device_info(context);
    const bool               serves_few_layers = epilogue != nullptr || kind == GemmKernelKind::Deconvolution;
    std::vector<GemmVariant> variants;
    const auto               add = [&](std::optional<GemmVariant> variant)
    {
        if (variant)
        {
            variants.push_back(std::move(*variant));
        }
    };
    const auto add_tilings = [&](Tiling::Unit unit)
    {
        for (const auto &[role, tiling] : get_tiling_entries(kind))
        {
            const bool is_selected = variants.empty()
                                         ? role == Fallback && (forced == nullptr || !name.ends_with('!'))
                                         : role != Fallback && forced == nullptr && device_info.is_gpu &&
                                               (role == Common || !serves_few_layers);
            if (is_selected && tiling.unit == unit)
            {
                // A GEMM has no fallback beyond its first portable tiling.
                const bool is_required = unit == Simt && role == Fallback;
                add((is_required ? build_variant : try_build_variant)(context, tiling, kind, storage_type,
                                                                      epilogue));
            }
        }
    };
    if (storage_type == DataType::F16 && device_info.has_tensor_cores)
    {
        add_tilings(Tensor);
    }
    if (variants.empty())
    {
        add_tilings(Simt);
    }
    if (forced != nullptr)
    {
        Tiling zero_cost = forced->tiling;
        zero_cost.costs  = {};
        add(build_variant(context, zero_cost, kind, storage_type, epilogue));
    }
    return variants;
}

void require_variant(const GemmVariant *found)
{
    TIDEPOOL_THROW_IF(found == nullptr, "the device supports no GEMM kernel for these operands");
}

const GemmVariant &select_aligned_variant(View lhs, View rhs, const GemmVariant &selected,
                                          std::span<const GemmVariant> variants)
{
    constexpr std::size_t chunk_bytes = 16;
    const bool            is_aligned  = (lhs.offset | rhs.offset) % chunk_bytes == 0;
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is one of the variants.
    return is_aligned || !selected.tiling.needs_vectors() ? selected : variants.front();
}

std::vector<Tiling> list_tilings(GemmKernelKind kind)
{
    std::vector<Tiling> tilings;
    std::ranges::transform(get_tiling_entries(kind), std::back_inserter(tilings), &TilingEntry::tiling);
    return tilings;
}
} // namespace arm_compute::gpu
