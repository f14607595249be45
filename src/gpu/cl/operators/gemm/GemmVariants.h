// The table of GEMM tilings, and the selection of those that are built for a device.
#pragma once

#include "src/gpu/cl/Kernel.h"
#include "src/gpu/cl/operators/gemm/Tiling.h"

#include <vector>

namespace arm_compute::gpu
{
struct GemmVariant
{
    Tiling tiling;
    Kernel kernel;
};

enum class GemmKernelKind
{
    Gemm,
    /// For a dilated LHS, as a deconvolution has.
    Deconvolution,
    ConvDepthwise
};

/// The first variant supports any operands. Empty if the device can run no such variant. `storage_type` is as
/// for get_storage_option().
std::vector<GemmVariant> make_variants(const Context &context, GemmKernelKind kind, DataType storage_type,
                                       const Epilogue *epilogue = nullptr);

/// Throws if `found` is null.
void require_variant(const GemmVariant *found);

/// Returns `selected`, unless that needs aligned vectors and `lhs` or `rhs` is misaligned.
const GemmVariant &select_aligned_variant(View lhs, View rhs, const GemmVariant &selected,
                                          std::span<const GemmVariant> variants);

/// For tests, TIDEPOOL_CL_TILE can name one of these. It is then used on any device for every problem that it
/// supports, with emulated tensor cores if necessary. With a "!" after the name it is the only variant, so an
/// unsupported problem is an error.
std::vector<Tiling> list_tilings(GemmKernelKind kind);
} // namespace arm_compute::gpu
