#include "src/cpu/kernels/reduction/Lrn.h"

#include "src/cpu/kernels/common/Math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// Independent vectors whose operations are interleaved to hide latency.
template <int Count>
struct VectorGroup
{
    /// Zero-initializes. An implicit constructor would not be compiled for the target.
    HWY_INLINE VectorGroup()
    {
        set([](int) HWY_ATTR { return splat(0); });
    }

    template <typename Function>
    HWY_INLINE void set(const Function &function)
    {
        for_each([&](int n) HWY_ATTR { vectors[n] = function(n); });
    }
    template <typename Callback>
    static HWY_INLINE void for_each(const Callback &callback)
    {
        TIDEPOOL_UNROLL
        for (int n = 0; n < Count; ++n)
        {
            callback(n);
        }
    }
    HWY_INLINE Vector operator[](int n) const { return vectors[n]; }

    Vector vectors[Count];
};

/// Calls `callback(index, group, access)` for the vectors of a row, four at a time where possible.
template <typename Callback>
HWY_INLINE void for_each_group(Index length, const Callback &callback)
{
    constexpr int group_size = 4;
    Index         index      = 0;
    for (; index + group_size * lanes <= length; index += group_size * lanes)
    {
        callback(index, VectorGroup<group_size>{}, FullVector{});
    }
    for_each_vector(length - index, [&](Index rest, auto access) HWY_ATTR
                    { callback(index + rest, VectorGroup<1>{}, access); });
}

template <typename Add>
HWY_INLINE void add_rows(const float *src, StridedCount rows, Index length, float *dst, const Add &add)
{
    const auto sum_group = [=](Index index, auto window_sums, auto access) HWY_ATTR
    {
        const float *row = src + index;
        for (Index remaining = rows.count; remaining > 0; --remaining, row += rows.stride)
        {
            window_sums.set([&](int n) HWY_ATTR
                            { return add(window_sums[n], access.load(row + n * lanes)); });
        }
        window_sums.for_each([&](int n) HWY_ATTR { access.store(window_sums[n], dst + index + n * lanes); });
    };
    for_each_group(length, sum_group);
}

/// Computes one vector per row, whose windows extend beyond the row.
HWY_INLINE void sum_at_edge(const float *src, StridedCount rows, Index length, Index radius, Range centres,
                            float *dst, Index dst_stride)
{
    const hn::RebindToSigned<Tag> integers;
    const auto add_shifted = [&](Index start, bool is_first, auto src_access, auto dst_access) HWY_ATTR
    {
        // Load the nearest in-bounds vector and shift its lanes.
        const Index nearest = std::clamp<Index>(start, 0, std::max<Index>(length - lanes, 0));
        const auto  shifted_lanes =
            hn::Add(hn::Iota(integers, 0), hn::Set(integers, static_cast<std::int32_t>(start - nearest)));
        const auto wrapped_lanes = hn::And(shifted_lanes, hn::Set(integers, lanes - 1));
        const auto is_inside     = hn::RebindMask(tag, hn::Eq(shifted_lanes, wrapped_lanes));
        const auto sources       = hn::IndicesFromVec(tag, wrapped_lanes);
        for (Index row = 0; row < rows.count; ++row)
        {
            const Vector moved = hn::IfThenElseZero(
                is_inside, hn::TableLookupLanes(src_access.load(src + row * rows.stride + nearest), sources));
            float *const sum = dst + row * dst_stride;
            dst_access.store(is_first ? moved : hn::Add(dst_access.load(sum), moved), sum);
        }
    };
    const Index begin = std::max(centres.first - radius, 1 - lanes);
    for (Index start = begin; start <= std::min(centres.first + radius, length - 1); ++start)
    {
        if (centres.size() == lanes)
        {
            add_shifted(start, start == begin, FullVector{}, FullVector{});
        }
        else
        {
            if (length >= lanes)
            {
                add_shifted(start, start == begin, FullVector{}, TailVector{centres.size()});
            }
            else
            {
                add_shifted(start, start == begin, TailVector{length}, TailVector{centres.size()});
            }
        }
    }
}

HWY_INLINE Vector raise_to_three_quarters(Vector base)
{
    return hn::Mul(hn::Sqrt(base), hn::Sqrt(hn::Sqrt(base)));
}

