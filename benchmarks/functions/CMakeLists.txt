find_package(CLI11 REQUIRED)
find_package(hwy REQUIRED)
find_package(dnnl 3 CONFIG QUIET)

if(dnnl_FOUND AND DNNL_CPU_RUNTIME MATCHES "OMP|SEQ")
  set(peer_source OneDnn.cpp)
  # It may need a newer C++ library than the compiler's, which is then found beside it at run time.
  set(peer_libraries DNNL::dnnl ${CMAKE_DL_LIBS} -Wl,--allow-shlib-undefined)
else()
  message(STATUS "function_benchmark has no peer: dnnl_ROOT names no oneDNN 3 that is built for OpenMP")
  set(peer_source NoPeer.cpp)
endif()

set(sources Catalogue.cpp Main.cpp Operands.cpp Race.cpp Table.cpp)
tidepool_add_program(function_benchmark ${sources} CpuTarget.cpp ${peer_source})
target_link_libraries(function_benchmark PRIVATE CLI11::CLI11 hwy::hwy ${peer_libraries})
target_compile_definitions(function_benchmark PRIVATE ${TIDEPOOL_HIGHWAY_TARGETS})
# GCC 12 sees an overlap, where there is none, in adding a literal to a temporary string.
target_compile_options(function_benchmark PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

if(TIDEPOOL_OPENCL)
  tidepool_add_program(cl_function_benchmark ${sources} OpenClTarget.cpp NoPeer.cpp)
  target_link_libraries(cl_function_benchmark PRIVATE CLI11::CLI11)
  target_compile_definitions(cl_function_benchmark PRIVATE ON_OPENCL)
  target_compile_options(cl_function_benchmark PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> -O1)
endif()
