#pragma once

#include "arm_compute/core/Export.h"

namespace arm_compute
{
/// Whether each operand of a MatMul is stored transposed.
class TIDEPOOL_EXPORT MatMulInfo
{
public:
    bool        adj_lhs() const { return _adj_lhs; }
    MatMulInfo &adj_lhs(bool value)
    {
        _adj_lhs = value;
        return *this;
    }

    bool        adj_rhs() const { return _adj_rhs; }
    MatMulInfo &adj_rhs(bool value)
    {
        _adj_rhs = value;
        return *this;
    }

private:
    bool _adj_lhs = false;
    bool _adj_rhs = false;
};

/// `fast_math` allows bfloat16 multiplication if the RHS is constant. `fixed_format` must be false.
class TIDEPOOL_EXPORT CpuMatMulSettings
{
public:
    bool               fast_math() const { return _fast_math; }
    CpuMatMulSettings &fast_math(bool value)
    {
        _fast_math = value;
        return *this;
    }

    bool               fixed_format() const { return _fixed_format; }
    CpuMatMulSettings &fixed_format(bool value)
    {
        _fixed_format = value;
        return *this;
    }

private:
    bool _fast_math    = false;
    bool _fixed_format = false;
};

/// Tile sizes, which are ignored: the library selects a tiling for each shape.
class TIDEPOOL_EXPORT GpuMatMulSettings
{
public:
    int                m0() const { return _m0; }
    GpuMatMulSettings &m0(int value)
    {
        _m0 = value;
        return *this;
    }

    int                n0() const { return _n0; }
    GpuMatMulSettings &n0(int value)
    {
        _n0 = value;
        return *this;
    }

    int                k0() const { return _k0; }
    GpuMatMulSettings &k0(int value)
    {
        _k0 = value;
        return *this;
    }

private:
    int _m0 = 0;
    int _n0 = 0;
    int _k0 = 0;
};

} // namespace arm_compute
