#include "benchmarks/functions/Registry.h"

namespace benchmarks
{
namespace
{
using namespace arm_compute;
using std::to_string;

struct Image : ImageSize
{
    Image(const ImageSize &size) : ImageSize(size) {}
    Image(std::int64_t columns, std::int64_t rows, std::int64_t planes, std::int64_t images = 1)
        : ImageSize{columns, rows, planes, images}
    {
    }

                operator Dims() const { return {batch, channels, height, width}; }
    std::string name() const
    {
        return to_string(width) + "x" + to_string(height) + "x" + to_string(channels) +
               (batch > 1 ? "x" + to_string(batch) : "");
    }
};

/// Square, and padded to keep the size at a stride of 1.
struct Filter
{
    unsigned int side;
    unsigned int stride;

    PadStrideInfo window() const { return {stride, stride, side / 2, side / 2}; }
    std::string   name() const { return "k" + to_string(side) + "s" + to_string(stride); }
};

struct Cases
{
    /// `configure(function, operands)` sets the function up.
    template <template <typename> class Function, typename Configure>
    void add(const std::string &name, const std::vector<Dims> &inputs, Configure configure,
             const baseline::Operator &baseline = {}, std::int64_t multiply_adds = 0)
    {
        const auto make = [configure](Operands &operands)
        {
            auto function = std::make_unique<Function<Backend>>();
            configure(*function, operands);
            return function;
        };
        list.push_back({name, inputs, make, baseline, multiply_adds});
    }

