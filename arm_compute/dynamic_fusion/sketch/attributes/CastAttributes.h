#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/SetAttribute.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// convert_policy() applies to integer inputs. Float to integer conversion rounds towards zero and always
/// saturates.
class TIDEPOOL_EXPORT CastAttributes
{
public:
    DataType        data_type() const { return _data_type; }
    CastAttributes &data_type(DataType value) { return set_attribute(*this, _data_type, value); }

    ConvertPolicy   convert_policy() const { return _convert_policy; }
    CastAttributes &convert_policy(ConvertPolicy value)
    {
        return set_attribute(*this, _convert_policy, value);
    }

private:
    DataType      _data_type      = DataType::UNKNOWN;
    ConvertPolicy _convert_policy = ConvertPolicy::SATURATE;
};
} // namespace arm_compute::experimental::dynamic_fusion
