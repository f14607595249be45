#include "utils/Utils.h"

namespace arm_compute::utils
{
int run_example(int argc, char **argv, std::unique_ptr<Example> example)
{
    try
    {
        if (!example->do_setup(argc, argv))
        {
            return EXIT_FAILURE;
        }
        example->do_run();
        example->do_teardown();
        std::cout << "\nTest passed\n";
        return EXIT_SUCCESS;
    }
    catch (const std::exception &error)
    {
        std::cerr << error.what() << '\n';
        std::cout << "\nTest FAILED\n";
        return EXIT_FAILURE;
    }
}
} // namespace arm_compute::utils
