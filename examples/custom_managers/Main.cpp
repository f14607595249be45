// Computes x * x + 2 * x at changing shapes, in memory that the classes of Managers.h plan, pool and
// allocate.
#include "Managers.h"

#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"

#include <cstdlib>
#include <numeric>
#include <span>

namespace
{
using namespace arm_compute;

std::span<float> get_elements(const Tensor &tensor)
{
    return {reinterpret_cast<float *>(tensor.buffer()), tensor.info()->tensor_shape().total_size()};
}

class Polynomial
{
public:
    explicit Polynomial(std::shared_ptr<IMemoryManager> manager) : _group(std::move(manager)) {}

    void reshape(const TensorShape &shape)
    {
        _input.allocator()->init(TensorInfo(shape, 1, DataType::F32));
        _group.manage(&_input);
        _group.manage(&_squared);
        _square.configure(&_input, &_squared, ActivationLayerInfo(ActivationFunction::SQUARE));

        _group.manage(&_doubled);
        _double.configure(&_input, &_doubled, ActivationLayerInfo(ActivationFunction::LINEAR, 2, 0));
        _input.allocator()->allocate();

        _group.manage(&_output);
        _add.configure(&_squared, &_doubled, &_output, ConvertPolicy::WRAP);
        _squared.allocator()->allocate();
        _doubled.allocator()->allocate();
        _output.allocator()->allocate();
    }

    /// Runs on 0, 1, 2 and so on, and says whether every result is correct.
    bool run_and_check()
    {
        const MemoryGroupResourceScope scope(_group);
        const std::span<float>         input = get_elements(_input);
        std::ranges::iota(input, 0);
        _square.run();
        _double.run();
        _add.run();

        float x = 0;
        for (const float result : get_elements(_output))
        {
            if (result != x * x + 2 * x)
            {
                return false;
            }
            ++x;
        }
        return true;
    }

private:
    MemoryGroup          _group;
    Tensor               _input;
    Tensor               _squared;
    Tensor               _doubled;
    Tensor               _output;
    NEActivationLayer    _square;
    NEActivationLayer    _double;
    NEArithmeticAddition _add;
};
} // namespace

int main()
try
{
    example::PageAllocator allocator;
    const auto             manager =
        std::make_shared<MemoryManagerOnDemand>(std::make_shared<example::UnsharedLifetimeManager>(),
                                                std::make_shared<example::NonBlockingPoolManager>());
    manager->populate(allocator, 1);

    Polynomial polynomial(manager);
    for (const TensorShape &shape : {TensorShape(8, 8), TensorShape(40, 30, 3), TensorShape(5, 7)})
    {
        std::cout << to_string(shape) << '\n';
        polynomial.reshape(shape);
        if (!polynomial.run_and_check())
        {
            throw std::runtime_error("the result is wrong");
        }
        const MemoryStatistics statistics = manager->statistics();
        std::cout << "  right, with " << statistics.planned_bytes << " bytes planned and "
                  << statistics.held_bytes << " held\n";
    }
    std::cout << "trim\n";
    manager->trim();
    return EXIT_SUCCESS;
}
catch (const std::exception &error)
{
    std::cerr << "custom_managers: " << error.what() << '\n';
    return EXIT_FAILURE;
}
