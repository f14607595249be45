#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/experimental/Types.h"

#include <cstddef>
#include <initializer_list>
#include <map>

namespace arm_compute
{
class ITensor;

/// The tensors of one kernel call, keyed by a slot id such as ACL_SRC.
class TIDEPOOL_EXPORT ITensorPack
{
public:
    struct PackElement
    {
        PackElement(int slot, ITensor *writable) : id(slot), tensor(writable), ctensor(writable) {}
        PackElement(int slot, const ITensor *read_only) : id(slot), ctensor(read_only) {}

        int            id;
        ITensor       *tensor = nullptr;
        const ITensor *ctensor;
    };

    ITensorPack() = default;
    ITensorPack(std::initializer_list<PackElement> elements)
    {
        for (const PackElement &element : elements)
        {
            _elements.insert_or_assign(element.id, element);
        }
    }

    void add_tensor(int id, ITensor *tensor) { _elements.insert_or_assign(id, PackElement(id, tensor)); }
    void add_tensor(int id, const ITensor *tensor) { add_const_tensor(id, tensor); }
    void add_const_tensor(int id, const ITensor *tensor)
    {
        _elements.insert_or_assign(id, PackElement(id, tensor));
    }
    void remove_tensor(int id) { _elements.erase(id); }

    /// Null if the slot is empty or its tensor is const.
    ITensor       *get_tensor(int id) { return _elements.count(id) != 0 ? _elements.at(id).tensor : nullptr; }
    const ITensor *get_const_tensor(int id) const
    {
        return _elements.count(id) != 0 ? _elements.at(id).ctensor : nullptr;
    }

    std::size_t size() const { return _elements.size(); }
    bool        empty() const { return _elements.empty(); }

private:
    std::map<int, PackElement> _elements;
};
} // namespace arm_compute
