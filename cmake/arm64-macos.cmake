# Compiles for arm64 macOS with the Clang and the system headers of PyPI's ziglang, which `python3` must have, and with
# Debian's headers of the dependencies. It cannot link, as there is no Highway library for that system.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
# Stands for the header of Apple's framework, which older Khronos bindings include.
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/framework/OpenCL/opencl.h CONTENT "#include <CL/opencl.h>\n")
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${CMAKE_BINARY_DIR}/framework)
# Without -c, identifying the compiler would build all of libc++.
set(CMAKE_CXX_COMPILER python3 -m ziglang c++ -c -target aarch64-macos.14.0 -idirafter /usr/include)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_LIBRARY_ARCHITECTURE x86_64-linux-gnu)
set(CMAKE_INSTALL_NAME_TOOL false)
