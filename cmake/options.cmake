# The flags of every target in the project.
function(skerry_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  # The same bits everywhere: no fused multiply-add that the source does not ask for, and no
  # fast-math, even when a parent project turns it on.
  target_compile_options(${target} PRIVATE
    -fno-fast-math -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion
    # Unrolling is only a hint.
    $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>
    $<$<BOOL:${SKERRY_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# For targets with code that is compiled once for each instruction set.
function(skerry_uses_highway target)
  find_package(hwy 1.0.3 REQUIRED)
  target_link_libraries(${target} PRIVATE hwy::hwy)
  # The kernels need vectors of 128 bits or more, so the portable target must be EMU128. Highway
  # avoids it before g++ 12.3 because of a fault in the auto-vectoriser (GCC bug 106322).
  target_compile_definitions(${target} PRIVATE HWY_WANT_AVX3_DL HWY_BROKEN_EMU128=0)
endfunction()
