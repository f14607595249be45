# Cross-compiles with conda-forge's GCC (gxx_impl_linux-aarch64), against Debian's arm64 packages. Tests run on an
# emulated Cortex-A53, which has only ARMv8.0.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)
set(CMAKE_CXX_COMPILER aarch64-conda-linux-gnu-g++ --sysroot=/ -idirafter /usr/include/aarch64-linux-gnu
                       -B/usr/lib/aarch64-linux-gnu)
# Debian's C++ library is older than this compiler's.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -Wl,-rpath-link=/usr/lib/aarch64-linux-gnu")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a53)
