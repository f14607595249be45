// Quantized deconvolution as one subconvolution per output phase. The phases run sequentially.
#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/convolution/Subconvolutions.h"
#include "src/cpu/operators/quantized/QuantizedGemmDriver.h"
#include "src/cpu/operators/quantized/QuantizedIm2col.h"
#include "src/runtime/HostMemory.h"

namespace arm_compute::cpu
{
namespace
{
/// The weights as one RHS matrix per pair of tap sets. Each packed matrix gets the size of the first, which
/// is the largest.
class QuantizedSubconvWeights
{
public:
    QuantizedSubconvWeights() = default;
    QuantizedSubconvWeights(const ops::SlidingWindow &window, const TensorDesc &weights)
        : _weights(weights), _ys(window.y, weights.shape[height_axis]),
          _xs(window.x, weights.shape[width_axis]),
          _matrix_bytes(
              round_up(static_cast<Index>(get_weights(_ys[0], _xs[0]).packed_bytes()), default_alignment))
    {
    }

    bool        is_packed() const { return _weights.packing != 0; }
    std::size_t packed_bytes() const { return _ys.count() * _xs.count() * _matrix_bytes; }

    PackedFormat get_packed_format() const
    {
        TensorDesc packed = make_dense(_weights.type, _weights.shape);
        // The sign distinguishes it from a convolution's format.
        packed.packing = -(_ys.count() * (_weights.shape[width_axis] + 1) + _xs.count());
        return {packed, packed_bytes()};
    }

    void pack(View src, View dst, IScheduler *scheduler = nullptr) const
    {
        for (Index set = 0; set < _ys.count() * _xs.count(); ++set)
        {
            const PhaseTaps y = _ys[set / _xs.count()];
            const PhaseTaps x = _xs[set % _xs.count()];
            get_weights(y, x).pack(src.as<std::byte>() + y.last * _weights.strides[height_axis] +
                                       x.last * _weights.strides[width_axis],
                                   dst + get_packed_offset(y, x), scheduler);
        }
    }

    KGroupWeights get_weights(const PhaseTaps &y, const PhaseTaps &x) const
    {
        const Dims &strides = _weights.strides;
        return {{_weights.type,
                 {1, _weights.shape[1], y.count, x.count, _weights.shape[0]},
                 {0, strides[1], -_ys.count() * strides[height_axis], -_xs.count() * strides[width_axis],
                  strides[0]}},
                1,
                KPacking::for_int8(_weights.type, true)};
    }

    std::size_t get_packed_offset(const PhaseTaps &y, const PhaseTaps &x) const
    {
        return (y.last % _ys.count() * _xs.count() + x.last % _xs.count()) * _matrix_bytes;
    }

private:
    TensorDesc _weights;
    TapSets    _ys;
    TapSets    _xs;
    Index      _matrix_bytes = 0;
};

/// The subconvolution of a whole phase. A phase without taps gets one that reads only padding, which yields
/// the bias.
Subconvolution get_full_subconvolution(const Phases &phases, Index phase)
{
    Subconvolution subconvolution = phases.get_subconvolution(phase, {0, phases.length()});
    if (subconvolution.taps.count == 0)
    {
        subconvolution.taps   = phases.sets()[0];
        subconvolution.window = {1, 1, subconvolution.outputs + subconvolution.taps.count, 0};
    }
    return subconvolution;
}

class QuantizedDeconvolution final : public CpuOperator
{
public:
    explicit QuantizedDeconvolution(const ops::QuantizedGemm<ops::Deconvolution> &attributes)
        : _float_op(attributes.float_op), _output_stage(attributes.bounds, attributes.float_op.activation)
    {
    }

    PackedFormat get_weights_format(const TensorDesc &constant) const override
    {
        return QuantizedSubconvWeights(_float_op.window, constant).get_packed_format();
    }

