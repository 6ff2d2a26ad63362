// A host whose background work runs only when the test says so.
#pragma once

#include <map>
#include <utility>

#include "api/run.hpp"
#include "api/task.hpp"
#include "app/host.hpp"

namespace loopnest {

class FakeHost final : public Host {
 public:
  struct Queued {
    std::string request;
    int priority = 0;
  };

  std::map<Ticket, Queued> queue;
  std::vector<Reply> replies;
  std::string link;
  std::string clipboard;
  std::string opened;
  std::string reader_language = "en";
  std::map<std::string, std::string> files;  // for fetch()
  std::map<std::string, std::string> saved;
  std::map<std::string, Pixels> pictures;
  std::string storage;  // the lessons' progress
  std::string answers;
  bool choosing = false;
  Ticket submitted = 0;

  // Answers every request whose priority is at most this, with the real core.
  void work(int priority = 100) {
    std::erase_if(queue, [&](const auto& entry) {
      if (entry.second.priority > priority) return false;
      replies.push_back({entry.first, true, 1, run(all_tasks(), entry.second.request)});
      return true;
    });
  }

  Ticket submit(std::string request, int priority) override {
    queue[++submitted] = {std::move(request), priority};
    return submitted;
  }
  void cancel(Ticket ticket) override { queue.erase(ticket); }
  std::vector<Reply> take_replies() override { return std::exchange(replies, {}); }
  void show_link(const std::string& fragment) override { link = fragment; }
  [[nodiscard]] std::string link_to(const std::string& fragment) const override { return "index.html#" + fragment; }
  void copy_text(const std::string& text) override { clipboard = text; }
  [[nodiscard]] bool prefers_dark() const override { return false; }
  [[nodiscard]] std::string language() const override { return reader_language; }
  void open_page(const std::string& fragment) override { opened = fragment; }
  Ticket fetch(const std::string& path) override {
    replies.push_back({++submitted, true, 1, files.contains(path) ? files[path] : unavailable_file(path)});
    return submitted;
  }
  void save_file(const std::string& name, const std::string& bytes) override { saved[name] = bytes; }
  void save_picture(const std::string& name, const Pixels& pixels) override { pictures[name] = pixels; }
  [[nodiscard]] std::string stored(const std::string& name) const override {
    return name == "lessons" ? storage : answers;
  }
  void store(const std::string& name, const std::string& text) override {
    (name == "lessons" ? storage : answers) = text;
  }
  void choose_file() override { choosing = true; }
};

}  // namespace loopnest
