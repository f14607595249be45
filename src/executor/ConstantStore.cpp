#include "src/core/Overlap.h"
#include "src/core/operators/Layout.h"
#include "src/executor/Executable.h"
#include "src/executor/StrideConstraints.h"
#include "src/executor/TensorLimits.h"
#include "src/runtime/scheduler/ThreadCount.h"

#include <typeindex>

namespace arm_compute
{
namespace
{
/// One of the formats in which a constant is stored.
struct StoredFormat
{
    bool is_same_as(const StoredFormat &other) const
    {
        return packed == other.packed && schema_type == other.schema_type && backend == other.backend;
    }

    const Backend *backend;
    PackedFormat   packed;
    /// Operators of different types may pack equal descriptions differently.
    std::type_index schema_type = typeid(void);
    /// Null for an unpacked copy.
    std::unique_ptr<Operator> packer{};
    std::size_t               input = 0;

    ValueId     value  = no_value;
    std::size_t block  = 0;
    std::size_t offset = 0;
};

StoredFormat choose_format(const IrNode &node, std::size_t input, const TensorDesc &constant,
                           const Backend &device)
{
    const OpSchema &schema  = *node.operation;
    const Backend  &backend = node.reads_data(input) && !node.runs_at_reshape ? device : *get_host_backend();
    if (constant.element_count() > 0 && schema.can_pack(input, constant))
    {
        std::unique_ptr<Operator> packer = node.operation.create(backend);
        return {&backend, packer->get_packed_format(input, constant), typeid(schema), std::move(packer),
                input};
    }
    const StrideConstraint constraint =
        node.reads_data(input) ? schema.get_stride_constraint(input) : StrideConstraint::Dense;
    return {&backend,
            {make_constrained_desc(constant.type, constant.shape, constraint), get_size_bytes(constant)}};
}

class ConstantStore
{
public:
    explicit ConstantStore(Executable &executable)
        : _executable(executable), _formats(executable.ir.values.size())
    {
    }

    /// If input number `input` is a constant, replaces it by its copy in the format that `node` needs.
    void assign_format(IrNode &node, std::size_t input)
    {
        IrGraph &ir    = _executable.ir;
        ValueId &value = node.inputs[input];
        if (ir.find_constant(value) == nullptr)
        {
            return;
        }
        const TensorDesc           constant = ir.find_constant(value)->desc;
        std::vector<StoredFormat> &formats  = _formats[value];
        StoredFormat               format   = choose_format(node, input, constant, *_executable.backend);
        const auto                 same     = std::ranges::find_if(formats, [&](const StoredFormat &other)
                                                                   { return format.is_same_as(other); });
        if (same != formats.end())
        {
            value = same->value;
            return;
        }
        format.value = formats.empty() ? value : ir.add_value(ir.values[value].name, constant.type);
        reserve_memory(format);
        _staging_bytes =
            std::max<std::size_t>(_staging_bytes, format.backend->is_host() ? 0 : get_byte_span(constant));
        value = formats.emplace_back(std::move(format)).value;
    }

    void copy_all(const std::function<void(const ConstantTensor &)> &on_copied)
    {
        for (const Block &block : _blocks)
        {
            _executable.constant_memory.push_back(block.backend->make_region(block.bytes));
            _executable.constant_bytes += block.bytes;
        }
        const Backend &device = *_executable.backend;
        _staging              = device.make_region(_staging_bytes);

        // The host frees each original as soon as it has been read. A device reads it later.
        std::vector<ConstantTensor> queued;
        const ScopedFinishOnError   finish(device);
        std::vector<IrValue>       &values = _executable.ir.values;
        for (ValueId value = 0; value < _formats.size(); ++value)
        {
            const std::optional<ConstantTensor> original =
                std::exchange(values[value].constant, std::nullopt);
            for (const StoredFormat &format : _formats[value])
            {
                const View destination =
                    format.backend->get_view(*_executable.constant_memory[format.block]) + format.offset;
                copy_constant(format, format.backend->is_host() ? *original : queued.emplace_back(*original),
                              destination);
                values[format.value].constant = ConstantTensor(
                    format.packed.operand,
                    {std::shared_ptr<void>(), format.backend->is_host() ? destination.as<void>() : nullptr});
                values[format.value].stored = destination;
            }
            if (original && on_copied && device.is_host())
            {
                on_copied(*original);
            }
        }
        device.finish();
    }

private:
    struct Block
    {
        const Backend *backend;
        std::size_t    bytes = 0;
    };

    /// Uses as few blocks as the back end allows, so that the host's can lie in huge pages.
    void reserve_memory(StoredFormat &format)
    {
        const std::size_t bytes        = round_up(static_cast<Index>(format.packed.bytes),
                                                  static_cast<Index>(format.backend->alignment()));
        const auto        has_capacity = [&](const Block &block)
        {
            return block.backend == format.backend &&
                   block.bytes + bytes <= format.backend->max_allocation_size();
        };
        format.block = std::ranges::find_if(_blocks, has_capacity) - _blocks.begin();
        _blocks.resize(std::max(_blocks.size(), format.block + 1), {format.backend});
        format.offset = std::exchange(_blocks[format.block].bytes, _blocks[format.block].bytes + bytes);
    }

    void copy_constant(const StoredFormat &format, const ConstantTensor &constant, View destination)
    {
        const Backend &backend = *format.backend;
        // The host's threads share a large copy, and with it the page faults.
        constexpr std::size_t min_parallel_bytes = 1 << 20;
        const bool            is_parallel =
            backend.is_host() && format.packed.bytes >= min_parallel_bytes && get_thread_count() > 1;
        if (format.packer == nullptr && !is_parallel &&
            (format.packed.bytes == 0 || have_same_strides(constant.desc, format.packed.operand)))
        {
            return backend.upload(constant.data.get(), destination, format.packed.bytes);
        }
        const View source =
            backend.is_host() ? read_only_view(constant.data.get()) : backend.get_view(*_staging);
        if (!backend.is_host())
        {
            backend.upload(constant.data.get(), source, get_byte_span(constant.desc));
        }
        if (format.packer != nullptr)
        {
            return format.packer->pack(format.input, constant.desc, source, destination);
        }
        const std::unique_ptr<Operator> copy = create_operator(backend, ops::Identity());
        copy->reshape(std::array{constant.desc, format.packed.operand}, get_thread_count());
        copy->run(std::array{source, destination}, {});
    }

    Executable                            &_executable;
    std::vector<std::vector<StoredFormat>> _formats; // For each of the original values.
    std::vector<Block>                     _blocks;
    /// A device repacks each constant from this staging buffer.
    std::size_t                    _staging_bytes = 0;
    std::unique_ptr<IMemoryRegion> _staging;
};
} // namespace

void store_constants(Executable &executable, const std::function<void(const ConstantTensor &)> &on_copied)
{
    ConstantStore store(executable);
    for_each_node(executable.ir.nodes,
                  [&](IrNode &node)
                  {
                      for (std::size_t input = 0; input < node.inputs.size(); ++input)
                      {
                          store.assign_format(node, input);
                      }
                  });
    store.copy_all(on_copied);
}
} // namespace arm_compute
