tidepool_add_program(custom_managers Main.cpp)
if(TIDEPOOL_BUILD_TESTS)
  add_test(NAME custom_managers COMMAND custom_managers)
endif()
