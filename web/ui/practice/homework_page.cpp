#include "ui/page.hpp"

namespace loopnest {

void homework_page(Ui& ui, const Box& box, App& app) { explore_page(ui, box, app); }

}  // namespace loopnest
