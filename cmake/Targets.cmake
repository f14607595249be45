# Settings that the project's own targets share. None of them reaches a program that links the library.

option(TIDEPOOL_LARGE_UNITS "Compile most layers as one unit each, which shortens a clean build and lengthens a rebuild" OFF)

function(tidepool_set_build_options target)
  target_compile_features(${target} PRIVATE cxx_std_23)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE TIDEPOOL_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF EXPORT_COMPILE_COMMANDS ON CXX_VISIBILITY_PRESET hidden
                                             VISIBILITY_INLINES_HIDDEN ON CXX_SCAN_FOR_MODULES OFF)

  # With CMAKE_UNITY_BUILD, the default, each directory is one translation unit. That spares the compiler and
  # clang-tidy most of their work on headers. Highway's kernel files include themselves, so they stay apart,
  # as do a few that GCC would then warn about, and the one that needs a later version of OpenCL's header.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources EXCLUDE REGEX "cpu/kernels/|CpuTarget|support/(Main|AllocationTracker)|ResNet50|cl/loader/EntryPoints")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source OUTPUT_VARIABLE path)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    cmake_path(GET path PARENT_PATH directory)
    if(TIDEPOOL_LARGE_UNITS AND directory MATCHES "^src/(core|runtime|gpu|executor|functions|graph)")
      set(directory ${CMAKE_MATCH_0})
    endif()
    string(MAKE_C_IDENTIFIER ${directory} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# tidepool_add_libraries(NAME SOURCE...)
# Compiles NAME_objects once, for the static library NAME and the shared one NAME_shared. Only what the public
# headers declare is visible.
function(tidepool_add_libraries name)
  add_library(${name}_objects OBJECT ${ARGN})
  tidepool_set_build_options(${name}_objects)
  set_target_properties(${name}_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)

  add_library(${name} STATIC $<TARGET_OBJECTS:${name}_objects>)
  add_library(${name}_shared SHARED $<TARGET_OBJECTS:${name}_objects>)
  foreach(library IN ITEMS ${name} ${name}_shared)
    string(REGEX REPLACE "^tidepool_" "" public_name ${library})
    add_library(tidepool::${public_name} ALIAS ${library})
    set_target_properties(${library} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${public_name})
  endforeach()
  set_target_properties(${name}_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                                  INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>
                                                  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(NOT APPLE)
    target_link_options(${name}_shared PRIVATE "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map")
  endif()
endfunction()

# A program in build/bin that links the library.
function(tidepool_add_program name)
  add_executable(${name} ${ARGN})
  tidepool_set_build_options(${name})
  target_link_libraries(${name} PRIVATE tidepool::arm_compute)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# Writes one translation unit for each subdirectory of `kernel_directory`, and lists them in `output_variable`. Highway
# includes the unit once per instruction set. Parsing Highway takes seconds, so the kernels of a family share that cost.
function(tidepool_generate_kernel_units output_variable kernel_directory)
  file(GLOB families CONFIGURE_DEPENDS RELATIVE ${kernel_directory} ${kernel_directory}/*)
  foreach(family IN LISTS families)
    file(GLOB includes CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${kernel_directory}/${family}/*.cpp)
    if(includes)
      set(unit ${CMAKE_CURRENT_BINARY_DIR}/cpu/kernels/${family}.cpp)
      list(TRANSFORM includes REPLACE ".+" "#include \"\\0\"\n")
      string(JOIN "" content "#undef HWY_TARGET_INCLUDE\n#define HWY_TARGET_INCLUDE \"${unit}\"\n"
             "#include <hwy/foreach_target.h>\n" ${includes})
      file(CONFIGURE OUTPUT ${unit} CONTENT "${content}" @ONLY)
      list(APPEND units ${unit})
    endif()
  endforeach()
  set(${output_variable} ${units} PARENT_SCOPE)
endfunction()

set(TIDEPOOL_INSTRUCTION_SETS all CACHE STRING "Compile the CPU kernels for all instruction sets, or only for the native one")
set_property(CACHE TIDEPOOL_INSTRUCTION_SETS PROPERTY STRINGS all native)
if(NOT TIDEPOOL_INSTRUCTION_SETS MATCHES "^(all|native)$")
  message(FATAL_ERROR "TIDEPOOL_INSTRUCTION_SETS is '${TIDEPOOL_INSTRUCTION_SETS}', but must be all or native")
endif()

# Sets `output_variable` to the best x86 target of Highway that the build machine runs, or to "" if there is none.
function(tidepool_detect_native_instruction_set output_variable)
  if(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "TIDEPOOL_INSTRUCTION_SETS must be all when cross-compiling")
  endif()
  try_run(exit_code is_compiled SOURCE_FROM_CONTENT native.cpp [[
    #include <hwy/targets.h>
    #include <cstdio>
    int main()
    {
        const auto targets = hwy::SupportedTargets();
        std::fputs(targets & HWY_AVX3 ? "HWY_AVX3" : targets & HWY_AVX2 ? "HWY_AVX2" : targets & HWY_SSE4 ? "HWY_SSE4" : "", stdout);
    }]] NO_CACHE LINK_LIBRARIES hwy::hwy COMPILE_OUTPUT_VARIABLE log RUN_OUTPUT_STDOUT_VARIABLE native)
  if(NOT is_compiled OR NOT exit_code EQUAL 0)
    message(FATAL_ERROR "Cannot detect the native instruction set; set TIDEPOOL_INSTRUCTION_SETS to all.\n${log}")
  endif()
  set(${output_variable} "${native}" PARENT_SCOPE)
endfunction()

# Compiles the target's Highway code for the instruction sets in src/cpu/InstructionSet.cpp and for no other, whatever
# a release of Highway adds. The kernels keep vectors in arrays, which the scalable instruction sets do not allow,
# and they detect the extensions for dot products themselves. Call this after find_package(hwy).
function(tidepool_select_instruction_sets target)
  set(native "")
  if(TIDEPOOL_INSTRUCTION_SETS STREQUAL "native")
    tidepool_detect_native_instruction_set(native)
  endif()
  if(native)
    # Only the kernels get the target's attributes, so the rest of the library still runs and can report a mismatch.
    set(enabled ${native})
    target_compile_definitions(${target} PRIVATE HWY_BASELINE_TARGETS=${native} TIDEPOOL_NATIVE_KERNELS)
  elseif(hwy_VERSION VERSION_LESS 1.0.4)
    set(enabled "HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_NEON|HWY_EMU128|HWY_SCALAR")
  else()
    set(enabled "HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_SSE2|HWY_NEON_WITHOUT_AES|HWY_EMU128|HWY_SCALAR")
  endif()
  target_compile_definitions(${target} PRIVATE "HWY_DISABLED_TARGETS=(~(${enabled}))")
endfunction()
