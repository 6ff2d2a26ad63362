#include "search/costs/tariff.hpp"

#include <algorithm>

namespace loopnest::inline search {
namespace {

// What an element of one tensor adds to a channel, at each level.
struct Rates {
  PerLevel<double> read{};
  PerLevel<double> write{};
  PerLevel<double> hop{};
  double finished = 0;  // a last write to the outermost level
};

// The channel counts the accesses through one level's port or, with none, energy.
Rates rates_of(const Space& space, TensorId tensor, const Port* only, LevelId limited) {
  const auto& [workload, arch, dataflow, options] = space.request;
  Rates rates;
  for (LevelId level = 0; level < space.levels; ++level) {
    if (!has(space.kept[level], tensor) || (only != nullptr && level != limited)) continue;
    const double width = moved_width(workload, arch, level, tensor);
    const double read = only != nullptr ? only->reads : access_pj(arch, arch.levels[level]);
    const double write = only != nullptr ? only->writes : arch.levels[level].write_pj.value_or(read);
    rates.read[level] = read * width;
    rates.write[level] = write * width;
    rates.hop[level] = only != nullptr ? 0 : hop_pj(arch) * width;
    if (level == 0) rates.finished = write * stored_width(workload, arch, level, tensor);
  }
  return rates;
}

bool crosses_an_array(const Link& link, const Arch& arch) {
  return std::ranges::any_of(std::span(arch.levels).subspan(link.parent, link.child - link.parent), &Level::has_array);
}

// Folds the accesses of each transfer into prices. Substituting
// refetched = crossing − the output's size − the hops of all links further out makes them linear.
void price_links(std::vector<Link>& links, std::size_t channel, const Rates& rates, bool output, const Arch* lenient) {
  PerLevel<std::array<double, 3>> by_words{};
  const auto refetch = [&](std::size_t link) -> double& { return by_words[link].back(); };
  const auto refetches_inside = [&](std::size_t link) {
    double sum = 0;
    for (std::size_t inner = link + 1; inner < links.size(); ++inner) sum += refetch(inner);
    return sum;
  };
  for (std::size_t i = links.size(); i-- > 0;) {
    for (const Access& access : accesses_of(route_of(output, links.size() - 1 - i))) {
      by_words[i][static_cast<std::size_t>(access.words)] +=
          (access.kind == Access::Kind::read
               ? rates.read
               : rates.write)[access.end == Access::End::parent ? links[i].parent : links[i].child];
    }
    if (lenient == nullptr || !crosses_an_array(links[i], *lenient)) continue;
    // The outer links fetch the fewest words, so a discount there loses the least.
    for (std::size_t inner = i + 1; inner < links.size(); ++inner) {
      refetch(inner) -=
          std::clamp(refetches_inside(i) - by_words[i].front() - rates.hop[links[i].parent], 0.0, refetch(inner));
    }
  }
  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto [placed, crossing, refetched] = by_words[i];
    links[i].prices[channel] = {.crossing = crossing + placed + refetched,
                                .hop = placed + rates.hop[links[i].parent] - refetches_inside(i),
                                .fresh = refetched};
  }
  if (output) links.front().prices[channel].fresh += rates.write[0] - rates.finished;
}

// A slice's prices stand for all slices. How a mapping loads a tensor that is held whole changes nothing.
void price_slices(const Workload& workload, std::vector<Link>& links, PerChannel<double>& constant) {
  const Slicing& slicing = workload.slicing;
  const TensorId id = links.front().tensor;
  const double slices = real(slice_count(slicing));
  const double distinct = real(distinct_slices(slicing, workload.tensors[id]));
  if (slicing.is_resident(id)) {
    const double loads = real(resident_loads(slicing, workload.tensors[id]));
    const double words = real(slice_words(workload, id));
    for (std::size_t channel = 0; channel < max_channels; ++channel) {
      constant[channel] += links.front().prices[channel].of_whole(loads, distinct) * words;
    }
  }
  if (slicing.holds(id)) links.front().prices = {};
  for (Link& link : links) {
    for (Price& price : link.prices) price = {price.crossing * slices, price.hop * slices, price.fresh * distinct};
  }
}

}  // namespace

Tariff::Tariff(const Space& space, Kind kind) {
  const Arch& arch = space.request.arch;
  PerChannel<const Port*> through{};
  for (LevelId level = 0; level < space.levels; ++level) {
    for (const Port& port : ports) {
      const std::optional<double>& rate = arch.levels[level].*port.words_per_cycle;
      if (!rate) continue;
      through[channels] = &port;
      words_per_cycle[channels] = *rate;
      limited[channels++] = level;
    }
  }
  const std::size_t priced = channels;
  for (TensorId tensor = 0; tensor < space.tensors; ++tensor) {
    const std::vector<LevelId> levels = keepers(space.request.workload, arch, space.fixed, tensor);
    std::vector<Link> links;
    for (std::size_t i = 1; i < levels.size(); ++i) links.push_back({tensor, levels[i - 1], levels[i]});
    for (std::size_t channel = 0; channel < priced; ++channel) {
      const Rates rates = rates_of(space, tensor, through[channel], limited[channel]);
      price_links(links, channel, rates, tensor == space.output(), kind == Kind::lenient ? &arch : nullptr);
    }
    if (space.systolic && space.systolic->stays == tensor) {
      Link& staying =
          *std::ranges::find_if(links, [&](const Link& link) { return link.child > space.systolic->level; });
      holder = staying.child;
      if (space.systolic->load_steps > 0 || !arch.levels[holder].double_buffered) {
        systolic_channel = channels++;
        limited[systolic_channel] = holder;
        staying.prices[systolic_channel] = {.crossing = 1, .hop = 1};
      }
    }
    price_slices(space.request.workload, links, constant);
    for (const Link& link : links) into[link.child].push_back(link);
  }
}

bool Tariff::rises_with_loads(const PerLevel<double>& reduction) const {
  for (LevelId child = 1; child < into.size(); ++child) {
    if (into[child].empty()) continue;
    const Link& link = into[child].back();  // only the output, which comes last, has prices below zero
    double sharing = 1;
    for (LevelId level = link.parent; level < child; ++level) sharing *= reduction[level];
    for (std::size_t channel = 0; channel < channels; ++channel) {
      if (link.prices[channel].of({sharing, 1}) < link.prices[channel].fresh) return false;
    }
  }
  return true;
}

}  // namespace loopnest::inline search
