// The helpers that ACL's examples are written with. Link tidepool::utils.
//
// They take CPU and OpenCL tensors alike, with any padding, and map those that need it. A failure
// throws std::runtime_error with the cause.
#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/Helpers.h"
#include "arm_compute/graph/Array.h"
#include "arm_compute/runtime/Tensor.h"

#ifdef TIDEPOOL_OPENCL
#include "arm_compute/runtime/CL/CLTensor.h"
#endif

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <memory>
#include <random>
#include <string>
#include <vector>

namespace arm_compute::utils
{
class TIDEPOOL_EXPORT Example
{
public:
    virtual ~Example() = default;

    /// If it returns false, do_run() and do_teardown() are not called.
    virtual bool do_setup(int /*argc*/, char ** /*argv*/) { return true; }
    virtual void do_run() {}
    virtual void do_teardown() {}
};

/// Calls do_setup(), do_run() and do_teardown(), and prints "Test passed", or the error and "Test FAILED".
/// Returns main()'s exit status.
TIDEPOOL_EXPORT int run_example(int argc, char **argv, std::unique_ptr<Example> example);

template <typename Program>
int run_example(int argc, char **argv)
{
    return run_example(argc, argv, std::make_unique<Program>());
}

// These do nothing to a CPU tensor.
TIDEPOOL_EXPORT void map(ITensor &tensor, bool blocking = true);
TIDEPOOL_EXPORT void unmap(ITensor &tensor);

// Floats are real numbers, which a tensor of integers rounds and a quantized one quantizes. Integers are
// stored as they are. Either kind is clamped to the type's range.

/// Draws uniformly from `low` to `high`. Without a `seed`, the values differ from call to call.
TIDEPOOL_EXPORT void fill_random_tensor(ITensor &tensor, std::random_device::result_type seed, float low,
                                        float high);
TIDEPOOL_EXPORT void fill_random_tensor(ITensor &tensor, float low, float high);
/// `values` has one entry for each element, dimension 0 fastest.
TIDEPOOL_EXPORT void fill_tensor_vector(ITensor &tensor, const std::vector<float> &values);
TIDEPOOL_EXPORT void fill_tensor_integers(ITensor &tensor, const std::vector<std::int64_t> &values);

template <typename Value>
void fill_tensor_vector(ITensor &tensor, const std::vector<Value> &values)
{
    if constexpr (std::is_integral_v<Value>)
    {
        fill_tensor_integers(tensor, std::vector<std::int64_t>(values.begin(), values.end()));
    }
    else
    {
        fill_tensor_vector(tensor, std::vector<float>(values.begin(), values.end()));
    }
}

template <typename Value>
void fill_tensor_value(ITensor &tensor, Value value)
{
    const ITensorInfo &info = *tensor.info();
    fill_tensor_vector(tensor,
                       std::vector<Value>(info.tensor_shape().total_size() * info.num_channels(), value));
}

/// Describes the output of a GEMM of `a` and `b`.
template <typename AnyTensor>
void init_sgemm_output(AnyTensor &output, const AnyTensor &a, const AnyTensor &b, DataType type)
{
    const TensorShape shape(b.info()->dimension(0), a.info()->dimension(1), a.info()->dimension(2));
    output.allocator()->init(TensorInfo(shape, 1, type));
}

/// Reads NumPy's files of float32, float16, int32, int64, int8, uint8 or bool. A tensor's shape is the
/// array's reversed, whichever order the file is in.
class TIDEPOOL_EXPORT NPYLoader
{
public:
    /// `layout` is that of an array that is an image, or a batch of them.
    void open(const std::string &filename, DataLayout layout = DataLayout::NCHW);

    bool is_open() const { return _array.type() != DataType::UNKNOWN; }
    bool is_fortran() const { return _is_fortran; }

    template <typename AnyTensor>
    void init_tensor(AnyTensor &tensor, DataType type) const
    {
        tensor.allocator()->init(TensorInfo(shape(), 1, type, _layout));
    }

    /// The tensor must have the array's shape, in its own layout, and elements of the array's kind.
    void fill_tensor(ITensor &tensor) const;

private:
    TensorShape shape() const;

    graph::Array _array;
    std::string  _filename;
    DataLayout   _layout     = DataLayout::NCHW;
    bool         _is_fortran = false;
};

// These replace the file atomically.

/// NumPy loads the same array whichever order it is saved in. Quantized elements are saved as their integers.
TIDEPOOL_EXPORT void save_to_npy(ITensor &tensor, const std::string &filename, bool fortran_order = false);

/// For a two-dimensional image of the format RGB888, or of U8, which is saved as grey.
TIDEPOOL_EXPORT void save_to_ppm(ITensor &tensor, const std::string &filename);
} // namespace arm_compute::utils
