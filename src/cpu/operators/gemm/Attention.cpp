// Attention without a score matrix, as in FlashAttention. A task processes a range of queries of one head
// against one block of keys at a time, with an online softmax per query.
#include "src/core/operators/Attention.h"

#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/gemm/OnlineSoftmax.h"
#include "src/cpu/operators/gemm/MatrixPackers.h"

namespace arm_compute::cpu
{
namespace
{
/// With heads of 64, the packed keys and values of a block take 128 KiB of the L2 cache.
constexpr Index max_keys = 256;
/// Each task repacks the keys and values, which this many queries amortize.
constexpr Index max_queries = 384;

/// The strides of a batch of matrices, in elements.
struct BatchedMatrixLayout
{
    BatchedMatrixLayout() = default;
    explicit BatchedMatrixLayout(const TensorDesc &operand)
        : batches(operand, 0, operand.rank() - 2), row_stride(operand.strides[-2]),
          column_stride(operand.strides[-1])
    {
    }

    Index get_offset(Index batch, Index row, Index column) const
    {
        return batches.get_offset(batch) + row * row_stride + column * column_stride;
    }

    FlatAxes batches;
    Index    row_stride    = 0;
    Index    column_stride = 0;
};

class Attention final : public CpuOperator
{
public:
    explicit Attention(const ops::Attention &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const TensorDesc &output = operands.back();
        const Index       rows   = output.shape[-2];
        const Index       keys   = operands[Input::keys_input].shape[-1];
        _head_size               = operands[Input::queries_input].shape[-1];
        _width                   = output.shape[-1];
        const auto make_matrices = [&](std::size_t input, Index height, Index width)
        {
            Dims shape = output.shape;
            shape[-2]  = height;
            shape[-1]  = width;
            return BatchedMatrixLayout(broadcast(operands[input], shape));
        };
        _queries      = BatchedMatrixLayout(operands[Input::queries_input]);
        _keys         = make_matrices(Input::keys_input, _head_size, keys);
        _values       = make_matrices(Input::values_input, keys, _width);
        _mask         = make_matrices(Input::mask_input, rows, keys);
        _boolean_mask = make_matrices(Input::choice_input, rows, keys);
        _output       = BatchedMatrixLayout(output);

        const GemmConfig config    = get_gemm_config();
        const Index      batches   = _output.batches.count();
        const double     mac_count = static_cast<double>(batches * std::max<Index>(rows, gemm_mr)) *
                                     static_cast<double>(keys * (_head_size + _width));
        const int        worker_count =
            ParallelFor::choose_worker_count(mac_count / static_cast<double>(config.lanes), thread_count);
        _rows   = Partition(rows, std::min(max_queries, divide_up(rows, divide_up(worker_count, batches))));
        _blocks = Partition(keys, max_keys, floats_per_cache_line);

        const Index floats = _blocks.size * (_head_size + round_up(_width, config.lanes) + gemm_mr);
        _parallel_for      = ParallelFor(batches * _rows.count, worker_count,
                                         floats * sizeof(float) + _rows.size * sizeof(OnlineSoftmaxState));
        return _parallel_for.workspace_bytes();
    }

    void run(Views views, const RunContext &context) const override
    {
        float scale = _attributes.scale;
        for (const View factor : views.subspan(Input::first_factor_input, 2))
        {
            scale *= factor.handle != nullptr ? *factor.as<float>() : 1;
        }
        _parallel_for.run(
            context, [&](Index task, View scratch)
            { run_task(task / _rows.count, _rows.range(task % _rows.count), scale, views, scratch); });
    }

private:
    using Input = ops::Attention::Input;

