find_package(Catch2 REQUIRED)
option(TIDEPOOL_TEST_PACKAGE "Test the installed package, with the programs in the documentation" ON)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support_sources})
tidepool_set_build_options(test_support)
target_link_libraries(test_support PUBLIC tidepool::arm_compute Catch2::Catch2)
target_include_directories(test_support SYSTEM INTERFACE ${PROTOZERO_INCLUDE_DIR})
# Catch2's macros use __COUNTER__.
target_compile_options(test_support PUBLIC $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)
# Catch2's own code takes most of a minute to optimize.
set_source_files_properties(support/Main.cpp PROPERTIES COMPILE_OPTIONS -O0)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.cpp)
if(NOT TIDEPOOL_OPENCL)
  list(FILTER unit_sources EXCLUDE REGEX "/unit/cl/")
endif()
tidepool_add_program(unit_tests ${unit_sources})
target_link_libraries(unit_tests PRIVATE test_support)
target_compile_definitions(unit_tests PRIVATE TIDEPOOL_DOCS="${PROJECT_SOURCE_DIR}/docs")
target_precompile_headers(unit_tests PRIVATE support/Catch.h)
# The time goes into the library. Optimizing the tests themselves only slows their build.
target_compile_options(unit_tests PRIVATE -O0)
add_test(NAME unit COMMAND unit_tests "~[threads]~[cl]~[tilings]~[.]")
add_test(NAME threads COMMAND unit_tests "[threads]~[affinity]")
add_test(NAME threads_affinity COMMAND unit_tests "[affinity]")
if(NOT TIDEPOOL_SYSTEM STREQUAL "Linux")
  set_tests_properties(threads_affinity PROPERTIES DISABLED ON)
endif()

# A function-local static with a guard variable is unsafe in exit() and fork(); see src/platform/Singleton.h.
add_test(NAME no_guarded_statics COMMAND ${CMAKE_NM} --demangle --format=sysv $<TARGET_FILE:arm_compute>)
set_tests_properties(no_guarded_statics PROPERTIES FAIL_REGULAR_EXPRESSION "guard variable for arm_compute[^\n]* OBJECT")

# The emulator cannot start threads in the child of a process that has several.
if(NOT CMAKE_CROSSCOMPILING_EMULATOR)
  file(GLOB process_sources CONFIGURE_DEPENDS process/*.cpp)
  if(NOT TIDEPOOL_SYSTEM STREQUAL "Linux")
    list(FILTER process_sources EXCLUDE REGEX LargeHostTests)
  endif()
  tidepool_add_program(process_tests ${process_sources})
  target_link_libraries(process_tests PRIVATE test_support)
  target_compile_options(process_tests PRIVATE -O0)
  add_test(NAME process COMMAND process_tests)
  # A forked child cannot free what the parent's other threads had allocated.
  set_tests_properties(process PROPERTIES ENVIRONMENT
                       "LSAN_OPTIONS=detect_leaks=0;TIDEPOOL_CACHE_DIR=;POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable")
endif()

add_subdirectory(validation)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(instruction_sets neon)
else()
  set(instruction_sets avx512 avx2 sse4 baseline)
endif()
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(slow_test_filter "~[large]")
endif()
foreach(name IN LISTS instruction_sets)
  add_test(NAME validation_${name} COMMAND validation_tests "${slow_test_filter}~*- Cl")
  set_tests_properties(validation_${name} PROPERTIES ENVIRONMENT TIDEPOOL_ISA=${name} SKIP_RETURN_CODE 77 COST 25)
endforeach()
if(CMAKE_CROSSCOMPILING_EMULATOR)
  # The emulator's last choice of processor counts.
  foreach(processor IN ITEMS cortex-a76 max)
    add_test(NAME quantized_${processor} COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} -cpu ${processor} $<TARGET_FILE:validation_tests> "[dots]")
  endforeach()
else()
  foreach(extensions IN ITEMS none all)
    add_test(NAME dots_${extensions} COMMAND validation_tests "[dots]~*- Cl")
    set_tests_properties(dots_${extensions} PROPERTIES ENVIRONMENT TIDEPOOL_DOT=${extensions})
  endforeach()
endif()
if(sse4 IN_LIST instruction_sets)
  # It has no masked loads, so it reads the end of a row in another way.
  add_test(NAME misaligned_sse4 COMMAND unit_tests "*misaligned*")
  set_tests_properties(misaligned_sse4 PROPERTIES ENVIRONMENT TIDEPOOL_ISA=sse4 SKIP_RETURN_CODE 77)
endif()

if(TIDEPOOL_OPENCL)
  add_test(NAME opencl_runtime COMMAND unit_tests "[cl]~[large]")
  add_test(NAME opencl_runtime_large COMMAND unit_tests "[cl][large]")
  add_test(NAME opencl_graphs COMMAND unit_tests "[graph]~[cpu]")
  add_test(NAME opencl_functions COMMAND validation_tests "*- Cl")
  add_test(NAME opencl_operators COMMAND validation_tests "[operators]~[cpu]")
  add_test(NAME opencl_tilings COMMAND unit_tests "[tilings]")
  # A GPU runs integers, groups and deconvolutions on tilings like this one too.
  add_test(NAME opencl_vectors COMMAND validation_tests "[operators][matrix],[operators][convolution]")
  set_tests_properties(opencl_vectors PROPERTIES ENVIRONMENT TIDEPOOL_CL_TILE=32x32x64v)

  # Most of these tests' time is PoCL compiling. They share its disk cache, so each program is compiled once for each
  # set of options, and not again for each work-group size.
  set(optimized_tests opencl_functions opencl_operators opencl_vectors opencl_runtime_large)
  set(unoptimized_tests opencl_runtime opencl_graphs opencl_tilings)
  set_property(TEST ${optimized_tests} ${unoptimized_tests} APPEND PROPERTY ENVIRONMENT TIDEPOOL_TEST_DEVICE=cl
                    TIDEPOOL_CACHE_DIR= POCL_WORK_GROUP_SPECIALIZATION=0)
  # These build some 200 programs that each run briefly.
  set_property(TEST ${unoptimized_tests} APPEND PROPERTY ENVIRONMENT POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable)
  # CTest starts the most costly tests first. These two take the longest, and share no program.
  set_tests_properties(opencl_functions opencl_runtime PROPERTIES COST 120)
  set_tests_properties(opencl_operators opencl_graphs opencl_tilings PROPERTIES COST 30)
endif()

if(TIDEPOOL_TEST_PACKAGE AND TIDEPOOL_BUILD_UTILS)
  add_test(NAME package COMMAND ${CMAKE_COMMAND} -D BUILD=${PROJECT_BINARY_DIR} -D SOURCE=${PROJECT_SOURCE_DIR}
                                -D GENERATOR=${CMAKE_GENERATOR} -D COMPILER=${CMAKE_CXX_COMPILER}
                                -P ${CMAKE_CURRENT_SOURCE_DIR}/package/Run.cmake)
  set_tests_properties(package PROPERTIES COST 25)
endif()
