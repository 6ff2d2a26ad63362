#include "app/questions.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "api/codec.hpp"
#include "base/names.hpp"

namespace loopnest::inline app {
namespace {

Json encode_search_question(const State& state) { return encode(state.request); }

void decode_search_question(const Field& request, State& state) { state.request = decode_search_request(request); }

template <auto Part>
bool differ_in(const State& a, const State& b) {
  return a.*Part != b.*Part;
}

bool differ_in_matmul(const State& a, const State& b) {
  return std::tie(a.npu.chip, a.npu.types, a.npu.workload, a.npu.plan) !=
         std::tie(b.npu.chip, b.npu.types, b.npu.workload, b.npu.plan);
}

bool differ_in_axes(const State& a, const State& b) { return a.npu.axes != b.npu.axes; }

constexpr auto rows = std::to_array<Question>({
    {"search", "explore", encode_search_question, decode_search_question, differ_in<&State::request>},
    {"network", "network", encode_network_question, decode_network_question, differ_in<&State::network>},
    {"sweep", "hardware", encode_sweep_question, decode_sweep_question, differ_in<&State::hardware>},
    {"matmul", "npu", encode_matmul_question, decode_matmul_question, differ_in_matmul},
    {"axes", "npu", encode_axes_question, decode_axes_question, differ_in_axes},
    {"transform", "transform", encode_transform_question, decode_transform_question, differ_in<&State::transform>},
});

}  // namespace

std::span<const Question> questions() { return rows; }

const Question& page_question(const State& state) {
  const auto all = questions();
  if (state.page == "npu" && shows_vector(state)) return *std::ranges::find(all, "axes", &Question::task);
  const auto own = std::ranges::find(all, state.page, &Question::page);
  return own == all.end() ? all.front() : *own;
}

const Question& question_for(const Field& request, const Question& otherwise) {
  std::vector<std::string_view> tasks(rows.size());
  std::ranges::transform(rows, tasks.begin(), &Question::task);
  const auto task = request.find("task");
  // Explore takes any request with the fields of a search, whatever it calls its task.
  const bool named = task && (&otherwise != &rows.front() || !task->is_text() ||
                              std::ranges::count(tasks, lower(trimmed(task->text()))) > 0);
  return named ? rows.at(task->choice(tasks)) : *std::ranges::find(rows, otherwise.task, &Question::task);
}

bool same_questions(const State& a, const State& b) {
  return std::ranges::none_of(rows, [&](const Question& question) { return question.differs(a, b); });
}

}  // namespace loopnest::inline app
