#include "kernels/core/parallel.hpp"

#include <omp.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include "kernels/core/limits.hpp"

namespace skerry {
namespace {

/// Spare ranges let a fast thread make up for one that the system holds back.
constexpr std::size_t kRangesPerThread = 16;

// libgomp hangs in a forked child once its parent has run a parallel region.
std::atomic<bool> in_forked_child = false;
[[maybe_unused]] const int kForkHandler =
    pthread_atfork(nullptr, nullptr, [] { in_forked_child = true; });

/// OpenMP ends the process if it cannot start a thread, as happens under `ulimit -v`.
int threads_that_fit() {
  // A thread's stack, the heap that malloc reserves for it, and its workspaces.
  constexpr double kBytesPerThread = 128e6;
  static const auto most =
      static_cast<int>(std::clamp<double>(address_space_bytes() / kBytesPerThread, 1, kMaxThreads));
  return most;
}

}  // namespace

std::size_t thread_count(const Execution& execution) {
  require_within("threads", execution.threads, kAllCores, kMaxThreads);
  if (execution.threads == 1 || in_forked_child) return 1;
  const int wanted = execution.threads == kAllCores ? omp_get_max_threads() : execution.threads;
  return static_cast<std::size_t>(std::min(wanted, threads_that_fit()));
}

void parallel_for(std::size_t count, const Execution& execution,
                  FunctionRef<void(std::size_t)> task) {
  const auto threads = static_cast<int>(std::min(count, thread_count(execution)));
  if (threads <= 1) {
    for (std::size_t n = 0; n < count; ++n) task(n);
    return;
  }
  std::mutex mutex;
  std::exception_ptr failure;
  std::atomic<std::size_t> first_failed = count;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (std::size_t n = 0; n < count; ++n) {
    if (n > first_failed) continue;
    try {
      task(n);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (n < first_failed) {
        first_failed = n;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void parallel_ranges(std::size_t count, std::size_t grain, const Execution& execution,
                     FunctionRef<void(std::size_t, std::size_t)> task) {
  const std::size_t threads = thread_count(execution);
  if (count == 0) return;
  if (threads == 1 || count < 2 * grain) return task(0, count);
  const std::size_t size = round_up(divide_up(count, threads * kRangesPerThread), grain);
  parallel_for(divide_up(count, size), execution,
               [&](std::size_t n) { task(n * size, std::min(count, (n + 1) * size)); });
}

void parallel_tiles(const Window& window, std::size_t width, std::size_t height,
                    const Execution& execution,
                    FunctionRef<void(const Window&, std::size_t, std::size_t)> task) {
  const std::size_t across = divide_up(window.width, width);
  // Threads take runs of tiles, so that they seldom write to the same pages.
  parallel_ranges(across * divide_up(window.height, height), 1, execution,
                  [&](std::size_t begin, std::size_t end) {
                    for (std::size_t n = begin; n < end; ++n) {
                      const std::size_t column = n % across * width;
                      const std::size_t row = n / across * height;
                      task(window.part(column, row, width, height), column, row);
                    }
                  });
}

}  // namespace skerry
