// When weights and biases are read, for each function that packs them and each state of constancy.
#include "tests/support/Catch.h"
#include "tests/support/MemoryFixture.h"

namespace arm_compute::test::runtime_fixture
{
namespace
{
enum class Kind
{
    Convolution,
    Depthwise,
    FullyConnected,
    Gemm
};

/// A function of four input and output channels, one of whose two parameters is under test.
struct Layer
{
    Layer(Kind layer_kind, bool is_bias_under_test) : kind(layer_kind), tests_bias(is_bias_under_test)
    {
        const std::array shapes{TensorShape(3, 3, 4, 4), TensorShape(3, 3, 4), TensorShape(4, 4),
                                TensorShape(4, 4)};
        weights = make_filled_tensor(shapes[static_cast<int>(kind)], 1);
        configure(5);
    }

    Tensor &parameter() { return tests_bias ? bias : weights; }

    void configure(unsigned int new_size)
    {
        size                    = new_size;
        const bool takes_images = kind == Kind::Convolution || kind == Kind::Depthwise;
        input = make_filled_tensor(takes_images ? TensorShape(size, size, 4) : TensorShape(4, size));
        switch (kind)
        {
            case Kind::Convolution:
                convolution.configure(&input, &weights, &bias, &output, same_padding);
                break;
            case Kind::Depthwise:
                depthwise.configure(&input, &weights, &bias, &output, same_padding);
                break;
            case Kind::FullyConnected:
                fully_connected.configure(&input, &weights, &bias, &output);
                break;
            case Kind::Gemm:
                gemm.configure(&input, &weights, &bias, &output, 1, 1);
                break;
        }
        output.allocator()->allocate();
    }

    IFunction &function()
    {
        return *std::array<IFunction *, 4>{&convolution, &depthwise, &fully_connected,
                                           &gemm}[static_cast<int>(kind)];
    }

    Values run()
    {
        function().run();
        return read_values(output);
    }

    /// The output of a new function whose parameter holds the pattern for `seed`.
    Values compute_expected(unsigned int seed) const
    {
        Layer fresh(kind, tests_bias);
        fresh.configure(size);
        write_pattern(fresh.parameter(), seed);
        return fresh.run();
    }

    Kind                        kind;
    bool                        tests_bias;
    unsigned int                size = 0;
    Tensor                      input;
    Tensor                      weights;
    Tensor                      bias = make_filled_tensor(TensorShape(4), 1);
    Tensor                      output;
    NEConvolutionLayer          convolution;
    NEDepthwiseConvolutionLayer depthwise;
    NEFullyConnectedLayer       fully_connected;
    NEGEMM                      gemm;
};

/// Each kind of function, with its weights and then its bias under test. They start with the pattern of
/// seed 1.
struct WeightsFixture : Layer
{
    WeightsFixture() : Layer(generate_kind(), GENERATE(false, true)) {}

    static Kind generate_kind()
    {
        return GENERATE(Kind::Convolution, Kind::Depthwise, Kind::FullyConnected, Kind::Gemm);
    }

    bool uses_values_written_now(unsigned int seed)
    {
        write_pattern(parameter(), seed);
        return run() == compute_expected(seed);
    }

    /// Returns a group that manages the parameter.
    MemoryGroup manage_parameter()
    {
        const auto  manager = make_manager();
        MemoryGroup group(manager);
        parameter().allocator()->free();
        group.manage(&parameter());
        parameter().allocator()->allocate();
        manager->populate(allocator, 1);
        return group;
    }

