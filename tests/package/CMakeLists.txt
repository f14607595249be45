# A user's project, in C++17, on the installed package. Most of its programs are the C++ blocks of the README and the manual.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES CXX)
include(Consumer.cmake)

find_package(tidepool REQUIRED)
require_no_flags(tidepool::arm_compute)
require_no_flags(tidepool::arm_compute_shared)

add_program(static Ported.cpp tidepool::arm_compute)

find_package(PkgConfig REQUIRED)
pkg_check_modules(tidepool REQUIRED IMPORTED_TARGET tidepool)
add_program(with_pkg_config Ported.cpp PkgConfig::tidepool)

# No symbol of the inner namespaces or the standard library is exported.
add_test(NAME exports COMMAND ${CMAKE_NM} --dynamic --defined-only --demangle $<TARGET_FILE:tidepool::arm_compute_shared>)
set_tests_properties(exports PROPERTIES FAIL_REGULAR_EXPRESSION " [A-Za-z] (arm_compute::(cpu|gpu|ops|memory)::|std::|hwy::)")

# The model that the programs load: a 1x1 convolution of "image", and the mean of each of its two channels.
file(COPY model.onnx DESTINATION ${PROJECT_BINARY_DIR})

file(GLOB pages ${DOCUMENTS}/README.md ${DOCUMENTS}/docs/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM stem)
  file(READ ${page} text)
  set(block_index 0)
  while(text MATCHES "```cpp\n([^`]*)```(.*)")
    math(EXPR block_index "${block_index} + 1")
    set(program ${stem}_${block_index})
    file(WRITE ${PROJECT_BINARY_DIR}/${program}.cpp "${CMAKE_MATCH_1}")
    set(text "${CMAKE_MATCH_2}")
    add_program(${program} ${PROJECT_BINARY_DIR}/${program}.cpp tidepool::utils_shared)
  endwhile()
endforeach()

# Every installed header compiles as C++17, and needs no header that is not installed.
get_target_property(include_directory tidepool::arm_compute INTERFACE_INCLUDE_DIRECTORIES)
file(GLOB_RECURSE headers RELATIVE ${include_directory} ${include_directory}/*.h)
list(TRANSFORM headers REPLACE "(.+)" "#include \"\\1\"\n")
file(WRITE ${PROJECT_BINARY_DIR}/headers.cpp ${headers})
add_library(headers OBJECT ${PROJECT_BINARY_DIR}/headers.cpp)
target_compile_options(headers PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_include_directories(headers PRIVATE ${include_directory} ${include_directory}/tidepool)
