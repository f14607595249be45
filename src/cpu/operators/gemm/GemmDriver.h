// The GEMM driver behind matrix multiplication, fully connected layers and convolution.
//
// It computes a batch of GEMMs. A KC x NC block of the RHS stays in the L2 cache while micro-panels of MR LHS
// rows pass over it. Packers supply the operands: from a strided matrix, from packed weights, or by im2col.
//
// The blocking of K depends only on K, and each block is accumulated from zero. Results therefore do not
// depend on the thread count, and the rounding error grows slowly with K.
#pragma once

#include "src/cpu/FlatAxes.h"
#include "src/cpu/ParallelFor.h"
#include "src/cpu/kernels/gemm/GemmKernel.h"

#include <span>

namespace arm_compute::cpu
{
/// A block of K: several whole segments, or a chunk of one.
struct KBlock
{
    Index begin;
    Index segments;
    Index segment_length;
    Index index = 0;

    Index size() const { return segments * segment_length; }
};

/// The division of K into blocks. K consists of equal segments, each of which is contiguous in the LHS.
class KBlocking
{
public:
    static constexpr Index max_kc       = 512;
    static constexpr Index max_segments = 32;

    explicit KBlocking(Index segment_length = 0, Index segments = 1);

    Index size() const { return _segments.extent * _chunks.extent; }

    Index  segment_count() const { return _segments.extent; }
    Index  block_count() const { return _segments.count * std::max<Index>(_chunks.count, 1); }
    KBlock get_block(Index index) const;
    /// The block that contains the K index `position`.
    KBlock find_block(Index position) const;

private:
    Partition _segments;
    Partition _chunks; // Partitions one segment.
};

/// A range of rows with a constant stride.
struct StridedRows
{
    Index count  = 0;
    Index stride = 0;
};

class LhsPacker
{
public:
    virtual ~LhsPacker() = default;

    /// Points `rows[segment][row]` at `count` rows, indexed across the whole batch. Non-contiguous values may
    /// be gathered into `scratch`, which can hold them all. Returns the constant-stride range that these rows
    /// start, if any.
    virtual StridedRows locate(Index first_row, Index count, const KBlock &block, PerRow<const float *> *rows,
                               float *scratch) const = 0;
};

/// A KC x NC block of the RHS.
struct RhsBlock
{
    Index  batch;
    KBlock k_block;
    Index  first_column;
    Index  columns;
};

class RhsPacker
{
public:
    virtual ~RhsPacker() = default;

    /// Returns the panels of `block`, which may be packed into `scratch`.
    virtual const void *get_panels(const RhsBlock &block, void *scratch) const = 0;

    /// The memory to prefetch while `block` is multiplied, given the `next` block.
    virtual std::span<const std::byte> get_prefetch_range(const RhsBlock & /*block*/,
                                                          const RhsBlock & /*next*/) const
    {
        return {};
    }
};

/// The layout of the output or of an addend. Rows are indexed across the whole batch.
struct OutputLayout
{
    OutputLayout() = default;

    OutputLayout(const FlatAxes &row_axes, bool is_contiguous)
        : rows(row_axes), varies_along_row(is_contiguous)
    {
    }

    /// The last axis is the columns, with a stride of 1 or, in an addend, 0.
    explicit OutputLayout(const TensorDesc &operand)
        : rows(operand, 0, operand.rank() - 1),
          varies_along_row(operand.shape[-1] > 1 && operand.strides[-1] != 0)
    {
    }

    FlatAxes rows;
    bool     varies_along_row = true;
};

/// output = activation(scale * product + the scaled addends). An addend may be the output itself.
struct Epilogue
{
    struct Addend
    {
        const float        *data   = nullptr; ///< Null for none.
        const OutputLayout *layout = nullptr;
        float               scale  = 1;
    };

    float                *output;
    const OutputLayout   *layout;
    float                 scale;
    std::array<Addend, 2> addends;
    FusedActivation       activation;
};

/// A range of LHS rows and a cached RHS block.
struct MacroKernelArgs
{
    /// Indexed across the whole batch.
    Range    rows;
    RhsBlock block;
    /// Whether this is the last K block. All K blocks get the same rows and scratch.
    bool                       is_last;
    const void                *panels;
    std::span<const std::byte> prefetch_range;
    Index                      nr;
    View                       scratch;
};

/// Runs the micro-kernel over the rows for one RHS block, and handles the accumulators.
class MacroKernel
{
public:
    virtual ~MacroKernel() = default;

