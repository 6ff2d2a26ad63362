#include "report/data_table.hpp"

namespace loopnest::inline report {

void DataTable::column(std::string_view name) { names_.emplace_back(name); }

void DataTable::columns(std::initializer_list<const char*> names) {
  for (const char* const name : names) column(name);
}

DataTable& DataTable::skip_to(std::string_view name) {
  while (names_.at(rows_.back().size()) != name) put("");
  return *this;
}

std::string DataTable::csv() const {
  std::vector<std::vector<CsvCell>> lines(1);
  for (const std::string& name : names_) lines.front().emplace_back(name);
  for (const std::vector<CsvCell>& cells : rows_) lines.emplace_back(cells).resize(names_.size());
  return csv_text(lines);
}

void DataTable::put(std::string_view text) { rows_.back().emplace_back(std::string(text)); }
void DataTable::put(const char* text) { put(std::string_view(text)); }
void DataTable::put(Count count) { rows_.back().emplace_back(count); }
void DataTable::put(double number) { rows_.back().emplace_back(number); }
void DataTable::put(bool flag) { put(flag ? "yes" : "no"); }

}  // namespace loopnest::inline report
