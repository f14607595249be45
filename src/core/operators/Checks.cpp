#include "src/core/operators/Checks.h"

#include "arm_compute/core/utils/DataTypeUtils.h"

namespace arm_compute::ops
{
Status check_float(std::initializer_list<NamedOperand> operands, bool allows_fp16_weights)
{
    const NamedOperand &first = *operands.begin();
    TIDEPOOL_TRY(check_types({first}, {DataType::F32, DataType::F16}));
    for (const NamedOperand &operand : operands)
    {
        const bool is_fp16_weights =
            allows_fp16_weights && &operand == &first + 1 && operand.operand->type == DataType::F16;
        TIDEPOOL_TRY(is_fp16_weights ? Status() : check_same_type(first, operand));
    }
    return {};
}

Result<DataType> infer_float_type(std::initializer_list<NamedOperand> operands, bool allows_fp16_weights)
{
    TIDEPOOL_TRY(check_float(operands, allows_fp16_weights));
    return operands.begin()->operand->type;
}

Status check_numbers(std::initializer_list<NamedOperand> operands)
{
    using enum DataType;
    return check_types(operands, {F32, S32, S64, S8, U8});
}

Status check_numbers_or_bool(std::initializer_list<NamedOperand> operands)
{
    using enum DataType;
    return check_types(operands, {F32, S32, S64, S8, U8, BOOL});
}

Status check_numbers_or_fp16(std::initializer_list<NamedOperand> operands)
{
    using enum DataType;
    return check_types(operands, {F32, F16, S32, S64, S8, U8});
}

Status check_elements(std::initializer_list<NamedOperand> operands)
{
    using enum DataType;
    return check_types(operands, {F32, F16, S32, S64, S8, U8, BOOL});
}

Status check_indices(std::initializer_list<NamedOperand> operands)
{
    return check_types(operands, {DataType::S32, DataType::S64});
}

Status check_same_type(const NamedOperand &first, const NamedOperand &second)
{
    TIDEPOOL_RETURN_ERROR_IF(second.operand != nullptr && second.operand->type != first.operand->type,
                             "the type of {} is {} but that of {} is {}", second.name, second.operand->type,
                             first.name, first.operand->type);
    return {};
}

Status check_types(std::initializer_list<NamedOperand> operands, std::initializer_list<DataType> types)
{
    for (const auto &[name, operand] : operands)
    {
        if (operand != nullptr && !std::ranges::contains(types, operand->type))
        {
            std::string allowed;
            for (const DataType &type : types)
            {
                allowed += &type == types.begin() ? "" : &type + 1 == types.end() ? " or " : ", ";
                allowed += string_from_data_type(type);
            }
            return make_error("the type of {} is {} but must be {}", name, operand->type, allowed);
        }
    }
    return {};
}

Status check_rank(const NamedOperand &operand, int min_rank, int max_allowed_rank)
{
    const int         rank     = operand.operand->rank();
    const char *const relation = min_rank == max_allowed_rank ? "be"
                                 : rank < min_rank            ? "be at least"
                                                              : "be at most";
    TIDEPOOL_RETURN_ERROR_IF(rank < min_rank || rank > max_allowed_rank,
                             "the rank of {} is {} but must {} {}", operand.name, rank, relation,
                             rank < min_rank ? min_rank : max_allowed_rank);
    return {};
}

Status check_one_element(const NamedOperand &operand)
{
    const Index count = operand.operand->element_count();
    return count == 1 ? Status() : make_error("{} has {} values but must have one", operand.name, count);
}

Status check_vectors(std::initializer_list<NamedOperand> operands, Index count, const char *unit)
{
    for (const auto &[name, operand] : operands)
    {
        if (operand != nullptr && (operand->rank() != 1 || !are_extents_compatible(operand->shape[0], count)))
        {
            return operand->element_count() == count
                       ? make_error("the rank of {} is {} but must be 1", name, operand->rank())
                       : make_error("there are {} {} but {} values in {}", count, unit,
                                    operand->element_count(), name);
        }
    }
    return {};
}
} // namespace arm_compute::ops
