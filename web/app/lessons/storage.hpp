// The copy of the lessons' progress that outlasts a visit. An embed neither reads nor writes it.
#pragma once

#include "app/host.hpp"
#include "app/state.hpp"

namespace loopnest::inline app {

// For a state that is being opened.
State with_stored_progress(State state, const Host& host);

// Adds the state's progress to what is stored, which another tab may have added to. With `drop_work`, the stored work
// on the open step goes.
void store_progress(const State& state, Host& host, bool drop_work = false);

void forget_progress(State& state, Host& host);

}  // namespace loopnest::inline app
