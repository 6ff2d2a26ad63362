// Measures one request for report.mjs: loopnest-bench fast|plain THREADS < REQUEST. Prints the figures, then the
// result.
#include <algorithm>
#include <chrono>
#include <ctime>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "api/codec.hpp"
#include "api/run.hpp"
#include "api/task.hpp"
#include "heap.hpp"
#include "search/exhaustive.hpp"

namespace loopnest {
namespace {

using Seconds = std::chrono::duration<double>;

// Long enough for a WebAssembly engine to finish optimising.
constexpr Seconds repeat_for{1};

using Clock = Seconds (*)();

Seconds elapsed() { return std::chrono::steady_clock::now().time_since_epoch(); }

// Other programs hardly disturb it. Emscripten has none, and gives the elapsed time.
Seconds cpu_time() { return Seconds(static_cast<double>(std::clock()) / CLOCKS_PER_SEC); }

// Noise only ever adds time, so the least is the best estimate.
Seconds least_time_of(const std::function<void()>& work, Clock now) {
  Seconds least = Seconds::max();
  for (Seconds spent{0}; spent < repeat_for;) {
    const Seconds start = now();
    work();
    const Seconds time = now() - start;
    least = std::min(least, time);
    spent += time;
  }
  return least;
}

std::string run_plain(const std::string& text) {
  const Json json = parse_json(text);
  const SearchRequest request = decode_search_request(Field(json));
  return encode(SearchResult{.best = exhaustive_search(request), .optimal = true}, request).text();
}

void measure(bool plain, unsigned threads, const std::string& request) {
  TaskTable tasks = mapping_tasks();
  for (const TaskTable& more : {study_tasks(), npu_tasks()}) tasks.insert(tasks.end(), more.begin(), more.end());
  std::string result;
  const auto work = [&] { result = plain ? run_plain(request) : run(tasks, request, {.threads = threads}); };
  const Count heap_bytes = peak_heap_bytes(work);
  const Seconds time = least_time_of(work, threads == 1 ? cpu_time : elapsed);
  std::cout << Json::object().set("seconds", time.count()).set("heap_bytes", heap_bytes).text() << '\n'
            << result << '\n';
}

}  // namespace
}  // namespace loopnest

int main(int argc, char** argv) {
  const std::vector<std::string> args(argv + 1, argv + argc);
  if (args.size() != 2) {
    std::cerr << "usage: loopnest-bench fast|plain THREADS < REQUEST (./dev bench runs it)\n";
    return 2;
  }
  std::string request;
  std::getline(std::cin, request);
  loopnest::measure(args[0] == "plain", static_cast<unsigned>(std::stoi(args[1])), request);
}
