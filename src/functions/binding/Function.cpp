#include "arm_compute/runtime/functions/Function.h"

#include "src/core/ErrorFormat.h"
#include "src/functions/binding/Binding.h"

namespace arm_compute::functions
{
namespace
{
Binding &get_configured(const std::unique_ptr<Binding> &binding, const char *call)
{
    TIDEPOOL_THROW_IF(binding == nullptr || !binding->is_configured(),
                      "{}: the function is not configured; call configure() first", call);
    return *binding;
}

Binding &get_or_create_binding(const std::shared_ptr<const Backend>  &backend,
                               const std::shared_ptr<IMemoryManager> &manager,
                               std::unique_ptr<Binding>              &binding)
{
    if (binding == nullptr || &binding->get_backend() != backend.get())
    {
        binding = std::make_unique<Binding>(backend, manager);
    }
    return *binding;
}
} // namespace

Function::Function(std::shared_ptr<IMemoryManager> memory_manager, IWeightsManager * /*weights_manager*/)
    : _memory_manager(std::move(memory_manager))
{
}

Function::Function(Function &&) noexcept            = default;
Function &Function::operator=(Function &&) noexcept = default;
Function::~Function()                               = default;

void Function::prepare()
{
    get_configured(_binding, "prepare").prepare();
}

void Function::run()
{
    get_configured(_binding, "run").run();
}

Binding &Function::binding(Cpu /*backend*/)
{
    return get_or_create_binding(get_host_backend(), _memory_manager, _binding);
}

Binding &Function::binding(Cl /*backend*/)
{
    return get_or_create_binding(get_opencl_backend(), _memory_manager, _binding);
}
} // namespace arm_compute::functions
