// Each pass rewrites an IR graph into one that gives the same results, up to rounding, at any shapes.
#pragma once

#include "src/executor/IrGraph.h"

namespace arm_compute::graph
{
/// Removes identities, and the nodes that no output depends on.
void remove_dead_nodes(IrGraph &ir);

/// fold_constants() leaves quantized constants for recognize_quantized(), and fold_dequantized_constants()
/// folds those that remain.
void fold_constants(IrGraph &ir);
void fold_dequantized_constants(IrGraph &ir);

/// Replaces float operators between Dequantize and Quantize by quantized ones. It calls
/// sink_dequantizations().
void recognize_quantized(IrGraph &ir);
void sink_dequantizations(IrGraph &ir);
void fuse_integer_scales(IrGraph &ir);

/// Leaves the bypassed nodes for remove_dead_nodes().
void recognize_shape_lists(IrGraph &ir);

void sink_squeezes(IrGraph &ir);

/// Folds each into the constant weights and bias of the preceding convolution.
void fold_batch_normalizations(IrGraph &ir);

/// For convolutions with a group for each channel.
void choose_depthwise_convolutions(IrGraph &ir);

void propagate_nhwc(IrGraph &ir);

void recognize_gelu(IrGraph &ir);

/// Also x * sigmoid(a * x) and hard swish.
void recognize_silu(IrGraph &ir);

/// Also log-softmax.
void recognize_softmax(IrGraph &ir);

void recognize_layer_normalization(IrGraph &ir);
void recognize_attention(IrGraph &ir);

void fuse_biases(IrGraph &ir);
void fuse_residuals(IrGraph &ir);
void fuse_activations(IrGraph &ir);
} // namespace arm_compute::graph
