#pragma once

#include "skerry/error.hpp"

namespace skerry {

/// The points of a box do not fit the caller's buffer.
class NoRoom : public Error {
 public:
  using Error::Error;
};

}  // namespace skerry
