// Which of the tables of core/report the Hardware page saves.
#include "app/hardware_answers.hpp"
#include "report/study_data.hpp"
#include "ui/hardware/panels.hpp"

namespace loopnest::inline ui {

DataTable sweep_table(App& app) {
  const SweepAnswer& answer = ask_sweep(app);
  return finished(answer) ? result_data(answer.last->result, answer.last->request) : DataTable();
}

DataTable tune_table(App& app) {
  const Answer<TuneRequest>* const answer = ask_tuning(app);
  return answer != nullptr && finished(*answer) ? result_data(answer->last->result, answer->last->request)
                                                : DataTable();
}

}  // namespace loopnest::inline ui
