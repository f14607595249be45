#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/Types.h"
#include "arm_compute/runtime/IFunction.h"
#include "arm_compute/runtime/IMemoryManager.h"
#include "arm_compute/runtime/IWeightsManager.h"
#include "arm_compute/runtime/MemoryGroup.h"

#include <memory>

namespace arm_compute
{

class ICLTensor;

namespace functions
{
class Binding;

/// The back end of the NE functions.
struct TIDEPOOL_EXPORT Cpu
{
    using Tensor                        = ITensor;
    static constexpr const char *prefix = "NE";
};

/// The back end of the CL functions.
struct TIDEPOOL_EXPORT Cl
{
    using Tensor                        = ICLTensor;
    static constexpr const char *prefix = "CL";
};

/// Base class of the per-layer functions, which share this contract.
///
/// Shapes list the fastest dimension first: NCHW is (W, H, C, N), NHWC is (C, W, H, N), and a matrix is
/// (columns, rows). Any tensor may be padded or a sub-tensor. All float tensors of one call have the same
/// type. An output may alias an input only where its documentation says so.
///
/// `validate()` takes the parameters of `configure()`, with an ITensorInfo for each tensor, and returns the
/// error as a Status. `configure()` makes the same checks and throws std::runtime_error; it reads no tensor
/// data, and has no effect if it fails. It infers the shape and type of an empty output, and a later
/// `configure()` infers that output again.
///
/// Both calls defer the checks of dynamic dimensions to `run()`, which also sets the shape of each dynamic
/// output. See docs/dynamic-shapes.md.
///
/// A function object is not thread-safe. Different objects may run concurrently.
class TIDEPOOL_EXPORT Function : public IFunction
{
public:
    /// @param memory_manager Provides the scratch memory. If null, the function owns its scratch.
    /// @param weights_manager Ignored.
    Function(std::shared_ptr<IMemoryManager> memory_manager  = nullptr,
             IWeightsManager                *weights_manager = nullptr);
    Function(Function &&) noexcept;
    Function &operator=(Function &&) noexcept;
    ~Function() override;

    /// Prepacks the weights and biases, so that later runs do not read them. Those marked constant stay
    /// packed across configure(). Those marked non-constant, or managed and unmarked, are still read on every
    /// run. It needs no memory pool.
    void prepare() override;

    /// Runs with the current shapes, strides and memory of the tensors.
    /// @throws std::runtime_error If the shapes are inconsistent, a tensor exceeds its memory, or an output
    /// overlaps an input that it may not overwrite.
    void run() override;

protected:
    /// Returns the configured state, which is reset if it belongs to another OpenCL context.
    Binding &binding(Cpu backend);
    Binding &binding(Cl backend);

    /// The implementation of each configure(). `call` is a Call, or a function that makes one.
    template <typename Backend, typename CallOrFactory>
    void configure_call(CallOrFactory &&call);

private:
    std::shared_ptr<IMemoryManager> _memory_manager;
    std::unique_ptr<Binding>        _binding;
};
} // namespace functions
} // namespace arm_compute
