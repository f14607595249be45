#include "src/core/operators/DepthFirstGroup.h"

#include "src/cpu/CpuOperator.h"
#include "src/cpu/RowTile.h"
#include "src/cpu/kernels/gemm/GemmKernel.h"
#include "src/cpu/operators/depth_first/DepthFirstSchedule.h"

namespace arm_compute::cpu
{
namespace
{
/// With fewer pixels per iteration, call overhead and edge tiles would dominate.
constexpr Index min_pixels_per_iteration = 48;
/// Winograd transforms the weights in every iteration, which costs about as much as 5 of its tiles.
constexpr Index min_winograd_tiles_per_iteration = 24;

class DepthFirstGroup final : public CpuOperator
{
public:
    explicit DepthFirstGroup(const ops::DepthFirstGroup &group) : _group(group), _shaped(group.links.size())
    {
        for (const ops::DepthFirstGroup::Link &link : group.links)
        {
            std::unique_ptr<Operator> created =
                std::visit([](const auto &stage) { return create(stage); }, link.stage);
            _operators.emplace_back(&dynamic_cast<RowTiledOperator &>(*created.release()));
        }
    }

    /// A leading convolution or pooling gets its input from an extra stage that converts it to NHWC.
    bool accepts_any_strides(std::size_t operand) const override
    {
        return operand == 0 && !std::holds_alternative<ops::Arithmetic>(_group.links.front().stage);
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const auto store = [&](std::size_t index, const ops::DepthFirstGroup::Shaped &shaped)
        { _shaped[index] = shaped; };
        _group.infer_link_shapes(operands, std::cref(store)).throw_if_error();
        _shaped.back().storage[_shaped.back().arity.inputs] = operands.back();
        _input                                              = operands.front();
        _conversion_count =
            accepts_any_strides(0) && _input.strides[channel_axis] != 1 && _input.shape[channel_axis] > 1 ? 1
                                                                                                          : 0;

        _schedule.stages.clear();
        if (_conversion_count > 0)
        {
            _schedule.stages.push_back(
                {{ops::DepthFirstGroup::outside, ops::DepthFirstGroup::outside}, {}, {}, _input.shape});
            _shaped.front().storage.front() = make_nhwc_desc(_input.type, _input.shape);
        }
        for (std::size_t index = 0; index < _shaped.size(); ++index)
        {
            _schedule.stages.push_back(make_stage(index));
        }
        _ring_floats = _schedule.plan(thread_count);

        std::size_t scratch_bytes = 0;
        for (std::size_t index = 0; index < _shaped.size(); ++index)
        {
            const DepthFirstSchedule::Stage &stage = _schedule.stages[_conversion_count + index];
            scratch_bytes =
                std::max(scratch_bytes, _operators[index]->reshape_for_row_tiles(
                                            _shaped[index].operands(), stage.row_step, stage.columns));
        }
        _parallel_for = ParallelFor(_schedule.task_count(), _schedule.worker_count(),
                                    _ring_floats * sizeof(float) + scratch_bytes);
        return _parallel_for.workspace_bytes();
    }

    void run(Views views, const RunContext &context) const override
    {
        _parallel_for.run(context, [&](Index task, View scratch)
                          { run_tile(_schedule.get_tile(task), views, scratch); });
    }

private:
    DepthFirstSchedule::Stage make_stage(std::size_t index) const
    {
        const ops::DepthFirstGroup::Shaped &shaped = _shaped[index];
        DepthFirstSchedule::Stage           stage{_group.links[index].sources, shaped.y, shaped.x,
                                                  shaped.output().shape};
        for (std::size_t &source : stage.sources)
        {
            source += source != ops::DepthFirstGroup::outside ? _conversion_count : 0;
        }
        stage.sources[0]    = index == 0 && _conversion_count > 0 ? 0 : stage.sources[0];
        stage.alignment     = _operators[index]->get_tile_alignment(shaped.operands());
        stage.target_pixels = stage.alignment > 1
                                  ? min_winograd_tiles_per_iteration * stage.alignment * stage.alignment
                                  : min_pixels_per_iteration;

        // Two vector FMAs per cycle, and a few cycles to load and store.
        const double flops = visit_schema(_group.links[index].stage, [&](const OpSchema &schema)
                                          { return schema.count_flops_per_output(shaped.operands()); });
        stage.cycles       = (flops / 4 + 2) * static_cast<double>(shaped.output().element_count()) /
                             static_cast<double>(get_gemm_config().lanes);
        return stage;
    }

