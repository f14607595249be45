// What the parts of the extension module tidepool._native share. It exchanges plain tuples with the Python
// sources, which own the public classes and check the arguments.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <thread>

namespace arm_compute::python
{
namespace nb = nanobind;

void bind_session(nb::module_ &module);
void bind_planner(nb::module_ &module);

/// Decodes text from a model file, which need not be valid UTF-8. Invalid bytes become escapes, such as \xff.
inline nb::str decode_text(std::string_view text)
{
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size.
    PyObject *const decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace");
    return decoded != nullptr ? nb::steal<nb::str>(decoded) : throw nb::python_error();
}

/// Releases the GIL for its lifetime.
class GilRelease
{
public:
    GilRelease()                              = default;
    GilRelease(const GilRelease &)            = delete;
    GilRelease &operator=(const GilRelease &) = delete;

    ~GilRelease()
    {
        try
        {
            PyEval_RestoreThread(_state);
        }
        catch (...)
        {
            // Before 3.14, Python ends a daemon thread here at shutdown with pthread_exit(), whose unwinding
            // would abort the process. Later versions suspend the thread instead, as this does.
            for (;;)
            {
                std::this_thread::sleep_for(std::chrono::hours(1));
            }
        }
    }

private:
    PyThreadState *_state = PyEval_SaveThread();
};

/// Calls `function`, which must not use Python objects, with the GIL released.
template <typename Function>
auto call_without_gil(const Function &function)
{
    const GilRelease release;
    return function();
}
} // namespace arm_compute::python
