// The two argument formats of elementwise kernels. In both, the output may alias an input.
#pragma once

#include "src/core/TensorDesc.h"

#include <array>
#include <cstddef>

namespace arm_compute::cpu
{
/// A block of outputs with contiguous rows, and the corresponding inputs.
struct ElementwiseBlock
{
    static constexpr std::size_t max_inputs = 4;

    struct Input
    {
        const void *data;
        Index       row_stride;
        bool        varies_along_row; ///< If false, one value is broadcast along each row.
    };

    template <typename T>
    const T *input_row(std::size_t input, Index row) const
    {
        return static_cast<const T *>(inputs[input].data) + row * inputs[input].row_stride;
    }

    template <typename T>
    T *output_row(Index row) const
    {
        return static_cast<T *>(output) + row * output_row_stride;
    }

    Index                         rows;
    Index                         columns;
    void                         *output;
    Index                         output_row_stride;
    std::array<Input, max_inputs> inputs;
};

/// Computes `count` contiguous outputs from as many contiguous elements of each input.
using RowKernel = void (*)(const void *const *inputs, void *output, Index count);
} // namespace arm_compute::cpu
