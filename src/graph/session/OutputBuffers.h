// The memory of a session's outputs, which lies outside the arena.
//
// An output overwrites its previous value unless that is still in use, by an Array that shares it or an input
// that points into it. Then it goes to a second buffer, so feeding outputs back alternates between two.
#pragma once

#include "src/executor/ByteRangeIndex.h"
#include "src/executor/ShapeInference.h"

namespace arm_compute::graph
{
class OutputBuffers
{
public:
    OutputBuffers(const IrGraph &ir, const ShapeInference &inference);
    OutputBuffers(const OutputBuffers &)            = delete;
    OutputBuffers &operator=(const OutputBuffers &) = delete;
    ~OutputBuffers();

    void bind(std::size_t output, void *memory, std::size_t bytes);

    /// An output that stays on a device is given no memory here.
    void keep_on_device(std::size_t output, bool is_kept) { _outputs[output].is_on_device = is_kept; }

    /// Returns memory for each output at the current shapes, disjoint from that of `inputs`.
    std::span<void *const> prepare(std::span<const Array> inputs);

    /// Makes the prepared memory the outputs' values, after a successful run.
    void publish() noexcept;

    /// Clears the values that a failed run may have overwritten.
    void discard() noexcept;

    /// Moves the output's new value into `replaced`, and releases the old value of that.
    void swap_output(std::size_t output, Array &replaced) noexcept;

    /// Has no type while there is no value.
    const Array &operator[](std::size_t output) const { return _outputs[output].array; }

    /// Frees the buffers that hold no value, and moves each value that no input points to into one that fits
    /// it.
    void trim(std::span<const Array> inputs);

private:
    struct Buffer : HostBuffer
    {
        /// Leaves the memory to the arrays that share it. They keep only the pages that they use, so a small
        /// output does not hold the capacity of an earlier large one.
        void release();

        /// The size of the last value that was published in it.
        std::size_t used_bytes = 0;
    };

    struct Output
    {
        Array                 array;
        std::array<Buffer, 2> buffers;
        /// The caller's memory, which is not owned.
        Buffer bound;
        bool   is_on_device = false;
        /// The one that the next run writes.
        Buffer *next = nullptr;
    };

    void        index_inputs(std::span<const Array> inputs);
    Buffer     &choose_buffer(Output &output, std::size_t bytes) const;
    static void clear(Array &array) noexcept;
    void        check_bound(std::size_t output) const;
    void        check_outputs_disjoint();
    std::size_t get_output_bytes(std::size_t output) const;

    const IrGraph        &_ir;
    const ShapeInference &_inference;
    std::vector<Output>   _outputs;
    std::vector<void *>   _addresses;
    ByteRangeIndex        _input_ranges;
    ByteRangeIndex        _output_ranges;
};
} // namespace arm_compute::graph
