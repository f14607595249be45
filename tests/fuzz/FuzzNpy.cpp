// Any input is rejected with an error, or gives an array that survives being written and read again.
#include "utils/npy/Npy.h"

#include <cstdlib>
#include <cstring>
#include <stdexcept>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *bytes, std::size_t size)
{
    using namespace arm_compute;
    graph::Array array;
    try
    {
        array = utils::parse_npy({reinterpret_cast<const char *>(bytes), size});
    }
    catch (const std::runtime_error &)
    {
        return 0;
    }

    const graph::Array round_tripped = utils::parse_npy(utils::format_npy(array));
    if (round_tripped.type() != array.type() || round_tripped.shape() != array.shape() ||
        std::memcmp(round_tripped.data(), array.data(), array.bytes()) != 0)
    {
        std::abort();
    }
    return 0;
}
