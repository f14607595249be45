#include "src/gpu/cl/fusion/Generator.h"

#include "src/core/ErrorFormat.h"
#include "src/gpu/cl/Arguments.h"
#include "src/gpu/cl/operators/elementwise/Arguments.h"

#include <charconv>
#include <cmath>

namespace arm_compute::gpu
{
namespace
{
using Term = ops::FusedGroup::Term;

/// An OpenCL C literal that reads back as exactly `value`.
std::string format_literal(float value)
{
    if (!std::isfinite(value))
    {
        return std::isnan(value) ? "NAN" : value < 0 ? "-INFINITY" : "INFINITY";
    }
    std::array<char, 32> text{};
    std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific);
    return format_text("{}f", text.data());
}

std::string format_literal(const ElementwiseOp &op)
{
    const auto &[function, a, b]      = op.activation;
    const auto &[type0, type1, type2] = op.input_types;
    return format_text("(ElementwiseOp){{{}, {}, {{{}, {}, {}}}, {{{}, {}, {}}}, {}, {}}}", op.operation,
                       format_literal(op.scale), function, format_literal(a), format_literal(b), type0, type1,
                       type2, op.output_type, op.saturates);
}

std::string get_variable_name(Term term)
{
    return format_text("v{}", term);
}

std::string get_input_name(std::size_t input)
{
    return format_text("input{}", input);
}

std::string get_output_name(std::size_t output)
{
    return format_text("output{}", output);
}

/// F32 and F16 are represented as a float4, and the other types as a long4.
bool is_float(DataType type)
{
    return type == DataType::F32 || type == DataType::F16;
}

int get_register_type(DataType type)
{
    return is_float(type) ? type_f32 : get_kernel_type(type);
}

/// Whether float_ops.cl can evaluate the operation.
bool has_only_floats(const ElementwiseOp &op)
{
    return op.output_type == type_f32 && std::ranges::count(op.input_types, type_f32) == max_op_inputs;
}

std::string generate_operation(const ops::FusedGroup &group, const ops::FusedGroup::Member &member,
                               DataType type)
{
    ElementwiseOp op =
        std::visit([](const auto &attributes) { return make_elementwise_op(attributes); }, member.formula);
    op.output_type = get_register_type(type);
    std::ranges::transform(member.terms, op.input_types,
                           [&](Term term) { return get_register_type(group.types[term]); });

    const bool  is_floating = has_only_floats(op);
    std::string call = format_text("apply_{}_op({}", is_floating ? "float" : "typed", format_literal(op));
    for (std::size_t input = 0; input < (is_floating ? 2 : max_op_inputs); ++input)
    {
        if (input >= member.terms.size())
        {
            call += is_floating ? ", 0.0f" : ", 0L";
        }
        else if (const Term term = member.terms[input]; is_floating || !is_float(group.types[term]))
        {
            call += format_text(", {}", get_variable_name(term));
        }
        else
        {
            call += format_text(", encode_floats({})", get_variable_name(term));
        }
    }
    call = is_floating || !is_float(type) ? call + ")" : format_text("decode_floats({}))", call);
    const bool is_rounded = type == DataType::F16 && std::holds_alternative<ops::Cast>(member.formula);
    return is_rounded ? format_text("round_to_fp16({})", call) : call;
}

/// The start of a call that loads or stores `type`.
std::string generate_access_prefix(const char *verb, DataType type)
{
    return format_text("{}_{}({}, ", verb, is_float(type) ? "floats" : "elements", get_kernel_type(type));
}
} // namespace

std::string generate_parameters(const ops::FusedGroup &group)
{
    std::string parameters = "#define FUSION_PARAMETERS , const RowAxes row_axes";
    std::string arguments  = "#define FUSION_ARGUMENTS , row_axes";
    for (std::size_t tensor = 0; tensor < group.outputs.size() + group.side_inputs; ++tensor)
    {
        const std::string name = tensor < group.outputs.size()
                                     ? get_output_name(tensor)
                                     : get_input_name(tensor - group.outputs.size());
        parameters += format_text(", FUSION_TENSOR({})", name);
        arguments += format_text(", PASS_FUSION_TENSOR({})", name);
    }
    return format_text("{}\n{}\n", parameters, arguments);
}

std::string generate_epilogue(const ops::FusedGroup &group)
{
    std::string text =
        "INLINE void run_fused_epilogue(float4 root_result, int row, int column, int count "
        "FUSION_PARAMETERS)\n{\n"
        "    const OutputPosition position = get_output_position(row_axes, row, column, count);\n";
    Term       term            = 0;
    const auto define_variable = [&](const std::string &value, const std::string &comment = {})
    {
        text += format_text("    const {} {} = {};{}\n", is_float(group.types[term]) ? "float4" : "long4",
                            get_variable_name(term), value, comment.empty() ? "" : " // " + comment);
        ++term;
    };
    while (term < group.side_inputs)
    {
        define_variable(format_text("{}position, PASS_FUSION_TENSOR({}))",
                                    generate_access_prefix("load", group.types[term]), get_input_name(term)));
    }
    if (group.root)
    {
        define_variable("root_result");
    }
    for (const ops::FusedGroup::Member &member : group.members)
    {
        define_variable(generate_operation(group, member, group.types[term]), member.op_type);
    }
    for (std::size_t output = 0; output < group.outputs.size(); ++output)
    {
        const Term stored = group.outputs[output];
        text += format_text("    {}{}, position, PASS_FUSION_TENSOR({}));\n",
                            generate_access_prefix("store", group.types[stored]), get_variable_name(stored),
                            get_output_name(output));
    }
    return text + "}\n";
}
} // namespace arm_compute::gpu
