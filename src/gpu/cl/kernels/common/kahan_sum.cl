// Four compensated (Kahan) float sums, whose error does not grow with the number of terms.
#include "src/gpu/cl/kernels/common/common.cl"

typedef struct
{
    float4 rounded;
    float4 compensation;
} KahanSum;

INLINE KahanSum make_kahan_sum(float4 initial)
{
    const KahanSum sum = {initial, (float4)0.0f};
    return sum;
}

/// Knuth's two-sum.
INLINE void kahan_add(KahanSum *sum, float4 term)
{
    const float4 rounded      = sum->rounded + term;
    const float4 rounded_term = rounded - sum->rounded;
    sum->compensation += (sum->rounded - (rounded - rounded_term)) + (term - rounded_term);
    sum->rounded = rounded;
}

INLINE float4 get_kahan_total(KahanSum sum)
{
    return select(sum.rounded, sum.rounded + sum.compensation, isfinite(sum.compensation));
}
