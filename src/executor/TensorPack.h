#pragma once

#include "src/core/OpSchema.h"
#include "src/core/ScopeFail.h"
#include "src/executor/ByteRangeIndex.h"
#include "src/runtime/Backend.h"

#include <string>
#include <vector>

namespace arm_compute
{
/// The caller's tensors for one run of a function or a sketch, inputs first. It holds all the state of that
/// run, so each thread that runs a configured operator has its own. It allocates only when an operand is
/// added.
class TensorPack
{
public:
    /// `error_prefix` starts each error message, as in "NEGEMM: ".
    explicit TensorPack(std::string error_prefix = {}) : _error_prefix(std::move(error_prefix)) {}

    void add_input(std::string name);
    /// A dynamic output gets more memory when it needs that, unless `is_also_read`.
    void add_output(std::string name, bool is_also_read = false);

    /// Null for an omitted or destroyed tensor.
    void           set_tensor(std::size_t index, const ITensor *tensor) { _entries[index].tensor = tensor; }
    const ITensor *get_tensor(std::size_t index) const { return _entries[index].tensor; }

    /// Unless `desc` is null, the operator reads a packed copy at `view` in place of the tensor. `desc` must
    /// outlive its use.
    void              set_packed(std::size_t index, const TensorDesc *desc, View view = {});
    const TensorDesc *find_packed(std::size_t index) const { return _entries[index].packed_desc; }

    /// Returns a scope guard that undoes every later resize_output() if an exception leaves the scope.
    auto guard_output_shapes()
    {
        _replaced_shapes.clear();
        return ScopeFail([this] { restore_output_shapes(); });
    }

    /// At most once for each output under one guard.
    void resize_output(std::size_t index, const TensorShape &shape);

    /// Reports the accesses to memory groups in checked mode, and throws if an input does not hold its
    /// values.
    void check_lifetimes() const;

    /// The first element of a tensor. Throws if the tensor has too little memory, or none.
    View locate_tensor(std::size_t index, const Backend &backend) const;

    /// The views of all operands. Throws if an output shares memory with another of `operands`, unless
    /// `schema` lets it overwrite that one.
    Views resolve_views(const Backend &backend, TensorDescs operands, const OpSchema *schema = nullptr);

    /// Throws unless `status` is good. Its description continues a sentence that starts with the tensor's
    /// name.
    void require(std::size_t index, const Status &status) const;

    template <typename T>
    T require(std::size_t index, Result<T> result) const
    {
        if (!result)
        {
            require(index, result.error());
        }
        return *std::move(result);
    }

private:
    struct Entry
    {
        std::string       name;
        bool              may_grow    = false;
        const ITensor    *tensor      = nullptr;
        const TensorDesc *packed_desc = nullptr;
    };

    void add_entry(Entry entry);
    void restore_output_shapes() const;
    void check_overlap(const Backend &backend, TensorDescs operands, const OpSchema *schema);

    std::string                                        _error_prefix;
    std::size_t                                        _input_count = 0;
    std::vector<Entry>                                 _entries;
    std::vector<View>                                  _views;
    std::vector<std::pair<ITensorInfo *, TensorShape>> _replaced_shapes;
    ByteRangeIndex                                     _ranges;
};
} // namespace arm_compute
