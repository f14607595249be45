#include "src/core/operators/Convolution.h"
#include "src/core/operators/Elementwise.h"
#include "src/core/operators/MatMul.h"
#include "src/core/operators/Pooling.h"
#include "src/cpu/Operators.h"
#include "tests/support/Catch.h"

namespace arm_compute::test
{
TEST_CASE("the CPU's scratch for large F16 tensors is the size of a tile", "[functions][half]")
{
    const auto get_workspace_bytes = [](const auto &attributes, std::initializer_list<TensorDesc> operands)
    { return cpu::create_fp16(attributes)->reshape({operands.begin(), operands.size()}, 1); };
    const TensorDesc         image   = make_nhwc_desc(DataType::F16, {2, 64, 2160, 3840});
    const TensorDesc         filters = make_nhwc_desc(DataType::F16, {64, 64, 3, 3});
    const TensorDesc         planes  = make_dense_in_order(DataType::F16, {64, 3, 3}, {1, 2, 0});
    const TensorDesc         matrix  = make_dense(DataType::F16, {20000, 1024});
    const ops::SlidingWindow window(PadStrideInfo(1, 1, 1, 1));
    constexpr std::size_t    kibibyte = 1024;

    CHECK(get_workspace_bytes(ops::Arithmetic(), {image, image, image}) <= 256 * kibibyte);
    CHECK(get_workspace_bytes(ops::DepthwiseConvolution{window, 1, {}}, {image, planes, {}, image}) <=
          256 * kibibyte);
    CHECK(get_workspace_bytes(ops::Pooling{PoolingType::MAX, {{3, 3}}, window}, {image, image, {}}) <=
          256 * kibibyte);
    CHECK(get_workspace_bytes(ops::Convolution{window, 1, {}}, {image, filters, {}, {}, image}) <=
          4096 * kibibyte);
    CHECK(
        get_workspace_bytes(
            ops::Gemm(), {matrix, permuted(matrix, {1, 0}), {}, make_dense(DataType::F16, {20000, 20000})}) <=
        2048 * kibibyte);
}
} // namespace arm_compute::test