    void run_task(Index batch, Range rows, float scale, Views views, View scratch) const
    {
        auto *const  key_panels   = scratch.as<float>();
        float *const value_panels = key_panels + _blocks.size * _head_size;
        float *const scores       = value_panels + _blocks.size * round_up(_width, get_gemm_config().lanes);
        auto *const  softmaxes    = reinterpret_cast<OnlineSoftmaxState *>(scores + _blocks.size * gemm_mr);
        std::uninitialized_default_construct_n(softmaxes, rows.size());

        const float *const queries =
            views[Input::queries_input].as<float>() + _queries.batches.get_offset(batch);
        const float *const mask   = views[Input::mask_input].as<float>();
        float *const       output = views.back().as<float>() + _output.batches.get_offset(batch);

        for (Index block = 0; block < _blocks.count; ++block)
        {
            const Range keys = _blocks.range(block);
            PanelWriter(sizeof(float), key_panels, _head_size, keys.size())
                .write(0, _head_size, 0, keys.size(),
                       views[Input::keys_input].as<float>() + _keys.get_offset(batch, 0, keys.first),
                       _keys.row_stride, _keys.column_stride);
            PanelWriter(sizeof(float), value_panels, keys.size(), _width)
                .write(0, keys.size(), 0, _width,
                       views[Input::values_input].as<float>() + _values.get_offset(batch, keys.first, 0),
                       _values.row_stride, _values.column_stride);
            const Index mask_start = _mask.get_offset(batch, 0, keys.first);

            OnlineSoftmaxArgs args{.keys                  = keys.size(),
                                   .width                 = _width,
                                   .is_first              = block == 0,
                                   .is_last               = block + 1 == _blocks.count,
                                   .zeroes_undefined_rows = _attributes.zeroes_undefined_rows};
            for (Index row = rows.first; row < rows.last; row += args.rows)
            {
                args.rows      = choose_mr(rows.last - row);
                args.softmaxes = softmaxes + (row - rows.first);
                PerRow<const float *> query_rows{};
                PerRow<const float *> weight_rows{};
                for (Index index = 0; index < args.rows; ++index)
                {
                    query_rows[index]  = queries + (row + index) * _queries.row_stride;
                    weight_rows[index] = args.scores[index] = scores + index * _blocks.size;
                    args.masks[index] =
                        mask != nullptr ? mask + mask_start + (row + index) * _mask.row_stride : nullptr;
                    args.output[index] = output + (row + index) * _output.row_stride;
                }
                multiply(args.rows, query_rows, _head_size, key_panels, keys.size(), scale, false,
                         args.scores);
                if (views[Input::choice_input].handle != nullptr)
                {
                    apply_boolean_mask(views[Input::choice_input].as<std::uint8_t>() +
                                           _boolean_mask.get_offset(batch, row, keys.first),
                                       args);
                }
                update_online_softmax(args);
                multiply(args.rows, weight_rows, keys.size(), value_panels, _width, 1, !args.is_first,
                         args.output);
            }
        }
    }

    static void multiply(Index rows, const PerRow<const float *> &lhs, Index kc, const float *panels,
                         Index columns, float scale, bool accumulates, const PerRow<float *> &output)
    {
        const FusedActivation          no_activation;
        MicroKernelArgs<float>::Addend previous_output{{}, 1, true};
        std::ranges::copy(output, previous_output.rows.begin());
        run_gemm_kernel({.rows           = rows,
                         .columns        = columns,
                         .lhs            = &lhs,
                         .segment_length = kc,
                         .panels         = panels,
                         .scale          = scale,
                         .addends        = {previous_output},
                         .addend_count   = accumulates ? 1 : 0,
                         .activation     = &no_activation,
                         .output         = output,
                         .prefetch       = {reinterpret_cast<std::uintptr_t>(panels)}});
    }

    void apply_boolean_mask(const std::uint8_t *boolean_mask, const OnlineSoftmaxArgs &args) const
    {
        for (Index row = 0; row < args.rows; ++row, boolean_mask += _boolean_mask.row_stride)
        {
            float *const scores = args.scores[row];
            for (Index key = 0; key < args.keys; ++key)
            {
                const bool is_replaced =
                    (boolean_mask[key * _boolean_mask.column_stride] != 0) == _attributes.replaces_where;
                scores[key] = is_replaced ? _attributes.filler : scores[key];
            }
        }
    }

    ops::Attention      _attributes;
    Index               _head_size = 0;
    Index               _width     = 0;
    BatchedMatrixLayout _queries;
    BatchedMatrixLayout _keys;
    BatchedMatrixLayout _values;
    BatchedMatrixLayout _mask;
    BatchedMatrixLayout _boolean_mask;
    BatchedMatrixLayout _output;
    Partition           _rows;
    Partition           _blocks; // Partitions the keys.
    ParallelFor         _parallel_for;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(Attention, Attention);
} // namespace arm_compute::cpu
