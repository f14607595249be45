#pragma once

#include <exception>
#include <utility>

namespace arm_compute
{
/// Runs `callback` if an exception leaves the scope.
template <typename Callback>
class ScopeFail
{
public:
    explicit ScopeFail(Callback callback) : _callback(std::move(callback)) {}
    ScopeFail(const ScopeFail &)            = delete;
    ScopeFail &operator=(const ScopeFail &) = delete;

    ~ScopeFail()
    {
        if (std::uncaught_exceptions() > _initial_exception_count)
        {
            _callback();
        }
    }

private:
    Callback _callback;
    int      _initial_exception_count = std::uncaught_exceptions();
};
} // namespace arm_compute
