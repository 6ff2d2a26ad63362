// The layers for a spreadsheet, in the order shown.
#include "app/network_layers.hpp"
#include "report/study_data.hpp"
#include "ui/network/panels.hpp"

namespace loopnest::inline ui {

DataTable layers_table(App& app) {
  const NetworkAnswer& answer = network_answer(app);
  if (!finished(answer)) return {};
  const SolvedNetwork& solved = *answer.last;
  return network_data(solved.result, solved.request, nullptr, sorted_layers(solved, app.state().view.network));
}

}  // namespace loopnest::inline ui
