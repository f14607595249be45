#include "src/cpu/kernels/convolution/WindowKernel.h"

#include "src/cpu/kernels/common/DotIntrinsics-inl.h"
#include "src/cpu/kernels/common/Simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
// A reducer computes one vector position of each row. `Access` is FullVector or TailVector.

template <typename Access, typename T = float>
class WindowReducer
{
public:
    HWY_INLINE WindowReducer(const WindowKernelArgs<T> &args, Index index, Access access)
        : _args(args), _index(index), _access(access)
    {
    }

    HWY_INLINE Index get_input_offset() const { return _index; }
    HWY_INLINE VectorOf<T> read(const T *src) const { return _access.load(src); }
    HWY_INLINE Vector      load_weight(Index /*offset*/) const { return splat(0); }
    HWY_INLINE VectorOf<T> finalize(VectorOf<T> accumulator, Index /*row*/) const { return accumulator; }

protected:
    const WindowKernelArgs<T> &_args;
    Index                      _index;
    Access                     _access;
};

template <typename Access>
struct BroadcastWeights : WindowReducer<Access>
{
    HWY_INLINE BroadcastWeights(const WindowKernelArgs<float> &args, Index index, Access access)
        : WindowReducer<Access>(args, index, access)
    {
    }

    HWY_INLINE Vector get_initial_value() const
    {
        return splat(this->_args.bias != nullptr ? *this->_args.bias : 0);
    }
    HWY_INLINE Vector load_weight(Index offset) const { return splat(this->_args.weights[offset]); }
    HWY_INLINE Vector add(Vector accumulator, Vector value, Vector factor) const
    {
        return hn::MulAdd(value, factor, accumulator);
    }

    HWY_INLINE Vector finalize(Vector accumulator, Index /*row*/) const
    {
        return clamp_vector(accumulator, splat(this->_args.activation.min),
                            splat(this->_args.activation.max));
    }
};

template <typename Access>
struct VectorWeights : BroadcastWeights<Access>
{
    HWY_INLINE VectorWeights(const WindowKernelArgs<float> &args, Index index, Access access)
        : BroadcastWeights<Access>(args, index, access)
    {
    }

    HWY_INLINE Vector get_initial_value() const
    {
        return this->_args.bias != nullptr ? this->_access.load(this->_args.bias + this->_index) : splat(0);
    }
    HWY_INLINE Vector load_weight(Index offset) const
    {
        return this->_access.load(this->_args.weights + this->_index + offset);
    }
};

template <typename Access>
struct Int16Pairs : WindowReducer<Access, std::int32_t>
{
    HWY_INLINE Int16Pairs(const WindowKernelArgs<std::int32_t> &args, Index index, Access access)
        : WindowReducer<Access, std::int32_t>(args, index, access)
    {
    }

    HWY_INLINE IntVector get_initial_value() const { return hn::Zero(integer_tag); }
    HWY_INLINE IntVector load_weight(Index offset) const
    {
        return this->_access.load(this->_args.weights + this->_index + offset);
    }
    HWY_INLINE IntVector add(IntVector accumulator, IntVector value, IntVector factor) const
    {
        return dot_int16(value, factor, accumulator);
    }
};

/// For a depth multiplier: replicates each input element to the lanes that read it.
template <typename Access>
class ReplicatedInputs : public VectorWeights<Access>
{
public:
    HWY_INLINE ReplicatedInputs(const WindowKernelArgs<float> &args, Index index, Access access)
        : VectorWeights<Access>(args, index, access), _first(index / args.multiplier)
    {
        const Index  remaining_inputs = args.length / args.multiplier - _first;
        Index        repeats          = index % args.multiplier;
        std::int32_t source           = 0;
        std::int32_t sources[lanes];
        for (std::int32_t &lane : sources)
        {
            lane    = source;
            repeats = repeats + 1 < args.multiplier ? repeats + 1 : 0;
            source += repeats == 0 ? 1 : 0;
        }
        _sources = hn::SetTableIndices(tag, sources);
        _count   = std::min(remaining_inputs, lanes);
    }

    HWY_INLINE Index  get_input_offset() const { return _first; }
    HWY_INLINE Vector read(const float *src) const
    {
        return hn::TableLookupLanes(_count == lanes ? load(src) : TailVector{_count}.load(src), _sources);
    }

private:
    Index                                                                          _first;
    Index                                                                          _count;
    decltype(hn::SetTableIndices(tag, static_cast<const std::int32_t *>(nullptr))) _sources;
};

template <typename Access>
struct Maximum : WindowReducer<Access>
{
    HWY_INLINE Maximum(const WindowKernelArgs<float> &args, Index index, Access access)
        : WindowReducer<Access>(args, index, access)
    {
    }

    HWY_INLINE Vector get_initial_value() const { return splat(this->_args.empty_window_max); }
    HWY_INLINE Vector add(Vector maximum, Vector value, Vector /*factor*/) const
    {
        return compute_maximum(maximum, value);
    }
};

template <typename Access>
struct Mean : WindowReducer<Access>
{
    HWY_INLINE Mean(const WindowKernelArgs<float> &args, Index index, Access access)
        : WindowReducer<Access>(args, index, access)
    {
    }

    HWY_INLINE Vector get_initial_value() const { return splat(0); }
    HWY_INLINE Vector add(Vector accumulator, Vector value, Vector /*factor*/) const
    {
        return hn::Add(accumulator, value);
    }

