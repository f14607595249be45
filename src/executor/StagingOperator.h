#pragma once

#include "src/executor/Operation.h"

#include <vector>

namespace arm_compute
{
/// An operator that accepts any strides. It stages each operand that violates the schema's stride constraint
/// through the workspace.
class StagingOperator
{
public:
    /// `operation` must outlive it.
    StagingOperator(const Operation &operation, const Backend &backend);

    /// Returns the workspace size in bytes, and overwrites `operands`. At least one output must have
    /// elements.
    std::size_t reshape(std::span<TensorDesc> operands, int thread_count);

    /// `scratch_views` has room for a copy of `views`.
    void run(Views views, std::span<View> scratch_views, const RunContext &context) const;

    const Operator &get_operator() const { return *_operator; }

private:
    struct StagingCopy
    {
        std::size_t               operand          = 0;
        bool                      is_output        = false;
        std::size_t               workspace_offset = 0;
        std::unique_ptr<Operator> op;
    };

    const OpSchema           &_schema;
    const Backend            &_backend;
    std::size_t               _output_count;
    std::unique_ptr<Operator> _operator;
    std::vector<StagingCopy>  _copies; // Those after the first `_copy_count` are kept for later shapes.
    std::size_t               _copy_count    = 0;
    std::size_t               _staging_bytes = 0;
};

/// Whether any of `outputs` is present and not empty.
bool has_elements(TensorDescs outputs);
} // namespace arm_compute
