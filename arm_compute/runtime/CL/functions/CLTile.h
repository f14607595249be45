#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Tile.h"

namespace arm_compute
{
using CLTile = functions::OnOpenCl<functions::Tile>;
} // namespace arm_compute
