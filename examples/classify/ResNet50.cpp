#include "examples/classify/ResNet50.h"

#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "examples/common/Safetensors.h"

#include <array>
#include <list>
#include <optional>
#include <stdexcept>
#include <string>

namespace examples
{
using namespace arm_compute;

namespace
{
constexpr std::array<int, 4> blocks_per_stage{3, 4, 6, 3};
constexpr int                training_side = 224;

/// The default of torch.nn.BatchNorm2d, which the model file does not record.
constexpr float normalization_epsilon = 1e-5F;

ActivationLayerInfo relu()
{
    return {ActivationFunction::RELU};
}

/// What every layer is built from.
struct Model
{
    SafetensorsFile                 file;
    bool                            is_constant;
    std::shared_ptr<IMemoryManager> scratch_memory;
};

/// The weights and bias of one layer.
struct Parameters
{
    Parameters(Tensor layer_weights, Tensor layer_bias, bool is_constant)
        : weights(std::move(layer_weights)), bias(std::move(layer_bias))
    {
        weights.info()->set_are_values_constant(is_constant);
        bias.info()->set_are_values_constant(is_constant);
    }

    /// Lets a configured function pack them, and frees the weights if it no longer needs them.
    void prepare_function(IFunction &function)
    {
        function.prepare();
        if (!weights.is_used())
        {
            weights.allocator()->free();
        }
    }

    Tensor weights;
    Tensor bias;
};

/// A convolution's parameters, with the batch normalization that follows it folded in.
Parameters read_folded(Model &model, const std::string &name)
{
    Tensor       weights  = model.file.read_filters(name + ".convolution.weight");
    const Tensor mean     = model.file.read(name + ".normalization.running_mean");
    const Tensor variance = model.file.read(name + ".normalization.running_var");
    const Tensor beta     = model.file.read(name + ".normalization.bias");
    const Tensor gamma    = model.file.read(name + ".normalization.weight");
    Tensor       bias;

    NEFuseBatchNormalization fold;
    fold.configure(&weights, &mean, &variance, &weights, &bias, nullptr, &beta, &gamma,
                   normalization_epsilon);
    bias.allocator()->allocate();
    fold.run();
    return {std::move(weights), std::move(bias), model.is_constant};
}

/// A convolution, its batch normalization and its activation, as one function.
class Convolution
{
public:
    Convolution(Model &model, const std::string &name, unsigned stride,
                const ActivationLayerInfo &activation = {})
        : _parameters(read_folded(model, name)), _activation(activation), _function(model.scratch_memory)
    {
        const unsigned border = _parameters.weights.info()->dimension(1) / 2;
        _window               = PadStrideInfo(stride, stride, border, border);
    }

    /// Starts the lifetime of the result, which the caller ends.
    Tensor &configure(Tensor &input, MemoryGroup &group)
    {
        group.manage(&_output);
        _function.configure(&input, &_parameters.weights, &_parameters.bias, &_output, _window, WeightsInfo(),
                            Size2D(1, 1), _activation);
        return _output;
    }

    void prepare() { _parameters.prepare_function(_function); }
    void run() { _function.run(); }

private:
    Parameters          _parameters;
    PadStrideInfo       _window;
    ActivationLayerInfo _activation;
    Tensor              _output;
    NEConvolutionLayer  _function;
};

/// relu(expand(filter(reduce(x))) + x). A stage's first block also projects x to the new shape.
class Bottleneck
{
public:
    Bottleneck(Model &model, const std::string &name, unsigned stride, bool starts_stage)
        : _reduce(model, name + ".layer.0", 1, relu()), _filter(model, name + ".layer.1", stride, relu()),
          _expand(model, name + ".layer.2", 1)
    {
        if (starts_stage)
        {
            _project.emplace(model, name + ".shortcut", stride);
        }
    }

    /// Takes over the input's lifetime. The sum overwrites the shortcut, so the result may be the input.
    Tensor &configure(Tensor &input, MemoryGroup &group)
    {
        Tensor &shortcut = _project ? _project->configure(input, group) : input;
        Tensor &reduced  = _reduce.configure(input, group);
        if (_project)
        {
            input.allocator()->allocate();
        }
        Tensor &filtered = _filter.configure(reduced, group);
        reduced.allocator()->allocate();
        Tensor &expanded = _expand.configure(filtered, group);
        filtered.allocator()->allocate();
        _add.configure(&shortcut, &expanded, &shortcut, ConvertPolicy::SATURATE, relu());
        expanded.allocator()->allocate();
        return shortcut;
    }

    void prepare() { for_each_convolution(&Convolution::prepare); }

