// Checks that several schemas share. They skip a null operand, which is an omitted optional one.
#pragma once

#include "src/core/ErrorFormat.h"
#include "src/core/TensorDesc.h"

#include <initializer_list>

namespace arm_compute::ops
{
struct NamedOperand
{
    const char       *name;
    const TensorDesc *operand;
};

/// The first is F32 or F16, and the others have its type. If `allows_fp16_weights`, the second may be F16 in
/// any case.
Status check_float(std::initializer_list<NamedOperand> operands, bool allows_fp16_weights = false);

/// The type of the first operand, after check_float().
Result<DataType>        infer_float_type(std::initializer_list<NamedOperand> operands,
                                         bool                                allows_fp16_weights = false);
inline Result<DataType> infer_float_type(const TensorDesc &input)
{
    return infer_float_type({NamedOperand{"input", &input}});
}
/// All are F32, S32, S64, S8 or U8.
Status check_numbers(std::initializer_list<NamedOperand> operands);
Status check_numbers_or_bool(std::initializer_list<NamedOperand> operands);
Status check_numbers_or_fp16(std::initializer_list<NamedOperand> operands);

/// Each is a number, F16 or BOOL.
Status check_elements(std::initializer_list<NamedOperand> operands);

/// Each is S32 or S64.
Status check_indices(std::initializer_list<NamedOperand> operands);

Status check_same_type(const NamedOperand &first, const NamedOperand &second);

/// Each has one of `types`.
Status check_types(std::initializer_list<NamedOperand> operands, std::initializer_list<DataType> types);

/// The rank is from `min_rank` to `max_allowed_rank`.
Status check_rank(const NamedOperand &operand, int min_rank, int max_allowed_rank = max_rank);

Status check_one_element(const NamedOperand &operand);
/// The error of a fused schema at shapes where its fallback is as fast. The message is never shown, and fits
/// the small-string buffer, so it allocates nothing.
inline Error make_unprofitable_error()
{
    return Error(Status(ErrorCode::RUNTIME_ERROR, "not profitable"));
}
/// Each is a vector with one value for each of `count` items, which `unit` names, such as "output channels".
Status check_vectors(std::initializer_list<NamedOperand> operands, Index count, const char *unit);
} // namespace arm_compute::ops
