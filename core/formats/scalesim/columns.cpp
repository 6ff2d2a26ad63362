#include "formats/scalesim/columns.hpp"

#include <algorithm>
#include <array>

#include "base/names.hpp"

namespace loopnest::inline formats {
namespace {

constexpr std::array<std::string_view, 3> gemm_headings{"M", "N", "K"};
constexpr std::array<std::string_view, 7> conv_headings{"IFMAP Height", "IFMAP Width", "Filter Height", "Filter Width",
                                                        "Channels",     "Num Filter",  "Strides"};
// Other keys for the same, with spaces between. K, M and S stand for different sizes in different papers.
constexpr std::array<std::string_view, conv_headings.size()> conv_synonyms{"h inputheight",
                                                                           "w inputwidth",
                                                                           "r kernelheight",
                                                                           "kernelwidth",
                                                                           "c inchannel inputchannel",
                                                                           "filter outchannel outputchannel",
                                                                           "strideheight strideh stridey hstride"};

// "ifmapheight" for "IFMAP_Height (px)", and "channel" for "Channels".
std::string heading_key(std::string_view heading) {
  std::string key = lower(heading.substr(0, heading.find('(')));
  std::erase_if(key, [](char c) { return !is_letter(c); });
  if (key.ends_with('s')) key.pop_back();
  return key;
}

bool has_key(std::string_view heading, std::string_view keys) { return is_one_of(heading_key(heading), keys); }

bool heads_size(std::string_view heading, std::size_t size, bool gemm) {
  return heading_key(heading) == heading_key(size_headings(gemm)[size]) ||
         (!gemm && has_key(heading, conv_synonyms[size]));
}

class ColumnFinder {
 public:
  ColumnFinder(const SheetRow& header, bool gemm, std::string_view file)
      : headings_(header.cells), gemm_(gemm), where_{file, header.line}, sizes_(size_headings(gemm)) {}

  Columns find(Reading& reading) && {
    columns_.batch = headed("batch batche batchsize minibatch numbatche");
    columns_.count = headed("count repeat");
    if (!gemm_) columns_.stride_width = headed("stridewidth stridew stridex wstride");
    for (std::size_t size = 0; size < sizes_.size(); ++size) {
      std::vector<std::size_t>& places = named_.emplace_back();
      for (std::size_t at = 0; at < headings_.size(); ++at) {
        if (heads_size(headings_[at], size, gemm_)) places.push_back(at);
      }
    }
    if (std::ranges::all_of(named_, [](const auto& places) { return places.size() == 1; })) {
      for (const auto& places : named_) columns_.sizes.push_back(places.front());
    } else {
      place_in_order();
      reading.warn(message("columns_assumed",
                           "{file} does not head each size in the usual words; they are read in the order {columns}",
                           {{"file", std::string(where_.file)}, {"columns", all_sizes()}}));
    }
    find_name();
    if (!std::ranges::is_sorted(columns_.sizes) || columns_.sizes.front() != 1 ||
        columns_.sizes.back() != sizes_.size()) {
      reading.warn(message("columns_by_heading",
                           "{file}, line {line}: the columns are read by their headings. SCALE-Sim itself would read "
                           "a name, then {columns}",
                           where_.with({{"columns", all_sizes()}})));
    }
    return std::move(columns_);
  }

 private:
  [[nodiscard]] std::string all_sizes() const { return joined({sizes_.begin(), sizes_.end()}); }

  [[nodiscard]] std::optional<std::size_t> headed(std::string_view keys) const {
    const auto found = std::ranges::find_if(headings_, [&](const std::string& cell) { return has_key(cell, keys); });
    if (found == headings_.end()) return std::nullopt;
    return static_cast<std::size_t>(found - headings_.begin());
  }

  // Beside a column Name, a column Layer holds numbers.
  [[nodiscard]] std::optional<std::size_t> headed_name() const {
    const std::optional<std::size_t> name = headed("layername name");
    return name ? name : headed("layer");
  }

  // The sizes follow the name in SCALE-Sim's order, past any column that is known to be something else. Each heading
  // that names a size must agree.
  void place_in_order() {
    std::size_t at = headed_name().value_or(0) + 1;
    for (std::size_t size = 0; size < sizes_.size(); ++size) {
      while (columns_.reads(at)) ++at;
      const std::vector<std::size_t>& places = named_[size];
      if (!places.empty() && !contains(places, at)) refuse(places.front());
      if (at < headings_.size() && !names_size(at) && neutral_value(headings_[at], gemm_) && !speaks_of(at, size))
        refuse(at);
      columns_.sizes.push_back(at);
    }
  }

  [[nodiscard]] bool names_size(std::size_t at) const {
    return std::ranges::any_of(named_, [&](const auto& places) { return contains(places, at); });
  }

  // As "Conv stride" does of Strides.
  [[nodiscard]] bool speaks_of(std::size_t at, std::size_t size) const {
    return has_text(lower(headings_[at]), heading_key(sizes_[size]));
  }

  [[noreturn]] void refuse(std::size_t at) const {
    fail("columns_unclear",
         "{file}, line {line}: column {column} is headed \"{heading}\", which leaves the places of the sizes in doubt; "
         "head each of them once, as {columns}",
         where_.with(
             {{"column", static_cast<Count>(at + 1)}, {"heading", excerpt(headings_[at])}, {"columns", all_sizes()}}));
  }

  // By its heading, or else the last free column before the sizes.
  void find_name() {
    columns_.name = headed_name();
    for (std::size_t at = std::ranges::min(columns_.sizes); at-- > 0 && !columns_.name;) {
      if (!columns_.reads(at) && !neutral_value(cell_at(headings_, at), gemm_)) columns_.name = at;
    }
  }

  const std::vector<std::string>& headings_;
  bool gemm_;
  FileLine where_;
  std::span<const std::string_view> sizes_;
  std::vector<std::vector<std::size_t>> named_;  // for each size, the columns whose headings name it
  Columns columns_;
};

}  // namespace

std::span<const std::string_view> size_headings(bool gemm) {
  if (gemm) return gemm_headings;
  return conv_headings;
}

std::size_t headings_among(const SheetRow& row, bool gemm) {
  return static_cast<std::size_t>(std::ranges::count_if(row.cells, [&](const std::string& cell) {
    return contains(size_headings(gemm), heading_key(cell), heading_key);
  }));
}

bool Columns::reads(std::size_t place) const {
  return place == name || place == stride_width || place == batch || place == count || contains(sizes, place);
}

std::string_view cell_at(const std::vector<std::string>& cells, std::optional<std::size_t> place) {
  return place && *place < cells.size() ? std::string_view(cells[*place]) : "";
}

Columns find_columns(const SheetRow& header, bool gemm, std::string_view file, Reading& reading) {
  return ColumnFinder(header, gemm, file).find(reading);
}

std::optional<Count> neutral_value(std::string_view heading, bool gemm) {
  const std::string key = heading_key(heading);
  if (key.starts_with("pad") || has_text(key, "padding")) return 0;
  if (has_any_text(key, "stride dilat group batch repeat") || is_one_of(key, "b g n count head numhead")) return 1;
  for (std::size_t size = 0; size < size_headings(gemm).size(); ++size) {
    if (heads_size(heading, size, gemm)) return 1;
  }
  return std::nullopt;
}

}  // namespace loopnest::inline formats
