// The bars of a distribution, and the student's place among them.
#pragma once

#include <optional>
#include <string>

#include "app/app.hpp"
#include "ui/kit/chart.hpp"

namespace loopnest::inline ui {

// Widens an axis of energy to hold this mapping too, if there is one, and to be worth drawing.
void make_room(Scale& x, const Evaluation* own);
Scale count_scale(const Box& plot, const Distribution& all);

// The answer must have a distribution. Pressing a bar, or stepping the slider `id` to it, loads a mapping from it.
void draw_bars(Ui& ui, const std::string& id, const Box& plot, const Scale& x, App& app, const SearchAnswer& answer,
               bool blockings);
void draw_own_marker(Ui& ui, const Box& plot, const Scale& x, App& app);

// The draft's rank among all mappings, in a sentence.
std::string rank_text(const Ui& ui, App& app);
// "4.65× the best's energy", unless the best is secret or not yet known.
std::optional<std::string> ratio_text(const Ui& ui, App& app);

}  // namespace loopnest::inline ui
