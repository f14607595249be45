#include "benchmarks/functions/Baseline.h"

#include <dlfcn.h>
#include <oneapi/dnnl/dnnl.hpp>

#include <optional>

namespace benchmarks::baseline
{
namespace
{
using dnnl::algorithm;
using MemoryDesc = dnnl::memory::desc;
using Format     = dnnl::memory::format_tag;

constexpr auto float32   = dnnl::memory::data_type::f32;
constexpr auto inference = dnnl::prop_kind::forward_inference;

const dnnl::engine &engine()
{
    static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
    return cpu;
}

struct Argument
{
    int        role;
    MemoryDesc user_desc;
    void      *data;
    bool       is_constant = false;
};

/// A primitive, and the caller's memory for it.
struct Call
{
    dnnl::primitive_desc_base primitive;
    std::vector<Argument>     arguments;
};

algorithm get_algorithm(arm_compute::ActivationFunction function)
{
    using enum arm_compute::ActivationFunction;
    static const std::unordered_map<arm_compute::ActivationFunction, algorithm> algorithms{
        {LOGISTIC, algorithm::eltwise_logistic},
        {TANH, algorithm::eltwise_tanh},
        {RELU, algorithm::eltwise_relu},
        {BOUNDED_RELU, algorithm::eltwise_clip},
        {LU_BOUNDED_RELU, algorithm::eltwise_clip},
        {LEAKY_RELU, algorithm::eltwise_relu},
        {SOFT_RELU, algorithm::eltwise_soft_relu},
        {ELU, algorithm::eltwise_elu},
        {ABS, algorithm::eltwise_abs},
        {SQUARE, algorithm::eltwise_square},
        {SQRT, algorithm::eltwise_sqrt},
        {LINEAR, algorithm::eltwise_linear},
        {HARD_SWISH, algorithm::eltwise_hardswish},
        {SWISH, algorithm::eltwise_swish},
        {GELU, algorithm::eltwise_gelu_erf},
        {GELU_TANH, algorithm::eltwise_gelu_tanh},
        {HARD_SIGMOID, algorithm::eltwise_hardsigmoid}};
    return algorithms.at(function);
}

/// Makes an operator's call, with the primitive working on images in a given format.
class CallMaker
{
public:
    CallMaker(Operands &operands, Format compute_format)
        : _operands(operands), _extents(operands.get_input_dims()), _result(operands.result().buffer()),
          _compute_format(compute_format)
    {
    }

    Call operator()(std::monostate) const { return {}; }

    Call operator()(const Convolution &convolution) const
    {
        Argument weights = input(1, DNNL_ARG_WEIGHTS, true);
        if (convolution.is_depthwise)
        {
            const Dims &extents = _extents[1];
            weights.user_desc = MemoryDesc({extents[1], 1, 1, extents[2], extents[3]}, float32,
                                           get_user_format() == Format::nchw ? Format::goihw : Format::hwigo);
        }
        dnnl::post_ops relu;
        relu.append_eltwise(algorithm::eltwise_relu, 0, 0);
        dnnl::primitive_attr attributes;
        attributes.set_post_ops(relu);

        const Argument bias = input(2, DNNL_ARG_BIAS, true);
        const Dims     padding(2, convolution.padding);
        return {dnnl::convolution_forward::primitive_desc(
                    engine(), inference, algorithm::convolution_auto, source(), with_any_format(weights),
                    bias.user_desc, destination(), Dims(2, convolution.stride), padding, padding, attributes),
                {input(0), weights, bias, image_output()}};
    }

    Call operator()(const MatMul &matmul) const
    {
        const Argument weights = input(1, DNNL_ARG_WEIGHTS, matmul.has_constant_weights);
        const Argument result  = output({_extents[0][0], _extents[1][1]});
        return {dnnl::matmul::primitive_desc(engine(), source(), get_weights_desc(weights), result.user_desc),
                {input(0), weights, result}};
    }

    Call operator()(const FullyConnected &layer) const
    {
        Argument weights  = input(1, DNNL_ARG_WEIGHTS, layer.has_constant_weights);
        Dims     extents  = _extents[0];
        extents[0]        = _extents[1][0];
        weights.user_desc = weights.user_desc.reshape(extents);

        const Argument bias   = input(2, DNNL_ARG_BIAS);
        const Argument result = output({_extents[0][0], _extents[1][0]});
        return {dnnl::inner_product_forward::primitive_desc(engine(), inference, source(),
                                                            get_weights_desc(weights), bias.user_desc,
                                                            result.user_desc),
                {input(0), weights, bias, result}};
    }

