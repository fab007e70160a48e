# What building and testing Skerry needs, for those without root or Debian. docs/install.md has the
# commands, and adds libcsv.
name: skerry
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - make
  - pkg-config
  # The library.
  - libhwy
  - libboost-headers
  # The program.
  - cli11
  - eigen
  - fmt
  - libpng
  - nlohmann_json
  - tomlplusplus
  - zlib
  - gnuplot
  # The tests and benchmarks.
  - benchmark
  - catch2
  - xxhash
