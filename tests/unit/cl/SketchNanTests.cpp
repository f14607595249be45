#include "tests/unit/cl/SketchFixture.h"

#include <cmath>

namespace arm_compute::test
{
TEST_CASE("a sketch's max pooling and clamp propagate NaN", "[cl][nan]")
{
    SketchFixture             fixture;
    const SketchFixture::Info input  = fixture.input(TensorShape(1, 4, 1));
    ITensorInfo *const        maxima = GpuPool2d::create_op(
        fixture.sketch, input, Pool2dAttributes().pool_type(PoolingType::MAX).pool_size(Size2D(2, 1)),
        GpuPool2dSettings());
    ITensorInfo *const output = fixture.context.create_tensor_info();
    GpuOutput::create_op(fixture.sketch,
                         GpuClamp::create_op(fixture.sketch, maxima, ClampAttributes().min_val(0).max_val(2)),
                         output);
    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(fixture.sketch));

    std::array<CLTensor, 2> tensors;
    tensors[0].allocator()->init(*input);
    tensors[1].allocator()->init(*output);
    std::ranges::for_each(tensors, [](CLTensor &tensor) { tensor.allocator()->allocate(); });
    tensors[0].map();
    std::ranges::copy(std::array{1.0f, NAN, 1.0f, 5.0f}, reinterpret_cast<float *>(tensors[0].buffer()));
    tensors[0].unmap();
    REQUIRE(runtime.run({&tensors[0], &tensors[1]}));

    const runtime_fixture::Values values = runtime_fixture::download(tensors[1]);
    CHECK(std::isnan(values.at(0)));
    CHECK(std::isnan(values.at(1)));
    CHECK(values.at(2) == 2);
}
} // namespace arm_compute::test
