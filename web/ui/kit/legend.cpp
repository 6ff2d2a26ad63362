#include "ui/kit/legend.hpp"

namespace loopnest::inline ui {

void Legend::title(const std::string& text) {
  ui_.draw.text(flow_.next(text_width(text, font::small_strong)), text, font::small_strong, ui_.theme().ink);
}

Box Legend::entry(const std::string& text, float sample_width, const Spot& spot) {
  constexpr float gap = 5;
  Box box = flow_.next(sample_width + gap + text_width(text, font::small));
  ui_.pointing(box, spot);
  const Box sample = cut_left(box, sample_width, gap);
  ui_.draw.text(box, text, font::small, ui_.theme().muted);
  return sample;
}

void Legend::swatch(const std::string& text, Colour colour, const Spot& spot) {
  ui_.draw.fill(middle(entry(text, 10, spot), 10), colour, 2);
}

void Legend::line(const std::string& text, Colour colour) { ui_.draw.fill(middle(entry(text, 14), 3), colour, 1); }

}  // namespace loopnest::inline ui
