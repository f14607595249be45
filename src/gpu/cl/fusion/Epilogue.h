#pragma once

#include "src/gpu/cl/kernels/fusion/FusionArguments.h"
#include "src/runtime/Operator.h"

#include <string>
#include <vector>

namespace arm_compute::ops
{
struct FusedGroup;
}

namespace arm_compute::gpu
{
/// The generated code that a fused group appends to its root's kernels, and the arguments of that code.
class Epilogue
{
public:
    explicit Epilogue(const ops::FusedGroup &group);

    /// Returns `program`, one of the library's, with the generated code added.
    std::string wrap_program(std::string_view program) const;

    const std::string &source() const { return _function; }

    /// Call this with all of the group's operands, before the root is reshaped.
    void set_operands(TensorDescs operands);

    /// The root calls this from its reshape. `view_as_matrix` maps any tensor of the result's shape to
    /// [rows..., columns], as the kernel indexes it.
    template <typename ViewAsMatrix>
    void set_layout(const ViewAsMatrix &view_as_matrix)
    {
        std::ranges::transform(_operands, _operands.begin(), view_as_matrix);
        compute_strides();
    }

    /// For a group with no root: merges as many axes as possible into the columns, and returns the resulting
    /// shape.
    Dims choose_layout();

    /// Call this with all of the group's views, before the root runs.
    void set_views(Views views);

    template <typename Visitor>
    void for_each_argument(const Visitor &visit) const
    {
        visit(_row_axes);
        for (std::size_t tensor = 0; tensor < _strides.size(); ++tensor)
        {
            visit(_strides[tensor]);
            visit(_views[tensor]);
        }
    }

private:
    template <typename Element>
    void select_fused_tensors(std::span<const Element> all, std::vector<Element> &selected) const;
    void compute_strides();

    std::string _parameters;
    std::string _function;
    std::size_t _output_count;

    // One entry for each output, and then for each side input.
    std::vector<TensorDesc>      _operands;
    std::vector<EpilogueStrides> _strides;
    std::vector<View>            _views;
    RowAxes                      _row_axes{};
};
} // namespace arm_compute::gpu
