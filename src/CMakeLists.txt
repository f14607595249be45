find_package(hwy REQUIRED)
find_package(Threads REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
if(TIDEPOOL_OPENCL)
  find_package(OpenCLHeaders REQUIRED)
  find_package(OpenCLHeadersCpp REQUIRED)
  include(${PROJECT_SOURCE_DIR}/cmake/Kernels.cmake)
  tidepool_embed_kernels(${CMAKE_CURRENT_SOURCE_DIR}/gpu/cl/kernels ${CMAKE_CURRENT_BINARY_DIR}/Sources.cpp)
  list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/Sources.cpp)
else()
  list(FILTER sources EXCLUDE REGEX "/src/(gpu|runtime/cl|graph/cl|dynamic_fusion)/")
endif()
if(NOT TIDEPOOL_GRAPH)
  list(FILTER sources EXCLUDE REGEX "/src/(graph|importers|dynamic_fusion|c_api)/")
endif()
list(FILTER sources EXCLUDE REGEX "/src/(cpu/kernels|platform/system)/")
list(APPEND sources platform/system/${TIDEPOOL_SYSTEM}.cpp)
tidepool_generate_kernel_units(kernels ${CMAKE_CURRENT_SOURCE_DIR}/cpu/kernels)
tidepool_add_libraries(arm_compute ${kernels} ${sources})
foreach(target IN ITEMS arm_compute_objects arm_compute arm_compute_shared)
  target_compile_features(${target} PUBLIC cxx_std_17)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                              $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE hwy::hwy Threads::Threads ${CMAKE_DL_LIBS})
  if(TIDEPOOL_OPENCL)
    target_link_libraries(${target} PUBLIC OpenCL::HeadersCpp)
    target_compile_definitions(${target} PUBLIC TIDEPOOL_OPENCL)
  endif()
endforeach()
target_include_directories(arm_compute_objects SYSTEM PRIVATE ${PROTOZERO_INCLUDE_DIR})
tidepool_select_instruction_sets(arm_compute_objects)
# Parsing these takes over a second, in each of some fifty units.
target_precompile_headers(arm_compute_objects PRIVATE <algorithm> <cmath> <expected> <format> <functional> <memory> <numeric>
                                                      <optional> <ranges> <span> <vector>)

# Left to fuse multiplies and adds as it likes, the compiler could round a tile and its edge differently, and
# results would depend on how the work is split among threads.
target_compile_options(arm_compute_objects PRIVATE -ffp-contract=off -fno-math-errno
                                                   $<$<NOT:$<PLATFORM_ID:Darwin>>:-fno-semantic-interposition>)

# GCC clears and copies a TensorDesc with x86's string instructions, whose slow start was a seventh of a reshape.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(arm_compute_objects PRIVATE -mstringop-strategy=libcall)
endif()

# Scheduling before registers are allocated moves all of a micro-kernel's loads to its start, and the accumulators spill.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  target_compile_options(arm_compute_objects PRIVATE -fno-schedule-insns)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # The first two let it vectorize the scalar loops that compare floats, and at -O2 as well. Under AddressSanitizer,
  # tracking the scopes of the kernels' inlined lambdas would take minutes to compile.
  set(kernel_options -fno-trapping-math -fvect-cost-model=dynamic -fno-sanitize-address-use-after-scope)
else()
  # Some of the scalar loops, such as an integer division, have no vector form.
  set(kernel_options -Wno-pass-failed)
endif()
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "${kernel_options}")
