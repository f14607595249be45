// The kernel arguments that several quantized operators use.
#pragma once

#include "src/core/operators/QuantizedOps.h"
#include "src/gpu/cl/Arguments.h"
#include "src/gpu/cl/kernels/quantized/QuantizedArguments.h"
#include "src/runtime/Backend.h"

namespace arm_compute::gpu
{
inline Rounding make_rounding(const ops::Rounding &rounding)
{
    return {rounding.zero, rounding.bounds.lowest, rounding.bounds.highest};
}

/// The operator sets `input_type` at reshape.
inline RequantParams make_requant_params(const ops::RequantParams &requant_params)
{
    return {type_u8, requant_params.input_zero_point, requant_params.multiplier,
            get_kernel_type(requant_params.rounding.type), make_rounding(requant_params.rounding)};
}

/// A device copy of a lookup table in an operator's attributes. As a kernel argument it could exceed the
/// device's limit, and dynamic indexing would move it out of the registers.
class DeviceTable
{
public:
    DeviceTable(const Backend &backend, std::span<const std::byte> bytes)
        : _region(backend.make_region(bytes.size())), _view(backend.get_view(*_region))
    {
        backend.upload(bytes.data(), _view, bytes.size());
        backend.finish();
    }

    View view() const { return _view; }

private:
    std::unique_ptr<IMemoryRegion> _region;
    View                           _view;
};
} // namespace arm_compute::gpu
