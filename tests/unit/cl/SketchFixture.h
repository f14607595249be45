// Builds a sketch, and computes each of its values with the unfused functions as the reference.
#pragma once

#include "arm_compute/dynamic_fusion.h"
#include "tests/unit/cl/DeviceFixture.h"

#include <deque>
#include <functional>
#include <map>

namespace arm_compute::test
{
using namespace experimental::dynamic_fusion;

class SketchFixture
{
public:
    using Info = ITensorInfo *;

    /// An F32 input that holds runtime_fixture::generate_pattern().
    Info input(const TensorShape &shape, DataLayout layout = DataLayout::NHWC);
    /// Returns the info of the tensor that stores the value.
    Info output(Info value);

    Info add(Info lhs, Info rhs);
    Info subtract(Info lhs, Info rhs);
    Info multiply(Info lhs, Info rhs);
    Info clamp(Info src);
    Info sigmoid(Info src);
    Info tanh(Info src);
    Info softmax(Info src);
    Info reshape(Info src, const TensorShape &shape);

    // These keep the shape, and declare weights of their own.
    Info convolve(Info src, unsigned int kernel = 3);
    Info depthwise(Info src, unsigned int kernel = 3);
    Info pool(Info src);
    Info multiply_matrices(Info src);

    Info resize(Info src, int width, int height);

    /// Gives each input and output new memory, at the shapes that the inputs' infos now have.
    void                    allocate(const PaddingSize &padding = PaddingSize());
    std::vector<CLTensor *> tensors();
    CLTensor               &tensor(Info info) { return _tensors.at(info); }

    /// Runs `runtime`, checks all the outputs against the functions', and returns the number of launches,
    /// excluding split-K reductions.
    std::size_t check(ClWorkloadRuntime &runtime);
    /// The same with new tensors and a new runtime.
    std::size_t check();

    /// The unfused functions' result for `value`.
    runtime_fixture::Values expected(Info value) { return runtime_fixture::download(_expected.at(value)); }

    GpuWorkloadContext context{&CLKernelLibrary::get().get_compile_context()};
    GpuWorkloadSketch  sketch{&context};

private:
    /// `configure(function, output)` configures the function that gives `result`.
    template <typename Function, typename Configure>
    Info add_reference(Info result, const Configure &configure);
    Info activate(Info result, Info src, const ActivationLayerInfo &activation);

    std::vector<Info>                  _inputs;
    std::map<Info, Info>               _stored; // By each output.
    std::vector<std::function<void()>> _functions;
    std::map<Info, CLTensor>           _expected;
    std::map<Info, CLTensor>           _tensors;
};

/// The number of launches by `work`, excluding split-K reductions.
std::size_t count_launches(const std::function<void()> &work);
} // namespace arm_compute::test
