# What the scripts share. Source it; it does nothing by itself.
# shellcheck shell=bash

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${SKERRY_BUILD_DIR:-$root/build}
# Several scripts change folder after this.
[[ $build = /* ]] || build=$PWD/$build
cores=$(getconf _NPROCESSORS_ONLN)

library_packages=(g++ cmake ninja-build libhwy-dev libboost-dev)
program_packages=("${library_packages[@]}" libeigen3-dev libcli11-dev libfmt-dev libcsv-dev libpng-dev
  libtomlplusplus-dev nlohmann-json3-dev gnuplot-nox fonts-dejavu-core)
# shellcheck disable=SC2034
test_packages=("${program_packages[@]}" catch2 libbenchmark-dev libxxhash-dev make pkgconf)

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 2
}

# Prints the comment at the top of the calling script.
usage() {
  sed -n '2,/^$/s/^# \{0,1\}//p' "$0"
}

is_installed() {
  # Any build of gnuplot will do, and installing one would remove the other.
  if [ "$1" = gnuplot-nox ] && command -v gnuplot >/dev/null; then return; fi
  [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

# install_packages NAME...: installs those that are missing, on Debian or Ubuntu. Where it cannot,
# it lists them and goes on, since they may be there by other means.
install_packages() {
  local package missing=() as_root=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  if [ -z "${SKERRY_NO_INSTALL:-}" ] && command -v apt-get >/dev/null &&
    "${as_root[@]}" true 2>/dev/null; then
    echo "Installing ${missing[*]}"
    # One broken source fails the update without keeping these packages from us.
    "${as_root[@]}" apt-get update -qq || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null ||
      fail "could not install ${missing[*]}; Debian 12 and Ubuntu 24.04 or later have them"
  else
    echo "This needs the following, by their Debian names. Install any that you lack:" >&2
    printf '  %s\n' "${missing[@]}" >&2
  fi
}

# configure SOURCE BUILD [CMAKE OPTION...]: quiet unless it fails.
configure() {
  local source=$1 into=$2 log generator=()
  shift 2
  if [ ! -e "$into/CMakeCache.txt" ] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  log=$(cmake -S "$source" -B "$into" "${generator[@]}" "$@" 2>&1) || {
    echo "$log" >&2
    fail "could not configure $source"
  }
}

# build_targets BUILD TARGET...
build_targets() {
  local into=$1
  shift
  cmake --build "$into" --parallel "$cores" --target "$@" ||
    fail "could not build $*"
}

# python_environment: makes $venv, with what it takes to build the extension, and sets the array pip.
python_environment() {
  install_packages python3-dev python3-venv
  venv=$build/venv
  [ -e "$venv/bin/pip" ] || python3 -m venv "$venv"
  pip=("$venv/bin/python" -m pip --quiet --disable-pip-version-check)
  "${pip[@]}" install scikit-build-core nanobind
}

# install_wheel: builds the Python package, and installs it in $venv with what its tests need.
install_wheel() {
  local wheels
  install_packages "${library_packages[@]}"
  python_environment
  rm -rf "$build/wheel"
  "${pip[@]}" wheel "$root" --no-deps --no-build-isolation -Cbuild-dir="$build/python" --wheel-dir "$build/wheel"
  wheels=("$build"/wheel/*.whl)
  "${pip[@]}" install --force-reinstall --no-deps "${wheels[0]}"
  "${pip[@]}" install "${wheels[0]}[test]"
}

# run_tests BUILD [CTEST OPTION...]
run_tests() {
  ctest --parallel "$cores" --output-on-failure --no-tests=error --test-dir "$@"
}

# build_program [CMAKE OPTION...]: build/skerry. A new build folder leaves out the tests and the
# benchmarks, whose packages may not be there.
build_program() {
  local lean=()
  [ -e "$build/CMakeCache.txt" ] || lean=(-DSKERRY_BUILD_TESTS=OFF -DSKERRY_BUILD_BENCHMARKS=OFF)
  install_packages "${program_packages[@]}"
  configure "$root" "$build" "${lean[@]}" "$@"
  build_targets "$build" skerry_cli
}
