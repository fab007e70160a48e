find_package(OpenMP REQUIRED COMPONENTS CXX)
set(SKERRY_OPENMP_LIBRARIES ${OpenMP_CXX_LIB_NAMES} PARENT_SCOPE)
find_package(Threads REQUIRED)
# Only Boost.Polygon, which is all headers.
find_path(BOOST_POLYGON_INCLUDE_DIR boost/polygon/voronoi_builder.hpp REQUIRED)

file(GLOB reference_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/reference/*.cpp)
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS *.cpp)

add_library(skerry ${reference_sources} ${kernel_sources})
add_library(skerry::skerry ALIAS skerry)
skerry_options(skerry)
skerry_uses_highway(skerry)
target_include_directories(skerry PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(skerry SYSTEM PRIVATE ${BOOST_POLYGON_INCLUDE_DIR})
target_link_libraries(skerry PRIVATE OpenMP::OpenMP_CXX Threads::Threads)
set_target_properties(skerry PROPERTIES POSITION_INDEPENDENT_CODE ON
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set_property(SOURCE c_interface/c_interface.cpp
  PROPERTY COMPILE_DEFINITIONS SKERRY_VERSION="${PROJECT_VERSION}")
# Position-independent code would otherwise never inline one of our functions into another.
target_compile_options(skerry PRIVATE -fno-semantic-interposition)
# A parent project with no build type would otherwise get Highway unoptimised.
target_compile_options(skerry PRIVATE $<$<CONFIG:>:-O3>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Interleaves independent chains of hashing, which g++ does not do for x86 unless asked.
  set(kernel_flags -fschedule-insns -fsched-pressure)
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
    list(APPEND kernel_flags -fno-tree-vectorize) # See skerry_uses_highway.
  endif()
  set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS "${kernel_flags}")
endif()
