// Measures requests for report.mjs: loopnest-bench fast|plain|once THREADS < REQUESTS. Prints the figures of each, then
// its result.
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
#include "search/search.hpp"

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
Seconds least_time_of(const std::function<void()>& work, Clock now, Seconds at_least) {
  Seconds least = Seconds::max();
  for (Seconds spent{0}; spent <= at_least;) {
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

// The time until the mapping that a search would show is within 2% of its last.
Seconds time_to_good_mapping(const std::string& text) {
  const Json json = parse_json(text);
  SearchRequest request = decode_search_request(Field(json));
  request.options.distribution = false;
  std::vector<std::pair<Seconds, double>> shown;
  const Seconds start = cpu_time();
  SearchJob job(request);
  for (bool done = false; !done;) {
    done = job.advance(5000 * (1 + (std::ssize(shown) / 20)));
    shown.emplace_back(cpu_time() - start, objective_value(job.result().best, request.options.objective));
  }
  return std::ranges::find_if(shown, [&](const auto& one) { return one.second <= 1.02 * shown.back().second; })->first;
}

void measure(const std::string& method, unsigned threads, const std::string& request) {
  const bool plain = method == "plain";
  TaskTable tasks = mapping_tasks();
  for (const TaskTable& more : {study_tasks(), npu_tasks()}) tasks.insert(tasks.end(), more.begin(), more.end());
  std::string result;
  const auto work = [&] { result = plain ? run_plain(request) : run(tasks, request, {.threads = threads}); };
  Json figures = Json::object();
  figures.set("heap_bytes", peak_heap_bytes(work));
  figures.set(
      "seconds",
      least_time_of(work, threads == 1 ? cpu_time : elapsed, method == "once" ? Seconds{0} : repeat_for).count());
  if (method == "once") figures.set("good_seconds", time_to_good_mapping(request).count());
  std::cout << figures.text() << '\n' << result << '\n';
}

}  // namespace
}  // namespace loopnest

int main(int argc, char** argv) {
  const std::vector<std::string> args(argv + 1, argv + argc);
  if (args.size() != 2) {
    std::cerr << "usage: loopnest-bench fast|plain|once THREADS < REQUESTS (./dev bench runs it)\n";
    return 2;
  }
  for (std::string request; std::getline(std::cin, request);) {
    loopnest::measure(args[0], static_cast<unsigned>(std::stoi(args[1])), request);
  }
}
