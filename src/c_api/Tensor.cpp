#include "src/c_api/Handles.h"
#include "src/core/TensorDesc.h"
#include "src/executor/ConstantTensor.h"

namespace arm_compute::c_api
{
namespace
{
struct DataTypeCode
{
    tidepool_data_type code;
    DataType           type;
};

constexpr auto data_type_codes = std::to_array<DataTypeCode>({{TIDEPOOL_FLOAT32, DataType::F32},
                                                              {TIDEPOOL_UINT8, DataType::U8},
                                                              {TIDEPOOL_INT8, DataType::S8},
                                                              {TIDEPOOL_INT32, DataType::S32},
                                                              {TIDEPOOL_INT64, DataType::S64},
                                                              {TIDEPOOL_BOOL, DataType::BOOL},
                                                              {TIDEPOOL_FLOAT16, DataType::F16}});

graph::Array borrow_array(tidepool_data_type type, const std::int64_t *shape, std::int32_t rank,
                          const void *data)
{
    const auto entry = std::ranges::find(data_type_codes, type, &DataTypeCode::code);
    TIDEPOOL_THROW_IF(entry == data_type_codes.end(), "{} is not a tidepool_data_type", type);
    TIDEPOOL_THROW_IF(rank < 0 || std::cmp_greater(rank, max_rank),
                      "the rank is {}, but must be from 0 to {}", rank, max_rank);
    return graph::Array::borrow(
        entry->type,
        rank == 0 ? graph::Shape() : graph::Shape(require_non_null(shape, "shape"), shape + rank), data);
}
} // namespace

tidepool_data_type to_c_data_type(DataType type)
{
    return std::ranges::find(data_type_codes, type, &DataTypeCode::type)->code;
}
} // namespace arm_compute::c_api

using namespace arm_compute;
using namespace arm_compute::c_api;

tidepool_status tidepool_wrap_tensor(tidepool_data_type type, const int64_t *shape, int32_t rank,
                                     const void *data, tidepool_tensor **tensor)
{
    return catch_errors(TIDEPOOL_INVALID_ARGUMENT,
                        [&] { create_handle(tensor, "tensor", borrow_array(type, shape, rank, data)); });
}

tidepool_status tidepool_create_tensor(tidepool_data_type type, const int64_t *shape, int32_t rank,
                                       const void *data, tidepool_tensor **tensor)
{
    const auto create = [&]
    {
        const graph::Array source = borrow_array(type, shape, rank, data);
        TIDEPOOL_THROW_IF(data == nullptr && source.size() > 0, "the argument 'data' is null");
        create_handle(tensor, "tensor", copy_array(source));
    };
    return catch_errors(TIDEPOOL_INVALID_ARGUMENT, create);
}

tidepool_status tidepool_get_tensor_info(const tidepool_tensor *tensor, tidepool_tensor_info *info)
{
    const auto get_info = [&]
    {
        const graph::Array &array       = require_non_null(tensor, "tensor")->array;
        *require_non_null(info, "info") = {to_c_data_type(array.type()),
                                           static_cast<std::int32_t>(array.shape().size()),
                                           array.shape().data(), array.data(), array.bytes()};
    };
    return catch_errors(TIDEPOOL_INVALID_ARGUMENT, get_info);
}

void tidepool_release_tensor(tidepool_tensor *tensor)
{
    delete tensor;
}
