// The tensors of one function in one layout, described apart from the layout.
#pragma once

#include "benchmarks/functions/Target.h"

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

namespace benchmarks
{
/// Outermost first. Four are N, C, H and W, and are stored in the layout under test.
using Dims = std::vector<std::int64_t>;

inline bool is_image(const Dims &extents)
{
    return extents.size() == 4;
}

class Operands
{
public:
    Operands(const std::vector<Dims> &inputs, arm_compute::DataType float_type,
             arm_compute::DataLayout layout);

    Tensor *operator[](std::size_t input) { return &_inputs.at(input); }

    /// Adds an output, whose shape the function infers unless it is given. The first one is checked.
    Tensor *output() { return &_outputs.emplace_back(); }
    Tensor *output(const Dims &extents, std::optional<arm_compute::DataType> type = {});

    /// Adds an output of the first input's shape, or gives an input another type than floats.
    Tensor *output(arm_compute::DataType type);
    Tensor *with_type(std::size_t input, arm_compute::DataType type);

    /// Marks an input to be filled with positive values only.
    Tensor *with_positive_values(std::size_t input);

    /// Makes an input S32, to be filled with indices below `extent`.
    Tensor *indices(std::size_t input, std::int64_t extent);

    arm_compute::DataLayout layout() const { return _layout; }
    std::size_t             get_channel_axis() const;

    /// Gives every tensor memory, and the inputs random values. Returns the bytes of all.
    std::size_t fill();

    const std::vector<Dims> &get_input_dims() const { return _extents; }
    /// Of a first output that is an image.
    Dims        get_output_dims() const;
    std::size_t get_output_size() const;
    /// The first output.
    Tensor &result() { return _outputs.at(0); }

private:
    std::vector<Dims>       _extents;
    arm_compute::DataType   _float_type;
    arm_compute::DataLayout _layout;
    std::vector<bool>       _is_positive;
    Dims                    _indexed_extents; // 0 for an input that holds no indices.
    std::deque<Tensor>      _inputs;
    std::deque<Tensor>      _outputs;
};
} // namespace benchmarks