    virtual void multiply(const MacroKernelArgs &macro_args) const = 0;
};

class GemmDriver
{
public:
    struct Problem
    {
        Index     batch_count = 1;
        Index     rows        = 0;
        Index     columns     = 0;
        KBlocking k_blocking;
        /// Whether the packers need scratch.
        bool packs_lhs = false;
        bool packs_rhs = false;
        /// `k_blocking` counts K groups of this type.
        GemmType type = GemmType::F32;
    };

    /// Returns the workspace size in bytes.
    std::size_t reshape(const Problem &problem, int thread_count);

    // Upper bounds of a macro-kernel call: MC, NC and KC.
    Index mc() const { return _rows.size; }
    Index nc() const { return std::min(_columns.size, _problem.columns); }
    Index kc() const { return std::max<Index>(_problem.k_blocking.get_block(0).size(), 1); }

    /// Call after reshape() to give the macro-kernel `size_bytes` of scratch. Returns the new workspace size
    /// in bytes.
    std::size_t reserve_scratch(std::size_t size_bytes);

    void run(const MacroKernel &macro_kernel, const RhsPacker &rhs, const RunContext &context) const;
    /// Runs with F32 accumulators.
    void run(const LhsPacker &lhs, const RhsPacker &rhs, const Epilogue &epilogue,
             const RunContext &context) const;

    /// Like run() after a single-threaded reshape(), but with `rows` rows per batch entry.
    void run_rows(Index rows, const LhsPacker &lhs, const RhsPacker &rhs, const Epilogue &epilogue,
                  View workspace) const;

private:
    struct Task
    {
        Index batch;
        Index row_chunk;
        Index column_chunk;
    };

    Task     get_task(Index task_index) const;
    RhsBlock get_rhs_block(const Task &task, Index k_block_index) const;
    /// `rows` are indexed across the whole batch.
    void run_task(const Task &task, Range rows, const Task &next, const MacroKernel &macro_kernel,
                  const RhsPacker &rhs, View scratch) const;

    Problem   _problem;
    Partition _rows;
    Partition _columns;
    bool      _are_rows_outer = true;
    Index     _nr             = 1;
    int       _worker_count   = 1;
    bool      _converts_rhs   = false;
    // In a worker's scratch, in bytes. The macro-kernel's scratch comes first.
    std::size_t _packed_rhs_offset    = 0;
    std::size_t _converted_rhs_offset = 0;
    ParallelFor _parallel_for;
};

/// The macro-kernel for F32 accumulators, which are kept in the output between K blocks.
class FloatMacroKernel final : public MacroKernel
{
public:
    FloatMacroKernel(const LhsPacker &lhs, const Epilogue &epilogue, GemmType type)
        : _lhs(lhs), _epilogue(epilogue), _type(type)
    {
    }

    void multiply(const MacroKernelArgs &macro_args) const override;

private:
    const LhsPacker &_lhs;
    const Epilogue  &_epilogue;
    GemmType         _type;
};

/// Distributes the prefetch of the next RHS block evenly over a macro-kernel's micro-panels, within the
/// memory bandwidth.
class PrefetchSchedule
{
public:
    explicit PrefetchSchedule(const MacroKernelArgs &macro_args)
    {
        const Index steps_per_micro_panel =
            divide_up(macro_args.block.columns, macro_args.nr) * macro_args.block.k_block.size();
        const Index steps =
            std::max<Index>(divide_up(macro_args.rows.size(), gemm_mr) * steps_per_micro_panel, 1);
        constexpr Index cache_line_bytes = floats_per_cache_line * sizeof(float);

        // At 2 bytes per step of K and panel column, Zen 3 requests 17 GB/s.
        const Index stride =
            std::min(divide_up(static_cast<Index>(macro_args.prefetch_range.size_bytes()), steps),
                     std::min(2 * macro_args.nr, cache_line_bytes));
        _next = {reinterpret_cast<std::uintptr_t>(macro_args.prefetch_range.data()), stride,
                 stride * macro_args.block.k_block.size(), stride * steps_per_micro_panel};
    }

    Prefetch advance(Index micro_panel_count)
    {
        const Prefetch prefetch = _next;
        _next.address += micro_panel_count * _next.repeat_stride;
        return prefetch;
    }

private:
    Prefetch _next;
};
} // namespace arm_compute::cpu
