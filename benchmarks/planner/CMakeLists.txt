if(NOT TARGET tidepool_csv)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tools/csv csv)
endif()

tidepool_add_program(planner_benchmark Main.cpp References.cpp Workloads.cpp)
target_link_libraries(planner_benchmark PRIVATE tidepool_csv)
