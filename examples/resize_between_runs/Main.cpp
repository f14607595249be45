// ACL's protocol for dynamic shapes: configure once on tensors that have no shapes, then set the input's
// shape before each run. A classifier's last two layers run on batches of any size.
#include "arm_compute/runtime/Allocator.h"
#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "arm_compute/runtime/PoolManager.h"
#include "utils/Utils.h"

#include <cmath>
#include <format>
#include <iostream>

using namespace arm_compute;

int main()
try
{
    constexpr unsigned int feature_count = 64;
    constexpr unsigned int class_count   = 10;

    Tensor weights;
    weights.allocator()->init(TensorInfo(TensorShape(class_count, feature_count), 1, DataType::F32));
    weights.info()->set_are_values_constant(true);
    weights.allocator()->allocate();
    utils::fill_tensor_value(weights, 0.5F);

    Allocator   allocator;
    const auto  manager = std::make_shared<MemoryManagerOnDemand>(std::make_shared<OffsetLifetimeManager>(),
                                                                  std::make_shared<PoolManager>());
    MemoryGroup group(manager);
    Tensor      features;
    Tensor      scores;
    Tensor      probabilities;
    NEGEMM      gemm;
    NESoftmaxLayer softmax;

    // The outputs of a dynamic input are dynamic too. A lifetime runs from manage() to allocate().
    features.allocator()->init(TensorInfo(TensorShape(), 1, DataType::F32));
    features.info()->set_dynamic(true);
    group.manage(&features);
    group.manage(&scores);
    gemm.configure(&features, &weights, nullptr, &scores, 1, 0);
    features.allocator()->allocate();
    group.manage(&probabilities);
    softmax.configure(&scores, &probabilities);
    scores.allocator()->allocate();
    probabilities.allocator()->allocate();
    manager->populate(allocator, 1);

    bool are_results_correct = true;
    for (const unsigned int batch_size : {11, 480, 31})
    {
        // Acquiring the group plans it for this shape, and grows the pool if the plan needs that.
        features.info()->set_tensor_shape(TensorShape(feature_count, batch_size));
        const MemoryGroupResourceScope scope(group);
        utils::fill_tensor_value(features, 1.F);
        gemm.run();
        softmax.run();

        const TensorShape &shape = probabilities.info()->tensor_shape();
        const float last = reinterpret_cast<const float *>(probabilities.buffer())[shape.total_size() - 1];
        const MemoryStatistics statistics = manager->statistics();
        std::cout << std::format("{} probabilities of {:g}: a plan of {} bytes in a pool of {}\n",
                                 to_string(shape), last, statistics.planned_bytes, statistics.held_bytes);
        are_results_correct = are_results_correct && shape == TensorShape(class_count, batch_size) &&
                              std::abs(last * class_count - 1) < 1e-5F;
    }
    return are_results_correct ? EXIT_SUCCESS : EXIT_FAILURE;
}
catch (const std::exception &error)
{
    std::cerr << error.what() << '\n';
    return EXIT_FAILURE;
}
