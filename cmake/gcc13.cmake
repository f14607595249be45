# Compiles with conda-forge's GCC 13 (gxx_impl_linux-64), against Debian's packages.
set(CMAKE_CXX_COMPILER x86_64-conda-linux-gnu-g++ --sysroot=/ -idirafter /usr/include/x86_64-linux-gnu
                       -B/usr/lib/x86_64-linux-gnu)
# Debian 12's C++ library is older than this compiler's.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -Wl,-rpath-link=/usr/lib/x86_64-linux-gnu")
