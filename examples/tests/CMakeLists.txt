set(data ${CMAKE_CURRENT_SOURCE_DIR}/data)

tidepool_add_program(example_tests SafetensorsTests.cpp Sandbox.cpp UpscaleCommandTests.cpp UpscalerTests.cpp)
target_link_libraries(example_tests PRIVATE test_support upscaler ${STB_LIBRARY})
target_compile_definitions(example_tests PRIVATE TEST_DATA="${data}" UPSCALE_PROGRAM="$<TARGET_FILE:upscale>")
add_dependencies(example_tests upscale)
add_test(NAME examples COMMAND example_tests)
if(TIDEPOOL_OPENCL)
  add_test(NAME opencl_examples COMMAND example_tests "[network]")
  add_test(NAME opencl_fusion_example COMMAND fusion)
  set_tests_properties(opencl_fusion_example PROPERTIES PASS_REGULAR_EXPRESSION "0 programs built; the first gate is 0.7824")
  set_tests_properties(opencl_examples opencl_fusion_example PROPERTIES ENVIRONMENT
                       "TIDEPOOL_TEST_DEVICE=cl;TIDEPOOL_CACHE_DIR=;POCL_WORK_GROUP_SPECIALIZATION=0")
  # A GPU would otherwise sum an image and its tiles in different orders.
  set_property(TEST opencl_examples APPEND PROPERTY ENVIRONMENT TIDEPOOL_CL_TILE=32x32x16)
endif()

add_test(NAME resize_between_runs COMMAND resize_between_runs)

set(skipped 77)
tidepool_add_program(check_resnet50 CheckResNet50.cpp)
target_link_libraries(check_resnet50 PRIVATE resnet50)
target_compile_definitions(check_resnet50 PRIVATE EXIT_SKIPPED=${skipped})
add_test(NAME resnet50_matches_pytorch COMMAND check_resnet50 ${PROJECT_BINARY_DIR}/models/resnet-50
                                               ${photos}/chelsea.png ${data}/resnet50_logits.safetensors)
set_tests_properties(resnet50_matches_pytorch PROPERTIES SKIP_RETURN_CODE ${skipped})
