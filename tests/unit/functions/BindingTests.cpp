// What all functions do alike: checking, following changes, and rejecting overlaps.
#include "arm_compute/runtime/SubTensor.h"
#include "tests/support/Catch.h"
#include "tests/support/MemoryFixture.h"

#include <cmath>

namespace arm_compute::test::runtime_fixture
{
namespace
{
struct ConvolutionFixture
{
    static Values run_new_function(const TensorShape &shape, unsigned int seed = 0)
    {
        ConvolutionFixture fresh;
        fresh.input = make_filled_tensor(shape, seed);
        fresh.configure();
        fresh.output.allocator()->allocate();
        return fresh.run();
    }

    void configure() { layer.configure(&input, &weights, nullptr, &output, same_padding); }

    Values run()
    {
        layer.run();
        return read_values(output);
    }

    Tensor             input   = make_filled_tensor(TensorShape(8, 8, 3));
    Tensor             weights = make_filled_tensor(TensorShape(3, 3, 3, 2), 1);
    Tensor             output;
    NEConvolutionLayer layer;
};
} // namespace

TEST_CASE_METHOD(ConvolutionFixture, "configure() names the function, the operand and the values",
                 "[functions]")
{
    std::string operand;
    std::string values;
    SECTION("mismatched types")
    {
        weights.info()->set_data_type(DataType::S32);
        operand = "weights";
        values  = "S32";
    }
    SECTION("a wrong channel count")
    {
        weights = make_unallocated_tensor(TensorShape(3, 3, 4, 2));
        operand = "weights have 4";
        values  = "has 3";
    }
    SECTION("a wrong output shape")
    {
        output  = make_unallocated_tensor(TensorShape(8, 7, 2));
        operand = "output is 8x7x2";
        values  = "must be 8x8x2";
    }
    SECTION("a size that overflows")
    {
        input   = make_unallocated_tensor(TensorShape(1U << 30, 1U << 30, 3, 1U << 30));
        operand = "input is too large";
        values  = "1073741824x1073741824";
    }
    CHECK_THROWS_WITH(configure(),
                      contains_text("NEConvolutionLayer") && contains_text(operand) && contains_text(values));
    const Status status =
        NEConvolutionLayer::validate(input.info(), weights.info(), nullptr, output.info(), same_padding);
    CHECK_THAT(status.error_description(), contains_text(operand));
    CHECK_THROWS_WITH(layer.run(), contains_text("configure()"));
}

TEST_CASE_METHOD(ConvolutionFixture, "run() names a tensor that it cannot use", "[functions]")
{
    configure();
    CHECK_THROWS_WITH(layer.run(), contains_text("output has no memory"));
    output.allocator()->allocate();

    input.info()->set_data_type(DataType::S32);
    CHECK_THROWS_WITH(layer.run(), contains_text("input was configured as F32"));

    auto temporary = std::make_unique<Tensor>(make_filled_tensor(TensorShape(8, 8, 3)));
    layer.configure(temporary.get(), &weights, nullptr, &output, same_padding);
    temporary.reset();
    CHECK_THROWS_WITH(layer.run(), contains_text("input has been destroyed"));
}

TEST_CASE_METHOD(ConvolutionFixture, "a function configured again equals a fresh one", "[functions]")
{
    weights.info()->set_are_values_constant(GENERATE(false, true));
    for (const TensorShape &shape : {TensorShape(8, 8, 3), TensorShape(5, 7, 3), TensorShape(8, 8, 3)})
    {
        input = make_filled_tensor(shape);
        configure();
        output.allocator()->allocate();
        CHECK(run() == run_new_function(shape));

        const Tensor     invalid = make_filled_tensor(TensorShape(6, 6, 5));
        const TensorInfo before  = *output.info();
        CHECK_THROWS(layer.configure(&invalid, &weights, nullptr, &output, same_padding));
        CHECK(TensorInfo(*output.info()) == before);
        write_pattern(input, 2);
        CHECK(run() == run_new_function(shape, 2));
    }
}

TEST_CASE_METHOD(ConvolutionFixture, "one packing of constant weights serves every image size", "[functions]")
{
    weights.info()->set_are_values_constant(true);
    for (const TensorShape &shape : {TensorShape(224, 224, 3), TensorShape(90, 90, 3),
                                     TensorShape(24, 24, 3, 4), TensorShape(224, 224, 3)})
    {
        input = make_filled_tensor(shape);
        configure();
        output.allocator()->allocate();
        CHECK(run() == run_new_function(shape));
        weights.allocator()->free();
    }
}

TEST_CASE_METHOD(ConvolutionFixture, "run() follows shapes that fit each other and their memory",
                 "[functions]")
{
    configure();
    output.allocator()->allocate();

    input.info()->set_tensor_shape(TensorShape(5, 7, 3));
    CHECK_THROWS_WITH(layer.run(), contains_text("must be 5x7x2"));
    output.info()->set_tensor_shape(TensorShape(5, 7, 2));
    write_pattern(input);
    CHECK(run() == run_new_function(TensorShape(5, 7, 3)));

    input.info()->set_tensor_shape(TensorShape(9, 8, 3));
    output.info()->set_tensor_shape(TensorShape(9, 8, 2));
    CHECK_THROWS_WITH(layer.run(), contains_text("input needs 864 bytes") && contains_text("has 768"));
}

TEST_CASE_METHOD(ConvolutionFixture, "run() follows padding added later, but keeps the layout", "[functions]")
{
    input.allocator()->free();
    configure();
    for (Tensor *tensor : {&input, &output})
    {
        tensor->info()->set_data_layout(DataLayout::NHWC).auto_padding();
        tensor->allocator()->allocate();
    }
    write_pattern(input);
    CHECK(run() == run_new_function(TensorShape(8, 8, 3)));
}

TEST_CASE_METHOD(ConvolutionFixture, "run() keeps nothing of earlier buffers or scratch", "[functions]")
{
    const TensorShape shape(8, 8, 3);
    const auto        manager = make_manager();
    Allocator         allocator;
    layer = NEConvolutionLayer(manager);
    configure();
    output.allocator()->allocate();

    MemoryGroup group(manager);
    Tensor      whole_pool;
    REQUIRE(manager->statistics().planned_bytes > 0);
    manage_and_allocate(group, whole_pool, TensorShape(manager->statistics().planned_bytes / sizeof(float)));
    manager->populate(allocator, 1);
    for (unsigned int seed = 0; seed < 3; ++seed)
    {
        group.acquire();
        std::fill_n(reinterpret_cast<float *>(whole_pool.buffer()), whole_pool.info()->dimension(0), NAN);
        group.release();

        Values buffer = generate_pattern(shape, seed);
        REQUIRE(input.allocator()->import_memory(buffer.data()));
        CHECK(run() == run_new_function(shape, seed));
    }
}

TEST_CASE_METHOD(ConvolutionFixture, "an inferred output stays so after the program sets a correct shape",
                 "[functions]")
{
    configure();
    input = make_filled_tensor(TensorShape(5, 7, 3));
    output.info()->set_tensor_shape(TensorShape(5, 6, 2));
    CHECK_THROWS_WITH(configure(), contains_text("must be 5x7x2"));
    output.info()->set_tensor_shape(TensorShape(5, 7, 2));
    output.allocator()->allocate();
    GENERATE(true, false) ? configure() : layer.run();

    input = make_filled_tensor(TensorShape(4, 4, 3));
    configure();
    CHECK(output.info()->tensor_shape() == TensorShape(4, 4, 2));
}

TEST_CASE("ten runs of relu, convolution and add leave their input as it was", "[functions]")
{
    const TensorShape shape(9, 7, 4);
    const Tensor      input   = make_filled_tensor(shape);
    const auto        manager = make_manager();
    Allocator         allocator;
    ResidualNetwork   chain(manager, manager);
    chain.group.manage(&chain.input);
    chain.activation.configure(&input, &chain.input, relu);
    chain.group.manage(&chain.convolved);
    chain.convolution.configure(&chain.input, &chain.weights, nullptr, &chain.convolved, same_padding);
    chain.input.allocator()->allocate();
    chain.addition.configure(&input, &chain.convolved, &chain.convolved, ConvertPolicy::WRAP);
    chain.convolved.allocator()->allocate();
    manager->populate(allocator, 1);
    for (int run = 0; run < 10; ++run)
    {
        const MemoryGroupResourceScope scope(chain.group);
        chain.activation.run();
        chain.convolution.run();
        chain.addition.run();
        CHECK(read_values(input) == generate_pattern(shape));
    }
}

TEST_CASE("an output may share elements with an input only where the operator allows it", "[functions]")
{
    const TensorShape half(4, 4, 3);
    Tensor            parent = make_filled_tensor(TensorShape(8, 4, 3));
    SubTensor         left(&parent, half, Coordinates(0, 0, 0));
    SubTensor         left_again(&parent, half, Coordinates(0, 0, 0));
    SubTensor         middle(&parent, half, Coordinates(3, 0, 0));
    SubTensor         right(&parent, half, Coordinates(4, 0, 0));
    const Values      original = read_values(left);

    NEActivationLayer activation;
    activation.configure(&left, &middle, multiply_by_two);
    CHECK_THROWS_WITH(activation.run(), contains_text("output shares memory with input"));
    activation.configure(&left, &right, multiply_by_two);
    activation.run();
    CHECK(read_values(right) == scale_values(original, 2));
    activation.configure(&left, &left_again, multiply_by_two);
    activation.run();
    CHECK(read_values(left) == scale_values(original, 2));

    NENormalizationLayer normalization;
    CHECK_THROWS_WITH(normalization.configure(&left, &left, cross_map_normalization),
                      contains_text("in place"));
    normalization.configure(&left, &left_again, cross_map_normalization);
    CHECK_THROWS_WITH(normalization.run(), contains_text("in place"));
}

TEST_CASE("GEMM scales a vector or a matrix c by beta, and never reads it if that is 0", "[functions]")
{
    const TensorShape c_shape = GENERATE(TensorShape(3), TensorShape(3, 2));
    const float       beta    = GENERATE(0.0F, 0.5F, 1.0F);
    const Tensor      a       = make_filled_tensor(TensorShape(1, 2), 1);
    const Tensor      b       = make_filled_tensor(TensorShape(3, 1), 2);
    const Tensor      c       = beta != 0 ? make_filled_tensor(c_shape, 3) : make_unallocated_tensor(c_shape);
    Tensor            d;
    NEGEMM            gemm;
    gemm.configure(&a, &b, &c, &d, 2, beta);
    d.allocator()->allocate();
    gemm.run();

    const Values addends = generate_pattern(c_shape, 3);
    Values       expected;
    for (const float left : read_values(a))
    {
        for (const float right : read_values(b))
        {
            expected.push_back(2 * left * right + beta * addends[expected.size() % addends.size()]);
        }
    }
    CHECK(read_values(d) == expected);
}

TEST_CASE("configuring again keeps a layout that the program gave an inferred output", "[functions]")
{
    Tensor    input = make_unallocated_tensor(TensorShape(8, 6, 4));
    Tensor    output;
    NEPermute permute;
    permute.configure(&input, &output, PermutationVector(2, 0, 1));
    output.info()->set_data_layout(DataLayout::NHWC);

    input.info()->set_tensor_shape(TensorShape(5, 3, 4));
    permute.configure(&input, &output, PermutationVector(2, 0, 1));
    CHECK(output.info()->tensor_shape() == TensorShape(4, 5, 3));
    CHECK(output.info()->data_layout() == DataLayout::NHWC);
}

TEST_CASE("prepare() does not prepack the addend of a GEMM with one row", "[functions]")
{
    const TensorShape row(5);
    const Tensor      a = make_filled_tensor(TensorShape(3));
    const Tensor      b = make_filled_tensor(TensorShape(5, 3));
    Tensor            c = make_filled_tensor(row, 1);
    Tensor            d = make_filled_tensor(row);
    NEGEMM            gemm;
    gemm.configure(&a, &b, &c, &d, 0, 1);
    gemm.prepare();
    write_pattern(c, 2);
    gemm.run();
    CHECK(read_values(d) == generate_pattern(row, 2));
}

TEST_CASE("an addend may have the shape of a three-dimensional GEMM output", "[functions]")
{
    const TensorShape cube(5, 2, 3);
    const Tensor      a = make_filled_tensor(TensorShape(4, 6));
    const Tensor      b = make_filled_tensor(TensorShape(5, 4));
    const Tensor      c = make_filled_tensor(cube, 1);
    Tensor            d = make_filled_tensor(cube);
    NEGEMM            gemm;
    gemm.configure(&a, &b, &c, &d, 0, 2, GEMMInfo(false, false, false, 3));
    gemm.run();
    CHECK(read_values(d) == scale_values(generate_pattern(cube, 1), 2));
}

TEST_CASE("validate() takes one description for an input and a separate output", "[functions]")
{
    const TensorInfo image   = make_f32_info(TensorShape(8, 8, 4));
    const TensorInfo weights = make_f32_info(TensorShape(3, 3, 4));
    CHECK(NEDepthwiseConvolutionLayer::validate(&image, &weights, nullptr, &image, same_padding));
    CHECK_FALSE(NEDepthwiseConvolutionLayer::validate(&image, &weights, nullptr, nullptr, same_padding));
}

TEST_CASE("scaling to the same size keeps infinite values", "[functions]")
{
    const Tensor input                            = make_filled_tensor(TensorShape(19, 3));
    Tensor       output                           = make_filled_tensor(TensorShape(19, 3), 1);
    reinterpret_cast<float *>(input.buffer())[20] = -std::numeric_limits<float>::infinity();
    NEScale scale;
    scale.configure(&input, &output, {InterpolationPolicy::BILINEAR, BorderMode::REPLICATE});
    scale.run();
    CHECK(read_values(output) == read_values(input));
}
} // namespace arm_compute::test::runtime_fixture
