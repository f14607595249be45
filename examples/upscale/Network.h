// A 2x super-resolution network in per-layer calls. training/network.py is the same network in PyTorch.
//
// One set of functions serves images of every size: configuring them declares the tensors' lifetimes again,
// and the pool grows only when the new plan needs more than it holds.
#pragma once

#include "examples/common/Safetensors.h"
#include "examples/common/Tensors.h"
#include "examples/upscale/Backends.h"
#include "examples/upscale/Upscaler.h"
#include "utils/Utils.h"

#include <list>

namespace examples
{
using namespace arm_compute;

/// `Backend` is CpuBackend or OpenClBackend.
template <typename Backend>
class Network final : public Upscaler
{
public:
    explicit Network(SafetensorsFile &file)
        : _head(file, "head", _scratch_memory), _tail(file, "tail", _scratch_memory)
    {
        for (int index = 0; index < block_count; ++index)
        {
            _blocks.emplace_back(file, "blocks." + std::to_string(index), _scratch_memory);
        }
    }

    IMemoryManager    &memory_manager() const override { return *_tensor_memory; }
    const MemoryGroup &memory_group() const override { return _group; }
    IMemoryManager    &get_scratch_manager() const override { return *_scratch_memory; }

private:
    using Manager = std::shared_ptr<MemoryManagerOnDemand>;
    using Tensor  = typename Backend::Tensor;

    // These must match training/network.py. The halo in Upscaler.cpp depends on `block_count`.
    static constexpr int         block_count = 5;
    static constexpr float       leak        = 0.1F;
    static constexpr ColourScale colour_scale{.mean = {0.5F, 0.5F, 0.5F}, .deviation = {1, 1, 1}};

    /// Stride 1 and a border of 1, with which a 3x3 kernel keeps the image's size.
    static inline const PadStrideInfo same_size{1, 1, 1, 1};

    /// A 3x3 convolution of either kind, with its weights and its result.
    template <typename Function>
    struct Layer
    {
        Layer(SafetensorsFile &file, std::string layer_name, const Manager &scratch_memory)
            : name(std::move(layer_name)),
              weights(Backend::upload(std::is_same_v<Function, typename Backend::Depthwise>
                                          ? file.read_depthwise_filters(name + ".weight")
                                          : file.read_filters(name + ".weight"))),
              bias(Backend::upload(file.read(name + ".bias"))), function(scratch_memory)
        {
            // Packed once, however often the size changes.
            weights.info()->set_are_values_constant(true);
            bias.info()->set_are_values_constant(true);
        }

        std::string name;
        Tensor      weights;
        Tensor      bias;
        Tensor      output;
        Function    function;
    };
    using Convolution = Layer<typename Backend::Convolution>;

    /// Adds depthwise(leaky_relu(convolution(features))) to the features, in place.
    struct Block
    {
        Block(SafetensorsFile &file, const std::string &name, const Manager &scratch_memory)
            : convolution(file, name + ".convolution", scratch_memory),
              depthwise(file, name + ".depthwise", scratch_memory)
        {
        }

        Convolution                        convolution;
        Layer<typename Backend::Depthwise> depthwise;
        typename Backend::Addition         sum;
    };

    // A tensor's lifetime starts at manage(), before its producer is configured, and ends at allocate(),
    // after its last reader is.
    void configure_layers(int width, int height) override
    {
        _input.allocator()->init(make_rgb_info(width, height));
        _group.manage(&_input, "input");

        add(_head, _input);
        Tensor &features = _head.output;
        for (Block &block : _blocks)
        {
            add(block, features);
        }
        add(_tail, features);
        features.allocator()->allocate();

        _group.manage(&_detail, "detail");
        _depth_to_space.configure(&_tail.output, &_detail, factor);
        _tail.output.allocator()->allocate();

        _output.allocator()->init(make_rgb_info(width * factor, height * factor));
        _group.manage(&_output, "output");
        _bilinear.configure(&_input, &_output,
                            ScaleKernelInfo(InterpolationPolicy::BILINEAR, BorderMode::REPLICATE));
        _input.allocator()->allocate();

        _add_detail.configure(&_output, &_detail, &_output, ConvertPolicy::SATURATE);
        _detail.allocator()->allocate();
        _output.allocator()->allocate();
    }

    void add(Convolution &layer, Tensor &input, const ActivationLayerInfo &activation = {})
    {
        _group.manage(&layer.output, layer.name);
        layer.function.configure(&input, &layer.weights, &layer.bias, &layer.output, same_size, WeightsInfo(),
                                 Size2D(1, 1), activation);
    }

    void add(Block &block, Tensor &features)
    {
        auto &[convolution, depthwise, sum] = block;
        add(convolution, features, ActivationLayerInfo(ActivationFunction::LEAKY_RELU, leak));

        _group.manage(&depthwise.output, depthwise.name);
        depthwise.function.configure(&convolution.output, &depthwise.weights, &depthwise.bias,
                                     &depthwise.output, same_size);
        convolution.output.allocator()->allocate();

        sum.configure(&features, &depthwise.output, &features, ConvertPolicy::SATURATE);
        depthwise.output.allocator()->allocate();
    }

    void prepare_layers() override
    {
        _head.function.prepare();
        for (Block &block : _blocks)
        {
            block.convolution.function.prepare();
            block.depthwise.function.prepare();
        }
        _tail.function.prepare();
    }

    Bitmap run_layers(const Bitmap &rgb) override
    {
        const MemoryGroupResourceScope scope(_group);
        arm_compute::utils::map(_input);
        write_pixels(rgb, colour_scale, _input);
        arm_compute::utils::unmap(_input);

        _head.function.run();
        for (Block &block : _blocks)
        {
            block.convolution.function.run();
            block.depthwise.function.run();
            block.sum.run();
        }
        _tail.function.run();
        _depth_to_space.run();
        _bilinear.run();
        _add_detail.run();

        arm_compute::utils::map(_output);
        Bitmap result = read_pixels(_output, colour_scale);
        arm_compute::utils::unmap(_output);
        return result;
    }

    typename Backend::Allocator _allocator;
    Manager                     _tensor_memory  = make_memory_manager(_allocator);
    Manager                     _scratch_memory = make_memory_manager(_allocator);
    MemoryGroup                 _group{_tensor_memory};

    Tensor _input;
    Tensor _detail;
    Tensor _output;

    Convolution                    _head;
    std::list<Block>               _blocks;
    Convolution                    _tail;
    typename Backend::DepthToSpace _depth_to_space;
    typename Backend::Scale        _bilinear;
    typename Backend::Addition     _add_detail;
};
} // namespace examples
