// The same operators in a baseline, described without its types so that the benchmark builds without it.
#pragma once

#include "arm_compute/core/Types.h"
#include "arm_compute/function_info/ActivationLayerInfo.h"
#include "arm_compute/function_info/NormalizationLayerInfo.h"
#include "benchmarks/functions/Operands.h"

#include <functional>
#include <string>
#include <variant>

namespace benchmarks::baseline
{
// Each reads its inputs in the order of the function's configure().

/// With a bias and a ReLU.
struct Convolution
{
    std::int64_t stride;
    std::int64_t padding;
    bool         is_depthwise = false;
};

struct MatMul
{
    bool has_constant_weights;
};

struct FullyConnected
{
    bool has_constant_weights;
};

struct Pooling
{
    arm_compute::PoolingType type;
    Dims                     window;
    std::int64_t             stride  = 1;
    std::int64_t             padding = 0;
};

enum class Binary
{
    Add,
    Subtract,
    Multiply
};

struct BatchNormalization
{
    float epsilon;
};

/// Over the channels of an image, or along the rows of a matrix.
struct Softmax
{
};

/// From one layout to the other.
struct Permute
{
};

/// Along the channels.
struct Concatenate
{
};

/// std::monostate stands for one that the baseline does not have.
using Operator =
    std::variant<std::monostate, Convolution, MatMul, FullyConnected, Pooling, Binary, BatchNormalization,
                 Softmax, Permute, Concatenate, arm_compute::ActivationLayerInfo,
                 arm_compute::NormalizationLayerInfo, arm_compute::InterpolationPolicy>;

/// Limits the baseline to one thread, and returns its name and version.
std::string start();

/// The baseline's implementations of the first output, with constant weights reordered beforehand. Inputs and
/// outputs are in the operands' layout, so an implementation in another layout converts them on every run.
std::vector<std::function<void()>> make_implementations(const Operator &operation, Operands &operands);
} // namespace benchmarks::baseline
