#include "arm_compute/runtime/functions/GEMM.h"

#include "src/functions/Call.h"
#include "src/functions/GemmOptions.h"

namespace arm_compute::functions
{
namespace
{
Call<ops::Gemm> make_call(Argument a, Argument b, Argument c, Argument d, float alpha, float beta,
                          const GEMMInfo &gemm_info)
{
    // A vector that several rows share is a bias, which may be packed. Otherwise c is data, unless it is
    // constant.
    const bool is_bias =
        a && c &&
        (c.info->constness() == Constness::Constant ||
         (c.info->num_dimensions() == 1 && a.info->dimension(gemm_info.pretranspose_A() ? 0 : 1) > 1));
    const Argument  addend = beta != 0 ? c : nullptr;
    TensorParameter output = make_output("d", d);
    output.is_also_read    = gemm_info.accumulate();
    return {
        "GEMM",
        make_gemm_op(gemm_info, alpha, beta),
        {make_input("a", a, matrices(gemm_info.pretranspose_A())),
         make_weights("b", b, matrices(gemm_info.pretranspose_B())).with_constness(gemm_info.b_constness()),
         (is_bias ? make_weights("c", addend, any_shape()) : make_input("c", addend)).optional(), output},
        gemm_info.gemmlowp_output_stage().type != GEMMLowpOutputStageType::NONE
            ? make_error("a float product takes no output stage")
            : check_gemm_info(gemm_info)};
}
} // namespace

template <typename Backend>
void GEMM<Backend>::configure(const Tensor *a, const Tensor *b, const Tensor *c, Tensor *d, float alpha,
                              float beta, const GEMMInfo &gemm_info)
{
    configure_call<Backend>(make_call(a, b, c, d, alpha, beta, gemm_info));
}

template <typename Backend>
Status GEMM<Backend>::validate(const ITensorInfo *a, const ITensorInfo *b, const ITensorInfo *c,
                               const ITensorInfo *d, float alpha, float beta, const GEMMInfo &gemm_info)
{
    return validate_call<Backend>(make_call(a, b, c, d, alpha, beta, gemm_info));
}

TIDEPOOL_INSTANTIATE_FUNCTION(GEMM);
} // namespace arm_compute::functions
