// Everything for building, loading and running graphs.
#pragma once

#include "arm_compute/graph/Graph.h"
#include "arm_compute/graph/Model.h"
#include "arm_compute/graph/Onnx.h"
#include "arm_compute/graph/Session.h"
