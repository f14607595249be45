file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp ../fixtures/*.cpp)
file(GLOB reference_sources CONFIGURE_DEPENDS ../reference/*.cpp)

# The references are not linked with the library, nor given Catch2.
add_library(test_reference STATIC ${reference_sources})
tidepool_set_build_options(test_reference)

tidepool_add_program(validation_tests ${sources})
target_link_libraries(validation_tests PRIVATE test_reference test_support)
target_precompile_headers(validation_tests PRIVATE ../support/Catch.h)

# The time goes into the library and the references. Optimizing the tests themselves only slows their build.
target_compile_options(validation_tests PRIVATE -O1)
