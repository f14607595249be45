// A program as it would be written for ACL, with a tensor and an allocator of its own. It relies on what the
// umbrella header includes.
#include "arm_compute/runtime/Allocator.h"
#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "arm_compute/runtime/PoolManager.h"

using namespace arm_compute;

namespace
{
class CountingAllocator : public IAllocator
{
public:
    void *allocate(size_t size, size_t alignment) override { return _inner.allocate(size, alignment); }
    void  free(void *memory) override { _inner.free(memory); }

    std::unique_ptr<IMemoryRegion> make_region(size_t size, size_t alignment) override
    {
        ++regions;
        return _inner.make_region(size, alignment);
    }

    int regions = 0;

private:
    Allocator _inner;
};

class Pixels : public ITensor
{
public:
    ITensorInfo *info() const override { return &_info; }
    ITensorInfo *info() override { return &_info; }
    uint8_t     *buffer() const override { return reinterpret_cast<uint8_t *>(_values); }

private:
    mutable TensorInfo _info{TensorShape(4, 2), 1, DataType::F32};
    mutable float      _values[8] = {1, 2, 3, 4, 8, 7, 6, 5};
};
} // namespace

int main()
{
    CountingAllocator allocator;
    const auto  manager = std::make_shared<MemoryManagerOnDemand>(std::make_shared<OffsetLifetimeManager>(),
                                                                  std::make_shared<PoolManager>());
    MemoryGroup group(manager);

    Pixels         pixels;
    Tensor         maxima;
    NEPoolingLayer pooling;
    group.manage(&maxima);
    pooling.configure(&pixels, &maxima, PoolingLayerInfo(PoolingType::MAX, 2, PadStrideInfo(2, 2, 0, 0)));
    maxima.allocator()->allocate();
    manager->populate(allocator, 1);

    const MemoryGroupResourceScope scope(group);
    pooling.run();
    maxima.print(std::cout);

    Window all;
    all.use_tensor_dimensions(maxima.info()->tensor_shape());
    Iterator element(&maxima, all);
    float    sum = 0;
    execute_window_loop(
        all, [&](const Coordinates &) { sum += *reinterpret_cast<float *>(element.ptr()); }, element);
    return sum == 8 + 6 && allocator.regions == 1 ? 0 : 1;
}