    Call operator()(const Pooling &pooling) const
    {
        const algorithm kind = pooling.type == arm_compute::PoolingType::MAX
                                   ? algorithm::pooling_max
                                   : algorithm::pooling_avg_include_padding;
        const Dims      padding(2, pooling.padding);
        return {dnnl::pooling_forward::primitive_desc(engine(), inference, kind, source(), destination(),
                                                      Dims(2, pooling.stride), pooling.window, {0, 0},
                                                      padding, padding),
                {input(0), image_output()}};
    }

    Call operator()(Binary binary) const
    {
        const algorithm kind = binary == Binary::Add        ? algorithm::binary_add
                               : binary == Binary::Subtract ? algorithm::binary_sub
                                                            : algorithm::binary_mul;
        return {dnnl::binary::primitive_desc(engine(), kind, source(), source(1), source()),
                {input(0), input(1, DNNL_ARG_SRC_1), image_output()}};
    }

    Call operator()(const BatchNormalization &normalization) const
    {
        using enum dnnl::normalization_flags;
        return {dnnl::batch_normalization_forward::primitive_desc(engine(), inference, source(), source(),
                                                                  normalization.epsilon,
                                                                  use_global_stats | use_scale | use_shift),
                {input(0), input(1, DNNL_ARG_MEAN), input(2, DNNL_ARG_VARIANCE), input(3, DNNL_ARG_SHIFT),
                 input(4, DNNL_ARG_SCALE), image_output()}};
    }

    Call operator()(Softmax) const
    {
        return {dnnl::softmax_forward::primitive_desc(engine(), inference, algorithm::softmax_accurate,
                                                      source(), source(), 1),
                {input(0), output(_extents[0])}};
    }

    Call operator()(Permute) const
    {
        const MemoryDesc other(_extents[0], float32,
                               get_user_format() == Format::nchw ? Format::nhwc : Format::nchw);
        return {dnnl::reorder::primitive_desc(engine(), source(), engine(), other),
                {input(0), {DNNL_ARG_DST, other, _result}}};
    }

    Call operator()(Concatenate) const
    {
        return {dnnl::concat::primitive_desc(engine(), destination(), 1, {source(), source(1)}),
                {input(0, DNNL_ARG_MULTIPLE_SRC), input(1, DNNL_ARG_MULTIPLE_SRC + 1), image_output()}};
    }

    Call operator()(const arm_compute::ActivationLayerInfo &activation) const
    {
        const algorithm kind = get_algorithm(activation.activation());
        // oneDNN gives a clip's lower bound first.
        const bool is_clip = kind == algorithm::eltwise_clip;
        return {dnnl::eltwise_forward::primitive_desc(engine(), inference, kind, source(), source(),
                                                      is_clip ? activation.b() : activation.a(),
                                                      is_clip ? activation.a() : activation.b()),
                {input(0), image_output()}};
    }

    Call operator()(const arm_compute::NormalizationLayerInfo &info) const
    {
        const algorithm kind =
            info.is_cross_map() ? algorithm::lrn_across_channels : algorithm::lrn_within_channel;
        return {dnnl::lrn_forward::primitive_desc(engine(), inference, kind, source(), source(),
                                                  info.norm_size(), info.alpha(), info.beta(), info.kappa()),
                {input(0), image_output()}};
    }

    Call operator()(arm_compute::InterpolationPolicy policy) const
    {
        const algorithm kind = policy == arm_compute::InterpolationPolicy::BILINEAR
                                   ? algorithm::resampling_linear
                                   : algorithm::resampling_nearest;
        return {dnnl::resampling_forward::primitive_desc(engine(), inference, kind, source(), destination()),
                {input(0), image_output()}};
    }

private:
    Format get_user_format() const
    {
        return _operands.layout() == arm_compute::DataLayout::NCHW ? Format::nchw : Format::nhwc;
    }

    static MemoryDesc describe(const Dims &extents, Format if_image)
    {
        return {extents, float32,
                is_image(extents)     ? if_image
                : extents.size() == 2 ? Format::ab
                                      : Format::a};
    }

