#pragma once

#include "src/functions/binding/Signature.h"

#include <memory>
#include <vector>

namespace arm_compute::functions
{
/// Tracks the outputs whose shapes a function has inferred, and so may infer again.
class InferredOutputs
{
public:
    /// Sets the elements of `operands` for the inferred outputs to what they will be after
    /// initialize_outputs(). Throws if a tensor cannot have its inferred shape.
    static void fill_in_operands(const Signature &signature, const Signature::Outputs &inferred,
                                 std::span<TensorDesc> operands);

    /// Excludes an output that is also an input, or whose shape the program has changed since it was
    /// inferred.
    Signature::Inferable get_inferable(const Signature &signature) const;

    /// Reserves memory, so that initialize_outputs() cannot fail.
    void reserve() { _records.reserve(_records.size() + max_outputs); }

    /// Gives each inferred output its shape and type, and the layout and quantization of the first input. It
    /// keeps a layout that the program has set and that the function does not use.
    void initialize_outputs(const Signature &signature, const Signature::Outputs &inferred);

    /// For outputs that have passed the checks, and so have the shapes that would be inferred. Those that
    /// once were inferred stay inferable, even if the program has set these shapes itself.
    void confirm(const Signature &signature);

private:
    struct Record
    {
        bool refers_to(const ITensor *other) const { return tensor == other && !lifetime_token.expired(); }

        std::weak_ptr<const void> lifetime_token;
        const ITensor            *tensor;
        TensorShape               shape;
        DataLayout                layout;
        /// UNKNOWN if the program chose it.
        DataType type;
    };

    void initialize_output(const TensorParameter &parameter, const Signature::Inferred &inferred,
                           const ITensorInfo &first_input);
    bool has_inferred_type(const ITensor *output) const;
    /// Whether the program has set the output's data layout.
    bool has_explicit_layout(const TensorParameter &output) const;

    std::vector<Record> _records;
};
} // namespace arm_compute::functions
