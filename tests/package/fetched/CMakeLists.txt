# A user's project that fetches the library from the git URL REPOSITORY, and builds it without OpenCL.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES CXX)
include(../Consumer.cmake)

include(FetchContent)
set(TIDEPOOL_OPENCL OFF)
FetchContent_Declare(tidepool GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(tidepool)

require_no_flags(tidepool::arm_compute)
if(CMAKE_BUILD_TYPE OR DEFINED CMAKE_UNITY_BUILD OR TARGET unit_tests OR TARGET tidepool)
  message(FATAL_ERROR "Tidepool has changed this project's settings, or builds more than its library")
endif()

add_program(static ../Ported.cpp tidepool::arm_compute)
add_program(shared ../Ported.cpp tidepool::arm_compute_shared)
