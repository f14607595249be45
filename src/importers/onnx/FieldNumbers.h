// The numbers of the fields that are read, from ONNX's onnx.proto, with a namespace for each message.
#pragma once

#include <string_view>

namespace arm_compute::graph::onnx
{
// clang-format off
namespace model_proto        { enum Field { producer_name = 2, domain = 4, model_version = 5, doc_string = 6,
                                            graph = 7, opset_import = 8, metadata_props = 14 }; }
namespace operator_set_proto { enum Field { domain = 1, version = 2 }; }
namespace graph_proto        { enum Field { node = 1, name = 2, initializer = 5, doc_string = 10, input = 11,
                                            output = 12, sparse_initializer = 15 }; }
namespace node_proto         { enum Field { input = 1, output = 2, name = 3, op_type = 4, attribute = 5,
                                            domain = 7 }; }
namespace attribute_proto    { enum Field { name = 1, f = 2, i = 3, s = 4, t = 5, floats = 7, ints = 8,
                                            type = 20 };
                               enum Type  { UNDEFINED = 0, FLOAT = 1, INT = 2, STRING = 3, TENSOR = 4,
                                            FLOATS = 6, INTS = 7 }; }
namespace value_info_proto   { enum Field { name = 1, type = 2 }; }
namespace type_proto         { enum Field { tensor_type = 1, sequence_type = 4, map_type = 5, opaque_type = 7,
                                            sparse_tensor_type = 8, optional_type = 9 }; }
namespace tensor_type_proto  { enum Field { elem_type = 1, shape = 2 }; }
namespace shape_proto        { enum Field { dim = 1 }; }
namespace dimension_proto    { enum Field { dim_value = 1, dim_param = 2 }; }
namespace tensor_proto       { enum Field { dims = 1, data_type = 2, segment = 3, float_data = 4,
                                            int32_data = 5, int64_data = 7, name = 8, raw_data = 9,
                                            double_data = 10, uint64_data = 11, external_data = 13,
                                            data_location = 14 };
                               enum Location { EXTERNAL = 1 }; }
namespace sparse_proto       { enum Field { values = 1 }; }
namespace entry_proto        { enum Field { key = 1, value = 2 }; }
// clang-format on

inline bool is_default_domain(std::string_view domain)
{
    return domain.empty() || domain == "ai.onnx";
}
} // namespace arm_compute::graph::onnx
