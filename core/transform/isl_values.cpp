#include "transform/isl_values.hpp"

#include <isl/id.h>
#include <isl/map.h>
#include <isl/set.h>
#include <isl/val.h>

#include <cstdlib>
#include <memory>

#include "base/message.hpp"
#include "base/names.hpp"

namespace loopnest::inline transform::polyhedral {

isl::val to_val(isl::ctx ctx, Count number) {
  const auto bits = static_cast<std::uint64_t>(number);
  const std::uint64_t size = number < 0 ? 0 - bits : bits;
  const isl::val value = isl::manage(isl_val_int_from_chunks(ctx.get(), 1, sizeof size, &size));
  return number < 0 ? value.neg() : value;
}

Count to_count(const isl::val& integer) {
  if (!integer.is_int() || integer.abs().gt(to_val(integer.ctx(), max_bytes))) {
    fail("transform_number_too_large", "A number in this nest passes 2^53; use smaller sizes and factors", {},
         "source");
  }
  return static_cast<Count>(isl_val_get_d(integer.get()));
}

isl::id named(isl::ctx ctx, const std::string& name) {
  return isl::manage(isl_id_alloc(ctx.get(), name.c_str(), nullptr));
}

std::string owned_text(char* text) {
  if (text == nullptr) isl::exception::throw_invalid("no text", __FILE_NAME__, __LINE__);
  const std::unique_ptr<char, decltype(&std::free)> owner(text, &std::free);
  return text;
}

isl::map leading_dims(isl::map map, isl_dim_type side, std::size_t count) {
  const auto kept = static_cast<unsigned>(count);
  const auto dims = static_cast<unsigned>(isl_map_dim(map.get(), side));
  return isl::manage(isl_map_reset_tuple_id(isl_map_project_out(map.release(), side, kept, dims - kept), side));
}

isl::set with_sizes_between(const isl::set& points, int least, std::optional<int> most) {
  isl_set* bounded = points.copy();
  for (int at = 0; at < isl_set_dim(points.get(), isl_dim_param); ++at) {
    bounded = isl_set_lower_bound_si(bounded, isl_dim_param, static_cast<unsigned>(at), least);
    if (most) bounded = isl_set_upper_bound_si(bounded, isl_dim_param, static_cast<unsigned>(at), *most);
  }
  return isl::manage(bounded);
}

std::vector<Count> smallest_point(const isl::set& points) {
  const auto parameters = static_cast<unsigned>(isl_set_dim(points.get(), isl_dim_param));
  const auto flat = [&](const isl::set& set) {
    return isl::manage(isl_set_move_dims(set.flatten().release(), isl_dim_set, 0, isl_dim_param, 0, parameters));
  };
  isl::set chosen = flat(points);
  for (const int least : {0, -16}) {
    const isl::set bounded = with_sizes_between(points, least);
    if (bounded.is_empty()) continue;
    chosen = flat(bounded).lexmin();
    break;
  }
  const isl::multi_val values = chosen.sample_point().multi_val();
  std::vector<Count> point(values.size());
  for (std::size_t at = 0; at < point.size(); ++at) point[at] = to_count(values.at(static_cast<int>(at)));
  return point;
}

std::size_t number_in(const isl::id& id) {
  const std::string name = id.name();
  return static_cast<std::size_t>(whole_number(split(name, '_').back()).value_or(0));
}

}  // namespace loopnest::inline transform::polyhedral
