find_library(STB_LIBRARY stb REQUIRED)
find_library(EXIF_LIBRARY exif REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp files/*.cpp image/*.cpp npy/*.cpp)
tidepool_add_libraries(tidepool_utils ${sources})
target_link_libraries(tidepool_utils_objects PRIVATE arm_compute)
target_link_libraries(tidepool_utils PUBLIC arm_compute)
target_link_libraries(tidepool_utils_shared PUBLIC arm_compute_shared)
foreach(library IN ITEMS tidepool_utils tidepool_utils_shared)
  # Its headers would be ambiguous straight under /usr/include.
  target_include_directories(${library} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/tidepool>)
  target_link_libraries(${library} PRIVATE $<BUILD_INTERFACE:${STB_LIBRARY}> $<BUILD_INTERFACE:${EXIF_LIBRARY}>
                                           $<INSTALL_INTERFACE:stb> $<INSTALL_INTERFACE:exif>)
endforeach()
