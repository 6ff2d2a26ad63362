// Scales and axes, for any chart.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/numbers.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

// From values to pixels. For a vertical axis, `from` is the bottom.
struct Scale {
  double least = 0;
  double most = 1;
  float from = 0;
  float to = 1;
  bool log = false;
  bool binary = false;  // a log scale of bytes, whose ticks are powers of two

  [[nodiscard]] float at(double value) const;
  // Round values, at least about `spacing` pixels apart.
  [[nodiscard]] std::vector<double> ticks(float spacing) const;
};

// With room around the ends, and wide enough that its ticks differ and a tiny gain does not look large.
Scale padded_scale(double one, double other, float from, float to);
Scale bytes_scale(double least, double most, float from, float to);

// What the axes need outside the plot: below it, and to its left.
inline constexpr float x_axis_height = 38;
inline constexpr float y_axis_width = 58;
inline constexpr float narrow_y_axis_width = 44;  // for numbers of two or three digits

using TickText = std::string (*)(double);

std::string number_tick(double value);
std::string bytes_tick(double bytes);
std::string cycles_tick(double cycles);

// What is left of a chart's box for its plot.
Box plot_in(Box box, float right_margin, float left_margin = y_axis_width);

// Those of a horizontal axis, far enough apart for their texts.
std::vector<double> x_ticks(const Scale& scale, TickText tick_text);

// Each draws its grid over the plot, and its numbers and title outside it.
void x_axis(Ui& ui, const Box& plot, const Scale& scale, const std::string& title, TickText tick_text = plain);
void y_axis(Ui& ui, const Box& plot, const Scale& scale, const std::string& title, TickText tick_text = plain,
            float width = y_axis_width);

// Records a chart, with a sentence that stands for it in the mirror.
void describe_chart(Ui& ui, const std::string& id, const Box& box, const std::string& title,
                    const std::string& description);

// A cell of a heat map, which is strongest at a `goodness` of 1 and palest at 0. Its text is left out if it is too
// long.
void heat_cell(Ui& ui, const Box& box, const std::string& text, std::optional<double> goodness);
// Around a cell that is chosen or pointed at.
void heat_outline(Ui& ui, const Box& box, bool selected, bool hovered);
void heat_legend(Ui& ui, Box row, const std::string& strongest, const std::string& palest);

// The point that a chart is about, clear of the lines under it.
void marker(Ui& ui, Point at, Colour colour);

// A track filled to this fraction.
void meter(Ui& ui, const Box& box, double fraction, Colour colour);

// A chart's key, in as many rows of a column as it needs.
class Legend {
 public:
  Legend(Ui& ui, Column& column) : ui_(ui), flow_{column, 20, 13} {}

  void title(const std::string& text);
  // Gives the place before the text, for the caller to draw a sample in. Pointing at the entry lights the spot.
  Box entry(const std::string& text, float sample_width, const Spot& spot = {});
  void swatch(const std::string& text, Colour colour, const Spot& spot = {});
  void line(const std::string& text, Colour colour);

 private:
  Ui& ui_;
  Flow flow_;
};

}  // namespace loopnest::inline ui
