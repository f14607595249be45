// Runs an F32 operator on F16 operands. For each tile, it converts the input boxes to F32 in scratch, runs
// the operator, and converts the results back. Packed weights stay F16.
#pragma once

#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/fp16/Fp16Tiling.h"

namespace arm_compute::cpu
{
class Fp16Adapter final : public CpuOperator
{
public:
    /// The minimum column count of a GEMM tile with unpacked weights, which fills the RHS panels.
    static constexpr Index min_gemm_columns = 64;

    struct Options
    {
        /// Maps the operands' axes to the grid.
        std::function<Fp16Tiling(TensorDescs)> tile;
        /// Whether input 1 is weights that the F32 operator packs. Tiles are then larger, as each reads all
        /// the weights.
        bool is_gemm = false;
        /// Whether the operator also reads its output.
        bool accumulates = false;
        /// The value of box elements outside the operand.
        float fill_value = 0;
    };

    Fp16Adapter(std::unique_ptr<Operator> fp32_operator, Options options)
        : _fp32_operator(std::move(fp32_operator)), _options(std::move(options))
    {
    }

    PackedFormat get_weights_format(const TensorDesc &constant) const override;
    void         pack_weights(const TensorDesc &constant, View source, View destination) const override;

    std::size_t reshape(TensorDescs operands, int thread_count) override;
    void        run(Views views, const RunContext &context) const override;

private:
    /// The intersection of a box and its operand.
    struct Intersection
    {
        TensorDesc  in_operand;
        TensorDesc  in_box;
        std::size_t operand_offset = 0;
        std::size_t box_offset     = 0;
    };

    Intersection intersect_box(std::size_t index, const Fp16Tiling::Tile &tile, bool includes_halo) const;
    void         load_box(std::size_t index, const Fp16Tiling::Tile &tile, View operand, View box,
                          IScheduler *scheduler) const;
    void         store_box(std::size_t index, const Fp16Tiling::Tile &tile, View box, View operand,
                           IScheduler *scheduler) const;
    void         run_tile(const Fp16Tiling::Tile &tile, Views views, const RunContext &context) const;

    std::unique_ptr<Operator> _fp32_operator;
    Options                   _options;

    Fp16Tiling _tiling;
    /// The F32 operator's operands, and their byte offsets in the scratch.
    std::array<TensorDesc, Fp16Tiling::max_operands>  _boxes;
    std::array<std::size_t, Fp16Tiling::max_operands> _offsets{};
    std::size_t                                       _box_bytes = 0;
    /// The thread count within one tile.
    int         _thread_count = 1;
    ParallelFor _parallel_for;
};

/// F16 max pooling with indices. The indices refer to the whole input, so they are not computed per tile.
std::unique_ptr<Operator> create_fp16_indexed_pooling(const ops::Pooling &attributes);
} // namespace arm_compute::cpu
