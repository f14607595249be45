// Fast math may round the operands of a GEMM to bfloat16, and nothing else.
#include "src/cpu/GemmType.h"
#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Registry.h"

#include <cmath>
#include <span>

namespace arm_compute::test
{
namespace
{
/// Rounds the reference's operands to bfloat16, if this processor's fast math does.
TestCase with_rounded_operands(TestCase test_case)
{
    test_case.reference = [exact = test_case.reference](Arrays in)
    {
        for (Array &operand :
             std::span(in).first(cpu::get_fast_math_gemm_type() == cpu::GemmType::Bf16 ? 2 : 0))
        {
            for (double &value : operand.values())
            {
                const double step = value != 0 ? std::exp2(std::ilogb(value) - 7) : 1;
                value             = std::nearbyint(value / step) * step;
            }
        }
        return exact(in);
    };
    return compute_expected(std::move(test_case));
}
} // namespace

TEST_CASE("fast math takes bfloat16 multiplications where the processor gains from them", "[dots]")
{
    const int                depth = GENERATE(32, 77, 1101);
    const FullyConnectedCase layer{.input = {depth, 13}, .outputs = 70, .activation = relu};
    FullyConnectedLayerInfo  layer_info = to_info(layer);
    layer_info.enable_fast_math         = true;

    const GemmCase product{.m            = 19,
                           .n            = 33,
                           .k            = depth,
                           .batches      = 2,
                           .is_b_batched = true,
                           .alpha        = 0.5F,
                           .addend       = GemmCase::Addend::Matrix,
                           .transposes_a = true};
    GEMMInfo       product_info = to_info(product);
    product_info.set_fast_math(true);

    std::array test_cases{make_test_case<Cpu>(layer), make_test_case<Cpu>(product),
                          make_test_case<Cpu>(ConvolutionCase{{7, 5, depth, 2}, 21}, DataLayout::NHWC)};
    test_cases[0].call = make_call<Cpu, NEFullyConnectedLayer, 4>(layer_info);
    test_cases[1].call = make_call<Cpu, NEGEMM, 4>(product.alpha, product.beta, product_info);
    test_cases[2].call = make_call<Cpu, NEConvolutionLayer, 4>(PadStrideInfo(), WeightsInfo(), Size2D(1, 1),
                                                               ActivationLayerInfo(), true);
    for (const TestCase &test_case : test_cases)
    {
        check_on_any_thread_count(with_rounded_operands(test_case),
                                  {.storage = Storage::Padded, .prepares = true});
        check(test_case);
    }
}
} // namespace arm_compute::test
