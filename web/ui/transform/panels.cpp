#include "ui/transform/panels.hpp"

namespace loopnest::inline ui {

std::vector<Panel> transform_panels() {
  return {
      {"transform.headline", Place::top, transform_headline_panel, whole_row},
      {"transform.notices", Place::notice, transform_notices_panel},
      {"transform.examples", Place::question, transform_examples_panel, 260},
      {"transform.source", Place::subject, transform_source_panel, 400},
      {"transform.apply", Place::question, transform_apply_panel, 260},
      {"transform.steps", Place::question, transform_steps_panel, 260},
      {"transform.code", Place::card, transform_code_panel, 500, {}, {true}},
      {"transform.tree", Place::card, transform_tree_panel, 400, {}, {true}},
      {"transform.space", Place::card, space_panel, 440, {}, {true, space_table}},
      {"transform.dependences", Place::card, dependences_panel, 380, {}, {true, dependences_table}},
  };
}

}  // namespace loopnest::inline ui
