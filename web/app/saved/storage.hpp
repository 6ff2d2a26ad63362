// What outlasts a visit: the lessons' progress, and answers to homework. An embed neither reads nor writes them.
#pragma once

#include "app/host.hpp"
#include "app/state.hpp"

namespace loopnest::inline app {

// For a state that is being opened.
State with_stored_progress(State state, const Host& host);
// Only the answer, which homework gets unless it has one.
State with_stored_answer(State state, const Host& host);

// Stores an edit to the answer of the homework on show. Only the latest answers are kept.
void store_answer(const State& before, const State& edited, Host& host);

// Adds the state's progress to what is stored, which another tab may have added to. With `drop_work`, the stored work
// on the open step goes.
void store_progress(const State& state, Host& host, bool drop_work = false);

void forget_progress(State& state, Host& host);

}  // namespace loopnest::inline app
