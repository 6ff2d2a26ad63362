#include "cli/output.hpp"

namespace loopnest::inline cli {

void print_json(const Json& json) { std::cout << json.text() << '\n'; }

void print_csv(const DataTable& table) { std::cout << table.csv(); }

void print_notes(std::ostream& out, const std::vector<Message>& notes) {
  for (const Message& note : notes) out << "Note: " << printable(note.text) << "\n";
}

std::vector<Message> print_heading(std::ostream& out, const std::string& heading, std::vector<Message> notes) {
  const auto about_dataflow = [](const Message& note) { return note.path == "dataflow"; };
  out << heading;
  for (const Message& note : notes) {
    if (about_dataflow(note)) out << "Note      " << printable(note.text) << "\n";
  }
  std::erase_if(notes, about_dataflow);
  return notes;
}

void put_first(std::vector<Message>& notes, const std::vector<Message>& first) {
  notes.insert(notes.begin(), first.begin(), first.end());
}

}  // namespace loopnest::inline cli