    Allocator allocator;
};
} // namespace

TEST_CASE_METHOD(WeightsFixture, "unmarked parameters are read on every run", "[weights]")
{
    REQUIRE(compute_expected(1) != compute_expected(2));
    CHECK(uses_values_written_now(1));
    CHECK(uses_values_written_now(2));
    CHECK(parameter().is_used());
}

TEST_CASE_METHOD(WeightsFixture, "prepare() prepacks unmarked parameters until the next configure()",
                 "[weights]")
{
    function().prepare();
    write_pattern(parameter(), 2);
    function().prepare();
    CHECK(run() == compute_expected(1));
    CHECK(parameter().is_used());

    configure(6);
    CHECK(run() == compute_expected(2));
    CHECK(uses_values_written_now(3));
}

TEST_CASE_METHOD(WeightsFixture, "prepare() prepacks again once a parameter has other memory", "[weights]")
{
    function().prepare();
    parameter().allocator()->allocate();
    CHECK(uses_values_written_now(2));
    function().prepare();
    write_pattern(parameter(), 3);
    CHECK(run() == compute_expected(2));
}

TEST_CASE_METHOD(WeightsFixture, "prepare() leaves unmarked, managed parameters to each run", "[weights]")
{
    MemoryGroup group = manage_parameter();
    function().prepare();
    group.acquire();
    CHECK(uses_values_written_now(2));
    function().prepare();
    CHECK(uses_values_written_now(3));
}

TEST_CASE_METHOD(WeightsFixture, "constant parameters are packed once, and may then be freed", "[weights]")
{
    parameter().info()->set_are_values_constant(true);
    configure(5);
    CHECK(parameter().is_used());
    GENERATE(true, false) ? function().prepare() : function().run();
    CHECK_FALSE(parameter().is_used());

    parameter().allocator()->free();
    for (const unsigned int new_size : {5, 40, 1, 5})
    {
        configure(new_size);
        CHECK(run() == compute_expected(1));
    }
}

TEST_CASE_METHOD(WeightsFixture, "constant, managed parameters are packed by the first run", "[weights]")
{
    parameter().info()->set_are_values_constant(true);
    MemoryGroup group = manage_parameter();
    function().prepare();
    group.acquire();
    CHECK(uses_values_written_now(2));
    group.release();
    CHECK(run() == compute_expected(2));
}

TEST_CASE_METHOD(WeightsFixture, "init(), allocate() and import_memory() end a packed copy", "[weights]")
{
    parameter().info()->set_are_values_constant(true);
    run();
    Values           memory(parameter().info()->tensor_shape().total_size());
    TensorAllocator &owner = *parameter().allocator();
    SECTION("init")
    {
        owner.init(owner.info());
    }
    SECTION("allocate")
    {
        owner.allocate();
    }
    SECTION("import_memory")
    {
        REQUIRE(owner.import_memory(memory.data()));
    }
    CHECK(parameter().is_used());
    CHECK(uses_values_written_now(2));
    CHECK_FALSE(uses_values_written_now(3));
}

TEST_CASE_METHOD(WeightsFixture, "variable parameters are read on every run, whatever is called", "[weights]")
{
    parameter().info()->set_are_values_constant(false);
    configure(5);
    function().prepare();
    CHECK(uses_values_written_now(2));
    CHECK(uses_values_written_now(3));
    CHECK(parameter().is_used());
}

TEST_CASE_METHOD(WeightsFixture, "configure() reads no values, and needing freed ones throws", "[weights]")
{
    parameter().info()->set_are_values_constant(GENERATE(true, false));
    parameter().allocator()->free();
    configure(6);
    CHECK_THROWS_WITH(run(), contains_text("freed"));
}

TEST_CASE("a packed copy outlives its tensor, and preparing it needs no pool", "[weights]")
{
    Layer              unmanaged(Kind::Convolution, false);
    auto               weights = std::make_unique<Tensor>(make_filled_tensor(TensorShape(3, 3, 4, 4), 1));
    NEConvolutionLayer layer(make_manager());
    weights->info()->set_are_values_constant(true);
    layer.configure(&unmanaged.input, weights.get(), &unmanaged.bias, &unmanaged.output, same_padding);
    CHECK_NOTHROW(layer.prepare());

    unmanaged.convolution.configure(&unmanaged.input, weights.get(), &unmanaged.bias, &unmanaged.output,
                                    same_padding);
    unmanaged.convolution.prepare();
    weights.reset();
    CHECK(unmanaged.run() == unmanaged.compute_expected(1));
}

TEST_CASE("constant weights give correct results when the attributes change", "[weights]")
{
    Tensor weights = make_filled_tensor(TensorShape(3, 3, 4, 8), 1);
    Tensor matrix  = make_filled_tensor(TensorShape(36, 36), 1);
    weights.info()->set_are_values_constant(true);
    matrix.info()->set_are_values_constant(true);
    const auto matches_new_function = [](auto &reused, const auto &configure)
    {
        std::remove_reference_t<decltype(reused)> fresh;
        std::array<Tensor, 2>                     outputs;
        configure(reused, outputs[0]);
        configure(fresh, outputs[1]);
        outputs[0].allocator()->allocate();
        outputs[1].allocator()->allocate();
        reused.run();
        fresh.run();
        return read_values(outputs[0]) == read_values(outputs[1]);
    };

    NEConvolutionLayer    convolution;
    NEFullyConnectedLayer fully_connected;
    NEGEMM                gemm;
    for (const unsigned int variant : {0, 1, 3, 2, 0})
    {
        CAPTURE(variant);
        const unsigned int groups = 1 + variant % 2;
        const unsigned int stride = 1 + variant / 2;
        const Tensor       image  = make_filled_tensor(TensorShape(9, 9, 4 * groups));
        CHECK(matches_new_function(convolution,
                                   [&](auto &layer, Tensor &output)
                                   {
                                       layer.configure(&image, &weights, nullptr, &output,
                                                       PadStrideInfo(stride, stride), {}, Size2D(1, 1), {},
                                                       false, groups);
                                   }));

        const Tensor            features = make_filled_tensor(TensorShape(3, 3, 4));
        FullyConnectedLayerInfo options;
        options.transpose_weights      = variant / 2 == 0;
        options.weights_trained_layout = variant % 2 == 0 ? DataLayout::NCHW : DataLayout::NHWC;
        CHECK(matches_new_function(fully_connected, [&](auto &layer, Tensor &output)
                                   { layer.configure(&features, &matrix, nullptr, &output, options); }));

        const Tensor rows = make_filled_tensor(TensorShape(36, 3));
        CHECK(
            matches_new_function(gemm, [&](auto &layer, Tensor &output)
                                 { layer.configure(&rows, &matrix, nullptr, &output, 1.0F + variant, 0); }));
    }
}
} // namespace arm_compute::test::runtime_fixture
