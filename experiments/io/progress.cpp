#include "experiments/io/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace skerry::io {

using namespace std::chrono_literals;

Progress::Progress(std::string title, double total, bool wanted)
    : title_(std::move(title)),
      total_(total),
      on_terminal_(wanted && isatty(STDERR_FILENO) != 0),
      next_draw_(Clock::now() + 300ms) {}

Progress::~Progress() {
  if (drawn_) std::fputs("\r\033[K", stderr);
}

void Progress::advance(double amount) {
  if (!on_terminal_) return;
  const std::scoped_lock lock(mutex_);
  done_ += amount;
  if (Clock::now() < next_draw_) return;
  next_draw_ = Clock::now() + 100ms;
  constexpr std::size_t kWidth = 30;
  const double share = std::min(1.0, done_ / total_);
  fmt::print(stderr, "\r\033[K{} [{:<{}}] {:3.0f} %", title_,
             std::string(static_cast<std::size_t>(share * kWidth), '#'), kWidth, 100 * share);
  drawn_ = true;
}

}  // namespace skerry::io