    static MemoryDesc with_any_format(const Argument &argument)
    {
        return {argument.user_desc.get_dims(), float32, Format::any};
    }

    /// Non-constant weights are tried both in the user's format and reordered on each run.
    MemoryDesc get_weights_desc(const Argument &weights) const
    {
        return weights.is_constant || _compute_format == Format::any ? with_any_format(weights)
                                                                     : weights.user_desc;
    }

    MemoryDesc source(std::size_t index = 0) const { return describe(_extents[index], _compute_format); }
    MemoryDesc destination() const { return describe(_operands.get_output_dims(), _compute_format); }

    Argument input(std::size_t index, int role = DNNL_ARG_SRC, bool is_constant = false) const
    {
        return {role, describe(_extents[index], get_user_format()), _operands[index]->buffer(), is_constant};
    }

    Argument output(const Dims &extents) const
    {
        return {DNNL_ARG_DST, describe(extents, get_user_format()), _result};
    }
    Argument image_output() const { return output(_operands.get_output_dims()); }

    Operands                &_operands;
    const std::vector<Dims> &_extents;
    void                    *_result;
    Format                   _compute_format;
};

/// Surrounds the primitive with whatever reorders it needs.
std::function<void()> make_runnable(const Call &call)
{
    using Step = std::pair<dnnl::primitive, std::unordered_map<int, dnnl::memory>>;
    dnnl::stream        stream(engine());
    std::vector<Step>   steps;
    Step                main{dnnl::primitive(call.primitive.get()), {}};
    std::optional<Step> last;
    for (const Argument &argument : call.arguments)
    {
        const MemoryDesc required_desc = call.primitive.query_md(dnnl::query::exec_arg_md, argument.role);
        dnnl::memory     user_memory(argument.user_desc, engine(), argument.data);
        dnnl::memory     used =
            required_desc == argument.user_desc ? user_memory : dnnl::memory(required_desc, engine());
        main.second[argument.role] = used;
        if (used == user_memory)
        {
            continue;
        }
        if (argument.is_constant)
        {
            dnnl::reorder(user_memory, used).execute(stream, user_memory, used);
        }
        else if (argument.role == DNNL_ARG_DST)
        {
            last =
                Step{dnnl::reorder(used, user_memory), {{DNNL_ARG_FROM, used}, {DNNL_ARG_TO, user_memory}}};
        }
        else
        {
            steps.push_back(
                {dnnl::reorder(user_memory, used), {{DNNL_ARG_FROM, user_memory}, {DNNL_ARG_TO, used}}});
        }
    }
    steps.push_back(main);
    if (last)
    {
        steps.push_back(*last);
    }
    return [stream, steps]() mutable
    {
        for (const auto &[primitive, arguments] : steps)
        {
            primitive.execute(stream, arguments);
        }
        stream.wait();
    };
}
} // namespace

std::string start()
{
    // In whichever OpenMP library oneDNN has brought. A sequential build has none.
    if (void *set_threads = dlsym(RTLD_DEFAULT, "omp_set_num_threads"))
    {
        reinterpret_cast<void (*)(int)>(set_threads)(1);
    }
    const dnnl::version_t &version = *dnnl::version();
    return "oneDNN " + std::to_string(version.major) + "." + std::to_string(version.minor) + "." +
           std::to_string(version.patch);
}

std::vector<std::function<void()>> make_implementations(const Operator &operation, Operands &operands)
{
    std::vector formats{Format::any, Format::nchw};
    if (is_image(operands.get_input_dims()[0]))
    {
        formats.insert(formats.end(), {Format::nhwc, Format::nChw8c, Format::nChw16c});
    }

    std::vector<std::function<void()>> optimized;
    std::vector<std::function<void()>> reference;
    for (const Format format : formats)
    {
        try
        {
            if (const Call call = std::visit(CallMaker(operands, format), operation); call.primitive)
            {
                const bool is_reference = std::string_view(call.primitive.impl_info_str()).starts_with("ref");
                (is_reference ? reference : optimized).push_back(make_runnable(call));
            }
        }
        catch (const dnnl::error &)
        {
            // Most primitives take only some of the formats.
            if (format == formats.back() && optimized.empty() && reference.empty())
            {
                throw;
            }
        }
    }
    return optimized.empty() ? reference : optimized;
}
} // namespace benchmarks::baseline
