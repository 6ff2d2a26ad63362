// A chart's key, in as many rows of a column as it needs.
#pragma once

#include <string>

#include "ui/kit/ui.hpp"

namespace loopnest::inline ui {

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
