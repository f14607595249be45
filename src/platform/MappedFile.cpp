#include "src/platform/MappedFile.h"

#include "src/platform/Fork.h"
#include "src/platform/Singleton.h"

#include <sys/mman.h>

#include <cerrno>
#include <csignal>
#include <map>
#include <mutex>
#include <stdexcept>
#include <system_error>

namespace arm_compute::platform
{
namespace
{
struct MappingRegistry
{
    /// The signal handler may take it, because no thread reads a mapped file while it holds it.
    ForkSafeMutex<std::mutex>                  mutex;
    std::map<const void *, const MappedFile *> files_by_address;
    bool                                       is_handler_installed = false;
    struct sigaction                           previous_action{};
};

MappingRegistry &get_mapping_registry()
{
    return get_singleton([] { return MappingRegistry(); });
}

void forward_bus_error(int signal_number, siginfo_t *info, void *context)
{
    const struct sigaction &previous = get_mapping_registry().previous_action;
    const bool              is_fault = info->si_code > 0;
    if (previous.sa_handler == SIG_IGN && !is_fault)
    {
        return;
    }
    if (previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN)
    {
        std::signal(signal_number, SIG_DFL);
        std::raise(signal_number);
        return;
    }
    if ((previous.sa_flags & SA_RESETHAND) != 0)
    {
        std::signal(signal_number, SIG_DFL);
    }
    if ((previous.sa_flags & SA_SIGINFO) != 0)
    {
        previous.sa_sigaction(signal_number, info, context);
    }
    else
    {
        previous.sa_handler(signal_number);
    }
}

void handle_bus_error(int signal_number, siginfo_t *info, void *context)
{
    const int               saved_errno = errno;
    const MappedFile *const file =
        info->si_code == BUS_ADRERR ? MappedFile::find_by_address(info->si_addr) : nullptr;
    if (file == nullptr || !file->replace_with_zeros())
    {
        forward_bus_error(signal_number, info, context);
    }
    errno = saved_errno;
}

void install_bus_error_handler(MappingRegistry &registry)
{
    struct sigaction current{};
    sigaction(SIGBUS, nullptr, &current);
    // A handler that has replaced this one may forward to it, so installing over that could form a cycle.
    if (!registry.is_handler_installed || current.sa_handler == SIG_DFL)
    {
        struct sigaction action{};
        action.sa_sigaction = handle_bus_error;
        action.sa_flags     = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
        sigaction(SIGBUS, &action, &registry.previous_action);
        registry.is_handler_installed = true;
    }
}

void remove_bus_error_handler(MappingRegistry &registry)
{
    struct sigaction current{};
    sigaction(SIGBUS, nullptr, &current);
    if (current.sa_sigaction == handle_bus_error)
    {
        sigaction(SIGBUS, &registry.previous_action, nullptr);
        registry.is_handler_installed = false;
    }
}

char *map_for_reading(const InputFile &file)
{
    void *const address = mmap(nullptr, file.size(), PROT_READ, MAP_PRIVATE, file.get_descriptor(), 0);
    if (address == MAP_FAILED)
    {
        throw std::runtime_error("cannot map the file: " + std::generic_category().message(errno));
    }
    return static_cast<char *>(address);
}
} // namespace

const MappedFile *MappedFile::find_by_address(const void *address)
{
    MappingRegistry      &registry = get_mapping_registry();
    const std::lock_guard lock(registry.mutex);
    const auto            next = registry.files_by_address.upper_bound(address);
    if (next == registry.files_by_address.begin())
    {
        return nullptr;
    }
    const MappedFile *const file = std::prev(next)->second;
    return std::less<const void *>()(address, file->_address.get() + file->_file->size()) ? file : nullptr;
}

MappedFile::MappedFile(std::unique_ptr<InputFile> file, std::string name)
    : _file(std::move(file)), _name(std::move(name)), _address(map_for_reading(*_file), {_file->size()})
{
    MappingRegistry      &registry = get_mapping_registry();
    const std::lock_guard lock(registry.mutex);
    registry.files_by_address[_address.get()] = this;
    install_bus_error_handler(registry);
}

MappedFile::~MappedFile()
{
    MappingRegistry      &registry = get_mapping_registry();
    const std::lock_guard lock(registry.mutex);
    registry.files_by_address.erase(_address.get());
    if (registry.files_by_address.empty())
    {
        remove_bus_error_handler(registry);
    }
}

bool MappedFile::replace_with_zeros() const
{
    _has_faulted = true;
    return mmap(_address.get(), _file->size(), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) !=
           MAP_FAILED;
}

void MappedFile::Unmapper::operator()(char *address) const
{
    munmap(address, size_bytes);
}
} // namespace arm_compute::platform
