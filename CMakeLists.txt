cmake_minimum_required(VERSION 4.4)
project(
  tidepool
  VERSION 0.1.0
  DESCRIPTION "A compute library for neural networks whose tensor shapes change between runs"
  LANGUAGES CXX)

set(oldest_GNU 13)
set(oldest_Clang 22)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "Tidepool needs GCC ${oldest_GNU} or Clang ${oldest_Clang} or later, but ${CMAKE_CXX_COMPILER} is "
                      "version ${CMAKE_CXX_COMPILER_VERSION}. Set CXX to another, and use a new build directory.")
endif()

option(TIDEPOOL_OPENCL "Build the OpenCL back end" ON)
option(TIDEPOOL_GRAPH "Build the graph runtime, the ONNX importer, the C API and dynamic fusion" ON)
option(TIDEPOOL_BUILD_UTILS "Build tidepool::utils, the helpers of ACL's examples" ${PROJECT_IS_TOP_LEVEL})
option(TIDEPOOL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(TIDEPOOL_BUILD_TOOLS "Build the tidepool command" ${PROJECT_IS_TOP_LEVEL})
option(TIDEPOOL_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(TIDEPOOL_BUILD_PYTHON "Build the Python package, which needs nanobind" OFF)
option(TIDEPOOL_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(TIDEPOOL_BUILD_FUZZERS "Build the libFuzzer targets, which need Clang and the tools" OFF)
option(TIDEPOOL_INSTALL "Add the rules that install and package the libraries" ${PROJECT_IS_TOP_LEVEL})

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(TIDEPOOL_SYSTEM Linux CACHE STRING "The implementation of src/platform: Linux or Posix")
else()
  set(TIDEPOOL_SYSTEM Posix)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

if(NOT TIDEPOOL_GRAPH AND (TIDEPOOL_BUILD_TOOLS OR TIDEPOOL_BUILD_TESTS OR TIDEPOOL_BUILD_BENCHMARKS OR TIDEPOOL_BUILD_PYTHON))
  message(FATAL_ERROR "The command, the tests, the benchmarks and Python need TIDEPOOL_GRAPH. Turn them off, or turn it on.")
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  find_program(TIDEPOOL_CCACHE ccache)
  if(TIDEPOOL_CCACHE)
    # With its default settings, ccache caches no unit that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${TIDEPOOL_CCACHE})
  endif()
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)

add_subdirectory(src)
if(TIDEPOOL_BUILD_UTILS OR TIDEPOOL_BUILD_TOOLS OR TIDEPOOL_BUILD_EXAMPLES)
  add_subdirectory(utils)
endif()
if(TIDEPOOL_INSTALL)
  include(cmake/Install.cmake)
endif()

if(TIDEPOOL_BUILD_TESTS)
  enable_testing()
endif()
foreach(part IN ITEMS tools python examples tests benchmarks)
  string(TOUPPER ${part} option)
  if(TIDEPOOL_BUILD_${option})
    add_subdirectory(${part})
  endif()
endforeach()
if(TIDEPOOL_BUILD_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
