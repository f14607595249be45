// softmax(scores) * values, as ops::Attention defines it.
#pragma once

#include "src/gpu/cl/kernels/common/KernelTypes.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

enum
{
    /// Work-items per lane group, which shares some queries. Each handles four keys of a block and four
    /// output columns.
    attention_lanes      = 16,
    attention_columns    = 4 * attention_lanes,
    attention_block_keys = 4 * attention_lanes,
    /// Row pitches in local memory, in float4 vectors. An odd pitch avoids bank conflicts.
    attention_k_tile_pitch  = 9,
    attention_weights_pitch = attention_lanes + 1
};

typedef struct
{
    int   query_count;
    int   key_count;
    int   head_size;
    int   column_count;
    float scale;
    float fill_value;
    int   replaces_where;
    int   zeroes_undefined_rows;
    /// The work-group index decomposes into column tile, query tile and batch index, fastest first.
    FastDivisor column_tiles;
    FastDivisor query_tiles;
} AttentionArguments;

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
