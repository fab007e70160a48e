#pragma once

// Turns libpng's errors, which it reports by a long jump, into exceptions.

#include <fmt/format.h>
#include <png.h>

#include <string>
#include <string_view>

#include "skerry/error.hpp"

namespace skerry::io {

/// The error handler for png_create_*_struct(), whose error pointer must be to a std::string.
inline void keep_png_complaint(png_structp png, png_const_charp message) {
  *static_cast<std::string*>(png_get_error_ptr(png)) = message;
  png_longjmp(png, 1);
}

/// Runs call(png, info), and throws Error with `failure` and libpng's complaint if it has one.
/// The jump skips destructors, so `call` may hold nothing that has one.
template <class Call>
void guard_png(png_structp png, png_infop info, std::string_view failure, Call call) {
  if (setjmp(png_jmpbuf(png)) != 0) {
    throw Error(fmt::format("{}: {}", failure, *static_cast<std::string*>(png_get_error_ptr(png))));
  }
  call(png, info);
}

}  // namespace skerry::io
