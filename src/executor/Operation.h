#pragma once

#include "src/core/OpSchema.h"
#include "src/executor/BackendDispatch.h"

#include <memory>

namespace arm_compute
{
/// A type-erased schema and the factory of its operator. Copies share the schema until one is modified.
class Operation
{
public:
    template <typename Attributes>
    Operation(const Attributes &attributes)
        : _schema(std::make_shared<OpSchemaOf<Attributes>>(attributes)),
          _factory(create_from_schema<Attributes>)
    {
    }

    /// The type that its operator is created for, F32 or F16.
    DataType get_float_type() const { return _float_type; }

    Operation with_float_type(DataType type) const
    {
        Operation copy   = *this;
        copy._float_type = type == DataType::F16 ? type : DataType::F32;
        return copy;
    }

    const OpSchema &operator*() const { return *_schema; }
    const OpSchema *operator->() const { return _schema.get(); }

    /// Null if the attributes are of another type.
    template <typename Attributes>
    const Attributes *as() const
    {
        const OpSchema &schema = *_schema;
        return typeid(schema) == typeid(OpSchemaOf<Attributes>)
                   ? &static_cast<const OpSchemaOf<Attributes> &>(schema).get_attributes()
                   : nullptr;
    }

    template <typename... Kinds>
    bool is() const
    {
        return ((as<Kinds>() != nullptr) || ...);
    }

    /// A copy of the attributes, if their type is an alternative of `Variant`.
    template <typename Variant>
    std::optional<Variant> as_one_of() const
    {
        return [&]<typename... Kinds>(std::type_identity<std::variant<Kinds...>>)
        {
            std::optional<Variant> found;
            ((found = as<Kinds>() != nullptr ? *as<Kinds>() : found), ...);
            return found;
        }(std::type_identity<Variant>());
    }

    /// Makes the schema unique to this object. The pointers may be used until it is copied.
    MutableAttributes edit_attributes()
    {
        const std::shared_ptr<OpSchema> copy = _schema->clone();
        _schema                              = copy;
        return copy->get_mutable_attributes();
    }

    std::unique_ptr<Operator> create(const Backend &backend) const { return _factory(*this, backend); }

private:
    template <typename Attributes>
    static std::unique_ptr<Operator> create_from_schema(const Operation &operation, const Backend &backend)
    {
        return create_operator(backend, *operation.as<Attributes>(), operation._float_type);
    }

    std::shared_ptr<const OpSchema> _schema;
    std::unique_ptr<Operator> (*_factory)(const Operation &, const Backend &);
    DataType _float_type = DataType::F32;
};
} // namespace arm_compute
