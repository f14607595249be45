// Functions that are configured once on dynamic tensors. The validation fixtures also run every function so.
#include "tests/support/AllocationTracker.h"
#include "tests/support/Catch.h"
#include "tests/support/DynamicNetwork.h"

namespace arm_compute::test::runtime_fixture
{
namespace
{
Tensor make_dynamic_tensor(DataType type = DataType::F32)
{
    Tensor tensor;
    tensor.allocator()->init(make_dynamic_info(type));
    return tensor;
}

/// Gives an F32 tensor a shape, memory and generate_pattern().
void resize_and_fill(Tensor &tensor, const TensorShape &shape, unsigned int seed = 0)
{
    tensor.info()->set_tensor_shape(shape);
    tensor.allocator()->allocate();
    write_pattern(tensor, seed);
}

TensorInfo make_partial_info(const TensorShape &shape, std::size_t dynamic_dimension)
{
    ITensorInfo::TensorDimsState state{};
    state.at(dynamic_dimension) = ITensorInfo::get_dynamic_state_value();
    return make_f32_info(shape).set_tensor_dims_state(state);
}

/// `configure(function, input, output)` is called once on a dynamic input. At each shape, the result must be
/// that of a new function on static tensors.
template <typename Function, typename Configure>
void check_against_static(std::initializer_list<TensorShape> shapes, const Configure &configure)
{
    Tensor   input = make_dynamic_tensor();
    Tensor   output;
    Function function;
    configure(function, input, output);
    for (const TensorShape &shape : shapes)
    {
        CAPTURE(to_string(shape));
        resize_and_fill(input, shape);
        function.run();

        Tensor   static_input = make_filled_tensor(shape);
        Tensor   expected;
        Function static_function;
        configure(static_function, static_input, expected);
        expected.allocator()->allocate();
        static_function.run();
        REQUIRE(output.info()->tensor_shape() == expected.info()->tensor_shape());
        CHECK(read_values(output) == read_values(expected));
    }
}
} // namespace

TEST_CASE("a dynamic output takes its shape and memory at each run", "[functions][dynamic]")
{
    const Tensor weights = make_filled_tensor(TensorShape(3, 3, 2, 5), 1);
    check_against_static<NEConvolutionLayer>(
        {TensorShape(8, 8, 2), TensorShape(30, 17, 2, 3), TensorShape(3, 3, 2), TensorShape(8, 8, 2)},
        [&](NEConvolutionLayer &layer, Tensor &input, Tensor &output)
        { layer.configure(&input, &weights, nullptr, &output, PadStrideInfo()); });
}

TEST_CASE("an axis counts back from the rank that a dynamic input has at each run", "[functions][dynamic]")
{
    const auto shapes = {TensorShape(4, 3), TensorShape(5, 4, 3, 2), TensorShape(6), TensorShape(4, 3, 2)};
    check_against_static<NESoftmaxLayer>(shapes, [](auto &layer, Tensor &input, Tensor &output)
                                         { layer.configure(&input, &output, 1, -1); });
    check_against_static<NELogSoftmaxLayer>(shapes, [](auto &layer, Tensor &input, Tensor &output)
                                            { layer.configure(&input, &output, 1, -1); });
    check_against_static<NEReduceMean>(shapes, [](auto &layer, Tensor &input, Tensor &output)
                                       { layer.configure(&input, Coordinates(-1), false, &output); });
    check_against_static<NEStackLayer>(shapes, [](auto &layer, Tensor &input, Tensor &output)
                                       { layer.configure({&input, &input}, -1, &output); });

    Tensor indices;
    indices.allocator()->init(TensorInfo(TensorShape(1), 1, DataType::S32));
    indices.allocator()->allocate();
    *reinterpret_cast<std::int32_t *>(indices.buffer()) = 1;
    check_against_static<NEGather>(shapes, [&](auto &layer, Tensor &input, Tensor &output)
                                   { layer.configure(&input, &indices, &output, -1); });
    *reinterpret_cast<std::int32_t *>(indices.buffer()) = -1;
    check_against_static<NEReverse>(shapes, [&](auto &layer, Tensor &input, Tensor &output)
                                    { layer.configure(&input, &output, &indices); });
}

TEST_CASE("validate() checks the types, attributes and static dimensions of dynamic tensors",
          "[functions][dynamic]")
{
    const TensorInfo dynamic   = make_dynamic_info();
    const TensorInfo fp16_info = make_dynamic_info(DataType::F16);
    const TensorInfo b         = make_f32_info(TensorShape(7, 5));
    const TensorInfo rows      = make_partial_info(TensorShape(5, 99), 1);
    const auto validate_gemm   = [](const TensorInfo &lhs, const TensorInfo &rhs, const TensorInfo &output)
    { return NEGEMM::validate(&lhs, &rhs, nullptr, &output, 1, 0); };

    CHECK(validate_gemm(dynamic, b, dynamic));
    CHECK(validate_gemm(rows, b, make_f32_info(TensorShape(7, 3))));
    CHECK_THAT(validate_gemm(fp16_info, b, dynamic).error_description(), contains_text("F16"));
    CHECK_THAT(validate_gemm(dynamic, b, fp16_info).error_description(), contains_text("d is F16"));
    CHECK_THAT(validate_gemm(make_partial_info(TensorShape(4, 99), 1), b, dynamic).error_description(),
               contains_text("4 columns"));
    CHECK_THAT(validate_gemm(rows, b, make_f32_info(TensorShape(8, 3))).error_description(),
               contains_text("d is 8x3"));
    CHECK_THAT(validate_gemm(make_f32_info(TensorShape()), b, dynamic).error_description(),
               contains_text("set_dynamic(true)"));

    const TensorInfo weights = make_f32_info(TensorShape(3, 3, 2, 5));
    const TensorInfo biases  = make_f32_info(TensorShape(4));
    CHECK_THAT(NEConvolutionLayer::validate(&dynamic, &weights, &biases, &dynamic, PadStrideInfo())
                   .error_description(),
               contains_text("biases"));
    CHECK_THAT(NEConvolutionLayer::validate(&dynamic, &weights, nullptr, &dynamic, PadStrideInfo(0, 1))
                   .error_description(),
               contains_text("stride"));
    CHECK_FALSE(NESoftmaxLayer::validate(&dynamic, &dynamic, 1, 6));
    CHECK_FALSE(NEDepthToSpaceLayer::validate(&dynamic, &dynamic, 0));
}

TEST_CASE("run() makes the deferred checks, and a failed run changes no shape", "[functions][dynamic]")
{
    Tensor       a = make_dynamic_tensor();
    const Tensor b = make_filled_tensor(TensorShape(7, 5), 1);
    Tensor       d = make_dynamic_tensor();
    NEGEMM       gemm;
    gemm.configure(&a, &b, nullptr, &d, 1, 0);
    CHECK_THROWS_WITH(gemm.run(),
                      contains_text("NEGEMM: a is dynamic") && contains_text("set_tensor_shape()"));

    resize_and_fill(a, TensorShape(5, 2));
    gemm.run();
    const Values expected = read_values(d);

    a.info()->set_tensor_shape(TensorShape(4, 2));
    CHECK_THROWS_WITH(gemm.run(), contains_text("4 columns"));
    a.info()->set_tensor_shape(TensorShape(5, 100));
    CHECK_THROWS_WITH(gemm.run(), contains_text("a needs 2000 bytes"));
    CHECK(d.info()->tensor_shape() == TensorShape(7, 2));
    CHECK(read_values(d) == expected);
}

TEST_CASE("run() changes neither an output's static dimensions nor its imported memory",
          "[functions][dynamic]")
{
    Tensor input = make_dynamic_tensor();
    Tensor output;
    output.allocator()->init(make_partial_info(TensorShape(4, 3), 1));
    Values memory(12);
    output.allocator()->import_memory(memory.data()).throw_if_error();
    NEActivationLayer activation;
    activation.configure(&input, &output, multiply_by_two);

    resize_and_fill(input, TensorShape(4, 2));
    activation.run();
    CHECK(read_values(output) == scale_values(generate_pattern(TensorShape(4, 2)), 2));

    resize_and_fill(input, TensorShape(3, 2));
    CHECK_THROWS_WITH(activation.run(), contains_text("dimension 0 is static"));
    resize_and_fill(input, TensorShape(4, 4));
    CHECK_THROWS_WITH(activation.run(), contains_text("output needs 64 bytes"));
    CHECK(output.buffer() == reinterpret_cast<std::uint8_t *>(memory.data()));
}

TEST_CASE("an output that the function reads keeps the program's shape", "[functions][dynamic]")
{
    Tensor               small = make_dynamic_tensor();
    Tensor               large = make_dynamic_tensor();
    NEArithmeticAddition addition;
    addition.configure(&small, &large, &small, ConvertPolicy::WRAP);
    resize_and_fill(small, TensorShape(4));
    resize_and_fill(large, TensorShape(4, 3));
    CHECK_THROWS_WITH(addition.run(), contains_text("output is 4 but must be 4x3"));

    GEMMInfo info;
    info.set_accumulate(true);
    const Tensor b = make_filled_tensor(TensorShape(4, 4));
    NEGEMM       gemm;
    gemm.configure(&large, &b, nullptr, &small, 1, 0, info);
    CHECK_THROWS_WITH(gemm.run(), contains_text("d is 4 but must be 4x3"));
}

TEST_CASE("a function that cannot infer its dynamic output uses the shape that the program sets",
          "[functions][dynamic]")
{
    Tensor         input = make_dynamic_tensor();
    Tensor         output;
    NEReshapeLayer reshape;
    reshape.configure(&input, &output);
    resize_and_fill(input, TensorShape(6, 2));
    CHECK_THROWS_WITH(reshape.run(), contains_text("output needs a shape"));

    output.info()->set_tensor_shape(TensorShape(3, 4));
    reshape.run();
    CHECK(read_values(output) == read_values(input));
    resize_and_fill(input, TensorShape(7));
    CHECK_THROWS_WITH(reshape.run(), contains_text("12 elements"));
}

TEST_CASE("configure() and prepare() infer the outputs of dynamic inputs that have shapes",
          "[functions][dynamic]")
{
    Tensor input = make_filled_tensor(TensorShape(5, 2));
    Tensor b     = make_filled_tensor(TensorShape(7, 5), 1);
    Tensor output;
    input.info()->set_dynamic(true);
    b.info()->set_are_values_constant(true);
    NEGEMM gemm;
    gemm.configure(&input, &b, nullptr, &output, 1, 0);
    CHECK(output.info()->is_dynamic());
    CHECK(output.info()->tensor_shape() == TensorShape(7, 2));

    input.info()->set_tensor_shape(TensorShape());
    gemm.prepare();
    CHECK_FALSE(b.is_used());
    b.allocator()->free();

    resize_and_fill(input, TensorShape(5, 128));
    gemm.prepare();
    CHECK(output.info()->tensor_shape() == TensorShape(7, 128));

    gemm.run();
    const std::size_t initial_count = get_heap_allocation_count();
    for (const unsigned int row_count : {1, 1, 37})
    {
        input.info()->set_tensor_shape(TensorShape(5, row_count));
        gemm.run();
    }
    const std::size_t final_count = get_heap_allocation_count();
    CHECK(final_count == initial_count);
}

TEST_CASE("a dynamic output keeps the layout and quantization that the program gave it",
          "[functions][dynamic]")
{
    const auto [input_layout, output_layout] = GENERATE(std::pair(DataLayout::NCHW, DataLayout::NHWC),
                                                        std::pair(DataLayout::NHWC, DataLayout::NCHW));
    Tensor input                             = make_dynamic_tensor();
    Tensor permuted                          = make_dynamic_tensor();
    Tensor output                            = make_dynamic_tensor();
    input.info()->set_data_layout(input_layout);
    permuted.info()->set_data_layout(output_layout);
    NEPermute         permute;
    NEActivationLayer activation;
    for (int iteration = 0; iteration < 2; ++iteration)
    {
        permute.configure(&input, &permuted, PermutationVector(2U, 0U, 1U));
        activation.configure(&permuted, &output, relu);
        CHECK(permuted.info()->data_layout() == output_layout);
        CHECK(output.info()->data_layout() == output_layout);
    }

    const TensorInfo source      = make_dynamic_info(DataType::QASYMM8).set_quantization_info({0.5F, 0});
    const TensorInfo destination = make_dynamic_info(DataType::QASYMM8).set_quantization_info({0.25F, 0});
    CHECK_THAT(NECopy::validate(&source, &destination).error_description(), contains_text("quantized as"));
}

TEST_CASE("prepare() reads a negative axis before a dynamic input has its rank", "[functions][dynamic]")
{
    Tensor axis;
    axis.allocator()->init(TensorInfo(TensorShape(1), 1, DataType::S32));
    axis.allocator()->allocate();
    *reinterpret_cast<std::int32_t *>(axis.buffer()) = -2;
    check_against_static<NEReverse>({TensorShape(4, 3), TensorShape(4, 3, 2)},
                                    [&](NEReverse &layer, Tensor &input, Tensor &output)
                                    {
                                        layer.configure(&input, &output, &axis);
                                        layer.prepare();
                                    });
}

TEST_CASE("a placeholder shape does not replace the sizes of a split", "[functions][dynamic]")
{
    Tensor input  = make_filled_tensor(TensorShape(2));
    Tensor first  = make_filled_tensor(TensorShape(3));
    Tensor second = make_filled_tensor(TensorShape(5));
    for (Tensor *tensor : {&input, &first, &second})
    {
        tensor->info()->set_dynamic(true);
    }
    NESplit split;
    split.configure(&input, {&first, &second}, 0);
    resize_and_fill(input, TensorShape(8));
    split.run();
    CHECK(first.info()->dimension(0) == 3);
    CHECK(second.info()->dimension(0) == 5);
}

TEST_CASE("a dynamic split chooses its part sizes at each run", "[functions][dynamic]")
{
    Tensor                input = make_dynamic_tensor();
    std::array<Tensor, 3> parts;
    NESplit               split;
    split.configure(&input, {&parts[0], &parts[1], &parts[2]}, 0);
    const auto check_sizes = [&](std::array<std::size_t, 3> sizes)
    {
        resize_and_fill(input, TensorShape(sizes[0] + sizes[1] + sizes[2]));
        split.run();
        Values joined;
        for (std::size_t index = 0; index < parts.size(); ++index)
        {
            CHECK(parts[index].info()->dimension(0) == sizes[index]);
            std::ranges::copy(read_values(parts[index]), std::back_inserter(joined));
        }
        CHECK(joined == read_values(input));
    };
    const auto check_explicit_sizes = [&](std::array<std::size_t, 3> sizes)
    {
        for (std::size_t index = 0; index < parts.size(); ++index)
        {
            parts[index].info()->set_tensor_shape(TensorShape(sizes[index]));
        }
        check_sizes(sizes);
    };
    check_sizes({4, 4, 4});
    check_explicit_sizes({1, 2, 3});
    check_explicit_sizes({3, 2, 1});
    check_explicit_sizes({1, 1, 3});
    // Once the first part has its new size of 2, the sizes add up to 6 again.
    check_sizes({2, 2, 2});
}

TEST_CASE("a dynamic unstack writes as many outputs as there are slices", "[functions][dynamic]")
{
    Tensor                input = make_dynamic_tensor();
    std::array<Tensor, 3> slices;
    NEUnstack             unstack;
    unstack.configure(&input, {&slices[0], &slices[1], &slices[2]}, -1);

    resize_and_fill(input, TensorShape(4, 2));
    unstack.run();
    CHECK(slices[1].info()->tensor_shape() == TensorShape(4));
    CHECK(slices[2].info()->tensor_shape().total_size() == 0);

    resize_and_fill(input, TensorShape(2, 5, 3));
    unstack.run();
    const Values values = read_values(input);
    CHECK(slices[2].info()->tensor_shape() == TensorShape(2, 5));
    CHECK(read_values(slices[2]) == Values(values.begin() + 20, values.end()));
}

TEST_CASE("a dimension's state is dynamic or static", "[functions][dynamic]")
{
    TensorInfo info;
    CHECK_THROWS_WITH(info.set_tensor_dims_state({0, 7}), contains_text("holds 7"));
    CHECK_FALSE(info.is_dynamic());
}
} // namespace arm_compute::test::runtime_fixture