    /// The row tile of a stage, except for its `rows`.
    RowTile make_row_tile(const DepthFirstSchedule::Tile &tile, std::size_t stage_index, Views views,
                          float *rings) const
    {
        RowTile row_tile{{tile.image, tile.image + 1}, {}, tile.columns[stage_index], {}, {}, {}};
        row_tile.output = stage_index + 1 < _schedule.stages.size()
                              ? _schedule.get_ring(tile, stage_index, rings)
                              : ImageView(views.back(), _shaped.back().output());
        if (stage_index < _conversion_count)
        {
            row_tile.input = ImageView(views.front(), _input);
            return row_tile;
        }
        const std::size_t                   index  = stage_index - _conversion_count;
        const ops::DepthFirstGroup::Shaped &shaped = _shaped[index];
        const auto input_indices = ops::DepthFirstGroup::image_inputs(_group.links[index].stage);
        const auto get_image     = [&](std::size_t input)
        {
            if (const std::size_t source = _schedule.stages[stage_index].sources[input];
                source != ops::DepthFirstGroup::outside)
            {
                return _schedule.get_ring(tile, source, rings);
            }
            if (!input_indices[input] || !shaped.storage[*input_indices[input]].is_present())
            {
                return ImageView();
            }
            const TensorDesc &operand = shaped.storage[*input_indices[input]];
            const bool is_elementwise = std::holds_alternative<ops::Arithmetic>(_group.links[index].stage);
            return ImageView(views[shaped.first_input + *input_indices[input]],
                             is_elementwise ? broadcast(operand, shaped.output().shape) : operand);
        };
        row_tile.input        = get_image(0);
        row_tile.second_input = get_image(1);
        return row_tile;
    }

    void run_tile(const DepthFirstSchedule::Tile &tile, Views views, View scratch) const
    {
        const std::size_t                                   count = _schedule.stages.size();
        std::array<RowTile, DepthFirstSchedule::max_stages> row_tiles;
        for (std::size_t stage_index = 0; stage_index < count; ++stage_index)
        {
            row_tiles[stage_index] = make_row_tile(tile, stage_index, views, scratch.as<float>());
        }
        for (Index iteration = tile.iterations.first; iteration < tile.iterations.last; ++iteration)
        {
            for (std::size_t stage_index = 0; stage_index < count; ++stage_index)
            {
                RowTile &row_tile = row_tiles[stage_index];
                row_tile.rows     = _schedule.get_rows(tile, stage_index, iteration);
                if (row_tile.rows.size() > 0 && stage_index < _conversion_count)
                {
                    copy_to_nhwc(row_tile, _input.shape[channel_axis], _input.strides[channel_axis]);
                }
                else if (row_tile.rows.size() > 0)
                {
                    const std::size_t index = stage_index - _conversion_count;
                    _operators[index]->run_row_tile(row_tile, views.subspan(_shaped[index].first_input),
                                                    scratch + _ring_floats * sizeof(float));
                }
            }
        }
    }

    ops::DepthFirstGroup                           _group;
    std::vector<std::unique_ptr<RowTiledOperator>> _operators;

    std::vector<ops::DepthFirstGroup::Shaped> _shaped;
    TensorDesc                                _input;
    /// 1 if the pipeline starts with a conversion to NHWC, otherwise 0.
    std::size_t        _conversion_count = 0;
    DepthFirstSchedule _schedule;
    Index              _ring_floats = 0;
    ParallelFor        _parallel_for;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(DepthFirstGroup, DepthFirstGroup);
} // namespace arm_compute::cpu
