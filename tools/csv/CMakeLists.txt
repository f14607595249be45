add_library(tidepool_csv STATIC BufferTable.cpp CsvRecords.cpp ParseInteger.cpp)
tidepool_set_build_options(tidepool_csv)
target_link_libraries(tidepool_csv PUBLIC tidepool::utils)
