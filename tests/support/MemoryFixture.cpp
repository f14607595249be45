#include "tests/support/MemoryFixture.h"

#include "arm_compute/core/Helpers.h"
#include "arm_compute/runtime/BlobLifetimeManager.h"
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "arm_compute/runtime/PoolManager.h"

#include <random>

namespace arm_compute::test::runtime_fixture
{
namespace
{
template <typename Visit>
void for_each_element(const ITensor &tensor, const Visit &visit)
{
    Window window;
    window.use_tensor_dimensions(tensor.info()->tensor_shape());
    Iterator   element(&tensor, window);
    const auto visit_element = [&](const Coordinates &) { visit(*reinterpret_cast<float *>(element.ptr())); };
    execute_window_loop(window, visit_element, element);
}

class CountedRegion final : public IMemoryRegion
{
public:
    CountedRegion(std::size_t size, std::size_t alignment, std::shared_ptr<CountingAllocator::Counts> counts)
        : IMemoryRegion(size), _region(size, alignment, MemoryRegion::Contents::Unspecified),
          _counts(std::move(counts))
    {
        _counts->held += size;
        _counts->peak = std::max(_counts->peak, _counts->held);
    }

    ~CountedRegion() override { _counts->held -= _size; }

    void       *buffer() override { return _region.buffer(); }
    const void *buffer() const override { return _region.buffer(); }

    std::unique_ptr<IMemoryRegion> extract_subregion(std::size_t offset, std::size_t size) override
    {
        return _region.extract_subregion(offset, size);
    }

private:
    MemoryRegion                               _region;
    std::shared_ptr<CountingAllocator::Counts> _counts;
};
} // namespace

TensorInfo make_f32_info(const TensorShape &shape)
{
    return {shape, 1, DataType::F32};
}

Tensor make_unallocated_tensor(const TensorShape &shape)
{
    Tensor tensor;
    tensor.allocator()->init(make_f32_info(shape));
    return tensor;
}

Tensor make_filled_tensor(const TensorShape &shape, unsigned int seed)
{
    Tensor tensor = make_unallocated_tensor(shape);
    tensor.allocator()->allocate();
    write_pattern(tensor, seed);
    return tensor;
}

Values generate_pattern(const TensorShape &shape, unsigned int seed)
{
    std::minstd_rand random(seed + 1);
    Values           values(shape.total_size());
    std::ranges::generate(values, [&] { return static_cast<float>(random() % 17) / 8 - 1; });
    return values;
}

Values scale_values(Values values, float factor)
{
    for (float &value : values)
    {
        value *= factor;
    }
    return values;
}

void write_pattern(ITensor &tensor, unsigned int seed)
{
    const Values values = generate_pattern(tensor.info()->tensor_shape(), seed);
    auto         next   = values.begin();
    for_each_element(tensor, [&](float &element) { element = *next++; });
}

Values read_values(const ITensor &tensor)
{
    Values values;
    values.reserve(tensor.info()->tensor_shape().total_size());
    for_each_element(tensor, [&](float element) { values.push_back(element); });
    return values;
}

void manage_and_allocate(MemoryGroup &group, Tensor &tensor, const TensorShape &shape)
{
    tensor.allocator()->init(make_f32_info(shape));
    group.manage(&tensor);
    tensor.allocator()->allocate();
}

std::unique_ptr<IMemoryRegion> CountingAllocator::make_region(std::size_t size, std::size_t alignment)
{
    if (_counts->regions++ == failing_region_index)
    {
        return nullptr;
    }
    return std::make_unique<CountedRegion>(size, alignment, _counts);
}

std::shared_ptr<MemoryManagerOnDemand> make_manager(MappingType type)
{
    const auto pools = std::make_shared<PoolManager>();
    if (type == MappingType::BLOBS)
    {
        return std::make_shared<MemoryManagerOnDemand>(std::make_shared<BlobLifetimeManager>(), pools);
    }
    return std::make_shared<MemoryManagerOnDemand>(std::make_shared<OffsetLifetimeManager>(), pools);
}

Values ResidualNetwork::compute_expected(unsigned int side, unsigned int seed)
{
    ResidualNetwork chain(nullptr, nullptr);
    chain.plan(side);
    return chain.run(seed);
}

ResidualNetwork::ResidualNetwork(const std::shared_ptr<IMemoryManager> &image_manager,
                                 const std::shared_ptr<IMemoryManager> &workspace_manager)
    : group(image_manager), convolution(workspace_manager), normalization(workspace_manager)
{
    weights.info()->set_are_values_constant(true);
}

void ResidualNetwork::plan(unsigned int side)
{
    input.allocator()->init(make_f32_info(TensorShape(side, side, channels)));
    group.manage(&input, "input");
    group.manage(&convolved, "convolved");
    convolution.configure(&input, &weights, nullptr, &convolved, same_padding);
    input.allocator()->allocate();

    activation.configure(&convolved, nullptr, relu);
    group.manage(&normalized, "normalized");
    normalization.configure(&convolved, &normalized, cross_map_normalization);

    group.manage(&output, "output");
    addition.configure(&convolved, &normalized, &output, ConvertPolicy::WRAP);
    convolved.allocator()->allocate();
    normalized.allocator()->allocate();
    output.allocator()->allocate();
}

void ResidualNetwork::run_functions()
{
    convolution.run();
    activation.run();
    normalization.run();
    addition.run();
}

Values ResidualNetwork::run(unsigned int seed)
{
    const MemoryGroupResourceScope scope(group);
    write_pattern(input, seed);
    run_functions();
    return read_values(output);
}
} // namespace arm_compute::test::runtime_fixture
