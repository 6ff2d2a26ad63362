#include "search/bounds/tariff.hpp"

#include <algorithm>

namespace loopnest::inline search {
namespace {

// What one access at each level, and one hop, add to a channel.
struct Rates {
  PerLevel<double> access{};
  double hop = 0;
};

// Folds the accesses of each transfer into prices. Substituting
// refetched = crossing − the output's size − the hops of all links further out makes them linear.
void price_links(std::vector<Link>& links, std::size_t channel, const Rates& rates, bool output, std::size_t fetching) {
  double refetches_inside = 0;
  for (std::size_t i = links.size(); i-- > 0;) {
    Link& link = links[i];
    std::array<double, 3> by_words{};
    for (const Access& access : accesses_of(route_of(output, links.size() - 1 - i))) {
      by_words[static_cast<std::size_t>(access.words)] +=
          rates.access[access.end == Access::End::parent ? link.parent : link.child];
    }
    const auto [placed, crossing, refetched] = by_words;
    const double refetch = i < fetching ? refetched : 0;
    link.prices[channel] = {
        .crossing = crossing + placed + refetch, .hop = placed + rates.hop - refetches_inside, .fresh = refetch};
    refetches_inside += refetch;
  }
}

// How many of a tensor's links start at or outside the outermost array.
std::size_t links_down_to_an_array(const std::vector<Link>& links, const Arch& arch) {
  const auto array = static_cast<LevelId>(std::ranges::find_if(arch.levels, &Level::has_array) - arch.levels.begin());
  return static_cast<std::size_t>(std::ranges::count_if(links, [&](const Link& link) { return link.parent <= array; }));
}

}  // namespace

Tariff::Tariff(const Space& space, Kind kind) {
  const Arch& arch = space.request.arch;
  PerChannel<Rates> rates{};
  rates[0].hop = hop_pj(arch);
  for (LevelId level = 0; level < space.levels; ++level) {
    rates[0].access[level] = access_pj(arch, arch.levels[level]);
    if (!arch.levels[level].words_per_cycle) continue;
    rates[channels].access[level] = 1;
    limited[channels++] = level;
  }
  for (TensorId tensor = 0; tensor < space.tensors; ++tensor) {
    const std::vector<LevelId> levels = keepers(arch, space.request.workload, tensor);
    std::vector<Link> links;
    for (std::size_t i = 1; i < levels.size(); ++i) links.push_back({tensor, levels[i - 1], levels[i]});
    const std::size_t fetching = kind == Kind::exact ? links.size() : links_down_to_an_array(links, arch);
    for (std::size_t channel = 0; channel < channels; ++channel) {
      price_links(links, channel, rates[channel], tensor == space.output(), fetching);
    }
    for (const Link& link : links) into[link.child].push_back(link);
  }
}

bool Tariff::rises_with_loads(const PerLevel<double>& reduction, LevelId last) const {
  for (LevelId child = 1; child <= last; ++child) {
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