    std::vector<Case> list;
};

void add_gemms(Cases &cases)
{
    for (const bool is_constant : {true, false})
    {
        const std::string weights = is_constant ? "constant/" : "variable/";
        for (const auto &[m, n, k] : {std::array{64, 64, 64},
                                      {19, 53, 71},
                                      {37, 1536, 384},
                                      {1531, 77, 203},
                                      {512, 512, 512},
                                      {1000, 1000, 1000},
                                      {1024, 1024, 1024},
                                      {2048, 2048, 2048},
                                      {4096, 4096, 4096}})
        {
            cases.add<functions::GEMM>(
                "GEMM/" + weights + to_string(TensorShape(m, n, k)), {{m, k}, {k, n}},
                [=](auto &gemm, Operands &in)
                {
                    gemm.configure(in[0], in[1], nullptr, in.output(), 1, 0,
                                   GEMMInfo(false, false, is_constant));
                },
                baseline::MatMul{is_constant}, k);
        }
        const auto add_layer =
            [&](const std::string &name, const Dims &input, std::int64_t depth, std::int64_t outputs)
        {
            cases.add<functions::FullyConnectedLayer>(
                ("FullyConnected/" + weights).append(name).append("/to").append(to_string(outputs)),
                {input, {outputs, depth}, {outputs}},
                [=](auto &layer, Operands &in)
                {
                    in[1]->info()->set_are_values_constant(is_constant);
                    layer.configure(in[0], in[1], in[2], in.output());
                },
                baseline::FullyConnected{is_constant}, depth);
        };
        add_layer("1x203", {1, 203}, 203, 77);
        add_layer("1x2048", {1, 2048}, 2048, 1000);
        add_layer("13x1531", {13, 1531}, 1531, 517);
        add_layer("7x5x72", Image{7, 5, 72}, 7 * 5 * 72, 301);
    }
}

void add_other_gemms(Cases &cases)
{
    for (const auto &[batch, m, n, k] : {std::array{12, 37, 37, 32}, {48, 197, 197, 64}, {3, 1531, 517, 203}})
    {
        const std::string size = to_string(TensorShape(m, n, k));
        cases.add<functions::MatMul>(
            "MatMul/transposed/" + size + "x" + to_string(batch), {{batch, m, k}, {batch, n, k}},
            [](auto &matmul, Operands &in)
            { matmul.configure(in[0], in[1], in.output(), MatMulInfo().adj_rhs(true)); }, {}, k);
        cases.add<functions::GEMMLowpMatrixMultiplyCore>(
            "GEMMLowp/" + size, {{m, k}, {k, n}},
            [](auto &matmul, Operands &in)
            {
                matmul.configure(in.with_type(0, DataType::QASYMM8), in.with_type(1, DataType::QASYMM8),
                                 nullptr, in.output());
            },
            {}, k);
    }
}

void add_convolutions(Cases &cases)
{
    struct Layer
    {
        Image        input;
        Filter       filter;
        std::int64_t outputs;
    };
    // ResNet-50's, and then ones that nothing is tuned to.
    for (const auto &[input, filter, outputs] : {Layer{{224, 224, 3}, {7, 2}, 64},
                                                 {{56, 56, 64}, {3, 1}, 64},
                                                 {{56, 56, 64}, {1, 1}, 256},
                                                 {{56, 56, 256}, {1, 1}, 64},
                                                 {{28, 28, 128}, {3, 1}, 128},
                                                 {{14, 14, 1024}, {1, 1}, 256},
                                                 {{7, 7, 512}, {3, 1}, 512},
                                                 {{13, 9, 37}, {3, 1}, 29},
                                                 {{13, 9, 240}, {1, 1}, 43},
                                                 {{133, 97, 16}, {1, 1}, 96},
                                                 {{45, 37, 72}, {5, 2}, 40},
                                                 {{157, 111, 44}, {3, 2}, 88},
                                                 {{640, 427, 3}, {3, 1}, 32},
                                                 {{640, 427, 32}, {3, 1}, 12}})
    {
        cases.add<functions::ConvolutionLayer>(
            "Convolution/" + filter.name() + "/" + input.name() + "/to" + to_string(outputs),
            {input, {outputs, input.channels, filter.side, filter.side}, {outputs}},
            [window = filter.window()](auto &layer, Operands &in)
            {
                layer.configure(in[0], in[1], in[2], in.output(), window, {}, {1, 1},
                                ActivationFunction::RELU);
            },
            baseline::Convolution{filter.stride, filter.side / 2},
            input.channels * filter.side * filter.side);
    }
}

void add_window_functions(Cases &cases, const Image &image)
{
    const std::string size = "/" + image.name();
    for (const Filter filter : {Filter{3, 1}, {3, 2}, {5, 1}, {7, 1}})
    {
        cases.add<functions::DepthwiseConvolutionLayer>(
            "Depthwise/" + filter.name() + size,
            {image, {1, image.channels, filter.side, filter.side}, {image.channels}},
            [=](auto &layer, Operands &in)
            {
                layer.configure(in[0], in[1], in[2], in.output(), filter.window(), 1,
                                ActivationFunction::RELU);
            },
            baseline::Convolution{filter.stride, filter.side / 2, true}, filter.side * filter.side);
    }
    cases.add<functions::PoolingLayer>(
        "Pooling/max/k3s2" + size, {image},
        [](auto &layer, Operands &in)
        {
            layer.configure(in[0], in.output(),
                            PoolingLayerInfo(PoolingType::MAX, 3, in.layout(), {2, 2, 1, 1}));
        },
        baseline::Pooling{PoolingType::MAX, {3, 3}, 2, 1});
    cases.add<functions::PoolingLayer>(
        "Pooling/average/k2s2" + size, {image}, [](auto &layer, Operands &in)
        { layer.configure(in[0], in.output(), PoolingLayerInfo(PoolingType::AVG, 2, in.layout(), {2, 2})); },
        baseline::Pooling{PoolingType::AVG, {2, 2}, 2});
    cases.add<functions::PoolingLayer>(
        "Pooling/global" + size, {image}, [](auto &layer, Operands &in)
        { layer.configure(in[0], in.output(), PoolingLayerInfo(PoolingType::AVG, in.layout())); },
        baseline::Pooling{PoolingType::AVG, {image.height, image.width}});
    for (const auto &[name, policy] : {std::pair("Scale/bilinear", InterpolationPolicy::BILINEAR),
                                       {"Scale/nearest", InterpolationPolicy::NEAREST_NEIGHBOR}})
    {
        const Image doubled{2 * image.width, 2 * image.height, image.channels, image.batch};
        cases.add<functions::Scale>(
            name + size, {image},
            [doubled, info = ScaleKernelInfo(policy, BorderMode::REPLICATE)](auto &layer, Operands &in)
            { layer.configure(in[0], in.output(Dims(doubled)), info); }, policy);
    }
}

void add_normalizations(Cases &cases, const Image &image)
{
    constexpr float   epsilon = 1e-3f;
    const std::string size    = "/" + image.name();
    const Dims        per_channel{image.channels};
    cases.add<functions::BatchNormalizationLayer>(
        "BatchNormalization" + size, {image, per_channel, per_channel, per_channel, per_channel},
        [](auto &layer, Operands &in)
        { layer.configure(in[0], in.output(), in[1], in.with_positive_values(2), in[3], in[4], epsilon); },
        baseline::BatchNormalization{epsilon});
    cases.add<functions::FuseBatchNormalization>(
        "FuseBatchNormalization/k3/" + to_string(image.channels) + "/to" + to_string(image.width),
        {{image.width, image.channels, 3, 3}, {image.width}, {image.width}},
        [](auto &layer, Operands &in)
        {
            Tensor *weights = in.output();
            layer.configure(in[0], in[1], in.with_positive_values(2), weights, in.output());
        });
    for (const auto &[name, type] : {std::pair("Normalization/channels", NormType::CROSS_MAP),
                                     {"Normalization/map", NormType::IN_MAP_2D}})
    {
        const NormalizationLayerInfo info(type, 5, 0.1f, 0.75f);
        cases.add<functions::NormalizationLayer>(
            name + size, {image},
            [=](auto &layer, Operands &in) { layer.configure(in[0], in.output(), info); }, info);
    }
    cases.add<functions::SoftmaxLayer>(
        "Softmax/channels" + size, {image}, [](auto &layer, Operands &in)
        { layer.configure(in[0], in.output(), 1, static_cast<int>(in.get_channel_axis())); },
        baseline::Softmax{});
    const std::int64_t rows   = image.height * image.batch * (image.batch > 1 ? 4 : 1);
    const std::int64_t length = image.width * image.channels / 4 + 1;
    cases.add<functions::SoftmaxLayer>(
        "Softmax/rows/" + to_string(rows) + "x" + to_string(length), {{rows, length}},
        [](auto &layer, Operands &in) { layer.configure(in[0], in.output()); }, baseline::Softmax{});
}

void add_copies(Cases &cases, const Image &image)
{
    const std::string size = "/" + image.name();
    cases.add<functions::DepthToSpaceLayer>("DepthToSpace" + size, {image}, [](auto &layer, Operands &in)
                                            { layer.configure(in[0], in.output(), 2); });
    cases.add<functions::ReshapeLayer>(
        "Reshape" + size, {image},
        [=](auto &layer, Operands &in)
        {
            layer.configure(in[0], in.output(Dims{image.batch * image.height, image.width * image.channels}));
        });
    cases.add<functions::Permute>(
        "Permute/layout" + size, {image},
        [](auto &layer, Operands &in)
        {
            layer.configure(in[0], in.output(),
                            in.layout() == DataLayout::NCHW ? PermutationVector(2U, 0U, 1U)
                                                            : PermutationVector(1U, 2U, 0U));
        },
        baseline::Permute{});
    cases.add<functions::ConcatenateLayer>(
        "Concatenate/channels" + size, {image, image}, [](auto &layer, Operands &in)
        { layer.configure({in[0], in[1]}, in.output(), in.get_channel_axis()); }, baseline::Concatenate{});
}

void add_conversions(Cases &cases, const Image &image)
{
    const std::string size = "/" + image.name();
    cases.add<functions::Cast>(
        "Cast/toS32" + size, {image}, [](auto &layer, Operands &in)
        { layer.configure(in[0], in.output(DataType::S32), ConvertPolicy::SATURATE); });
    cases.add<functions::QuantizationLayer>("Quantization" + size, {image}, [](auto &layer, Operands &in)
                                            { layer.configure(in[0], in.output(DataType::QASYMM8)); });
    cases.add<functions::DequantizationLayer>(
        "Dequantization" + size, {image},
        [](auto &layer, Operands &in) { layer.configure(in.with_type(0, DataType::QASYMM8), in.output()); });
    cases.add<functions::GEMMLowpOutputStage>(
        "GEMMLowpOutputStage" + size, {image},
        [](auto &layer, Operands &in)
        {
            layer.configure(in.with_type(0, DataType::S32), nullptr, in.output(DataType::QASYMM8),
                            {GEMMLowpOutputStageType::QUANTIZE_DOWN_FIXEDPOINT, 0, 1 << 30});
        });
}

void add_elementwise(Cases &cases, const Image &image)
{
    const std::string size    = "/" + image.name();
    const auto        combine = [](auto &layer, Operands &in)
    { layer.configure(in[0], in[1], in.output(), ConvertPolicy::WRAP); };
    const auto multiply = [](auto &layer, Operands &in)
    { layer.configure(in[0], in[1], in.output(), 1, ConvertPolicy::WRAP, RoundingPolicy::TO_ZERO); };
    cases.add<functions::ArithmeticAddition>("Add" + size, {image, image}, combine, baseline::Binary::Add);
    cases.add<functions::ArithmeticSubtraction>("Subtract" + size, {image, image}, combine,
                                                baseline::Binary::Subtract);
    cases.add<functions::PixelWiseMultiplication>("Multiply" + size, {image, image}, multiply,
                                                  baseline::Binary::Multiply);
    cases.add<functions::PixelWiseMultiplication>("MultiplyByChannel" + size,
                                                  {image, Image{1, 1, image.channels}}, multiply,
                                                  baseline::Binary::Multiply);

    // A parameter that a function ignores has the value that makes oneDNN's function the same.
    using enum ActivationFunction;
    for (const auto &[name, info] : {std::pair<std::string, ActivationLayerInfo>("relu", RELU),
                                     {"relu6", {BOUNDED_RELU, 6}},
                                     {"leaky_relu", {LEAKY_RELU, 0.1f}},
                                     {"soft_relu", {SOFT_RELU, 1}},
                                     {"elu", {ELU, 1}},
                                     {"sqrt", SQRT},
                                     {"logistic", LOGISTIC},
                                     {"tanh", {TANH, 1, 1}},
                                     {"swish", {SWISH, 1}},
                                     {"hard_swish", {HARD_SWISH, 1.0f / 6, 0.5f}},
                                     {"gelu", GELU},
                                     {"gelu_tanh", GELU_TANH}})
    {
        cases.add<functions::ActivationLayer>(
            ("Activation/" + name).append(size), {image},
            [info = info](auto &layer, Operands &in)
            {
                layer.configure(info.activation() == SQRT ? in.with_positive_values(0) : in[0], in.output(),
                                info);
            },
            info);
    }
}

void add_unary_and_binary(Cases &cases, const Image &image)
{
    const std::string size            = "/" + image.name();
    const auto        configure_unary = [](auto &layer, Operands &in)
    { layer.configure(in.with_positive_values(0), in.output()); };
    const auto configure_binary = [](auto &layer, Operands &in)
    { layer.configure(in.with_positive_values(0), in[1], in.output()); };
    cases.add<functions::RsqrtLayer>("RsqrtLayer" + size, {image}, configure_unary);
    cases.add<functions::ExpLayer>("ExpLayer" + size, {image}, configure_unary);
    cases.add<functions::NegLayer>("NegLayer" + size, {image}, configure_unary);
    cases.add<functions::LogLayer>("LogLayer" + size, {image}, configure_unary);
    cases.add<functions::AbsLayer>("AbsLayer" + size, {image}, configure_unary);
    cases.add<functions::RoundLayer>("RoundLayer" + size, {image}, configure_unary);
    cases.add<functions::SinLayer>("SinLayer" + size, {image}, configure_unary);
    cases.add<functions::Floor>("Floor" + size, {image}, configure_unary);
    cases.add<functions::ElementwiseMax>("ElementwiseMax" + size, {image, image}, configure_binary);
    cases.add<functions::ElementwiseMin>("ElementwiseMin" + size, {image, image}, configure_binary);
    cases.add<functions::ElementwiseSquaredDiff>("ElementwiseSquaredDiff" + size, {image, image},
                                                 configure_binary);
    cases.add<functions::ElementwiseDivision>("ElementwiseDivision" + size, {image, image}, configure_binary);
    cases.add<functions::ElementwisePower>("ElementwisePower" + size, {image, image}, configure_binary);
    cases.add<functions::PReluLayer>("PReluLayer" + size, {image, Image{1, 1, image.channels}},
                                     [](auto &layer, Operands &in)
                                     { layer.configure(in[0], in[1], in.output()); });
    cases.add<functions::Comparison>(
        "Comparison" + size, {image, image}, [](auto &layer, Operands &in)
        { layer.configure(in[0], in[1], in.output(), ComparisonOperation::Greater); });
    cases.add<functions::Select>(
        "Select" + size, {image, image, image}, [](auto &layer, Operands &in)
        { layer.configure(in.with_type(2, DataType::U8), in[0], in[1], in.output()); });
    cases.add<functions::DepthConvertLayer>(
        "DepthConvertLayer" + size, {image}, [](auto &layer, Operands &in)
        { layer.configure(in.with_type(0, DataType::U8), in.output(DataType::S16), ConvertPolicy::WRAP); });

    const auto configure_u8_unary = [](auto &layer, Operands &in)
    { layer.configure(in.with_type(0, DataType::U8), in.output()); };
    const auto configure_u8_binary = [](auto &layer, Operands &in)
    { layer.configure(in.with_type(0, DataType::U8), in.with_type(1, DataType::U8), in.output()); };
    cases.add<functions::LogicalNot>("LogicalNot" + size, {image}, configure_u8_unary);
    cases.add<functions::BitwiseNot>("BitwiseNot" + size, {image}, configure_u8_unary);
    cases.add<functions::LogicalAnd>("LogicalAnd" + size, {image, image}, configure_u8_binary);
    cases.add<functions::LogicalOr>("LogicalOr" + size, {image, image}, configure_u8_binary);
    cases.add<functions::BitwiseAnd>("BitwiseAnd" + size, {image, image}, configure_u8_binary);
    cases.add<functions::BitwiseOr>("BitwiseOr" + size, {image, image}, configure_u8_binary);
    cases.add<functions::BitwiseXor>("BitwiseXor" + size, {image, image}, configure_u8_binary);
}

/// The integer and quantized code paths.
void add_integers(Cases &cases, const Image &image)
{
    for (const DataType type : {DataType::U8, DataType::S16, DataType::S32, DataType::QSYMM16})
    {
        const std::string name = "/" + string_from_data_type(type) + "/" + image.name();
        cases.add<functions::ArithmeticAddition>("Add" + name, {image, image},
                                                 [=](auto &layer, Operands &in)
                                                 {
                                                     layer.configure(in.with_type(0, type),
                                                                     in.with_type(1, type), in.output(),
                                                                     ConvertPolicy::SATURATE);
                                                 });
        cases.add<functions::PixelWiseMultiplication>(
            "Multiply" + name, {image, image},
            [=](auto &layer, Operands &in)
            {
                layer.configure(in.with_type(0, type), in.with_type(1, type), in.output(),
                                type == DataType::S32 ? 1.0f / 256 : 1.0f / 255, ConvertPolicy::SATURATE,
                                RoundingPolicy::TO_NEAREST_UP);
            });
    }
    for (const DataType type : {DataType::QASYMM8, DataType::S16})
    {
        const std::string name             = "/" + string_from_data_type(type) + "/" + image.name();
        const auto        configure_binary = [=](auto &layer, Operands &in)
        { layer.configure(in.with_type(0, type), in.with_type(1, type), in.output()); };
        cases.add<functions::ElementwiseMax>("ElementwiseMax" + name, {image, image}, configure_binary);
        cases.add<functions::ElementwiseSquaredDiff>("ElementwiseSquaredDiff" + name, {image, image},
                                                     configure_binary);
        cases.add<functions::Comparison>("Comparison" + name, {image, image},
                                         [=](auto &layer, Operands &in)
                                         {
                                             layer.configure(in.with_type(0, type), in.with_type(1, type),
                                                             in.output(), ComparisonOperation::Less);
                                         });
        cases.add<functions::Transpose>("Transpose" + name, {image}, [=](auto &layer, Operands &in)
                                        { layer.configure(in.with_type(0, type), in.output()); });
        cases.add<functions::Reverse>(
            "Reverse" + name, {image, {1}}, [=](auto &layer, Operands &in)
            { layer.configure(in.with_type(0, type), in.output(), in.indices(1, 1)); });
        cases.add<functions::Fill>("Fill" + name, {{1}}, [=](auto &layer, Operands &in)
                                   { layer.configure(in.output(Dims(image), type), PixelValue(1)); });
    }
    cases.add<functions::ExpLayer>("ExpLayer/QASYMM8/" + image.name(), {image}, [](auto &layer, Operands &in)
                                   { layer.configure(in.with_type(0, DataType::QASYMM8), in.output()); });
    cases.add<functions::Reduction>("ReductionOperation/S32/" + image.name(), {image},
                                    [](auto &layer, Operands &in)
                                    {
                                        layer.configure(in.with_type(0, DataType::S32), in.output(),
                                                        in.get_channel_axis(), ReductionOperation::SUM);
                                    });
}

void add_data_movement(Cases &cases, const Image &image)
{
    const std::string size     = "/" + image.name();
    const auto configure_unary = [](auto &layer, Operands &in) { layer.configure(in[0], in.output()); };
    cases.add<functions::Copy>("Copy" + size, {image}, configure_unary);
    cases.add<functions::Transpose>("Transpose" + size, {image}, configure_unary);
    cases.add<functions::FlattenLayer>("FlattenLayer" + size, {image}, configure_unary);
    cases.add<functions::Slice>(
        "Slice" + size, {image}, [](auto &layer, Operands &in)
        { layer.configure(in[0], in.output(), Coordinates(1, 1), Coordinates(-1, -1)); });
    cases.add<functions::StridedSlice>(
        "StridedSlice" + size, {image}, [](auto &layer, Operands &in)
        { layer.configure(in[0], in.output(), Coordinates(), Coordinates(), BiStrides(1, 2)); });
    cases.add<functions::Tile>("Tile" + size, {image}, [](auto &layer, Operands &in)
                               { layer.configure(in[0], in.output(), {1, 2}); });
    cases.add<functions::PadLayer>("PadLayer" + size, {image}, [](auto &layer, Operands &in)
                                   { layer.configure(in[0], in.output(), {{1, 1}, {1, 1}}); });
    cases.add<functions::ChannelShuffleLayer>("ChannelShuffleLayer" + size, {image},
                                              [](auto &layer, Operands &in)
                                              { layer.configure(in[0], in.output(), 4); });
    cases.add<functions::StackLayer>("StackLayer" + size, {image, image}, [](auto &layer, Operands &in)
                                     { layer.configure({in[0], in[1]}, 2, in.output()); });
    cases.add<functions::Split>(
        "Split" + size, {image}, [](auto &layer, Operands &in)
        { layer.configure(in[0], {in.output(), in.output()}, in.get_channel_axis()); });
    cases.add<functions::Unstack>(
        "Unstack" + size, {{2, image.batch * image.height, image.width * image.channels}},
        [](auto &layer, Operands &in) { layer.configure(in[0], {in.output(), in.output()}, -1); });
    cases.add<functions::Reverse>("Reverse" + size, {image, {1}}, [](auto &layer, Operands &in)
                                  { layer.configure(in[0], in.output(), in.indices(1, 1)); });
    cases.add<functions::Gather>("Gather" + size,
                                 {{image.height, image.width * image.channels}, {image.height * image.batch}},
                                 [=](auto &layer, Operands &in)
                                 { layer.configure(in[0], in.indices(1, image.height), in.output(), 1); });
    cases.add<functions::Fill>("Fill" + size, {{1}}, [=](auto &layer, Operands &in)
                               { layer.configure(in.output(Dims(image)), PixelValue(1)); });
    cases.add<functions::Range>(
        "Range" + size, {{1}},
        [length = image.width * image.height * image.channels](auto &layer, Operands &in)
        { layer.configure(in.output(Dims{length}), 0, static_cast<float>(length)); });
    cases.add<functions::ConvertFullyConnectedWeights>(
        "ConvertFullyConnectedWeights" + size, {{image.width * image.channels, image.height * image.batch}},
        [=](auto &layer, Operands &in)
        {
            layer.configure(in[0], in.output(), TensorShape(image.channels, image.width, 1),
                            DataLayout::NCHW);
        });

    const Image even{image.width / 2 * 2, image.height / 2 * 2, image.channels, image.batch};
    cases.add<functions::SpaceToDepthLayer>("SpaceToDepthLayer" + size, {even}, [](auto &layer, Operands &in)
                                            { layer.configure(in[0], in.output(), 2); });
    cases.add<functions::SpaceToBatchLayer>(
        "SpaceToBatchLayer" + size, {even},
        [](auto &layer, Operands &in) { layer.configure(in[0], 2, 2, Size2D(), Size2D(), in.output()); });
    cases.add<functions::BatchToSpaceLayer>(
        "BatchToSpaceLayer" + size,
        {Image{image.width / 2, image.height / 2, image.channels, 4 * image.batch}},
        [](auto &layer, Operands &in) { layer.configure(in[0], 2, 2, in.output()); });
}

void add_reductions(Cases &cases, const Image &image)
{
    const std::string size = "/" + image.name();
    cases.add<functions::ReduceMean>(
        "ReduceMean/planes" + size, {image},
        [](auto &layer, Operands &in)
        {
            layer.configure(in[0], in.layout() == DataLayout::NCHW ? Coordinates(0, 1) : Coordinates(1, 2),
                            true, in.output());
        });
    cases.add<functions::Reduction>(
        "ReductionOperation/channels" + size, {image}, [](auto &layer, Operands &in)
        { layer.configure(in[0], in.output(), in.get_channel_axis(), ReductionOperation::SUM); });
    cases.add<functions::Reduction>(
        "ReductionOperation/product" + size, {image}, [](auto &layer, Operands &in)
        { layer.configure(in[0], in.output(), in.get_channel_axis(), ReductionOperation::PROD); });
    cases.add<functions::ArgMinMaxLayer>(
        "ArgMax/channels" + size, {image}, [](auto &layer, Operands &in)
        { layer.configure(in[0], in.get_channel_axis(), in.output(), ReductionOperation::ARG_IDX_MAX); });
    cases.add<functions::LogSoftmaxLayer>("LogSoftmax/channels" + size, {image}, [](auto &layer, Operands &in)
                                          { layer.configure(in[0], in.output(), 1, in.get_channel_axis()); });
    cases.add<functions::L2NormalizeLayer>("L2Normalize/channels" + size, {image},
                                           [](auto &layer, Operands &in)
                                           { layer.configure(in[0], in.output(), in.get_channel_axis()); });
    cases.add<functions::InstanceNormalizationLayer>("InstanceNormalization" + size, {image},
                                                     [](auto &layer, Operands &in)
                                                     { layer.configure(in[0], in.output()); });
    cases.add<functions::MeanStdDevNormalizationLayer>(
        "MeanStdDevNormalization" + size, {{image.batch * image.height, image.width * image.channels}},
        [](auto &layer, Operands &in) { layer.configure(in[0], in.output()); });
}

/// All but the deconvolution are ConvolutionLayer under other names, so one shape serves.
void add_other_convolutions(Cases &cases)
{
    const Image             image{56, 56, 64};
    const Filter            filter{3, 1};
    const std::string       size = "/" + filter.name() + "/" + image.name();
    const std::vector<Dims> inputs{
        image, {image.channels, image.channels, filter.side, filter.side}, {image.channels}};
    const std::int64_t depth    = image.channels * filter.side * filter.side;
    const auto         convolve = [=](auto &layer, Operands &in)
    { layer.configure(in[0], in[1], in[2], in.output(), filter.window()); };
    cases.add<functions::DirectConvolutionLayer>("DirectConvolutionLayer" + size, inputs, convolve, {},
                                                 depth);
    cases.add<functions::GEMMConvolutionLayer>("GEMMConvolutionLayer" + size, inputs, convolve, {}, depth);
    cases.add<functions::WinogradConvolutionLayer>("WinogradConvolutionLayer" + size, inputs, convolve, {},
                                                   depth);
    cases.add<functions::DeconvolutionLayer>("DeconvolutionLayer" + size, inputs, convolve, {}, depth);
    // A kernel of 4 at a stride of 2 has four taps on each output.
    const std::vector<Dims> doubling{image, {image.channels, image.channels, 4, 4}};
    for (const DataType type : {DataType::F32, DataType::QASYMM8})
    {
        cases.add<functions::DeconvolutionLayer>(
            "DeconvolutionLayer/k4s2/" + string_from_data_type(type) + "/" + image.name(), doubling,
            [=](auto &layer, Operands &in)
            {
                layer.configure(in.with_type(0, type), in.with_type(1, type), nullptr, in.output(),
                                PadStrideInfo(2, 2, 1, 1));
            },
            {}, 4 * image.channels);
    }
    cases.add<functions::GEMMConv2d>(
        "GEMMConv2d" + size, inputs,
        [=](auto &layer, Operands &in)
        {
            layer.configure(in[0], in[1], in[2], in.output(),
                            Conv2dInfo(filter.window(), {1, 1}, {}, false, 1));
        },
        {}, depth);
}
} // namespace

std::vector<Case> list_cases()
{
    Cases cases;
    add_gemms(cases);
    add_other_gemms(cases);
    add_convolutions(cases);
    add_other_convolutions(cases);
    for (const auto add_family :
         {add_window_functions, add_normalizations, add_copies, add_conversions, add_elementwise,
          add_unary_and_binary, add_integers, add_data_movement, add_reductions})
    {
        for (const ImageSize &image : image_sizes)
        {
            add_family(cases, image);
        }
    }
    return cases.list;
}
} // namespace benchmarks
