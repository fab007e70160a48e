# A user's project. It takes Skerry from the git URL in SKERRY_URL, or else finds an installed one.
cmake_minimum_required(VERSION 3.22)
project(consumer C CXX)

if(SKERRY_URL)
  include(FetchContent)
  FetchContent_Declare(skerry GIT_REPOSITORY ${SKERRY_URL} GIT_TAG ${SKERRY_TAG})
  FetchContent_MakeAvailable(skerry)
else()
  find_package(skerry 0.2 REQUIRED)
endif()

add_executable(render ../c/render.c)
target_link_libraries(render PRIVATE skerry::skerry)

add_executable(examples ${EXAMPLES})
target_link_libraries(examples PRIVATE skerry::skerry)
