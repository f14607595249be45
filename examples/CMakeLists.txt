find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Code that an example shares with the other examples, the tests or the benchmarks.
function(add_example_library name)
  add_library(${name} STATIC ${ARGN})
  tidepool_set_build_options(${name})
  target_link_libraries(${name} PUBLIC tidepool::arm_compute)
endfunction()

add_example_library(examples_common common/Safetensors.cpp common/Tensors.cpp)
target_link_libraries(examples_common PUBLIC tidepool::utils PRIVATE nlohmann_json::nlohmann_json)

set(photos ${CMAKE_CURRENT_SOURCE_DIR}/upscale/photos)
add_example_library(upscaler upscale/TileGrid.cpp upscale/Upscaler.cpp)
target_link_libraries(upscaler PUBLIC examples_common)
target_compile_definitions(upscaler INTERFACE UPSCALE_PHOTOS="${photos}"
                           UPSCALE_WEIGHTS="${CMAKE_CURRENT_SOURCE_DIR}/upscale/weights.safetensors")
tidepool_add_program(upscale upscale/Main.cpp upscale/OutputDirectory.cpp)
target_link_libraries(upscale PRIVATE upscaler CLI11::CLI11)

tidepool_add_program(resize_between_runs resize_between_runs/Main.cpp)
target_link_libraries(resize_between_runs PRIVATE tidepool::utils)

if(TIDEPOOL_OPENCL AND TIDEPOOL_GRAPH)
  tidepool_add_program(fusion fusion/Main.cpp)
  target_link_libraries(fusion PRIVATE tidepool::utils)
endif()

add_subdirectory(custom_managers)

add_example_library(resnet50 classify/ResNet50.cpp)
target_link_libraries(resnet50 PUBLIC examples_common)
tidepool_add_program(classify classify/Main.cpp)
target_link_libraries(classify PRIVATE resnet50 nlohmann_json::nlohmann_json)

if(TIDEPOOL_BUILD_TESTS)
  add_subdirectory(tests)
endif()
