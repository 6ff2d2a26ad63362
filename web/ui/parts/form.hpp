// Captioned fields side by side, which wrap where the column is narrow.
#pragma once

#include "ui/parts/common.hpp"

namespace loopnest::inline ui {

class Form {
 public:
  Form(Ui& ui, Column& column, std::size_t fields, float least_width = 76);

  Box next(const std::string& caption);

  // A field of the machine, whose caption is the text of its id. While it is blank, it shows `otherwise`.
  using ChangeArch = std::function<void(Arch&, const std::string& text, const std::string& label)>;
  void machine_field(App& app, const std::string& id, std::string value, const std::string& otherwise,
                     const ChangeArch& change);
  void machine_figure(App& app, const std::string& id, std::optional<double> Arch::* figure,
                      const std::string& otherwise);

 private:
  Ui& ui_;
  Column& column_;
  std::size_t per_row_;
  std::size_t taken_ = 0;
  Box row_;
};

}  // namespace loopnest::inline ui
