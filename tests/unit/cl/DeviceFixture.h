// Device tensors and managers for the tests of the OpenCL runtime.
#pragma once

#include "arm_compute/runtime/CL/CLBufferAllocator.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "arm_compute/runtime/CL/CLMemoryRegion.h"
#include "tests/support/Catch.h"
#include "tests/support/MemoryFixture.h"

#include <thread>

namespace arm_compute::test::runtime_fixture
{
inline void upload(ICLTensor &tensor, unsigned int seed = 0)
{
    tensor.map();
    write_pattern(tensor, seed);
    tensor.unmap();
}

inline Values download(ICLTensor &tensor)
{
    tensor.map();
    Values values = read_values(tensor);
    tensor.unmap();
    return values;
}

/// An F32 tensor with memory of its own, which holds generate_pattern().
inline CLTensor make_device_tensor(const TensorShape &shape, unsigned int seed = 0)
{
    CLTensor tensor;
    tensor.allocator()->init(make_f32_info(shape));
    tensor.allocator()->allocate();
    upload(tensor, seed);
    return tensor;
}

/// Whether a function that needs a program runs and gives the correct result.
inline bool can_reshape()
{
    CLTensor       input  = make_device_tensor(TensorShape(6, 4));
    CLTensor       output = make_device_tensor(TensorShape(24), 1);
    CLReshapeLayer layer;
    layer.configure(&input, &output);
    layer.run();
    return download(output) == download(input);
}

/// Convolves with 3x3 filters from generate_pattern(). The sums are exact, so the back ends are
/// bit-identical.
inline Values convolve_on_cpu(const Values &values, const TensorShape &shape, unsigned int filters)
{
    Tensor       input   = make_filled_tensor(shape);
    const Tensor weights = make_filled_tensor(TensorShape(3, 3, shape.z(), filters), 1);
    Tensor       output;
    std::ranges::copy(values, reinterpret_cast<float *>(input.buffer()));
    NEConvolutionLayer layer;
    layer.configure(&input, &weights, nullptr, &output, same_padding);
    output.allocator()->allocate();
    layer.run();
    return read_values(output);
}

/// The reference count of a buffer or a context. A driver may release a reference some time after its work
/// has finished, so this waits up to 5 s for the count to fall to `expected`, or 0.2 s if that is 0.
template <cl_uint Query, typename Object>
cl_uint get_reference_count(const Object &object, cl_uint expected = 0)
{
    CLScheduler::get().sync();
    const int timeout_milliseconds = expected > 0 ? 5000 : 200;
    for (int iteration = 0; iteration < timeout_milliseconds && object.template getInfo<Query>() > expected;
         ++iteration)
    {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return object.template getInfo<Query>();
}

/// Counts the bytes and the regions that it allocates, and can fail one allocation.
class TrackingDeviceAllocator final : public CLBufferAllocator
{
public:
    std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t alignment) override
    {
        if (regions++ == failing_region)
        {
            return nullptr;
        }
        std::unique_ptr<IMemoryRegion> region = CLBufferAllocator::make_region(size, alignment);
        bytes += size;
        buffers.push_back(dynamic_cast<CLBufferMemoryRegion &>(*region).cl_data());
        return region;
    }

    /// Whether nothing else refers to any of its buffers.
    bool are_all_released() const
    {
        return std::ranges::all_of(buffers, [](const cl::Buffer &buffer)
                                   { return get_reference_count<CL_MEM_REFERENCE_COUNT>(buffer, 1) == 1; });
    }

    std::size_t                bytes   = 0;
    std::size_t                regions = 0;
    std::optional<std::size_t> failing_region;
    std::vector<cl::Buffer>    buffers;
};
} // namespace arm_compute::test::runtime_fixture
