#include "src/cpu/kernels/gemm/OnlineSoftmax.h"

#include <cmath>
#include <utility>

#include "src/cpu/kernels/common/Math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
constexpr float infinity = std::numeric_limits<float>::infinity();

/// Adds the mask, and returns the largest result.
HWY_INLINE float mask_scores(float *scores, const float *mask, Index count)
{
    const Vector lowest    = splat(-infinity);
    Vector       max_score = lowest;
    for_each_vector(count,
                    [&](Index index, auto access) HWY_ATTR
                    {
                        Vector score = access.load_or(scores + index, lowest);
                        if (mask != nullptr)
                        {
                            score = hn::Add(score, access.load(mask + index));
                            access.store(score, scores + index);
                        }
                        max_score = hn::Max(max_score, score);
                    });
    return hn::GetLane(hn::MaxOfLanes(tag, max_score));
}

/// Replaces each score by exp(score - shift), and returns their sum.
HWY_INLINE float exponentiate(float *scores, float shift, Index count)
{
    Vector sum = splat(0);
    for_each_vector(count,
                    [&](Index index, auto access) HWY_ATTR
                    {
                        const Vector weight = vector_exp(
                            hn::Sub(access.load_or(scores + index, splat(-infinity)), splat(shift)));
                        access.store(weight, scores + index);
                        sum = hn::Add(sum, weight);
                    });
    return sum_lanes(sum);
}

HWY_INLINE void scale_row(float *values, float factor, Index count)
{
    for_each_vector(count, [&](Index index, auto access) HWY_ATTR
                    { access.store(hn::Mul(access.load(values + index), splat(factor)), values + index); });
}
} // namespace

void update_online_softmax(const OnlineSoftmaxArgs &args)
{
    // The rows go through each stage together, so that their reductions across the lanes overlap.
    PerRow<float> shifts;
    PerRow<float> decays;
    for (Index row = 0; row < args.rows; ++row)
    {
        float      &max_score    = args.softmaxes[row].max_score;
        const float previous_max = std::exchange(
            max_score, std::max(mask_scores(args.scores[row], args.masks[row], args.keys), max_score));
        // While every key is masked the weights are 0, as a later block may still have one that is not.
        shifts[row] = max_score == -infinity ? 0 : max_score;
        decays[row] = args.is_first ? 0 : std::exp(previous_max - shifts[row]);
    }
    for (Index row = 0; row < args.rows; ++row)
    {
        float &sum = args.softmaxes[row].sum;
        sum        = sum * decays[row] + exponentiate(args.scores[row], shifts[row], args.keys);
    }
    for (Index row = 0; row < args.rows; ++row)
    {
        const float sum    = args.softmaxes[row].sum;
        const float factor = args.is_last ? 1 / sum : 1;
        if (args.is_last && args.zeroes_undefined_rows && !(sum > 0))
        {
            std::fill_n(args.scores[row], args.keys, 0.0f);
            std::fill_n(args.output[row], args.width, 0.0f);
            continue;
        }
        scale_row(args.scores[row], factor, args.is_last ? args.keys : 0);
        scale_row(args.output[row], decays[row] * factor, args.is_first ? 0 : args.width);
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, update_online_softmax, (const OnlineSoftmaxArgs &args), (args));
