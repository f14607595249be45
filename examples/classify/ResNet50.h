// microsoft/resnet-50 in per-layer calls, NHWC, for images of any size.
#pragma once

#include "arm_compute/core/ITensor.h"
#include "examples/common/Tensors.h"

#include <filesystem>
#include <memory>

namespace examples
{
class ResNet50
{
public:
    enum class Weights
    {
        Constant,      ///< Packed once, after which the originals are freed.
        ReadOnEveryRun ///< Left as they are, as for a model whose weights change between runs.
    };

    /// The ImageNet statistics with which the model was trained.
    static constexpr ColourScale colour_scale{.mean      = {0.485F, 0.456F, 0.406F},
                                              .deviation = {0.229F, 0.224F, 0.225F}};

    /// Loads `directory`/model.safetensors, and configures the network for 224x224.
    explicit ResNet50(const std::filesystem::path &directory, Weights weights = Weights::Constant);
    ~ResNet50();

    /// Shapes every layer for this size and plans the memory again. The input's contents are lost.
    void configure(int width, int height);

    /// Computes logits() from input(), which it leaves unchanged.
    void run();

    /// Dense float32 of shape (3, width, height), in `colour_scale`.
    arm_compute::ITensor &input();

    /// Dense float32, one value for each class.
    const arm_compute::ITensor &logits() const;

private:
    class Layers;
    std::unique_ptr<Layers> _layers;
};
} // namespace examples
