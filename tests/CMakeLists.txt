find_package(Catch2 REQUIRED)
find_package(PNG REQUIRED)

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(skerry-tests ${test_sources})
skerry_options(skerry-tests)
target_compile_options(skerry-tests PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(skerry-tests PRIVATE skerry_harness skerry_cases PNG::PNG Catch2::Catch2WithMain)
target_compile_definitions(skerry-tests PRIVATE
  SKERRY_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  SKERRY_PROGRAM="$<TARGET_FILE:skerry_cli>")
add_dependencies(skerry-tests skerry_cli skerry-probe)
if(XXHASH_INCLUDE_DIR)
  target_include_directories(skerry-tests SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
  target_compile_definitions(skerry-tests PRIVATE SKERRY_HAVE_XXHASH)
endif()

include(Catch)
catch_discover_tests(skerry-tests)

add_test(NAME "the quick studies regenerate the committed results"
  COMMAND skerry_cli study quick --verify --out ${PROJECT_SOURCE_DIR}/results)

add_test(NAME "Snakemake runs a study in shards"
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/snakemake_test.sh $<TARGET_FILE:skerry_cli>)
set_tests_properties("Snakemake runs a study in shards" PROPERTIES SKIP_RETURN_CODE 77)

enable_language(C)
foreach(name contract render)
  add_executable(skerry-c-${name} c/${name}.c)
  set_target_properties(skerry-c-${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  skerry_options(skerry-c-${name})
  target_link_libraries(skerry-c-${name} PRIVATE skerry)
endforeach()
add_test(NAME "the C interface keeps its contract" COMMAND skerry-c-contract)
add_test(NAME "the C interface gives the checksums"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/checksums_test.sh $<TARGET_FILE:skerry-c-render>)
add_test(NAME "the program gives the checksums"
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/checksums_test.sh $<TARGET_FILE:skerry_cli>)

if(SKERRY_INSTALL)
  add_test(NAME "an install runs the manual's examples"
    COMMAND ${CMAKE_COMMAND} -E env CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER}
      ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
endif()

if(SKERRY_BUILD_BENCHMARKS)
  target_compile_definitions(skerry-tests PRIVATE SKERRY_HAVE_BENCHMARKS)
  add_dependencies(skerry-tests skerry-bench)
endif()

# Needs clang; see scripts/fuzz.
add_executable(skerry-fuzz EXCLUDE_FROM_ALL fuzz/readers.cpp)
skerry_options(skerry-fuzz)
target_link_libraries(skerry-fuzz PRIVATE skerry_harness -fsanitize=fuzzer)
if(CMAKE_BUILD_TYPE STREQUAL "Fuzz")
  # The kernels read no files, and take many minutes to compile with instrumentation.
  target_compile_options(skerry PRIVATE -fno-sanitize=all)
endif()
