# What both users' projects check.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
enable_testing()

# Adds a strictly compiled program as a test.
function(add_program name source library)
  add_executable(${name} ${source})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Werror)
  target_link_libraries(${name} PRIVATE ${library})
  add_test(NAME ${name} COMMAND ${name})
endfunction()

function(require_no_flags library)
  foreach(property IN ITEMS COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS)
    get_target_property(flags ${library} INTERFACE_${property})
    if(flags AND NOT flags STREQUAL "TIDEPOOL_OPENCL")
      message(FATAL_ERROR "${library} passes on ${flags}")
    endif()
  endforeach()
endfunction()
