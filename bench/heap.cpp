#include "heap.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace loopnest {
namespace {

// Stands before each block, and keeps it aligned.
struct alignas(__STDCPP_DEFAULT_NEW_ALIGNMENT__) Header {
  Count counted_bytes;
};

// Off while the work is timed, since threads would contend for the counters.
std::atomic<bool> counting = false;
std::atomic<Count> in_use = 0;
std::atomic<Count> peak = 0;

void* allocate(std::size_t bytes) {
  auto* header = static_cast<Header*>(std::malloc(sizeof(Header) + bytes));
  if (header == nullptr) throw std::bad_alloc();
  header->counted_bytes = 0;
  if (counting) {
    header->counted_bytes = static_cast<Count>(bytes);
    const Count now = in_use += header->counted_bytes;
    for (Count seen = peak; seen < now && !peak.compare_exchange_weak(seen, now);) {
    }
  }
  return header + 1;
}

void release(void* block) {
  if (block == nullptr) return;
  Header* header = static_cast<Header*>(block) - 1;
  if (header->counted_bytes > 0) in_use -= header->counted_bytes;
  std::free(header);
}

}  // namespace

Count peak_heap_bytes(const std::function<void()>& work) {
  const Count before = in_use;
  peak = before;
  counting = true;
  work();
  counting = false;
  return peak - before;
}

}  // namespace loopnest

// The array and nothrow forms call these.
void* operator new(std::size_t bytes) { return loopnest::allocate(bytes); }
void operator delete(void* block) noexcept { loopnest::release(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { loopnest::release(block); }
