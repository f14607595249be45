#include "src/core/operators/Attention.h"

#include "src/core/ErrorFormat.h"
#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/kernels/gemm/AttentionArguments.h"

namespace arm_compute::gpu
{
namespace
{
constexpr Index max_lane_groups = 16;

/// With more queries per lane group, each loaded key is reused more, but there are fewer work-groups.
constexpr Index small_query_count = 1;
constexpr Index large_query_count = 4;

struct AttentionKernel
{
    Kernel kernel;
    Index  group_size;
    Index  group_queries;
};

/// The sizes of the local arrays in attention.cl. Some drivers fail to build a kernel that exceeds their
/// limit.
std::size_t count_attention_local_bytes(Index query_count)
{
    const Index vec4_count = std::max((query_count + attention_block_keys) * attention_k_tile_pitch,
                                      query_count * attention_weights_pitch) +
                             Index{attention_block_keys} * attention_lanes +
                             query_count * attention_lanes / 4;
    return static_cast<std::size_t>(vec4_count) * 4 * sizeof(float);
}

/// Uses as many lane groups as the device supports. Empty if it supports none.
std::optional<AttentionKernel> make_attention_kernel(const Context &context, Index lane_queries,
                                                     DataType float_type)
{
    const DeviceInfo &device_info = get_device_info(context);
    for (Index lane_group_count =
             std::min<Index>(max_lane_groups, static_cast<Index>(device_info.group_size) / attention_lanes);
         lane_group_count > 0; lane_group_count /= 2)
    {
        if (count_attention_local_bytes(lane_group_count * lane_queries) > device_info.local_bytes)
        {
            continue;
        }
        Kernel kernel(context, "attention.cl", "flash_attention",
                      format_text("-DLANE_GROUPS={} -DLANE_QUERIES={}{}", lane_group_count, lane_queries,
                                  get_storage_option(float_type)));
        if (lane_group_count * attention_lanes <= kernel.get_max_group_size() && kernel.fits_local_memory())
        {
            return AttentionKernel{std::move(kernel), lane_group_count * attention_lanes,
                                   lane_group_count * lane_queries};
        }
    }
    return std::nullopt;
}

AttentionKernel require_attention_kernel(const Context &context, Index lane_queries, DataType float_type)
{
    std::optional<AttentionKernel> kernel = make_attention_kernel(context, lane_queries, float_type);
    TIDEPOOL_THROW_IF(!kernel, "the device supports none of the attention kernel's work-group sizes");
    return std::move(*kernel);
}

class Attention final : public GpuOperator
{
public:
    Attention(const Context &context, const ops::Attention &attributes, DataType float_type)
        : GpuOperator(context), _attributes(attributes),
          _small_kernel(require_attention_kernel(context, small_query_count, float_type)),
          _large_kernel(require_attention_kernel(context, large_query_count, float_type))
    {
    }

    bool accepts_any_strides(std::size_t /*operand*/) const override { return true; }

    void enqueue(Views views, View /*workspace*/) const override
    {
        const auto with_view = [&](std::size_t input) { return std::tuple(_inputs[input], views[input]); };
        _selected->kernel.launch(_grid, _arguments, with_view(Input::queries_input),
                                 with_view(Input::keys_input), with_view(Input::values_input),
                                 with_view(Input::mask_input), with_view(Input::choice_input),
                                 views.subspan(Input::first_factor_input, 2), _output, views.back());
    }

private:
    using Input = ops::Attention::Input;

    std::size_t plan(TensorDescs operands) override
    {
        const TensorDesc &output       = operands.back();
        const Index       queries      = output.shape[-2];
        const Index       columns      = output.shape[-1];
        const Index       head_size    = operands[Input::queries_input].shape[-1];
        const Index       keys         = operands[Input::keys_input].shape[-1];
        const auto        make_strides = [&](const TensorDesc &operand, Index height, Index width)
        {
            Dims shape                = output.shape;
            shape[-2]                 = height;
            shape[-1]                 = width;
            const TensorDesc expanded = broadcast(operand, shape);
            return expanded.is_present() ? make_matrix_strides(expanded) : MatrixStrides();
        };
        _inputs = {make_strides(operands[Input::queries_input], queries, head_size),
                   make_strides(operands[Input::keys_input], head_size, keys),
                   make_strides(operands[Input::values_input], keys, columns),
                   make_strides(operands[Input::mask_input], queries, keys),
                   make_strides(operands[Input::choice_input], queries, keys)};
        _output = make_strides(output, queries, columns);

        const Index column_tiles      = divide_up(columns, attention_columns);
        const Index batch_tile_count  = output.element_count() / (queries * columns) * column_tiles;
        const bool  uses_large_kernel = queries > _small_kernel.group_queries &&
                                        batch_tile_count * divide_up(queries, _large_kernel.group_queries) >=
                                            get_device_info(context()).compute_units;
        _selected                     = uses_large_kernel ? &_large_kernel : &_small_kernel;

        const Index query_tiles = divide_up(queries, _selected->group_queries);
        _grid                   = {_selected->group_size, to_int(batch_tile_count * query_tiles)};
        _arguments              = {to_int(queries),
                                   to_int(keys),
                                   to_int(head_size),
                                   to_int(columns),
                                   _attributes.scale,
                                   _attributes.filler,
                                   int{_attributes.replaces_where},
                                   int{_attributes.zeroes_undefined_rows},
                                   make_fast_divisor(column_tiles),
                                   make_fast_divisor(query_tiles)};
        return 0;
    }

    ops::Attention  _attributes;
    AttentionKernel _small_kernel;
    AttentionKernel _large_kernel;

    const AttentionKernel                               *_selected = nullptr;
    Grid                                                 _grid;
    AttentionArguments                                   _arguments{};
    std::array<MatrixStrides, Input::first_factor_input> _inputs{};
    MatrixStrides                                        _output{};
};
} // namespace

bool supports_attention(const Context &context, DataType float_type)
{
    return make_attention_kernel(context, small_query_count, float_type) &&
           make_attention_kernel(context, large_query_count, float_type);
}

TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(Attention, Attention);
} // namespace arm_compute::gpu
