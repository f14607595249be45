#pragma once

#include "src/cpu/BlockGrid.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/elementwise/ElementwiseBlock.h"

#include <bitset>
#include <functional>
#include <initializer_list>
#include <optional>

namespace arm_compute::cpu
{
/// Iterates over an output and its broadcast inputs, of any types and strides, in blocks with contiguous
/// rows. An operand whose rows are not contiguous is staged in a tile on the stack.
class ElementwiseLoop
{
public:
    /// How the kernel receives an input that is broadcast along a row.
    enum class BroadcastMode
    {
        Scalar,
        Expanded
    };

    ElementwiseLoop() = default;
    ElementwiseLoop(TensorDescs inputs, const TensorDesc &output, int thread_count,
                    BroadcastMode broadcast_mode = BroadcastMode::Scalar);
    ElementwiseLoop(std::initializer_list<TensorDesc> inputs, const TensorDesc &output, int thread_count)
        : ElementwiseLoop(TensorDescs(inputs.begin(), inputs.size()), output, thread_count)
    {
    }

    /// Calls `kernel(block)` with each ElementwiseBlock. The views are those of the inputs, with the output's
    /// last.
    template <typename Kernel>
    void run(const RunContext &context, Views views, const Kernel &kernel) const
    {
        run_erased(context, views, std::cref(kernel));
    }

    /// Calls `kernel(inputs, output, count)`, like a RowKernel, for each row. Requires
    /// BroadcastMode::Expanded.
    template <typename Kernel>
    void run_by_rows(const RunContext &context, Views views, const Kernel &kernel) const
    {
        const auto run_rows_of_block = [&](const ElementwiseBlock &block)
        {
            for (Index row = 0; row < block.rows; ++row)
            {
                std::array<const void *, ElementwiseBlock::max_inputs> inputs{};
                for (std::size_t input = 0; input < _input_count; ++input)
                {
                    inputs[input] = block.input_row<std::byte>(input, row * _element_sizes[input + 1]);
                }
                kernel(inputs.data(), block.output_row<std::byte>(row * _element_sizes[0]), block.columns);
            }
        };
        run(context, views, run_rows_of_block);
    }

private:
    using ErasedKernel = std::function<void(const ElementwiseBlock &)>;

    void run_erased(const RunContext &context, Views views, const ErasedKernel &kernel) const;
    void run_rows(const BlockGrid::Block &block, Range rows, Views views, const ErasedKernel &kernel) const;

    // The output is the grid's operand 0.
    BlockGrid                                  _grid;
    std::size_t                                _input_count = 0;
    std::array<Index, BlockGrid::max_operands> _element_sizes{};
    std::bitset<BlockGrid::max_operands>       _is_tiled;
    Index                                      _tile_elements = 0;
};

/// An operator that is one kernel for ElementwiseLoop::run_by_rows(), on its first `input_count` inputs. At
/// each reshape, `select_kernel(operands)` returns that kernel.
template <typename SelectKernel>
std::unique_ptr<Operator> create_row_kernel_operator(std::size_t         input_count,
                                                     const SelectKernel &select_kernel)
{
    class RowKernelOperator final : public CpuOperator
    {
    public:
        RowKernelOperator(std::size_t count, const SelectKernel &select)
            : _input_count(count), _select_kernel(select)
        {
        }

        std::size_t reshape(TensorDescs operands, int thread_count) override
        {
            _kernel.emplace(_select_kernel(operands));
            _loop = ElementwiseLoop(operands.first(_input_count), operands.back(), thread_count,
                                    ElementwiseLoop::BroadcastMode::Expanded);
            return 0;
        }

        void run(Views views, const RunContext &context) const override
        {
            _loop.run_by_rows(context, views, *_kernel);
        }

    private:
        std::size_t                                                    _input_count;
        SelectKernel                                                   _select_kernel;
        std::optional<std::invoke_result_t<SelectKernel, TensorDescs>> _kernel;
        ElementwiseLoop                                                _loop;
    };
    return std::make_unique<RowKernelOperator>(input_count, select_kernel);
}
} // namespace arm_compute::cpu
