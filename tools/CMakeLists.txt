find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The subcommands are a library so that the tests can run them without starting a process.
file(GLOB sources CONFIGURE_DEPENDS command/*.cpp)
list(FILTER sources EXCLUDE REGEX "/Main\\.cpp$")
add_library(tidepool_command STATIC ${sources})
tidepool_set_build_options(tidepool_command)
target_link_libraries(tidepool_command PRIVATE tidepool_csv tidepool::utils CLI11::CLI11 nlohmann_json::nlohmann_json)

add_subdirectory(csv)

tidepool_add_program(tidepool command/Main.cpp)
target_link_libraries(tidepool PRIVATE tidepool_command)
install(TARGETS tidepool RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})

if(TIDEPOOL_BUILD_TESTS)
  add_subdirectory(tests)
endif()
