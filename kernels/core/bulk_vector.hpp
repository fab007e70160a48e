#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace skerry {

/// Asks the system for huge pages under a large array. They are several times quicker to touch for
/// the first time, and to reach at random.
void prefer_huge_pages(void* memory, std::size_t bytes);

template <class T>
struct BulkAllocator {
  using value_type = T;

  BulkAllocator() = default;
  template <class Other>
  explicit BulkAllocator(const BulkAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    T* memory = std::allocator<T>().allocate(count);
    prefer_huge_pages(memory, count * sizeof(T));
    return memory;
  }
  void deallocate(T* memory, std::size_t count) { std::allocator<T>().deallocate(memory, count); }
  void construct(T* element) { new (element) T; }

  friend bool operator==(BulkAllocator, BulkAllocator) = default;
};

/// For arrays that grow with the job. Elements that are given no value are left unset, so that the
/// threads which fill them are the first to touch their pages.
template <class T>
using BulkVector = std::vector<T, BulkAllocator<T>>;

}  // namespace skerry
