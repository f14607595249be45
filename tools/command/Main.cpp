#include "tools/command/Command.h"

#include <iostream>

int main(int argc, char **argv)
{
    return arm_compute::tools::run_command({argv + 1, argv + argc}, std::cout, std::cerr);
}
