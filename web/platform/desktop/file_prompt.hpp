// Asks for the path of a file to save or open, in a pop-up over the page.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/files.hpp"
#include "ui/kit/ui.hpp"

namespace loopnest::inline platform {

class FilePrompt {
 public:
  void save(const std::string& name, std::string bytes);
  void open();
  // Opens this file without asking, unless it cannot be read.
  void open(const std::string& path);

  void draw(Ui& ui, const Box& display);

  // The files that were opened since the last call.
  std::vector<File> take_opened();

 private:
  void ask(std::string path);
  void contents(Ui& ui, Column& column);
  // These say whether the prompt is done.
  bool write(bool replace);
  bool read();

  std::optional<std::string> unsaved_;  // empty while opening
  std::vector<File> opened_;
  std::string path_;
  std::string folder_ = ".";  // of the last file
  std::optional<Message> error_;
  bool exists_ = false;
  bool due_ = false;
};

}  // namespace loopnest::inline platform
