// How a verb's answer leaves: as its request, as JSON, as CSV, or as tables with notes. It also includes what
// every verb needs to print.
#pragma once

#include <algorithm>
#include <format>
#include <iostream>
#include <string>
#include <vector>

#include "base/names.hpp"
#include "cli/flags/flags.hpp"
#include "cli/terminal.hpp"
#include "report/groups.hpp"
#include "report/tables.hpp"

namespace loopnest::inline cli {

// On one line.
void print_json(const Json& json);

void print_csv(const DataTable& table);

// A line each, which begins "Note:".
void print_notes(std::ostream& out, const std::vector<Message>& notes);

// Prints the heading and then the notes about the dataflow, which explain the tables to come. Gives the other notes.
std::vector<Message> print_heading(std::ostream& out, const std::string& heading, std::vector<Message> notes);

void put_first(std::vector<Message>& notes, const std::vector<Message>& first);

// For a request whose result has print_result and result_data. Notes keep out of the way of what a program will read.
void answer(const Flags& flags, const auto& request, const std::string& heading, std::vector<Message> notes,
            auto work) {
  if (flags.print_request) {
    print_json(encode(request));
    return print_notes(std::cerr, notes);
  }
  auto result = work(request);
  if constexpr (requires { result.warnings; }) {
    put_first(result.warnings, notes);
    notes = flags.json ? std::vector<Message>() : result.warnings;
  } else if constexpr (requires { result.notes; }) {
    if (!flags.json) append(notes, result.notes);
  }
  if (flags.json) {
    print_json(encode(result, request));
  } else if (flags.csv) {
    print_csv(result_data(result, request));
  } else {
    notes = print_heading(std::cout, heading, std::move(notes));
    print_result(std::cout, result, request);
  }
  print_notes(flags.json || flags.csv ? std::cerr : std::cout, notes);
}

}  // namespace loopnest::inline cli
