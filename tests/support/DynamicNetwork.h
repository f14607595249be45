// A network that is configured once, on dynamic tensors, for the tests of every back end.
#pragma once

#include "tests/support/MemoryFixture.h"

namespace arm_compute::test::runtime_fixture
{
inline TensorInfo make_dynamic_info(DataType type = DataType::F32)
{
    return TensorInfo(TensorShape(), 1, type).set_dynamic(true);
}

/// output = input + convolution(relu(input)) on square images. One group manages all four images, and the
/// weights are constant. Only the input's shape is ever set.
template <typename Image, typename Activation, typename Convolution, typename Addition>
struct DynamicNetwork
{
    static constexpr unsigned int channel_count = 4;

    static TensorShape get_shape(unsigned int side) { return {side, side, channel_count}; }

    /// Computed on the CPU with static tensors. The sums are exact.
    static Values compute_expected(unsigned int side)
    {
        const Tensor source   = make_filled_tensor(get_shape(side));
        const Tensor filters  = make_filled_tensor(TensorShape(3, 3, channel_count, channel_count), 1);
        Tensor       positive = make_filled_tensor(get_shape(side));
        Tensor       result   = make_filled_tensor(get_shape(side));

        NEActivationLayer  rectify;
        NEConvolutionLayer convolve;
        rectify.configure(&source, &positive, relu);
        convolve.configure(&positive, &filters, nullptr, &result, same_padding);
        rectify.run();
        convolve.run();
        Values values = read_values(result);
        std::ranges::transform(values, read_values(source), values.begin(), std::plus());
        return values;
    }

    explicit DynamicNetwork(const std::shared_ptr<IMemoryManager> &manager)
        : group(manager), convolution(manager)
    {
        weights.allocator()->init(
            make_f32_info(TensorShape(3, 3, channel_count, channel_count)).set_are_values_constant(true));
        weights.allocator()->allocate();
        with_mapped(weights, [&] { write_pattern(weights, 1); });

        input.allocator()->init(make_dynamic_info());
        group.manage(&input, "input");
        group.manage(&rectified, "rectified");
        activation.configure(&input, &rectified, relu);
        group.manage(&convolved, "convolved");
        convolution.configure(&rectified, &weights, nullptr, &convolved, same_padding);
        rectified.allocator()->allocate();
        group.manage(&output, "output");
        addition.configure(&input, &convolved, &output, ConvertPolicy::WRAP);
        for (Image *image : {&input, &convolved, &output})
        {
            image->allocator()->allocate();
        }
    }

    /// Writes the input and runs the functions. The group must be acquired.
    void run_functions()
    {
        with_mapped(input, [&] { write_pattern(input); });
        activation.run();
        convolution.run();
        addition.run();
    }

    Values run(unsigned int side)
    {
        input.info()->set_tensor_shape(get_shape(side));
        const MemoryGroupResourceScope scope(group);
        run_functions();
        Values values;
        with_mapped(output, [&] { values = read_values(output); });
        return values;
    }

    /// Calls `callback` while `image` is mapped to the host.
    template <typename Callback>
    static void with_mapped(Image &image, const Callback &callback)
    {
        if constexpr (requires { image.map(); })
        {
            image.map();
            callback();
            image.unmap();
        }
        else
        {
            callback();
        }
    }

    MemoryGroup group;
    Image       weights;
    Image       input;
    Image       rectified;
    Image       convolved;
    Image       output;
    Activation  activation;
    Convolution convolution;
    Addition    addition;
};
} // namespace arm_compute::test::runtime_fixture
