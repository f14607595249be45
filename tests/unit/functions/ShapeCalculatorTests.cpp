#include "arm_compute/core/TensorInfo.h"
#include "arm_compute/core/utils/misc/ShapeCalculator.h"
#include "tests/support/Catch.h"

namespace arm_compute::test
{
TEST_CASE("the shape calculator gives each function's output, for any type", "[functions]")
{
    using namespace misc::shape_calculator;
    using Shape = TensorShape;
    const Shape         shape(8, 6, 4);
    const TensorInfo    nchw(shape, 1, DataType::QASYMM8);
    const TensorInfo    nhwc(Shape(4, 8, 6), 1, DataType::F16, DataLayout::NHWC);
    const auto          weights = [](const Shape &extents) { return TensorInfo(extents, 1, DataType::F32); };
    const PadStrideInfo stride_two(2, 2, 1, 1);

    CHECK(compute_deep_convolution_shape(nchw, weights({3, 3, 2, 10}), stride_two) == Shape(4, 3, 10));
    CHECK(compute_deep_convolution_shape(nhwc, weights({4, 3, 1, 5}), {}) == Shape(5, 6, 6));
    CHECK(compute_depthwise_convolution_shape(nchw, weights({3, 3, 8}), {stride_two, 2, {}, {1, 1}}) ==
          Shape(4, 3, 8));
    CHECK(compute_deconvolution_output_shape(deconvolution_output_dimensions(8, 6, 3, 4, stride_two), nhwc,
                                             weights({4, 3, 4, 7})) == Shape(7, 15, 12));
    CHECK(compute_pool_shape(nhwc, PoolingLayerInfo(PoolingType::AVG)) == Shape(4));
    CHECK(compute_reduced_shape(shape, 1, false) == Shape(8, 4));
    CHECK(calculate_reduce_mean_shape(&nchw, Coordinates(0, 1), true) == Shape(1, 1, 4));
    CHECK(compute_permutation_output_shape(nchw, PermutationVector(2U, 0U, 1U)) == Shape(4, 8, 6));
    CHECK(compute_transposed_shape(nchw) == Shape(6, 8, 4));
    CHECK(compute_flatten_shape(&nchw) == Shape(192));
    CHECK(compute_padded_shape(shape, {{1, 2}, {0, 1}}) == Shape(11, 7, 4));
    CHECK(compute_tiled_shape(shape, {2, 1, 3}) == Shape(16, 6, 12));
    CHECK(compute_slice_shape(shape, Coordinates(1, 2), Coordinates(4, 3)) == Shape(3, 1, 4));
    CHECK(compute_strided_slice_shape(nchw, Coordinates(0, 1), Coordinates(8, 2), Coordinates(3, 1), 0, 0,
                                      2) == Shape(3, 4));
    CHECK(compute_gather_shape(shape, Shape(5), 1) == Shape(8, 5, 4));
    CHECK(compute_stack_shape(nchw, 1, 3) == Shape(8, 3, 6, 4));
    CHECK(compute_depth_to_space_shape(shape, DataLayout::NCHW, 2) == Shape(16, 12));
    CHECK(compute_space_to_depth_shape(&nhwc, 2) == Shape(16, 4, 3));
    CHECK(compute_batch_to_space_shape(DataLayout::NCHW, Shape(2, 3, 4, 6), 3, 2) == Shape(6, 6, 4));
    CHECK(compute_space_to_batch_shape(&nchw, 2, 3, {1, 0}, {1, 0}) == Shape(5, 2, 4, 6));
    CHECK(calculate_concatenate_shape(std::vector{&nchw, &nchw}, 2) == Shape(8, 6, 8));

    CHECK_THROWS_WITH(compute_deep_convolution_shape(nchw, weights({9, 9, 4}), {}), contains_text("kernel"));
    CHECK_THROWS_WITH(deconvolution_output_dimensions(1, 1, 1, 1, stride_two), contains_text("padding"));
}
} // namespace arm_compute::test
