# The library and the readers must be built with -fsanitize=fuzzer-no-link, as the fuzz preset does.
tidepool_add_program(fuzz_onnx FuzzOnnx.cpp)
tidepool_add_program(fuzz_npy FuzzNpy.cpp)
target_link_libraries(fuzz_npy PRIVATE tidepool::utils)

target_link_options(fuzz_onnx PRIVATE -fsanitize=fuzzer)
target_link_options(fuzz_npy PRIVATE -fsanitize=fuzzer)
