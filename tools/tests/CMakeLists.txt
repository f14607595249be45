file(GLOB sources CONFIGURE_DEPENDS *.cpp ${PROJECT_SOURCE_DIR}/utils/tests/*.cpp)
tidepool_add_program(tool_tests ${sources})
target_link_libraries(tool_tests PRIVATE test_support tidepool_command tidepool_csv tidepool::utils nlohmann_json::nlohmann_json)
target_precompile_headers(tool_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/Catch.h)
# Optimizing the tests themselves only slows their build.
target_compile_options(tool_tests PRIVATE -O1)
add_test(NAME tools COMMAND tool_tests)
add_test(NAME tools_version COMMAND tidepool --version)

# These files cannot be loaded, and hide the system's OpenCL library. A program that linked it would not start.
foreach(name IN ITEMS libOpenCL.so libOpenCL.so.1)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/no_opencl/${name} "")
endforeach()
add_test(NAME command_without_opencl COMMAND tidepool info ${PROJECT_SOURCE_DIR}/tests/package/model.onnx)
set_tests_properties(command_without_opencl PROPERTIES
                     ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:${CMAKE_CURRENT_BINARY_DIR}/no_opencl
                     PASS_REGULAR_EXPRESSION "devices: +cpu\n.*unsupported: +nothing")
