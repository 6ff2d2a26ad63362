// Scales and axes, for any chart.
#pragma once

#include <string>
#include <vector>

#include "app/numbers.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest {

// From values to pixels. For a vertical axis, `from` is the bottom.
struct Scale {
  double least = 0;
  double most = 1;
  float from = 0;
  float to = 1;
  bool log = false;

  [[nodiscard]] float at(double value) const;
  // Round values, at least about `spacing` pixels apart.
  [[nodiscard]] std::vector<double> ticks(float spacing) const;
};

// What the axes need outside the plot: below it, and to its left.
inline constexpr float x_axis_height = 38;
inline constexpr float y_axis_width = 58;

using TickText = std::string (*)(double);

// Each draws its grid over the plot, and its numbers and title outside it.
void x_axis(Ui& ui, const Box& plot, const Scale& scale, const std::string& title, TickText tick_text = plain);
void y_axis(Ui& ui, const Box& plot, const Scale& scale, const std::string& title, TickText tick_text = plain);

// Records a chart, with a sentence that stands for it in the mirror.
void describe_chart(Ui& ui, const std::string& id, const Box& box, const std::string& title,
                    const std::string& description);

// A track filled to this fraction.
void meter(Ui& ui, const Box& box, double fraction, Colour colour);

}  // namespace loopnest
