add_subdirectory(functions)
add_subdirectory(peers)
add_subdirectory(planner)

tidepool_add_program(reshape_benchmark reshape/Main.cpp ${PROJECT_SOURCE_DIR}/tests/support/HeapWatch.cpp)
if(TIDEPOOL_OPENCL)
  tidepool_add_program(opencl_benchmark opencl/Main.cpp)
endif()

if(TARGET resnet50)
  find_package(CLI11 REQUIRED)
  tidepool_add_program(resnet50_benchmark resnet50/Main.cpp)
  target_link_libraries(resnet50_benchmark PRIVATE resnet50 CLI11::CLI11)
endif()
