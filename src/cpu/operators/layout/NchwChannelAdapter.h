#pragma once

#include "src/cpu/CpuOperator.h"

namespace arm_compute::cpu
{
/// Adapts a per-channel NCHW operator. Rows of small planes fill few vectors, so such images are transposed
/// to NHWC, one block of channels at a time, and passed to `nhwc`.
///
/// The first operand is an image. So are any others of rank 4, and the rest have the channels as their first
/// axis.
std::unique_ptr<Operator> create_nchw_channel_adapter(std::unique_ptr<Operator> nchw,
                                                      std::unique_ptr<Operator> nhwc);

/// Creates an `Implementation`, wrapped in that adapter if the layout is NCHW.
template <typename Implementation, typename Attributes>
std::unique_ptr<Operator> create_channelwise(Attributes attributes)
{
    auto direct = std::make_unique<Implementation>(attributes);
    if (std::exchange(attributes.layout, DataLayout::NHWC) == DataLayout::NHWC)
    {
        return direct;
    }
    return create_nchw_channel_adapter(std::move(direct), std::make_unique<Implementation>(attributes));
}
} // namespace arm_compute::cpu
