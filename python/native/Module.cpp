#include "arm_compute/graph/Graph.h"
#include "arm_compute/runtime/Devices.h"
#include "arm_compute/runtime/NEON/InstructionSet.h"
#include "python/native/Bindings.h"
#include "src/core/ErrorFormat.h"

namespace arm_compute::python
{
namespace
{
/// Any other exception goes on to nanobind's own translator.
void translate_exception(const std::exception_ptr &exception, void * /*payload*/)
try
{
    std::rethrow_exception(exception);
}
catch (const InvalidArgumentError &error)
{
    PyErr_SetObject(PyExc_ValueError, decode_text(error.what()).ptr());
}
catch (const OutOfMemoryError &error)
{
    PyErr_SetObject(PyExc_MemoryError, decode_text(error.what()).ptr());
}
catch (const std::runtime_error &error)
{
    PyErr_SetObject(PyExc_RuntimeError, decode_text(error.what()).ptr());
}

nb::list list_opencl_devices()
{
    nb::list devices;
    for (const OpenClDevice &device : call_without_gil(opencl_devices))
    {
        devices.append(nb::make_tuple(decode_text(device.name), decode_text(device.platform), device.is_gpu,
                                      device.is_default));
    }
    return devices;
}

nb::list list_operators()
{
    nb::list names;
    for (const graph::OperatorSupport &support : graph::supported_operators())
    {
        names.append(support.name);
    }
    return names;
}
} // namespace

NB_MODULE(_native, module)
{
    // A daemon thread or a forked child legitimately holds objects at exit.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate_exception);
    module.attr("VERSION") = TIDEPOOL_VERSION;
    module.def("get_instruction_set", instruction_set);
    module.def("list_opencl_devices", list_opencl_devices);
    module.def("list_operators", list_operators);
    bind_session(module);
    bind_planner(module);
}
} // namespace arm_compute::python