    HWY_INLINE Vector finalize(Vector accumulator, Index row) const
    {
        const WindowKernelArgs<float> &args = this->_args;
        accumulator                         = hn::Mul(
            accumulator, splat(args.row_scales != nullptr ? args.scale * args.row_scales[row] : args.scale));
        return args.element_scales != nullptr
                   ? hn::Mul(accumulator, this->_access.load(args.element_scales + this->_index))
                   : accumulator;
    }
};

template <typename Access>
struct RootMeanSquare : Mean<Access>
{
    HWY_INLINE RootMeanSquare(const WindowKernelArgs<float> &args, Index index, Access access)
        : Mean<Access>(args, index, access)
    {
    }

    HWY_INLINE Vector add(Vector accumulator, Vector value, Vector /*factor*/) const
    {
        return hn::MulAdd(value, value, accumulator);
    }
    HWY_INLINE Vector finalize(Vector accumulator, Index row) const
    {
        return hn::Sqrt(Mean<Access>::finalize(accumulator, row));
    }
};

template <template <typename...> class Kind, int Rows, int GroupSize, typename T>
HWY_NOINLINE void compute_window_rows(const WindowKernelArgs<T> &shared_args, Index first_row)
{
    const WindowKernelArgs<T> args    = shared_args; // A local copy, which the stores cannot alias.
    const auto                compute = [&]<typename Access>(Index index, Access access) HWY_ATTR
    {
        const Kind<Access> reducer(args, index, access);
        const T *const     input = args.input + first_row * args.input_stride + reducer.get_input_offset();
        VectorOf<T>        accumulators[Rows];
        TIDEPOOL_UNROLL
        for (auto &accumulator : accumulators)
        {
            accumulator = reducer.get_initial_value();
        }
        for (const Tap *tap = args.taps.data(); tap != args.taps.data() + args.taps.size(); tap += GroupSize)
        {
            VectorOf<T> weights[GroupSize];
            TIDEPOOL_UNROLL
            for (int tap_index = 0; tap_index < GroupSize; ++tap_index)
            {
                weights[tap_index] = reducer.load_weight(tap[tap_index].weight);
            }
            // Each input is loaded once for all rows whose windows contain it.
            const T *src = input + tap->input;
            TIDEPOOL_UNROLL
            for (int position = 0; position < Rows + GroupSize - 1; ++position, src += args.input_stride)
            {
                const auto value = reducer.read(src);
                TIDEPOOL_UNROLL
                for (int tap_index = 0; tap_index < GroupSize; ++tap_index)
                {
                    if (const int row = position - tap_index; row >= 0 && row < Rows)
                    {
                        accumulators[row] = reducer.add(accumulators[row], value, weights[tap_index]);
                    }
                }
            }
        }
        T *dst = args.output + first_row * args.output_stride + index;
        TIDEPOOL_UNROLL
        for (int row = 0; row < Rows; ++row, dst += args.output_stride)
        {
            access.store(reducer.finalize(accumulators[row], first_row + row), dst);
        }
    };
    for_each_vector(args.length, compute);
}

/// Eight accumulators hide the latency of two FMA units, and share each weight load.
constexpr int max_window_rows = TIDEPOOL_FAST_TARGET ? 8 : 4;

template <template <typename...> class Kind, int GroupSize = 1, int Rows = max_window_rows, typename T>
void run_window_rows(const WindowKernelArgs<T> &args, Index row)
{
    for (; row + Rows <= args.rows; row += Rows)
    {
        compute_window_rows<Kind, Rows, GroupSize>(args, row);
    }
    if constexpr (Rows > 1)
    {
        run_window_rows<Kind, GroupSize, TIDEPOOL_FAST_TARGET ? Rows / 2 : 1>(args, row);
    }
}

/// Uses the kernel for `args.tap_group_size` if that is one of `GroupSizes`.
template <template <typename...> class Kind, int... GroupSizes, typename T>
void run_tap_groups(const WindowKernelArgs<T> &args)
{
    auto run = &run_window_rows<Kind, 1, max_window_rows, T>;
#if TIDEPOOL_FAST_TARGET
    ((run = args.tap_group_size == GroupSizes ? &run_window_rows<Kind, GroupSizes, max_window_rows, T> : run),
     ...);
#endif
    run(args, 0);
}
} // namespace

void run_window_kernel(const WindowKernelArgs<float> &args)
{
    switch (args.operation)
    {
        case WindowOperation::VectorWeights:
            if (args.multiplier == 1)
            {
                run_window_rows<VectorWeights>(args, 0);
            }
            else
            {
                run_window_rows<ReplicatedInputs>(args, 0);
            }
            break;
        case WindowOperation::BroadcastWeights:
            run_tap_groups<BroadcastWeights, 3, 5, 7>(args);
            break;

        case WindowOperation::Maximum:
            return run_window_rows<Maximum>(args, 0);
        case WindowOperation::Mean:
            return run_window_rows<Mean>(args, 0);
        case WindowOperation::RootMeanSquare:
            return run_window_rows<RootMeanSquare>(args, 0);
    }
    apply_activation_to_rows(args.activation.second_pass, args.output, args.rows, args.length,
                             args.output_stride);
}

void run_int16_window_kernel(const WindowKernelArgs<std::int32_t> &args)
{
    run_tap_groups<Int16Pairs, 3>(args);
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, run_window_kernel, (const WindowKernelArgs<float> &args), (args));
TIDEPOOL_EXPORT_KERNEL(void, run_int16_window_kernel, (const WindowKernelArgs<std::int32_t> &args), (args));