    void run()
    {
        for_each_convolution(&Convolution::run);
        _add.run();
    }

private:
    /// In the order of configure(), on which the memory plan relies.
    void for_each_convolution(void (Convolution::*step)())
    {
        if (_project)
        {
            (*_project.*step)();
        }
        for (Convolution *convolution : {&_reduce, &_filter, &_expand})
        {
            (convolution->*step)();
        }
    }

    std::optional<Convolution> _project;
    Convolution                _reduce;
    Convolution                _filter;
    Convolution                _expand;
    NEArithmeticAddition       _add;
};
} // namespace

class ResNet50::Layers
{
public:
    explicit Layers(Model model)
        : _group(make_memory_manager()), _stem(model, "resnet.embedder.embedder", 2, relu()),
          _max_pool(model.scratch_memory), _average_pool(model.scratch_memory),
          _classifier_parameters(model.file.read("classifier.1.weight"), model.file.read("classifier.1.bias"),
                                 model.is_constant),
          _classifier(model.scratch_memory)
    {
        for (size_t stage = 0; stage < blocks_per_stage.size(); ++stage)
        {
            const std::string prefix = "resnet.encoder.stages." + std::to_string(stage) + ".layers.";
            for (int block = 0; block < blocks_per_stage[stage]; ++block)
            {
                const bool starts_stage = block == 0;
                _blocks.emplace_back(model, prefix + std::to_string(block), starts_stage && stage > 0 ? 2 : 1,
                                     starts_stage);
            }
        }
        logits.allocator()->init(
            TensorInfo(_classifier_parameters.bias.info()->tensor_shape(), 1, DataType::F32));
        logits.allocator()->allocate();
    }

    void configure(int width, int height)
    {
        resize_input(width, height);
        Tensor &embedded = _stem.configure(input, _group);

        _group.manage(&_pooled);
        _max_pool.configure(
            &embedded, &_pooled,
            PoolingLayerInfo(PoolingType::MAX, 3, DataLayout::NHWC, PadStrideInfo(2, 2, 1, 1)));
        embedded.allocator()->allocate();

        Tensor *features = &_pooled;
        for (Bottleneck &block : _blocks)
        {
            features = &block.configure(*features, _group);
        }

        _group.manage(&_averaged);
        _average_pool.configure(features, &_averaged, PoolingLayerInfo(PoolingType::AVG, DataLayout::NHWC));
        features->allocator()->allocate();

        _classifier.configure(&_averaged, &_classifier_parameters.weights, &_classifier_parameters.bias,
                              &logits);
        _averaged.allocator()->allocate();
    }

    void prepare()
    {
        _stem.prepare();
        for (Bottleneck &block : _blocks)
        {
            block.prepare();
        }
        _classifier_parameters.prepare_function(_classifier);
    }

    void run()
    {
        const MemoryGroupResourceScope scope(_group);
        _stem.run();
        _max_pool.run();
        for (Bottleneck &block : _blocks)
        {
            block.run();
        }
        _average_pool.run();
        _classifier.run();
    }

    // The caller uses these two between runs, so they live outside the pool.
    Tensor input;
    Tensor logits;

private:
    /// Like a pool, the input keeps its memory unless the new size needs more.
    void resize_input(int width, int height)
    {
        const TensorInfo info = make_rgb_info(width, height);
        if (info.total_size() <= input.capacity())
        {
            input.info()->set_tensor_shape(info.tensor_shape());
        }
        else
        {
            input.allocator()->init(info);
            input.allocator()->allocate();
        }
    }

    MemoryGroup _group;
    Tensor      _pooled;
    Tensor      _averaged;

    Convolution           _stem;
    NEPoolingLayer        _max_pool;
    std::list<Bottleneck> _blocks;
    NEPoolingLayer        _average_pool;
    Parameters            _classifier_parameters;
    NEFullyConnectedLayer _classifier;
};

ResNet50::ResNet50(const std::filesystem::path &directory, Weights weights)
    : _layers(std::make_unique<Layers>(Model{SafetensorsFile(directory / "model.safetensors"),
                                             weights == Weights::Constant, make_memory_manager()}))
{
    _layers->configure(training_side, training_side);
    _layers->prepare();
}

ResNet50::~ResNet50() = default;

void ResNet50::configure(int width, int height)
{
    if (width < 1 || height < 1)
    {
        throw std::invalid_argument("ResNet50: the width and the height must be positive");
    }
    _layers->configure(width, height);
}

void ResNet50::run()
{
    _layers->run();
}

ITensor &ResNet50::input()
{
    return _layers->input;
}

const ITensor &ResNet50::logits() const
{
    return _layers->logits;
}
} // namespace examples
