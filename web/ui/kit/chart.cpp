#include "ui/kit/chart.hpp"

#include <cmath>

namespace loopnest {
namespace {

// The least of 1, 2, 5, 10, 20 and so on that is at least `step`.
double round_step(double step) {
  const double power = std::pow(10, std::floor(std::log10(step)));
  for (const double digit : {1, 2, 5}) {
    if (digit * power >= step) return digit * power;
  }
  return 10 * power;
}

std::vector<double> linear_ticks(const Scale& scale, double count) {
  const double step = round_step((scale.most - scale.least) / count);
  const double first = std::ceil(scale.least / step);
  std::vector<double> ticks;
  for (int i = 0; (first + i) * step <= scale.most * (1 + 1e-9) && i <= count; ++i) ticks.push_back((first + i) * step);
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

}  // namespace

float Scale::at(double value) const {
  if (most <= least) return from;
  const double part = log ? std::log(value / least) / std::log(most / least) : (value - least) / (most - least);
  return from + (to - from) * static_cast<float>(part);
}

std::vector<double> Scale::ticks(float spacing) const {
  if (most <= least) return {least};
  const double count = std::max(2.0F, std::abs(to - from) / spacing);
  return log && most > 4 * least ? log_ticks(*this, count) : linear_ticks(*this, count);
}

void x_axis(Ui& ui, const Box& plot, const Scale& scale, const std::string& title, TickText tick_text) {
  const Theme& theme = ui.theme();
  for (const double tick : scale.ticks(44)) {
    ui.draw.vertical(scale.at(tick), plot.y, bottom(plot) + 4, theme.rule);
    ui.draw.text(Point{scale.at(tick), bottom(plot) + 13}, tick_text(tick), font::small, theme.muted, Align::centre);
  }
  ui.draw.horizontal(plot.x, right(plot), bottom(plot), theme.border);
  ui.draw.text(Point{centre(plot).x, bottom(plot) + 30}, title, font::small, theme.muted, Align::centre);
}

void y_axis(Ui& ui, const Box& plot, const Scale& scale, const std::string& title, TickText tick_text) {
  const Theme& theme = ui.theme();
  for (const double tick : scale.ticks(28)) {
    ui.draw.horizontal(plot.x, right(plot), scale.at(tick), theme.rule);
    ui.draw.text(Point{plot.x - 6, scale.at(tick)}, tick_text(tick), font::small, theme.muted, Align::right);
  }
  ui.draw.text_upwards({plot.x - y_axis_width + 6, centre(plot).y}, title, font::small, theme.muted);
}

void describe_chart(Ui& ui, const std::string& id, const Box& box, const std::string& title,
                    const std::string& description) {
  ui.record({.id = id, .role = Role::image, .label = title, .value = description, .box = box});
}

void meter(Ui& ui, const Box& box, double fraction, Colour colour) {
  const float radius = std::min(3.0F, box.height / 2);
  ui.draw.fill(box, ui.theme().well, radius);
  const float width = box.width * static_cast<float>(std::min(fraction, 1.0));
  if (fraction > 0) ui.draw.fill({box.x, box.y, std::max(width, 2.0F), box.height}, colour, radius);
}

}  // namespace loopnest
