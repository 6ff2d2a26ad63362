#include "ui/page.hpp"

namespace loopnest {

void lessons_page(Ui& ui, const Box& box, App& app) { explore_page(ui, box, app); }

}  // namespace loopnest
