#include "src/importers/onnx/ValueInfo.h"

#include "src/core/ErrorFormat.h"
#include "src/graph/lowering/ElementTypes.h"
#include "src/importers/onnx/FieldNumbers.h"
#include "src/importers/onnx/ProtoReader.h"

namespace arm_compute::graph::onnx
{
namespace
{
Dimension read_dimension(std::string_view message)
{
    Dimension dimension;
    for (ProtoReader fields(message); fields.next();)
    {
        if (fields.field() == dimension_proto::dim_value)
        {
            // Some converters write -1 for a dynamic axis.
            const std::int64_t extent = fields.read_integer();
            dimension                 = extent < 0 ? Dimension() : Dimension(extent);
        }
        else if (fields.field() == dimension_proto::dim_param)
        {
            const std::string_view label = fields.read_bytes();
            dimension                    = label.empty() ? Dimension() : Dimension(std::string(label));
        }
    }
    return dimension;
}

std::vector<Dimension> read_shape(std::string_view message)
{
    std::vector<Dimension> shape;
    for (ProtoReader fields(message); fields.next();)
    {
        if (fields.field() == shape_proto::dim)
        {
            check_list_capacity(shape, "axes");
            shape.push_back(read_dimension(fields.read_bytes()));
        }
    }
    return shape;
}

void read_tensor_type(std::string_view message, ValueInfo &declaration)
{
    for (ProtoReader fields(message); fields.next();)
    {
        if (fields.field() == tensor_type_proto::elem_type)
        {
            const std::int64_t code = fields.read_integer();
            declaration.type        = code == 0 ? DataType::UNKNOWN : element_type(code);
        }
        else if (fields.field() == tensor_type_proto::shape)
        {
            declaration.shape = read_shape(fields.read_bytes());
        }
    }
}

void read_type(std::string_view message, ValueInfo &declaration)
{
    for (ProtoReader fields(message); fields.next();)
    {
        switch (fields.field())
        {
            case type_proto::tensor_type:
                read_tensor_type(fields.read_bytes(), declaration);
                break;
            case type_proto::sequence_type:
                throw_error("a sequence is not supported");
            case type_proto::map_type:
                throw_error("a map is not supported");
            case type_proto::opaque_type:
                throw_error("an opaque value is not supported");
            case type_proto::sparse_tensor_type:
                throw_error("a sparse tensor is not supported");
            case type_proto::optional_type:
                throw_error("an optional value is not supported");
        }
    }
}
} // namespace

ValueInfo read_value_info(std::string_view message, const char *role)
{
    ValueInfo              declaration{std::string(find_field(message, value_info_proto::name).value_or(""))};
    const std::string_view type = find_field(message, value_info_proto::type).value_or("");
    with_error_context([&] { read_type(type, declaration); }, "{} '{}'", role, declaration.name);
    return declaration;
}
} // namespace arm_compute::graph::onnx
