#include "src/platform/InputFile.h"

#include "src/platform/System.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <ctime>
#include <stdexcept>
#include <system_error>
#include <thread>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

namespace arm_compute::platform
{
namespace
{
[[noreturn]] void throw_read_error(const std::string &reason)
{
    throw std::runtime_error("cannot read the file: " + reason);
}

bool are_equal(const timespec &lhs, const timespec &rhs)
{
    return lhs.tv_sec == rhs.tv_sec && lhs.tv_nsec == rhs.tv_nsec;
}

std::chrono::nanoseconds to_duration(const timespec &time)
{
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// Returns once a new write is certain to get another timestamp than `change_time`.
void wait_for_next_timestamp(const timespec &change_time)
{
    using namespace std::chrono_literals;
    // Some file systems round timestamps down to whole seconds, and FAT to even ones.
    const std::chrono::nanoseconds resolution = change_time.tv_nsec == 0 ? 2s : 0s;
    for (;; std::this_thread::sleep_for(250us))
    {
        const timespec now = read_file_clock();
        // A timestamp in the future comes from another host's clock.
        if (now.tv_sec - 3 > change_time.tv_sec || now.tv_sec + 1 < change_time.tv_sec)
        {
            return;
        }
        const std::chrono::nanoseconds age = to_duration(now) - to_duration(change_time);
        if (age > resolution || age < -20ms)
        {
            return;
        }
    }
}
} // namespace

InputFile::InputFile(const std::filesystem::path &path)
{
    // This rejects directories, and pipes and devices, which could block when they are opened.
    std::error_code error;
    if (std::filesystem::file_size(path, error) == static_cast<std::uintmax_t>(-1))
    {
        throw_read_error(error == std::errc::not_supported ? "it is a pipe or a device" : error.message());
    }
    _absolute_path = std::filesystem::absolute(path);
    _descriptor    = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (_descriptor < 0)
    {
        throw_read_error(std::generic_category().message(errno));
    }
    fstat(_descriptor, &_initial_status);
    wait_for_next_timestamp(_initial_status.st_ctim);
    wait_for_pending_write(_descriptor);
}

InputFile::~InputFile()
{
    close(_descriptor);
}

bool InputFile::is_descriptor_scarce() const
{
    return _descriptor >= sysconf(_SC_OPEN_MAX) / 2;
}

bool InputFile::read_all(char *destination) const
{
    for (std::size_t offset = 0; offset < size();)
    {
        const ssize_t byte_count =
            pread(_descriptor, destination + offset, size() - offset, static_cast<off_t>(offset));
        if (byte_count == 0)
        {
            return false;
        }
        if (byte_count > 0)
        {
            offset += static_cast<std::size_t>(byte_count);
        }
        else if (errno != EINTR)
        {
            throw_read_error(std::generic_category().message(errno));
        }
    }
    return true;
}

bool InputFile::has_changed() const
{
    const struct stat &initial = _initial_status;
    struct stat        current{};
    if (fstat(_descriptor, &current) != 0 || current.st_size != initial.st_size ||
        !are_equal(current.st_mtim, initial.st_mtim))
    {
        return true;
    }
    if (are_equal(current.st_ctim, initial.st_ctim))
    {
        return false;
    }
    // A writer can restore the modification time, as `cp -p` does, but not the status change time. So a new
    // status change time counts as a write unless a change of metadata explains it.
    struct stat at_path{};
    const bool  has_moved = stat(_absolute_path.c_str(), &at_path) != 0 || at_path.st_ino != initial.st_ino;
    return !has_moved && current.st_nlink == initial.st_nlink && current.st_mode == initial.st_mode &&
           current.st_uid == initial.st_uid && current.st_gid == initial.st_gid;
}
} // namespace arm_compute::platform
