// The memory planner: pure functions from lifetimes and sizes to offsets in one arena, or to blob indices.
// The lifetime managers are built on it, and it needs nothing else from the library.
//
// Every function is thread-safe. Plans are deterministic, unless a time limit interrupts a search. Planning
// throws std::runtime_error for a reversed lifetime, an alignment that is not a power of two, or a plan that
// needs 2^64 - 1 bytes or more.
#pragma once

#include "arm_compute/core/Error.h"
#include "arm_compute/core/Export.h"

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace arm_compute::planner
{
/// A block of `size` bytes that is alive over the times [lower, upper).
///
/// A buffer with size 0 or with lower == upper conflicts with no other. It is still placed inside the arena
/// or its blob, so the lower bounds count it as live at a separate instant.
struct TIDEPOOL_EXPORT Buffer
{
    std::int64_t  lower     = 0;
    std::int64_t  upper     = 0;
    std::uint64_t size      = 0;
    std::uint64_t alignment = 1; ///< A power of two that divides the offset. The size is not rounded up.
};

/// Offsets into one arena, whose base address must have the largest alignment of any buffer.
struct TIDEPOOL_EXPORT OffsetPlan
{
    std::vector<std::uint64_t> offsets;         ///< One per buffer.
    std::uint64_t              size        = 0; ///< Bytes of the arena: the end of its highest buffer.
    std::uint64_t              lower_bound = 0; ///< Peak live bytes, excluding padding.
};

/// A separate allocation that holds one buffer at a time.
struct TIDEPOOL_EXPORT Blob
{
    std::uint64_t size      = 0; ///< Maximum size of its buffers.
    std::uint64_t alignment = 1; ///< Maximum alignment of its buffers.
};

struct TIDEPOOL_EXPORT BlobPlan
{
    std::vector<std::size_t> blob_of;         ///< One index into `blobs` per buffer.
    std::vector<Blob>        blobs;           ///< Largest first.
    std::uint64_t            size        = 0; ///< Total bytes of all blobs.
    std::uint64_t            lower_bound = 0; ///< The sum over k of the largest k-th biggest live buffer.
};

/// Packs the buffers into one arena in close to n log n time: fast enough to call on every change of shape.
TIDEPOOL_EXPORT OffsetPlan plan_offsets(const std::vector<Buffer> &buffers);

/// Assigns `buffers` to blobs in close to n log n time.
TIDEPOOL_EXPORT BlobPlan plan_blobs(const std::vector<Buffer> &buffers);

/// Termination criteria of a search. The problem is NP-hard, so without a time limit it may take
/// impractically long.
struct TIDEPOOL_EXPORT SearchLimits
{
    /// Stop at the first plan of at most this many bytes, or at the proof that there is none.
    /// Without a capacity the search goes on until its plan is proven optimal.
    std::optional<std::uint64_t> capacity;

    /// Stop after this much wall time, which must not be negative. plan_offsets() always runs to its end.
    std::optional<std::chrono::duration<double>> time_limit;
};

/// A flag that is false means "not proven". The plan fits if `plan.size <= capacity`.
struct TIDEPOOL_EXPORT SearchResult
{
    OffsetPlan plan;                          ///< The best found: valid, and no larger than plan_offsets()'s.
    bool       is_optimal            = false; ///< No smaller arena holds the buffers at their alignments.
    bool       is_capacity_too_small = false; ///< No arena within the capacity holds them.
};

/// Improves on plan_offsets() by an exact search on the calling thread.
TIDEPOOL_EXPORT SearchResult search_offsets(const std::vector<Buffer> &buffers, const SearchLimits &limits);

/// Succeeds if every buffer is aligned, is inside the arena, and overlaps no simultaneously live buffer;
/// otherwise returns the first error, naming buffers by index. Takes n log n time and ignores `lower_bound`.
TIDEPOOL_EXPORT Status check(const std::vector<Buffer> &buffers, const OffsetPlan &plan);

/// Succeeds if every buffer has a blob of sufficient size and alignment that holds no other at the same time,
/// and the blob sizes sum to `plan.size`; otherwise returns the first error.
TIDEPOOL_EXPORT Status check(const std::vector<Buffer> &buffers, const BlobPlan &plan);
} // namespace arm_compute::planner
