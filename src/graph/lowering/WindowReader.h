#pragma once

#include "src/core/operators/Convolution.h"
#include "src/core/operators/Pooling.h"
#include "src/core/operators/Reshaping.h"
#include "src/graph/lowering/NodeReader.h"

#include <limits>

namespace arm_compute::graph::lowering
{
/// Reads a node's sliding window. A 1-D window is treated as a 2-D one on an image of height 1.
class WindowReader
{
public:
    /// The rank of an input may tell the number of axes where no attribute does.
    WindowReader(NodeReader &node, const std::vector<ValueId> &images) : _node(node)
    {
        for (const ValueId image : images)
        {
            _spatial_rank = node.ir().find_rank(image).value_or(_spatial_rank + 2) - 2;
        }
        for (const char *name : {"dilations", "strides", "kernel_shape"})
        {
            _spatial_rank = node.read_list(name).empty() ? _spatial_rank : node.read_list(name).size();
        }
        _spatial_rank =
            node.read_list("pads").empty() ? _spatial_rank : (node.read_list("pads").size() + 1) / 2;
        TIDEPOOL_THROW_IF(_spatial_rank != 1 && _spatial_rank != 2,
                          "a window of {} axes is not supported, only one of 1 or 2", _spatial_rank);
    }

    /// An attribute with a value for each axis, as height and width.
    Dims read_pair(const char *name, Index default_value, Index height_if_1d) const
    {
        const Dims values = read_sized_list(name, _spatial_rank, default_value);
        return {_spatial_rank == 2 ? values[0] : height_if_1d, values[-1]};
    }

    ops::SlidingWindow read_window() const
    {
        using enum ops::SlidingWindow::Padding;
        const Dims strides   = read_pair("strides", 1, 1);
        const Dims dilations = read_pair("dilations", 1, 1);
        const Dims kernel    = read_pair("kernel_shape", 0, 1);
        const Dims pads      = read_sized_list("pads", 2 * _spatial_rank, 0);

        ops::SlidingWindow window;
        window.y                = {strides[0], dilations[0], _spatial_rank == 2 ? pads[0] : 0,
                                   _spatial_rank == 2 ? pads[2] : 0};
        window.x                = {strides[1], dilations[1], pads[_spatial_rank - 1], pads[-1]};
        window.declared_height  = kernel[0];
        window.declared_width   = kernel[1];
        const auto auto_padding = _node.read_choice<std::optional<ops::SlidingWindow::Padding>>(
            "auto_pad", {{"NOTSET", std::nullopt},
                         {"VALID", Explicit},
                         {"SAME_UPPER", SameUpper},
                         {"SAME_LOWER", SameLower}});
        TIDEPOOL_THROW_IF(auto_padding && pads != Dims::filled(pads.size(), 0),
                          "'pads' and 'auto_pad' exclude each other");
        window.padding = auto_padding.value_or(Explicit);
        return window;
    }

    ops::Convolution read_convolution() const
    {
        return {read_window(), _node.read_integer("group", 1), {}, DataLayout::NCHW};
    }

    ops::Pooling read_pooling(PoolingType type) const
    {
        TIDEPOOL_THROW_IF(_node.read_list("kernel_shape").empty(), "attribute 'kernel_shape' is missing");
        ops::Pooling attributes;
        attributes.type                      = type;
        attributes.window                    = read_window();
        attributes.window.rounds_up          = _node.read_flag("ceil_mode", false);
        attributes.window.may_start_past_end = false;
        attributes.kernel           = {attributes.window.declared_height, attributes.window.declared_width};
        attributes.empty_window_max = -std::numeric_limits<float>::infinity();
        attributes.layout           = DataLayout::NCHW;
        if (type == PoolingType::MAX)
        {
            _node.ignore_attribute("storage_order"); // It affects only the indices, which are not supported.
        }
        else
        {
            attributes.counts_padding = _node.read_flag("count_include_pad", false);
        }
        return attributes;
    }

    /// The first `images` of the inputs have the window's axes.
    void write(const Operation &operation, const std::vector<ValueId> &inputs, std::size_t images) const
    {
        _spatial_rank == 2 ? _node.write(operation, inputs)
                           : _node.write(ops::Squeeze(), add_as_2d(operation, inputs, images));
    }

    /// Likewise, to a new value.
    ValueId add(const Operation &operation, const std::vector<ValueId> &inputs, std::size_t images) const
    {
        return _spatial_rank == 2 ? _node.add(operation, inputs)
                                  : _node.add(ops::Squeeze(), add_as_2d(operation, inputs, images));
    }

private:
    /// Returns the 2-D result, and the axis to squeeze out of it.
    std::vector<ValueId> add_as_2d(const Operation &operation, std::vector<ValueId> inputs,
                                   std::size_t images) const
    {
        const ValueId row_axis = _node.add_constant(NodeReader::Integers{height_axis});
        for (ValueId &input : std::span(inputs).first(images))
        {
            input = _node.add(ops::Unsqueeze(), {input, row_axis});
        }
        return {_node.add(operation, inputs), row_axis};
    }

    Dims read_sized_list(const char *name, int count, Index default_value) const
    {
        const Dims values = _node.read_list(name);
        TIDEPOOL_THROW_IF(!values.empty() && values.size() != count,
                          "attribute '{}' has {} values but must have {}", name, values.size(), count);
        return values.empty() ? Dims::filled(count, default_value) : values;
    }

    NodeReader &_node;
    int         _spatial_rank = 2;
};
} // namespace arm_compute::graph::lowering
