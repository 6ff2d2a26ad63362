// What a panel draws with: the shapes and elements of this frame, the pointer, the focus, and the text.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/texts.hpp"
#include "ui/element.hpp"
#include "ui/kit/drawing.hpp"

namespace loopnest::inline ui {

// What is being pointed at, which lights up in every panel.
struct Spot {
  std::optional<TensorId> tensor;
  std::optional<LevelId> level;
  std::optional<LevelId> array;  // the array of this level
  std::optional<Dim> dim;
  std::vector<std::size_t> loops;  // positions in the nest: those that multiply into a number
  // Whether the other is at this one's level or array.
  [[nodiscard]] bool same_place(const Spot& other) const {
    return (level && level == other.level) || (array && array == other.array);
  }
  bool operator==(const Spot&) const = default;
};

// What was done to a control in this frame, by pointer, keyboard or the HTML mirror alike.
struct Response {
  bool hovered = false;
  bool held = false;
  bool pressed = false;
  bool focused = false;
  int steps = 0;                    // up or down, by arrow keys
  std::optional<std::string> text;  // entered in the HTML input
  std::optional<float> scroll;      // of the HTML text area
};

// What fields remember between frames.
struct Typing {
  struct Refusal {
    std::string typed;
    std::string value;  // the field's value at the time: the refusal lapses when that changes
    Message reason;
  };
  std::map<std::string, Refusal> refusals;  // by field
  std::vector<std::string> unreported;      // refused fields that wait for field_errors()
  std::string field;                        // the one being typed in
  std::string initial;
  std::string text;
  bool several_lines = false;

  // Until its text is entered, a field has an undo of its own.
  [[nodiscard]] bool has_own_undo() const { return !field.empty() && (several_lines || text != initial); }
};

class Ui {
 public:
  using Body = std::function<void(Column&)>;

  explicit Ui(const Texts& texts) : texts_(&texts) {}

  Theme theme = theme_for(false);
  Drawing draw;
  Typing typing;
  bool locked = false;  // the problem cannot be changed: see problem_controls()
  Box corner;           // of the panel being drawn, which its heading leaves free for the export menu

  // Runs `body` with the whole display.
  void frame(const std::function<void(const Box&)>& body);
  [[nodiscard]] double seconds() const { return seconds_; }
  void request_frame() { wants_frame_ = true; }
  [[nodiscard]] bool wants_frame() const { return wants_frame_ || !actions_.empty(); }
  // Hands the shapes so far to ImGui, before it draws something of its own over them.
  void flush();

  [[nodiscard]] std::string text(std::string_view id, const MessageArgs& args = {}) const;
  [[nodiscard]] std::string text(const Message& message) const;
  [[nodiscard]] std::string_view language() const { return texts_->language(); }

  // Records something that is only read. The parent and the visibility are filled in.
  void record(Element element);
  // Records something that is operated; its look is the caller's, but for the focus ring.
  Response control(Element element);
  // What `body` records belongs to this element.
  void group(Element element, const std::function<void()>& body);
  // The controls that `body` draws change the problem. While that is locked they are disabled, and pale.
  void problem_controls(const std::function<void()>& body);
  // Pales a disabled control, once it is drawn.
  void veil(const Box& box);
  [[nodiscard]] const std::vector<Element>& elements() const { return elements_; }
  // Whether a field that has been drawn in this group holds text that was refused.
  [[nodiscard]] bool refusal_in_group() const;
  // Whether Escape was pressed, and was meant for no pop-up or field.
  [[nodiscard]] bool escaped() const { return escaped_; }
  // Scrolls to the control that has the focus, when it is next drawn.
  void reveal_focus() { reveal_focus_ = true; }
  void act(Action action) { actions_.push_back(std::move(action)); }

  [[nodiscard]] Point pointer() const { return pointer_; }
  [[nodiscard]] bool touch() const { return touch_; }
  // Whether the pointer, or the last tap, is in the box; if so, the spot lights up.
  bool pointing(const Box& box, const Spot& spot = {});
  [[nodiscard]] const Spot& lit() const { return lit_; }
  // The tensor's colour, paled while another tensor is lit.
  [[nodiscard]] Colour tensor_colour(const Workload& workload, TensorId tensor) const;
  // Shows a note beside the pointer in this frame.
  void explain(std::string title, std::string body);

  // A height is known only after drawing, so a frame uses the last one's, and is drawn again if that was wrong.
  [[nodiscard]] float recalled(const std::string& key) const;
  void remember(const std::string& key, float value);

  // A child window that scrolls, also to follow the focus. The column's floor is the bottom of the box.
  void scroll_area(const std::string& id, const Box& box, const Body& body);
  // Sends a scroll area to its top, when it is next drawn.
  void rewind(const std::string& id) { remember(id + ".rewind", 1); }
  // The last scroll area of this frame that has more below what it shows; empty if there is none.
  [[nodiscard]] const std::string& overflowing() const { return overflowing_; }
  void page_down(const std::string& id) { remember(id + ".down", 1); }
  // The height of display at which none of this frame's scroll areas would scroll.
  [[nodiscard]] float content_height() const { return content_height_; }

  // One pop-up is open at a time, until a press outside it, Escape or close_popup().
  void toggle_popup(const std::string& id);
  void close_popup();
  [[nodiscard]] bool popup_open(const std::string& id) const { return popup_ == id; }
  // Draws it below the anchor, if it is open. Its id is that of the control that opens it.
  void popup(const std::string& id, const std::string& label, const Box& anchor, float width, const Body& body);

 private:
  static constexpr Point nowhere{-1, -1};

  void take_actions();
  void read_pointer();
  void read_keys();
  void move_focus(int step, const Element* among = nullptr);
  void focus_on(const std::string& id);
  void feel_pointer(const Element& element, Response& response);
  void obey(const std::string& id, Response& response);
  void draw_explanation();

  const Texts* texts_;
  double seconds_ = 0;
  bool wants_frame_ = true;
  std::size_t flushed_ = 0;
  Box display_;
  Box clip_;
  float content_height_ = 0;
  std::string overflowing_;
  bool disabling_ = false;

  std::vector<Element> elements_;
  std::string parent_;
  std::vector<Action> actions_;
  std::vector<Action> due_;

  std::string focus_;
  bool focus_ring_ = false;    // the focus came by keyboard
  bool reveal_focus_ = false;  // it has yet to be scrolled into view
  std::optional<Box> reveal_;
  bool escaped_ = false;

  Point pointer_ = nowhere;
  bool touch_ = false;
  bool second_click_ = false;  // the last press was not the first of a double click
  std::string clicked_;        // the control that it met
  std::string clicked_before_;
  Point tapped_before_ = nowhere;
  Spot lit_;
  Spot next_lit_;
  std::string explanation_title_;
  std::string explanation_;

  std::map<std::string, float> remembered_;
  std::string popup_;
  bool popup_drawn_ = false;
  bool popup_fresh_ = false;
  bool in_popup_ = false;
};

// The bare window behind the page, a pop-up or an explanation, with no decoration, padding or navigation of ImGui's
// own. End it with ImGui::End().
void begin_window(const char* name, const Box& box, int imgui_flags = 0);

}  // namespace loopnest::inline ui
