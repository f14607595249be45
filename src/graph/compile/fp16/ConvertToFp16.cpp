// An F32 value may exist in F32, in F16 or in both. Each node reads the variant that it computes on, and a
// cast creates a variant when it is first needed.
#include "src/core/operators/Elementwise.h"
#include "src/core/operators/FillOps.h"
#include "src/core/operators/Layout.h"
#include "src/core/operators/Quantization.h"
#include "src/graph/compile/Compile.h"
#include "src/graph/compile/fp16/Casts.h"

#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace arm_compute::graph
{
namespace
{
/// A finite constant stays finite, as a mask of the lowest float is multiplied by 0. A scalar, such as
/// an epsilon, also stays nonzero.
ConstantTensor convert_constant_to_fp16(const ConstantTensor &constant)
{
    const ConstantTensor fp32 = constant.make_compact();
    const std::span      values(static_cast<const float *>(fp32.data.get()), fp32.desc.element_count());
    const float          min_magnitude       = values.size() == 1 ? 0x1p-24f : 0;
    const auto           clamp_to_fp16_range = [&](float value)
    {
        return value != 0 && std::isfinite(value)
                   ? std::copysign(std::clamp(std::abs(value), min_magnitude, half::highest), value)
                   : value;
    };
    if (std::ranges::equal(values, values, {}, clamp_to_fp16_range))
    {
        return convert_constant(fp32, DataType::F16);
    }
    std::vector<float> clamped(values.size());
    std::ranges::transform(values, clamped.begin(), clamp_to_fp16_range);
    return convert_constant({fp32.desc, {std::shared_ptr<void>(), clamped.data()}}, DataType::F16);
}

/// The state that the main graph and its fallbacks share.
struct ConversionContext
{
    IrGraph &ir;
    /// By ValueId, before any conversion.
    std::vector<DataType>                types;
    bool                                 converts_all;
    std::unordered_map<ValueId, ValueId> fp16_constants{};
    /// The accumulators of quantized GEMMs and their scales, which exceed the range of F16.
    std::unordered_set<ValueId> large_range_values{};
};

/// Rewrites one list of nodes: the graph's, or a fallback, whose casts other nodes cannot rely on.
class Fp16Converter
{
public:
    Fp16Converter(ConversionContext &context, bool may_convert)
        : _context(context), _ir(context.ir), _may_convert(may_convert)
    {
    }

    /// Lets the producer of each explicit cast to F16 write that cast's output directly.
    void reserve_cast_outputs(const std::vector<IrNode> &nodes)
    {
        for (const IrNode &node : nodes)
        {
            if (is_cast_to_fp16(node))
            {
                _reserved.emplace(node.inputs.front(), node.outputs.front());
                _explicit_cast_inputs.insert(node.inputs.front());
            }
        }
    }

    void add(IrNode node)
    {
        mark_large_range_values(node);
        if (node.operation.is<ops::Cast>() && !node.runs_at_reshape)
        {
            return add_cast(std::move(node));
        }
        const bool    uses_fp16 = should_use_fp16(node);
        Fp16Converter fallback(_context, uses_fp16);
        for (std::size_t index = 0; index < node.inputs.size(); ++index)
        {
            if (const ValueId input = node.inputs[index]; is_float(input))
            {
                const bool needs_fp16 =
                    uses_fp16 && (node.reads_data(index) || node.operation.is<ops::Pad>());
                const bool accepts_either_type =
                    node.operation->get_input_usage(index) == InputUsage::Metadata &&
                    !node.operation.is<ops::Cast>();
                node.inputs[index] = accepts_either_type ? get_computed_value(input)
                                     : needs_fp16        ? get_fp16_value(input)
                                                         : get_fp32_value(input);
                if (_ir.find_constant(input) == nullptr)
                {
                    fallback._variants[input] = needs_fp16 ? Variants{no_value, node.inputs[index]}
                                                           : Variants{node.inputs[index], no_value};
                }
            }
        }

        const ValueId result = node.outputs.front();
        if (uses_fp16)
        {
            node.operation             = node.operation.with_float_type(DataType::F16);
            node.outputs.front()       = add_fp16_value(result);
            _variants[result]          = {no_value, node.outputs.front()};
            fallback._reserved[result] = node.outputs.front();
        }
        if (!node.fallback.empty())
        {
            std::ranges::for_each(node.fallback,
                                  [&](IrNode &fallback_node) { fallback.add(std::move(fallback_node)); });
            if (uses_fp16)
            {
                fallback.get_fp16_value(result);
            }
            node.fallback = fallback.release_nodes();
        }
        _nodes.push_back(std::move(node));
    }

    ValueId get_fp32_value(ValueId value)
    {
        Variants &variants = get_variants(value);
        if (variants.fp32 == no_value)
        {
            variants.fp32 = _ir.add_value(_ir.values[value].name, DataType::F32);
            _nodes.push_back(make_cast_node(_ir, variants.fp16, variants.fp32));
        }
        return variants.fp32;
    }

    std::vector<IrNode> release_nodes() { return std::move(_nodes); }

private:
    struct Variants
    {
        ValueId fp32;
        ValueId fp16;
    };

    bool is_float(ValueId value) const { return value != no_value && _context.types[value] == DataType::F32; }

    Variants &get_variants(ValueId value)
    {
        return _variants.try_emplace(value, Variants{value, no_value}).first->second;
    }

    /// The variant in which `value` was computed.
    ValueId get_computed_value(ValueId value)
    {
        const Variants &variants = get_variants(value);
        return variants.fp32 == value || variants.fp16 == no_value ? variants.fp32 : variants.fp16;
    }

    ValueId add_fp16_value(ValueId value)
    {
        const auto reserved = _reserved.find(value);
        return reserved != _reserved.end() ? reserved->second
                                           : _ir.add_value(_ir.values[value].name, DataType::F16);
    }

    ValueId get_fp16_value(ValueId value)
    {
        if (const ConstantTensor *constant = _ir.find_constant(value))
        {
            const auto [known, is_new] = _context.fp16_constants.try_emplace(value);
            known->second =
                is_new ? _ir.add_constant(_ir.values[value].name, convert_constant_to_fp16(*constant))
                       : known->second;
            return known->second;
        }
        Variants &variants = get_variants(value);
        if (variants.fp16 == no_value)
        {
            const bool saturates = needs_saturation(value);
            variants.fp16        = saturates && _explicit_cast_inputs.contains(value)
                                       ? _ir.add_value(_ir.values[value].name, DataType::F16)
                                       : add_fp16_value(value);
            _nodes.push_back(make_cast_node(_ir, variants.fp32, variants.fp16));
            _nodes.back().operation = ops::Cast{.type = DataType::F16, .preserves_finiteness = saturates};
        }
        return variants.fp16;
    }

    /// Whether `value` is stored as F32 and only Precision::Float16 converts it. Like a constant, it must
    /// then stay finite.
    bool needs_saturation(ValueId value)
    {
        return _context.converts_all && !_ir.values[value].was_fp16 && get_variants(value).fp32 == value;
    }

    bool has_large_range(ValueId value) const { return _context.large_range_values.contains(value); }

    /// Whether the output of `node` is its first input cast, or as an integer with a bias added or in another
    /// shape.
    bool keeps_integer_range(const IrNode &node) const
    {
        return node.operation.is<ops::Cast>() ||
               (!is_float(node.outputs.front()) &&
                (node.operation.is<ops::Arithmetic>() || node.operation->is_view()));
    }

    void mark_large_range_values(const IrNode &node)
    {
        if (node.operation.is<ops::DynamicQuantize>())
        {
            _context.large_range_values.insert(node.outputs[1]);
        }
        else if ((node.operation->get_traits().is_quantized_gemm &&
                  _context.types[node.outputs.front()] == DataType::S32) ||
                 (keeps_integer_range(node) && has_large_range(node.inputs.front())))
        {
            _context.large_range_values.insert(node.outputs.front());
        }
    }

    bool should_use_fp16(const IrNode &node) const
    {
        const ValueId result    = node.outputs.front();
        const auto    is_absent = [](ValueId value) { return value == no_value; };
        if (!_may_convert || node.runs_at_reshape || !node.operation->get_traits().supports_fp16 ||
            !is_float(result) || !(_context.converts_all || _ir.values[result].was_fp16) ||
            std::ranges::any_of(node.inputs, [&](ValueId input) { return has_large_range(input); }) ||
            !std::ranges::all_of(std::span(node.outputs).subspan(1), is_absent))
        {
            return false;
        }
        if (node.operation.is<ops::Pad>())
        {
            // Its value is read on the host.
            const ValueId value = node.inputs[2];
            return is_absent(value) || _ir.find_constant(value) != nullptr;
        }
        // An exponent may be an integer.
        return !node.operation.is<ops::Arithmetic>() || is_float(node.inputs.back());
    }

    bool is_cast_to_fp16(const IrNode &node) const
    {
        return node.operation.is<ops::Cast>() && !node.runs_at_reshape &&
               _context.types[node.outputs.front()] == DataType::F16 && is_float(node.inputs.front()) &&
               _ir.find_constant(node.inputs.front()) == nullptr;
    }

    /// A cast between float types only refers to a variant of its input.
    void add_cast(IrNode node)
    {
        const ValueId input  = node.inputs.front();
        const ValueId result = node.outputs.front();
        if (is_cast_to_fp16(node))
        {
            if (needs_saturation(input))
            {
                // A Cast node of the graph overflows to infinity, so it cannot share the saturating
                // conversion.
                _nodes.push_back(make_cast_node(_ir, input, result));
            }
            else if (const ValueId fp16 = get_fp16_value(input); fp16 != result)
            {
                _nodes.push_back({node.name, node.op_type, ops::Identity(), {fp16}, {result}});
            }
            return;
        }
        const ValueId source = is_float(input) ? get_computed_value(input) : input;
        if (is_float(result))
        {
            if (_context.types[input] == DataType::F16 || source == get_variants(input).fp16)
            {
                _variants[result] = {no_value, source};
                return;
            }
            node.operation     = ops::Cast{DataType::F32};
            node.inputs.back() = no_value;
        }
        node.inputs.front() = source;
        _nodes.push_back(std::move(node));
    }

    ConversionContext &_context;
    IrGraph           &_ir;
    bool               _may_convert;

    std::vector<IrNode> _nodes;
    /// A value without an entry exists only in F32, under its own id.
    std::unordered_map<ValueId, Variants> _variants;
    /// The ids that the F16 variants of some values must have.
    std::unordered_map<ValueId, ValueId> _reserved;
    /// The values that a Cast node of the graph converts to F16.
    std::unordered_set<ValueId> _explicit_cast_inputs;
};
} // namespace

void convert_to_fp16(CompiledModel &model)
{
    IrGraph   &ir           = model.ir;
    const bool converts_all = model.optimizations.precision == Precision::Float16;
    if (!converts_all && std::ranges::none_of(ir.values, &IrValue::was_fp16))
    {
        return;
    }
    ConversionContext context{ir, std::vector<DataType>(ir.values.size()), converts_all};
    std::ranges::transform(ir.values, context.types.begin(), &IrValue::type);
    Fp16Converter converter(context, true);
    converter.reserve_cast_outputs(ir.nodes);
    for (IrNode &node : ir.nodes)
    {
        converter.add(std::move(node));
    }
    std::ranges::transform(ir.outputs, ir.outputs.begin(),
                           [&](ValueId output) { return converter.get_fp32_value(output); });
    ir.nodes = converter.release_nodes();
}
} // namespace arm_compute::graph