    void pack_weights(const TensorDesc &constant, View source, View destination) const override
    {
        QuantizedSubconvWeights(_float_op.window, constant).pack(source, destination);
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const TensorDesc &weights = operands[ops::weights_input];

        _ys            = Phases(_float_op, height_axis, operands);
        _xs            = Phases(_float_op, width_axis, operands);
        _weights       = QuantizedSubconvWeights(_float_op.window, weights);
        _packing_bytes = _weights.is_packed() ? 0 : _weights.packed_bytes();
        _thread_count  = thread_count;
        // The GEMM always gets packed weights.
        std::ranges::copy(operands, _operands.begin());
        _operands[ops::weights_input] = _weights.get_packed_format().operand;

        std::size_t gemm_bytes = 0;
        for_each_phase([&](const Subconvolution &, const Subconvolution &, const QuantizedGemmDriver &,
                           std::size_t size_bytes) { gemm_bytes = std::max(gemm_bytes, size_bytes); });
        return _packing_bytes + gemm_bytes;
    }

    void run(Views views, const RunContext &context) const override
    {
        if (!_weights.is_packed())
        {
            _weights.pack(views[ops::weights_input], context.workspace, context.scheduler);
        }
        const View        packed    = _weights.is_packed() ? views[ops::weights_input] : context.workspace;
        const TensorDesc &output    = _operands.back();
        const auto        run_phase = [&](const Subconvolution &y, const Subconvolution &x,
                                          const QuantizedGemmDriver &gemm, std::size_t)
        {
            std::array<View, operand_count> phase_views;
            std::ranges::copy(views, phase_views.begin());
            phase_views[ops::weights_input] = packed + _weights.get_packed_offset(y.taps, x.taps);
            phase_views.back()              = views.back() + (y.first_output * output.strides[height_axis] +
                                                              x.first_output * output.strides[width_axis]) *
                                                                 output.element_size();

            Im2colGeometry im2col{
                _operands[ops::image_input], {}, 1, y.taps.count, x.taps.count, y.outputs, x.outputs};
            im2col.window.y = y.window;
            im2col.window.x = x.window;
            gemm.run(QuantizedIm2col(im2col, views[ops::image_input].as<void>(),
                                     gemm.output_stage().read_parameter(views, ops::input_zero_point_input)),
                     phase_views, context.skip_workspace(_packing_bytes));
        };
        for_each_phase(run_phase);
    }

private:
    static constexpr std::size_t operand_count = ops::integer_input_count + 1;

    /// Calls `callback(y, x, driver, workspace_bytes)` with a driver that is reshaped for each phase.
    template <typename Callback>
    void for_each_phase(const Callback &callback) const
    {
        const TensorDesc   &output = _operands.back();
        QuantizedGemmDriver gemm(_output_stage);
        for (Index phase = 0; phase < _ys.count() * _xs.count(); ++phase)
        {
            const Subconvolution y = get_full_subconvolution(_ys, phase / _xs.count());
            const Subconvolution x = get_full_subconvolution(_xs, phase % _xs.count());
            const FlatAxes       pixels{{output.shape[batch_axis], output.strides[batch_axis]},
                                        {y.outputs, _ys.count() * output.strides[height_axis]},
                                        {x.outputs, _xs.count() * output.strides[width_axis]}};
            callback(y, x, gemm,
                     gemm.reshape({1, false, pixels, output.strides[channel_axis]},
                                  _weights.get_weights(y.taps, x.taps), _operands, _thread_count));
        }
    }

    ops::Deconvolution                    _float_op;
    GemmOutputStage                       _output_stage;
    std::array<TensorDesc, operand_count> _operands;
    QuantizedSubconvWeights               _weights;
    Phases                                _ys;
    Phases                                _xs;
    std::size_t                           _packing_bytes = 0;
    int                                   _thread_count  = 1;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(QuantizedGemm<ops::Deconvolution>, QuantizedDeconvolution);
} // namespace arm_compute::cpu
