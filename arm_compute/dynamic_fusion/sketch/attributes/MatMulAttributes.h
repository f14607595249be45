#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/SetAttribute.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Whether each operand is stored transposed.
class TIDEPOOL_EXPORT MatMulAttributes
{
public:
    bool              adj_lhs() const { return _adj_lhs; }
    MatMulAttributes &adj_lhs(bool value) { return set_attribute(*this, _adj_lhs, value); }

    bool              adj_rhs() const { return _adj_rhs; }
    MatMulAttributes &adj_rhs(bool value) { return set_attribute(*this, _adj_rhs, value); }

private:
    bool _adj_lhs = false;
    bool _adj_rhs = false;
};
} // namespace arm_compute::experimental::dynamic_fusion
