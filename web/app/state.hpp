// Everything that a link holds. The page is a function of this one value.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "app/embedding.hpp"
#include "app/hardware_state.hpp"
#include "app/lesson_progress.hpp"
#include "app/network_state.hpp"
#include "app/npu_state.hpp"
#include "app/playback.hpp"
#include "app/practice.hpp"
#include "app/transform_state.hpp"
#include "app/typed.hpp"
#include "search/request.hpp"

namespace loopnest::inline app {

enum class ThemeChoice : std::uint8_t { system, light, dark };

// The layer of a network that Explore was turned to.
struct OpenedLayer {
  std::string name;
  Count count = 1;
  Workload workload;  // the name holds for as long as Explore has this
  bool operator==(const OpenedLayer&) const = default;
};

// What is not a question to the core.
struct View {
  ThemeChoice theme = ThemeChoice::system;
  std::string tab = "mappings";
  bool blockings = false;             // the histogram counts blockings, each at its best order, and not all mappings
  bool pairs_by_utilization = false;  // the grid of pairs shows this, and not energy
  std::vector<Dataflow> lanes;        // the dataflows to compare; the usual ones if empty
  std::string language;               // such as "zh"; the reader's own if empty
  std::optional<OpenedLayer> layer;
  Practice practice;
  Playback playback;
  LessonProgress lesson;
  Embedding embed;
  NetworkView network;
  HardwareView hardware;
  NpuView npu;
  TransformView transform;
  bool operator==(const View&) const = default;
};

struct State {
  std::string page = "explore";
  SearchRequest request;  // Explore's; its machine and search options serve the other pages too
  NetworkState network;
  HardwareState hardware;
  NpuState npu;
  TransformState transform;
  Typed typed;
  View view;
  // On the Lessons page the reader's own work, and on the others the lesson's; see pages.hpp.
  std::shared_ptr<const State> aside;
  bool operator==(const State&) const = default;
};

// Each page's opening request, and the usual view.
const State& opening_state();

// Throws Error unless the machine suits the workload, and the dataflows the machine.
void validate(const State& state);

// {"version": 2, "page": …, "request": {…}, "view": {…}}. The request is that of the page; those of
// other pages, where they have been changed, are listed in the view as "requests". The Lessons page adds the reader's
// own work to the view, as the state "aside".
std::string state_json(const State& state);

// A missing field takes its default. Throws Error.
State parse_state(std::string_view json);

}  // namespace loopnest::inline app
