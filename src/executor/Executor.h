// The one executor of IR graphs, for composite functions, sessions and sketches.
#pragma once

#include "src/executor/BufferAssignment.h"
#include "src/executor/StagingOperator.h"

#include <mutex>

namespace arm_compute
{
using BufferId = std::size_t;

/// Receives the lifetimes of an executor's intermediate buffers, in order, and decides where each one lies.
class BufferPlanner
{
public:
    virtual ~BufferPlanner() = default;

    virtual BufferId open_buffer(std::size_t size_bytes) = 0;
    /// A buffer may be closed more than once, or never.
    virtual void close_buffer(BufferId buffer) = 0;
};

class Executor
{
public:
    /// The storage of an operand: a planner's buffer, or the memory of an input, an output or a constant.
    struct Storage
    {
        bool is_buffer = false;
        /// A BufferId, or else the ValueId of the storage's owner. SIZE_MAX for an operand that has no view.
        std::size_t index = SIZE_MAX;
    };

    /// A node that runs at the current shapes.
    struct Launch
    {
        const IrNode          *node;
        const StagingOperator *op;
        Storage                workspace;
    };

    explicit Executor(const Executable &executable);

    const Executable &get_executable() const { return _executable; }
    ShapeInference   &get_inference() { return _inference; }
    BufferAssignment &get_assignment() { return _assignment; }

    /// Creates the operator for `node` if it does not exist yet.
    StagingOperator &get_operator(const IrNode &node);

    /// Reshapes the operators and plans their buffers, after shape inference or `thread_count` has changed.
    /// If it throws, it must be called again before run().
    void plan(int thread_count, BufferPlanner &planner);

    std::span<const Launch> get_launches() const { return _launches; }

    /// The graph inputs and reshape-time values whose elements a run reads.
    std::span<const ValueId> get_host_inputs() const { return _host_inputs; }

    /// For a value that owns storage in a buffer.
    BufferId get_buffer(ValueId owner) const { return _buffers[owner]; }

    /// Runs the nodes, or enqueues them on a device. It is re-entrant and allocates nothing. If
    /// `node_seconds` is not empty, it receives the duration of each launch.
    void run(const std::function<View(Storage)> &resolve_storage, IScheduler *scheduler,
             std::span<double> node_seconds = {}) const;

    /// Throws any error that a device found in the data of the last run.
    void check_last_run() const;

private:
    struct Location
    {
        Storage     storage;
        std::size_t offset = 0;
    };

    /// Null unless `value` lies in a non-empty buffer.
    const BufferAssignment::Entry *find_buffer_owner(ValueId value) const;
    Location                       locate(ValueId value) const;

    const Executable                             &_executable;
    ShapeInference                                _inference;
    BufferAssignment                              _assignment;
    std::vector<std::unique_ptr<StagingOperator>> _operators; // By node id.
    std::vector<BufferId>                         _buffers;   // By value.
    std::vector<ValueId>                          _host_inputs;
    std::vector<Launch>                           _launches;
    std::vector<Location>                         _locations; // The operands of all launches, concatenated.

    // For graphs with a node whose views do not fit on the stack. Their runs are serialized.
    mutable std::vector<View> _view_storage;
    mutable std::mutex        _view_storage_mutex;
};
} // namespace arm_compute
