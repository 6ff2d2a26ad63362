// Layout is done by cutting boxes out of a column, in CSS pixels.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "ui/element.hpp"

namespace loopnest::inline ui {

struct Point {
  float x = 0;
  float y = 0;
};

constexpr float right(const Box& box) { return box.x + box.width; }
constexpr float bottom(const Box& box) { return box.y + box.height; }
constexpr Point centre(const Box& box) { return {box.x + box.width / 2, box.y + box.height / 2}; }

constexpr bool covers(const Box& box, Point point) {
  return point.x >= box.x && point.x < right(box) && point.y >= box.y && point.y < bottom(box);
}

inline float distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

// Smaller by this much on each side, or larger where it is negative.
constexpr Box inset(const Box& box, float x, float y) {
  return {box.x + x, box.y + y, box.width - 2 * x, box.height - 2 * y};
}

// A strip of this height across the middle.
constexpr Box middle(const Box& box, float height) { return inset(box, 0, (box.height - height) / 2); }

// These take a strip, and a gap after it, off one side of the box.
constexpr Box cut_left(Box& box, float width, float gap = 0) {
  const Box strip{box.x, box.y, width, box.height};
  box.x += width + gap;
  box.width -= width + gap;
  return strip;
}

constexpr Box cut_right(Box& box, float width, float gap = 0) {
  const Box strip{right(box) - width, box.y, width, box.height};
  box.width -= width + gap;
  return strip;
}

constexpr Box cut_top(Box& box, float height, float gap = 0) {
  const Box strip{box.x, box.y, box.width, height};
  box.y += height + gap;
  box.height -= height + gap;
  return strip;
}

constexpr Box cut_bottom(Box& box, float height, float gap = 0) {
  const Box strip{box.x, bottom(box) - height, box.width, height};
  box.height -= height + gap;
  return strip;
}

// One of `count` equal boxes side by side.
constexpr Box cell(const Box& box, std::size_t index, std::size_t count, float gap = 0) {
  const float pitch = (box.width + gap) / static_cast<float>(count);
  return {box.x + pitch * static_cast<float>(index), box.y, pitch - gap, box.height};
}

// How many of `count` boxes of at least this width go side by side, so that they fill the fewest rows evenly.
constexpr std::size_t even_row(std::size_t count, float width, float least_width, float gap) {
  const auto fitting = std::max<std::size_t>(1, static_cast<std::size_t>((width + gap) / (least_width + gap)));
  const std::size_t rows = (count - 1) / fitting + 1;
  return (count - 1) / rows + 1;
}

// Room that is filled from the top down.
struct Column {
  float x = 0;
  float y = 0;
  float width = 0;
  float floor = 0;  // how far down it may reach without making its card taller

  Box take(float height, float gap = 0) {
    const Box box{x, y, width, height};
    y += height + gap;
    return box;
  }

  // For a panel's last item: at least this tall, and taller where a neighbour has made the card so.
  Box take_rest(float least_height) {
    Box box = take(least_height);
    box.height = std::max(least_height, floor - box.y);
    return box;
  }
};

// Hands out boxes from left to right, in as many rows of a column as they need.
struct Flow {
  Column& column;
  float height = 0;
  float gap = 0;
  float row_gap = 0;
  float indent = 0;  // of each row that it starts
  Box row;           // what is left of the current one

  Box next(float width) {
    width = std::min(width, column.width - indent);
    if (row.height == 0 || width > row.width) {
      row = column.take(height, row_gap);
      cut_left(row, indent);
    }
    return cut_left(row, width, gap);
  }
};

}  // namespace loopnest::inline ui