/// Raises to the power of -0.75, in two thirds of the time of two roots and a division.
template <int Count>
HWY_INLINE void invert_three_quarter_power(VectorGroup<Count> &bases)
{
    // Integer arithmetic on the bits estimates base^-0.25 within 3.2%. Two iterations of the series of (1 -
    // error)^-p refine that to full precision.
    const hn::RebindToUnsigned<Tag> uint32_tag;
    VectorGroup<Count>              roots;
    VectorGroup<Count>              errors;
    const auto                      compute_error = [&](int n) HWY_ATTR
    {
        const Vector square = hn::Mul(roots[n], roots[n]);
        return hn::NegMulAdd(hn::Mul(square, bases[n]), square, splat(1));
    };
    roots.set(
        [&](int n) HWY_ATTR
        {
            return hn::BitCast(tag, hn::Sub(hn::Set(uint32_tag, 0x4F58CAE5),
                                            hn::ShiftRight<2>(hn::BitCast(uint32_tag, bases[n]))));
        });
    errors.set(compute_error);
    roots.set([&](int n) HWY_ATTR
              { return hn::Mul(roots[n], evaluate_polynomial(errors[n], 5.0f / 32, 0.25f, 1.0f)); });
    errors.set(compute_error);
    roots.set(
        [&](int n) HWY_ATTR
        {
            return hn::Mul(hn::Mul(hn::Mul(roots[n], roots[n]), roots[n]),
                           evaluate_polynomial(errors[n], 21.0f / 32, 0.75f, 1.0f));
        });

    // The estimate is inaccurate only for a base that is not a positive normal number.
    const auto has_converged = [&](Vector error) HWY_ATTR { return hn::Lt(hn::Abs(error), splat(0.005f)); };
    Vector     error_sum     = splat(0);
    errors.for_each([&](int n) HWY_ATTR { error_sum = hn::Add(error_sum, hn::Abs(errors[n])); });
    if (HWY_UNLIKELY(!hn::AllTrue(tag, has_converged(error_sum))))
    {
        roots.set(
            [&](int n) HWY_ATTR
            {
                return hn::IfThenElse(has_converged(errors[n]), roots[n],
                                      hn::Div(splat(1), raise_to_three_quarters(bases[n])));
            });
    }
    bases = roots;
}

/// `raise(group)` raises each base to the power of -beta.
template <typename Raise>
void normalize_row(const LrnParams &params, const float *input, float *window_sums, Index length,
                   const Raise &raise)
{
    const auto normalize_group = [=, scale = splat(params.scale),
                                  kappa = splat(params.kappa)](Index index, auto bases, auto access) HWY_ATTR
    {
        bases.set([&](int n) HWY_ATTR
                  { return hn::MulAdd(access.load(window_sums + index + n * lanes), scale, kappa); });
        raise(bases);
        bases.for_each(
            [&](int n) HWY_ATTR
            {
                access.store(hn::Mul(access.load(input + index + n * lanes), bases[n]),
                             window_sums + index + n * lanes);
            });
    };
    for_each_group(length, normalize_group);
}
} // namespace

void sum_squares(const float *src, StridedCount rows, Index length, float *dst)
{
    add_rows(src, rows, length, dst, [](Vector sum, Vector x) HWY_ATTR { return hn::MulAdd(x, x, sum); });
}

void sum_rows(const float *src, StridedCount rows, Index length, float *dst)
{
    add_rows(src, rows, length, dst, [](Vector sum, Vector x) HWY_ATTR { return hn::Add(sum, x); });
}

void sum_along_rows(const float *src, StridedCount rows, Index length, Index radius, Range centres,
                    float *dst, Index dst_stride)
{
    for (Index next = centres.first; next < centres.last;)
    {
        const Index interior_length =
            next < radius ? 0 : (std::min(centres.last, length - radius) - next) / lanes * lanes;
        if (interior_length > 0)
        {
            for (Index row = 0; row < rows.count; ++row)
            {
                sum_rows(src + row * rows.stride + next - radius, {2 * radius + 1, 1}, interior_length,
                         dst + row * dst_stride + next - centres.first);
            }
            next += interior_length;
            continue;
        }
        // The last vector overlaps the one before.
        const Index begin = std::max(std::min(next, centres.last - lanes), centres.first);
        next              = std::min(begin + lanes, centres.last);
        sum_at_edge(src, rows, length, radius, {begin, next}, dst + begin - centres.first, dst_stride);
    }
}

void compute_lrn(const LrnParams &params, const float *input, float *window_sums, Index length)
{
    const auto normalize_with = [&](const auto &power) HWY_ATTR
    {
        normalize_row(params, input, window_sums, length, [&](auto &bases) HWY_ATTR
                      { bases.set([&](int n) HWY_ATTR { return power(bases[n]); }); });
    };
    // The usual exponents need no logarithm.
    if (params.beta == 0.75f)
    {
        normalize_row(params, input, window_sums, length,
                      [](auto &bases) HWY_ATTR { invert_three_quarter_power(bases); });
    }
    else if (params.beta == 0.5f)
    {
        normalize_with([](Vector base) HWY_ATTR { return hn::Div(splat(1), hn::Sqrt(base)); });
    }
    else if (params.beta == 1)
    {
        normalize_with([](Vector base) HWY_ATTR { return hn::Div(splat(1), base); });
    }
    else
    {
        normalize_with([exponent = splat(-params.beta)](Vector base) HWY_ATTR
                       { return keep_nan(base, vector_exp(hn::Mul(hn::Log(tag, base), exponent))); });
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, sum_squares, (const float *src, StridedCount rows, Index length, float *dst),
                       (src, rows, length, dst));
TIDEPOOL_EXPORT_KERNEL(void, sum_rows, (const float *src, StridedCount rows, Index length, float *dst),
                       (src, rows, length, dst));
TIDEPOOL_EXPORT_KERNEL(void, sum_along_rows,
                       (const float *src, StridedCount rows, Index length, Index radius, Range centres,
                        float *dst, Index dst_stride),
                       (src, rows, length, radius, centres, dst, dst_stride));
TIDEPOOL_EXPORT_KERNEL(void, compute_lrn,
                       (const LrnParams &params, const float *input, float *window_sums, Index length),
                       (params, input, window_sums, length));
