# What is installed: the libraries and their headers, with packages for CMake, pkg-config and Debian. All paths
# are relative, so the installed tree can be moved.
include(CMakePackageConfigHelpers)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/tidepool)

configure_file(cmake/tidepool-config.cmake.in tidepool-config.cmake @ONLY)
write_basic_package_version_file(tidepool-config-version.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS arm_compute arm_compute_shared EXPORT tidepool-targets)
if(TIDEPOOL_OPENCL)
  install(DIRECTORY arm_compute TYPE INCLUDE)
else()
  install(DIRECTORY arm_compute TYPE INCLUDE PATTERN CL EXCLUDE PATTERN dynamic_fusion* EXCLUDE)
endif()
if(TIDEPOOL_GRAPH)
  install(DIRECTORY include/tidepool TYPE INCLUDE)
endif()

# Installs NAME.pc, from the variables that cmake/tidepool.pc.in names.
function(tidepool_install_pkg_config name)
  cmake_parse_arguments(PARSE_ARGN pc "" "DESCRIPTION;REQUIRES;LIBS;LIBS_PRIVATE;CFLAGS" "")
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
             OUTPUT_VARIABLE include_directory)
  configure_file(cmake/tidepool.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(TIDEPOOL_OPENCL)
  set(with_opencl REQUIRES OpenCL-Headers CFLAGS -DTIDEPOOL_OPENCL)
endif()
tidepool_install_pkg_config(tidepool DESCRIPTION ${PROJECT_DESCRIPTION} LIBS -larm_compute LIBS_PRIVATE "-lhwy -ldl -pthread"
                            ${with_opencl})
if(TIDEPOOL_BUILD_UTILS)
  install(TARGETS tidepool_utils tidepool_utils_shared EXPORT tidepool-targets)
  install(FILES utils/Utils.h utils/ImageLoader.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tidepool/utils)
  tidepool_install_pkg_config(tidepool-utils DESCRIPTION "Helpers for programs in the style of ACL's examples"
                              REQUIRES tidepool LIBS -ltidepool_utils LIBS_PRIVATE "-lstb -lexif"
                              CFLAGS [[-I${includedir}/tidepool]])
endif()

install(EXPORT tidepool-targets NAMESPACE tidepool:: DESTINATION ${package_directory})
install(FILES ${PROJECT_BINARY_DIR}/tidepool-config.cmake ${PROJECT_BINARY_DIR}/tidepool-config-version.cmake
        DESTINATION ${package_directory})
install(FILES LICENSE TYPE DOC)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  # Naming the one component spares the manifest of a real installation, which may belong to root.
  set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};Unspecified;/")
  set(CPACK_PACKAGE_CONTACT "The Tidepool authors")
  set(CPACK_PACKAGE_DESCRIPTION "It has the interface of the Arm Compute Library, and runs ONNX models.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS libarm-compute-dev)
  set(dependencies libhwy-dev)
  if(TIDEPOOL_OPENCL)
    list(APPEND dependencies opencl-clhpp-headers)
  endif()
  if(TIDEPOOL_BUILD_UTILS)
    list(APPEND dependencies libstb-dev libexif-dev)
  endif()
  list(JOIN dependencies ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  include(CPack)
endif()
