// The large figures at the top of a page, each with how it comes about.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/app.hpp"
#include "ui/parts/prices.hpp"

namespace loopnest::inline ui {

// From this width on, the figures have notes, and the verdict stands beside them.
inline constexpr float wide_headline = 940;

struct KeyFigure {
  std::string id;  // its element is "headline.ID"
  std::string value;
  std::string unit;  // none for a verdict, which is words
  std::string note;
  std::string why;
  Colour colour;
  double amount = 0;
  std::string caveat;  // takes the unit's place where the note has no room, if the figure would mislead without it
};

// Its note is the text "<text>.note", and its reason "<text>.why". A `poor` one is drawn as a warning.
KeyFigure key_figure(const Ui& ui, std::string id, std::string value, std::string unit, const std::string& text,
                     const MessageArgs& args, bool poor = false);
// In pJ/MAC.
KeyFigure energy_figure(const Ui& ui, const Amount& each, double total_pj, double macs);

// Its note is the text `note`, unless the array also waits or `fills`.
KeyFigure utilization_figure(const Ui& ui, const Amount& busy, double throughput, bool fills, const char* note,
                             MessageArgs args);

// The words at the end of a headline.
KeyFigure verdict_figure(std::string value, std::string note, std::string why, Colour colour);
// Those of the texts "<id>", "<id>.note" and "<id>.why".
KeyFigure verdict_figure(const Ui& ui, const std::string& id, const MessageArgs& args, Colour colour);
// For figures that stay although their question has changed, since the new one has no answer.
KeyFigure failed_verdict(const Ui& ui, const Message& error);

// In full, while that fits a headline.
std::string cycles_figure(double cycles);

// What a page may add: a line with a part under each figure and one by the verdict, and tools beside the verdict.
struct HeadlineExtras {
  float line_height = 0;
  float tools_width = 0;
  std::function<void(const Box& line, std::size_t figure)> under_figure;
  std::function<void(const Box& line, const Box& tools)> by_verdict;
};

// A whole headline. While there are no figures, a note takes their room.
void key_figures(Ui& ui, Column& column, App& app, const Status& status, const std::vector<KeyFigure>& figures,
                 const KeyFigure& verdict, const HeadlineExtras& extras = {});

// A line below a headline. Its element is "headline.ID".
void headline_line(Ui& ui, Column& column, const std::string& id, const std::string& figures, const std::string& note,
                   const std::string& why);
// That of a machine with a clock.
void clock_line(Ui& ui, Column& column, const Arch& arch, const Clocked& clock);
// The same for many layers; nothing without a clock or a result.
void total_clock_line(Ui& ui, Column& column, App& app, const Status& status, const Arch& arch, const Total& total,
                      Objective objective);

}  // namespace loopnest::inline ui
