// What the explorer needs from the browser or the desktop around it.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/immovable.hpp"

namespace loopnest::inline app {

using Ticket = std::int32_t;

// News of a request that runs in the background.
struct Reply {
  Ticket ticket = 0;
  bool done = false;
  double progress = 0;
  std::string json;  // when done, the result or the error; before that, the best so far or nothing
};

// Newer news of a request replaces older, so that little piles up while a hidden window draws no frames.
inline void add_reply(std::vector<Reply>& replies, Reply reply) {
  std::erase_if(replies, [&](const Reply& older) { return older.ticket == reply.ticket; });
  replies.push_back(std::move(reply));
}

// What a reply holds where Host::fetch cannot read the file.
std::string unavailable_file(const std::string& path);

// Rows from the top, of four bytes a pixel: red, green, blue and an opaque alpha.
struct Pixels {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;
};

class Host : Immovable {
 public:
  virtual ~Host() = default;

  // Starts a JSON request in the background. Lower `priority` runs first, and requests run side by side where the host
  // has several workers. A reply makes the host draw a frame.
  virtual Ticket submit(std::string request, int priority) = 0;
  // The job is dropped after its current slice, and no more replies come for it.
  virtual void cancel(Ticket ticket) = 0;
  virtual std::vector<Reply> take_replies() = 0;

  // The link that was last shown stays behind in the browser's history, and the next begins a new entry.
  virtual void leave_link() {}
  // Puts the text after '#' in the address bar. May be called on every edit: the host debounces.
  virtual void show_link(const std::string& fragment) = 0;
  // The address that opens this fragment.
  [[nodiscard]] virtual std::string link_to(const std::string& fragment) const = 0;
  // Opens the whole explorer at this fragment, outside an embed's frame.
  virtual void open_page(const std::string& fragment) = 0;
  virtual void copy_text(const std::string& text) = 0;
  [[nodiscard]] virtual bool prefers_dark() const = 0;
  // The reader's language, such as "zh-CN".
  [[nodiscard]] virtual std::string language() const = 0;

  // Reads a file that lies beside the explorer, such as "lessons/index.json". The reply holds its bytes, or an error.
  virtual Ticket fetch(const std::string& path) = 0;

  // A text that outlasts the visit, such as "lessons"; empty where there is none, or nowhere to keep it.
  [[nodiscard]] virtual std::string stored(const std::string& /*name*/) const { return {}; }
  virtual void store(const std::string& /*name*/, const std::string& /*text*/) {}

  // Offers a file to the user.
  virtual void save_file(const std::string& name, const std::string& bytes) = 0;
  // The same, for a picture that the host writes as PNG.
  virtual void save_picture(const std::string& name, const Pixels& pixels) = 0;
  // Asks the user for files, which then go to Explorer::open_files.
  virtual void choose_file() = 0;
};

}  // namespace loopnest::inline app
