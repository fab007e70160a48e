# What `cmake --install` and CPack give: the library, its headers, the files that find it, and the
# program if it was built. Nothing in them depends on the prefix, so an install can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/skerry)
get_target_property(SKERRY_LIBRARY_TYPE skerry TYPE)

install(TARGETS skerry EXPORT skerry-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/skerry TYPE INCLUDE)
install(EXPORT skerry-targets NAMESPACE skerry:: DESTINATION ${package_folder})
configure_file(cmake/skerry-config.cmake.in skerry-config.cmake @ONLY)
write_basic_package_version_file(skerry-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/skerry-config.cmake ${PROJECT_BINARY_DIR}/skerry-config-version.cmake
  DESTINATION ${package_folder})

file(RELATIVE_PATH PC_TO_INCLUDE ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(SKERRY_LIBRARY_TYPE STREQUAL "STATIC_LIBRARY")
  # Named one by one, so that a C compiler can link it too.
  set(libraries ${SKERRY_OPENMP_LIBRARIES} ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER libraries EXCLUDE REGEX "^(c|gcc|gcc_s)$")
  list(REMOVE_DUPLICATES libraries)
  list(TRANSFORM libraries PREPEND -l)
  list(JOIN libraries " " PC_LIBRARIES)
  set(PC_REQUIRES libhwy)
endif()
configure_file(cmake/skerry.pc.in skerry.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/skerry.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(SKERRY_BUILD_PROGRAM)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  if(SKERRY_LIBRARY_TYPE STREQUAL "SHARED_LIBRARY")
    set_property(TARGET skerry_cli APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${bin_to_lib}")
  endif()
  # Dependencies outside the system's folders, such as conda's, are then still found.
  set_target_properties(skerry_cli skerry PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS skerry_cli)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Skerry project")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Fractal Voronoi partitions, Octavia cell noise and seam-free Poisson disk sampling.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot, fonts-dejavu-core")
  if(SKERRY_LIBRARY_TYPE STREQUAL "STATIC_LIBRARY")
    set(CPACK_DEBIAN_PACKAGE_DEPENDS libhwy-dev)
  endif()
  include(CPack)
endif()
