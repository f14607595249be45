# A C project of its own, on the installed library.
cmake_minimum_required(VERSION 4.4)
project(c_api_example LANGUAGES C)
find_package(tidepool REQUIRED)

add_executable(run_model main.c)
target_link_libraries(run_model PRIVATE tidepool::arm_compute_shared)
