// One small call of validate() for each function in the catalogue.
#pragma once

#include "arm_compute/core/CoreTypes.h"
#include "arm_compute/core/Error.h"

#include <map>
#include <string>

namespace arm_compute::test
{
/// The validate() status of each function, by its name without prefix, for a first tensor of `type` and
/// `layout` and other tensors to match.
std::map<std::string, Status> validate_every_function(DataType type, DataLayout layout);
} // namespace arm_compute::test
