#include "tests/unit/functions/ValidateCases.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"

// The CL functions' validate() is the same code.
#define VALIDATE(Name, ...) {#Name, NE##Name::validate(__VA_ARGS__)}

namespace arm_compute::test
{
std::map<std::string, Status> validate_every_function(DataType type, DataLayout layout)
{
    // Every dimension has this extent, so that the shapes suit both layouts.
    constexpr std::size_t side      = 4;
    const auto            make_info = [layout](std::size_t rank, DataType element)
    {
        TensorShape shape;
        for (std::size_t dimension = 0; dimension < rank; ++dimension)
        {
            shape.set(dimension, side);
        }
        TensorInfo        info(shape, 1, element, layout);
        const std::size_t scales = element == DataType::QSYMM8_PER_CHANNEL ? side
                                   : is_data_type_quantized(element)       ? 1
                                                                           : 0;
        info.set_quantization_info(std::vector<float>(scales, 1));
        return info;
    };
    const TensorInfo vector_info      = make_info(1, type);
    const TensorInfo matrix           = make_info(2, type);
    TensorInfo       image            = make_info(3, type);
    const TensorInfo filters          = make_info(4, type);
    const TensorInfo indices          = make_info(1, DataType::S32);
    const TensorInfo integers         = make_info(3, DataType::S32);
    const TensorInfo condition        = make_info(3, DataType::U8);
    const TensorInfo quantized_image  = make_info(3, DataType::QASYMM8);
    const TensorInfo quantized_matrix = make_info(2, DataType::QASYMM8);
    TensorInfo       empty_output;
    TensorInfo       second_empty_output;

    constexpr ConvertPolicy policy = ConvertPolicy::SATURATE;
    return {
        VALIDATE(AbsLayer, &image, &empty_output),
        VALIDATE(ActivationLayer, &image, &empty_output, ActivationFunction::RELU),
        VALIDATE(ArgMinMaxLayer, &image, 0, &empty_output, ReductionOperation::ARG_IDX_MAX),
        VALIDATE(ArithmeticAddition, &image, &image, &empty_output, policy),
        VALIDATE(ArithmeticSubtraction, &image, &image, &empty_output, policy),
        VALIDATE(BatchNormalizationLayer, &image, &empty_output, &vector_info, &vector_info),
        VALIDATE(BatchToSpaceLayer, &filters, 2, 2, &empty_output),
        VALIDATE(BitwiseAnd, &image, &image, &empty_output),
        VALIDATE(BitwiseNot, &image, &empty_output),
        VALIDATE(BitwiseOr, &image, &image, &empty_output),
        VALIDATE(BitwiseXor, &image, &image, &empty_output),
        VALIDATE(Cast, &image, &integers, policy),
        VALIDATE(ChannelShuffleLayer, &image, &empty_output, 2),
        VALIDATE(ConcatenateLayer, {&image, &image}, &empty_output, 0),
        VALIDATE(ConvertFullyConnectedWeights, &matrix, &empty_output, TensorShape(2, 1, 2), layout),
        VALIDATE(ConvolutionLayer, &image, &filters, nullptr, &empty_output, PadStrideInfo()),
        VALIDATE(Copy, &image, &empty_output),
        VALIDATE(DeconvolutionLayer, &image, &filters, nullptr, &empty_output, PadStrideInfo()),
        VALIDATE(DepthConvertLayer, &image, &integers, policy),
        VALIDATE(DepthToSpaceLayer, &image, &empty_output, 2),
        VALIDATE(DepthwiseConvolutionLayer, &image, &image, nullptr, &empty_output, PadStrideInfo()),
        VALIDATE(DequantizationLayer, &image, &empty_output),
        VALIDATE(DirectConvolutionLayer, &image, &filters, nullptr, &empty_output, PadStrideInfo()),
        VALIDATE(ElementwiseComparison, &image, &image, &empty_output, ComparisonOperation::Less),
        VALIDATE(ElementwiseDivision, &image, &image, &empty_output),
        VALIDATE(ElementwiseMax, &image, &image, &empty_output),
        VALIDATE(ElementwiseMin, &image, &image, &empty_output),
        VALIDATE(ElementwisePower, &image, &image, &empty_output),
        VALIDATE(ElementwiseSquaredDiff, &image, &image, &empty_output),
        VALIDATE(Equal, &image, &image, &empty_output),
        VALIDATE(ExpLayer, &image, &empty_output),
        VALIDATE(Fill, &image, PixelValue()),
        VALIDATE(FlattenLayer, &image, &empty_output),
        VALIDATE(Floor, &image, &empty_output),
        VALIDATE(FullyConnectedLayer, &matrix, &matrix, nullptr, &empty_output),
        VALIDATE(FuseBatchNormalization, &filters, &vector_info, &vector_info, &empty_output,
                 &second_empty_output),
        VALIDATE(GEMM, &matrix, &matrix, nullptr, &empty_output, 1, 0),
        VALIDATE(GEMMConv2d, &image, &filters, nullptr, &empty_output,
                 Conv2dInfo(PadStrideInfo(), {1, 1}, {}, false, 1)),
        VALIDATE(GEMMConvolutionLayer, &image, &filters, nullptr, &empty_output, PadStrideInfo()),
        VALIDATE(GEMMLowpMatrixMultiplyCore, &matrix, &quantized_matrix, nullptr, &empty_output),
        VALIDATE(GEMMLowpOutputStage, &image, nullptr, &quantized_image,
                 {GEMMLowpOutputStageType::QUANTIZE_DOWN, 0, 1}),
        VALIDATE(Gather, &image, &indices, &empty_output),
        VALIDATE(Greater, &image, &image, &empty_output),
        VALIDATE(GreaterEqual, &image, &image, &empty_output),
        VALIDATE(InstanceNormalizationLayer, &image, &empty_output),
        VALIDATE(L2NormalizeLayer, &image, &empty_output, 0),
        VALIDATE(Less, &image, &image, &empty_output),
        VALIDATE(LessEqual, &image, &image, &empty_output),
        VALIDATE(LogLayer, &image, &empty_output),
        VALIDATE(LogSoftmaxLayer, &image, &empty_output),
        VALIDATE(LogicalAnd, &image, &image, &empty_output),
        VALIDATE(LogicalNot, &image, &empty_output),
        VALIDATE(LogicalOr, &image, &image, &empty_output),
        VALIDATE(MatMul, &matrix, &matrix, &empty_output, MatMulInfo()),
        VALIDATE(MeanStdDevNormalizationLayer, &matrix, &empty_output),
        VALIDATE(NegLayer, &image, &empty_output),
        VALIDATE(NormalizationLayer, &image, &empty_output, NormalizationLayerInfo(NormType::CROSS_MAP)),
        VALIDATE(NotEqual, &image, &image, &empty_output),
        VALIDATE(PReluLayer, &image, &image, &empty_output),
        VALIDATE(PadLayer, &image, &empty_output, {{1, 1}}),
        VALIDATE(Permute, &image, &empty_output, PermutationVector(1, 0)),
        VALIDATE(PixelWiseMultiplication, &image, &image, &empty_output, 1, policy, RoundingPolicy::TO_ZERO),
        VALIDATE(PoolingLayer, &image, &empty_output, PoolingLayerInfo(PoolingType::MAX, layout)),
        VALIDATE(QuantizationLayer, &image, &quantized_image),
        VALIDATE(Range, &vector_info, 0, 4),
        VALIDATE(ReduceMean, &image, Coordinates(0), true, &empty_output),
        VALIDATE(ReductionOperation, &image, &empty_output, 0, ReductionOperation::SUM),
        VALIDATE(ReshapeLayer, &image, &image),
        VALIDATE(Reverse, &image, &empty_output, &indices),
        VALIDATE(RoundLayer, &image, &empty_output),
        VALIDATE(RsqrtLayer, &image, &empty_output),
        VALIDATE(Scale, &image, &image,
                 ScaleKernelInfo(InterpolationPolicy::BILINEAR, BorderMode::REPLICATE)),
        VALIDATE(Select, &condition, &image, &image, &empty_output),
        VALIDATE(SinLayer, &image, &empty_output),
        VALIDATE(Slice, &image, &empty_output, Coordinates(1), Coordinates(3)),
        VALIDATE(SoftmaxLayer, &image, &empty_output),
        VALIDATE(SpaceToBatchLayer, &image, 2, 2, Size2D(), Size2D(), &empty_output),
        VALIDATE(SpaceToDepthLayer, &image, &empty_output, 2),
        VALIDATE(Split, &image, {&empty_output, &second_empty_output}, 0),
        VALIDATE(StackLayer, {&image, &image}, 0, &empty_output),
        VALIDATE(StridedSlice, &image, &empty_output, Coordinates(1), Coordinates(3), BiStrides(2)),
        VALIDATE(Tile, &image, &empty_output, {2}),
        VALIDATE(Transpose, &image, &empty_output),
        VALIDATE(Unstack, &image, {&empty_output, &second_empty_output}, 0),
        VALIDATE(WinogradConvolutionLayer, &image, &filters, nullptr, &empty_output, PadStrideInfo()),
    };
}
} // namespace arm_compute::test
