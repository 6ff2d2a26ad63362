#include "ui/kit/chart.hpp"

#include <cmath>

namespace loopnest::inline ui {
namespace {

// The least of 1, 2, 5, 10, 20 and so on that is at least `step`.
double round_step(double step) {
  const double power = std::pow(10, std::floor(std::log10(step)));
  for (const double digit : {1, 2, 5}) {
    if (digit * power >= step) return digit * power;
  }
  return 10 * power;
}

std::vector<double> multiples(const Scale& scale, double step) {
  const double first = std::ceil(scale.least / step);
  std::vector<double> ticks;
  for (int i = 0; (first + i) * step <= scale.most * (1 + 1e-9) && i <= (scale.most - scale.least) / step + 0.5; ++i)
    ticks.push_back((first + i) * step);
  return ticks;
}

std::vector<double> log_ticks(const Scale& scale, double count) {
  const double per_decade = count / std::log10(scale.most / scale.least);
  std::vector<double> digits{1};
  if (per_decade >= 3) digits = {1, 2, 5};
  if (per_decade >= 7) digits = {1, 2, 3, 5, 7};
  const int stride = static_cast<int>(std::ceil(1 / per_decade));
  std::vector<double> ticks;
  for (int power = static_cast<int>(std::floor(std::log10(scale.least))); std::pow(10, power) <= scale.most;
       power += stride) {
    for (const double digit : digits) {
      const double value = digit * std::pow(10, power);
      if (value >= scale.least && value <= scale.most) ticks.push_back(value);
    }
  }
  return ticks;
}

std::vector<double> binary_ticks(const Scale& scale, double count) {
  if (scale.most < 4 * scale.least) {
    return multiples(scale, std::exp2(std::ceil(std::log2((scale.most - scale.least) / count))));
  }
  const int stride = static_cast<int>(std::ceil(std::log2(scale.most / scale.least) / count));
  std::vector<double> ticks;
  for (int power = 0; std::exp2(power) <= scale.most; power += stride) {
    if (std::exp2(power) >= scale.least) ticks.push_back(std::exp2(power));
  }
  return ticks;
}

// Middle shades suit neither ink, so the scale skips them.
float heat_strength(double goodness) {
  return static_cast<float>(std::clamp(goodness < 0.6 ? goodness * 0.8 : 0.3 + 0.7 * goodness, 0.0, 1.0));
}

}  // namespace

float Scale::at(double value) const {
  if (most <= least) return from;
  const double part = log ? std::log(value / least) / std::log(most / least) : (value - least) / (most - least);
  return from + (to - from) * static_cast<float>(part);
}

std::vector<double> Scale::ticks(float spacing) const {
  if (most <= least) return {least};
  const double count = std::max(2.0F, std::abs(to - from) / spacing);
  if (binary) return binary_ticks(*this, count);
  return log && most > 4 * least ? log_ticks(*this, count) : multiples(*this, round_step((most - least) / count));
}

Scale padded_scale(double one, double other, float from, float to) {
  const auto [least, most] = std::minmax(one, other);
  if (least > 0 && most > 8 * least) return {least / 1.4, most * 1.4, from, to, true};
  const double margin = std::max({(most - least) * 0.14, most * 0.05, 1e-3});
  return {std::max(0.0, least - margin), most + margin, from, to};
}

Scale bytes_scale(double least, double most, float from, float to) {
  const double low = std::max(least, 1.0);
  const double high = std::max(most, 1.0);
  const double margin = std::clamp(std::pow(high / low, 0.09), 1.05, 1.42);
  return {low / margin, high * margin, from, to, true, true};
}

std::string number_tick(double value) { return value < 1e4 ? plain(value) : abbreviated(value); }

std::string bytes_tick(double bytes) { return bytes < 1e18 ? rounded_bytes(std::llround(bytes)) : scientific(bytes); }

std::string cycles_tick(double cycles) { return cycles < 1e6 ? grouped(std::llround(cycles)) : abbreviated(cycles); }

Box plot_in(Box box, float right_margin, float left_margin) {
  cut_left(box, left_margin);
  cut_right(box, right_margin);
  cut_top(box, 6);
  cut_bottom(box, x_axis_height);
  return box;
}

std::vector<double> x_ticks(const Scale& scale, TickText tick_text) {
  float spacing = 44;
  for (const double tick : scale.ticks(spacing))
    spacing = std::max(spacing, text_width(tick_text(tick), font::small) + 10);
  return scale.ticks(spacing);
}

void x_axis(Ui& ui, const Box& plot, const Scale& scale, const std::string& title, TickText tick_text) {
  for (const double tick : x_ticks(scale, tick_text)) {
    ui.draw.vertical(scale.at(tick), plot.y, bottom(plot) + 4, ui.theme.rule);
    ui.draw.text(Point{scale.at(tick), bottom(plot) + 13}, tick_text(tick), font::small, ui.theme.muted, Align::centre);
  }
  ui.draw.horizontal(plot.x, right(plot), bottom(plot), ui.theme.border);
  ui.draw.text(Point{centre(plot).x, bottom(plot) + 30}, title, font::small, ui.theme.muted, Align::centre);
}

void y_axis(Ui& ui, const Box& plot, const Scale& scale, const std::string& title, TickText tick_text, float width) {
  for (const double tick : scale.ticks(28)) {
    ui.draw.horizontal(plot.x, right(plot), scale.at(tick), ui.theme.rule);
    ui.draw.text(Point{plot.x - 6, scale.at(tick)}, tick_text(tick), font::small, ui.theme.muted, Align::right);
  }
  ui.draw.text_upwards({plot.x - width + 6, centre(plot).y}, title, font::small, ui.theme.muted);
}

void describe_chart(Ui& ui, const std::string& id, const Box& box, const std::string& title,
                    const std::string& description) {
  ui.record({.id = id, .role = Role::image, .label = title, .value = description, .box = box});
}

void heat_cell(Ui& ui, const Box& box, const std::string& text, std::optional<double> goodness) {
  const float strength = heat_strength(goodness.value_or(0));
  ui.draw.fill(box, mixed(ui.theme.well, ui.theme.accent, strength), std::min({5.0F, box.width / 6, box.height / 6}));
  const Font font = fitted(box.width < 60 ? font::small : font::body, text, box.width);
  if (box.height < 14 || text_width(text, font) > box.width) return;
  const Colour resting = goodness ? ui.theme.ink : ui.theme.muted;
  ui.draw.text(box, text, font, strength > 0.5F ? ui.theme.on_accent : resting, Align::centre);
}

void heat_outline(Ui& ui, const Box& box, bool selected, bool hovered) {
  if (selected) ui.draw.outline(box, ui.theme.card, 5, 3);
  if (selected || hovered) ui.draw.outline(inset(box, -1, -1), selected ? ui.theme.ink : ui.theme.muted, 6, 2);
}

void heat_legend(Ui& ui, Box row, const std::string& strongest, const std::string& palest) {
  constexpr std::size_t steps = 10;
  cut_left(row, ui.draw.text(row, strongest, font::small, ui.theme.muted), 8);
  const Box ramp = middle(cut_left(row, std::clamp(row.width - 110, 40.0F, 130.0F), 8), 10);
  for (std::size_t i = 0; i < steps; ++i) {
    heat_cell(ui, cell(ramp, i, steps, 1), {}, 1 - static_cast<double>(i) / (steps - 1));
  }
  ui.draw.text(row, palest, font::small, ui.theme.muted);
}

void marker(Ui& ui, Point at, Colour colour) {
  ui.draw.dot(at, 7.5F, ui.theme.card);
  ui.draw.dot(at, 5.5F, colour);
}

void meter(Ui& ui, const Box& box, double fraction, Colour colour) {
  const float radius = std::min(3.0F, box.height / 2);
  ui.draw.fill(box, ui.theme.well, radius);
  const float width = box.width * static_cast<float>(std::min(fraction, 1.0));
  if (fraction > 0) ui.draw.fill({box.x, box.y, std::max(width, 2.0F), box.height}, colour, radius);
}

void Legend::title(const std::string& text) {
  ui_.draw.text(flow_.next(text_width(text, font::small_strong)), text, font::small_strong, ui_.theme.ink);
}

Box Legend::entry(const std::string& text, float sample_width, const Spot& spot) {
  constexpr float gap = 5;
  Box box = flow_.next(sample_width + gap + text_width(text, font::small));
  ui_.pointing(box, spot);
  const Box sample = cut_left(box, sample_width, gap);
  ui_.draw.text(box, text, font::small, ui_.theme.muted);
  return sample;
}

void Legend::swatch(const std::string& text, Colour colour, const Spot& spot) {
  ui_.draw.fill(middle(entry(text, 10, spot), 10), colour, 2);
}

void Legend::line(const std::string& text, Colour colour) { ui_.draw.fill(middle(entry(text, 14), 3), colour, 1); }

}  // namespace loopnest::inline ui
