// Tensors, functions, pools and allocators may be destroyed in any order. An object that points to another
// also holds its lifetime token, and reports an error instead of dereferencing a dangling pointer.
#pragma once

#include "arm_compute/core/Export.h"

#include <memory>
#include <mutex>

namespace arm_compute
{
class TIDEPOOL_EXPORT LifetimeTracked
{
public:
    /// Returns a token that expires when the object at this address is destroyed. Copies and moves do not
    /// transfer it.
    std::weak_ptr<const void> get_lifetime_token() const
    {
        // Not std::call_once, which on some systems deadlocks after the allocation has thrown.
        const std::lock_guard<std::mutex> lock(_mutex);
        if (_token == nullptr)
        {
            _token = std::make_shared<char>();
        }
        return _token;
    }

protected:
    LifetimeTracked() = default;
    LifetimeTracked(const LifetimeTracked &) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it assigns nothing.
    LifetimeTracked &operator=(const LifetimeTracked &) noexcept { return *this; }
    ~LifetimeTracked() = default;

private:
    mutable std::mutex                  _mutex;
    mutable std::shared_ptr<const void> _token;
};
} // namespace arm_compute
