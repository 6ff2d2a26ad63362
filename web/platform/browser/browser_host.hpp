// The host in a browser: each call goes to an object that page.mjs provides.
#pragma once

#include <emscripten/val.h>

#include <utility>

#include "app/host.hpp"

namespace loopnest::inline platform {

class BrowserHost final : public Host {
 public:
  explicit BrowserHost(emscripten::val script) : script_(std::move(script)) {}

  Ticket submit(std::string request, int priority) override {
    return script_.call<Ticket>("submit", request, priority);
  }
  void cancel(Ticket ticket) override {
    script_.call<void>("cancel", ticket);
    std::erase_if(replies_, [ticket](const Reply& reply) { return reply.ticket == ticket; });
  }
  std::vector<Reply> take_replies() override { return std::exchange(replies_, {}); }

  void leave_link() override { script_.call<void>("leaveLink"); }
  void show_link(const std::string& fragment) override { script_.call<void>("showLink", fragment); }
  [[nodiscard]] std::string link_to(const std::string& fragment) const override {
    return script_.call<std::string>("linkTo", fragment);
  }
  void open_page(const std::string& fragment) override { script_.call<void>("openPage", fragment); }
  void copy_text(const std::string& text) override { script_.call<void>("copyText", text); }
  [[nodiscard]] bool prefers_dark() const override { return script_.call<bool>("prefersDark"); }
  [[nodiscard]] std::string language() const override { return script_.call<std::string>("language"); }

  [[nodiscard]] std::string stored(const std::string& name) const override {
    return script_.call<std::string>("stored", name);
  }
  void store(const std::string& name, const std::string& text) override { script_.call<void>("store", name, text); }

  Ticket fetch(const std::string& path) override { return script_.call<Ticket>("fetch", path); }
  void save_file(const std::string& name, const std::string& bytes) override {
    script_.call<void>("saveFile", name, emscripten::typed_memory_view(bytes.size(), bytes.data()));
  }
  void save_picture(const std::string& name, const Pixels& pixels) override {
    script_.call<void>("savePicture", name, pixels.width,
                       emscripten::typed_memory_view(pixels.bytes.size(), pixels.bytes.data()));
  }
  void choose_file() override { script_.call<void>("chooseFile"); }

  void receive(Reply reply) { add_reply(replies_, std::move(reply)); }

 private:
  emscripten::val script_;
  std::vector<Reply> replies_;
};

}  // namespace loopnest::inline platform
