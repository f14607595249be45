# The package tidepool. pip builds it through pyproject.toml; the tests import it from this binary directory.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
# The domain keeps the exception translator from affecting other modules.
nanobind_add_module(tidepool_python STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN tidepool ${sources})
tidepool_set_build_options(tidepool_python)
set_target_properties(tidepool_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY tidepool)
target_link_libraries(tidepool_python PRIVATE tidepool::arm_compute)
if(LINUX)
  # The process's own C++ library may be older than the compiler's.
  target_link_options(tidepool_python PRIVATE -static-libstdc++ "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # So may libgcc_s. In this order it supplies only the unwinder, which must be the process's.
    target_link_libraries(tidepool_python PRIVATE -l:libstdc++.a gcc)
  endif()
endif()

if(SKBUILD)
  install(TARGETS tidepool_python LIBRARY DESTINATION tidepool COMPONENT python)
else()
  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} tidepool/*.py)
  foreach(module IN LISTS modules)
    configure_file(${module} ${module} COPYONLY)
  endforeach()
endif()

if(TIDEPOOL_BUILD_TESTS)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -m pytest python/tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_test(NAME python_ray_example COMMAND ${Python_EXECUTABLE} -m pytest examples/ray_embeddings
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python python_ray_example PROPERTIES COST 25 ENVIRONMENT
                       "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};TIDEPOOL_CACHE_DIR=;POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable")
endif()
