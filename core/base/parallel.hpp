// Runs one function on several threads at once.
#pragma once

#include <cstddef>
#include <future>
#include <vector>

namespace loopnest::inline base {

// The caller's thread is one of them, and in WebAssembly the only one. Passes on what a thread throws.
template <typename Body>
void run_on_threads([[maybe_unused]] std::size_t threads, const Body& body) {
#ifdef __wasm__
  body();
#else
  std::vector<std::future<void> > others;
  for (std::size_t i = 1; i < threads; ++i) others.push_back(std::async(std::launch::async, body));
  body();
  for (std::future<void>& other : others) other.get();
#endif
}

}  // namespace loopnest::inline base
