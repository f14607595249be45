#pragma once

#include "arm_compute/runtime/functions/Function.h"

#include <functional>
#include <vector>

namespace arm_compute::functions
{
/// Base class of functions that copy one chunk of the input to each output. It follows the contract of
/// Function.
class TIDEPOOL_EXPORT SplitBase : public IFunction
{
public:
    void run() override;

protected:
    /// `plan` holds one operator call per output.
    template <typename Backend, typename Plan>
    void configure_chunks(const Plan &plan);

private:
    struct Chunk : Function
    {
        using Function::binding;
    };

    std::vector<Chunk> _chunks;
    /// Set only by a function that skips trailing chunks when its dynamic input is small.
    std::function<std::size_t()> _count_active_chunks;
};
} // namespace arm_compute::functions
