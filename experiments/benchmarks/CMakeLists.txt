find_package(benchmark REQUIRED)

add_executable(skerry-bench main.cpp sizes.cpp timing.cpp)
skerry_options(skerry-bench)
skerry_uses_highway(skerry-bench)
target_link_libraries(skerry-bench PRIVATE skerry_cases benchmark::benchmark)

if(XXHASH_INCLUDE_DIR)
  target_sources(skerry-bench PRIVATE xxhash_peer.cpp)
  target_include_directories(skerry-bench SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
  target_compile_definitions(skerry-bench PRIVATE SKERRY_HAVE_XXHASH)
endif()

find_package(GSL QUIET)
if(GSL_FOUND)
  target_sources(skerry-bench PRIVATE gsl_peer.cpp)
  target_link_libraries(skerry-bench PRIVATE GSL::gsl)
  target_compile_definitions(skerry-bench PRIVATE SKERRY_HAVE_GSL)
endif()
