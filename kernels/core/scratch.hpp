#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "kernels/core/bulk_vector.hpp"

namespace skerry {

/// The most 32-bit lanes that a kernel uses. Buffers are padded by this much.
inline constexpr std::size_t kMaxLanes = 16;
inline constexpr std::size_t kVectorBytes = 4 * kMaxLanes;

/// This thread's own `Workspace`, made on first use and kept, so that warm calls do not allocate.
/// It must not be in use while the caller's code runs, which may call the library again.
template <class Workspace>
Workspace& thread_workspace() {
  thread_local const auto workspace = std::make_unique<Workspace>();
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDelete): it takes thread_local for a local.
  return *workspace;
}

/// A workspace that stays in use while the caller's code runs. It is taken from the thread for as
/// long as this lasts, so a call from that code gets another.
template <class Workspace>
class Lease {
 public:
  Lease() : held_(kept() ? std::move(kept()) : std::make_unique<Workspace>()) {}
  ~Lease() { kept() = std::move(held_); }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  Workspace& operator*() const { return *held_; }
  Workspace* operator->() const { return held_.get(); }

 private:
  static std::unique_ptr<Workspace>& kept() {
    return thread_workspace<std::unique_ptr<Workspace>>();
  }

  std::unique_ptr<Workspace> held_;
};

/// An array that keeps its elements as it grows, and has a vector of padding after them.
template <class T>
class GrowingArray {
 public:
  void make_room(std::size_t count) {
    if (count + 2 * kMaxLanes > values_.size()) [[unlikely]]
      grow(count);
  }

  T& operator[](std::size_t n) { return values_[n]; }
  const T& operator[](std::size_t n) const { return values_[n]; }

 private:
  [[gnu::noinline]] void grow(std::size_t count) { values_.resize(2 * (count + kMaxLanes)); }

  std::vector<T> values_;
};

/// Aligned memory that only grows. It holds zeros, or whatever its last use left.
template <class T>
class Scratch {
 public:
  T* get(std::size_t count) {
    if (const std::size_t lines = count / kPerLine + 1; lines > lines_.size()) {
      lines_ = BulkVector<Line>();
      // Chunks of one size differ a little in what they need, and must not each allocate.
      constexpr std::size_t kFewest = 256;
      constexpr std::size_t kMostSpare = 1 << 14;
      lines_.resize(std::max(kFewest, lines + std::min(lines, kMostSpare)), Line{});
    }
    return reinterpret_cast<T*>(lines_.data());
  }

  T* filled(std::size_t count, T value) {
    T* data = get(count);
    // By lines, since the kernels' compiler may not vectorise a plain fill.
    Line line;
    line.values.fill(value);
    std::fill_n(lines_.data(), count / kPerLine + 1, line);
    return data;
  }

 private:
  static constexpr std::size_t kPerLine = kVectorBytes / sizeof(T);
  struct alignas(kVectorBytes) Line {
    std::array<T, kPerLine> values;
  };

  BulkVector<Line> lines_;
};

/// An aligned array, padded so that a whole vector can start at any of its `kCount` elements.
template <class T, std::size_t kCount>
struct alignas(kVectorBytes) Padded : std::array<T, kCount + kMaxLanes> {};

}  // namespace skerry
