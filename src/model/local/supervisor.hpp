// What sleuth and sleuth-supervisor agree on.
//
//   sleuth-supervisor OLLAMA IDLE_SECONDS
//
// It is given a listening Unix socket, and a log file as its standard error. It answers each connection with the
// server's address on one line, and the server lives for as long as any connection does: so a sleuth that is killed
// lets go of it too. It ends after IDLE_SECONDS with no connection, when the server dies, or when it is sent any byte.
#pragma once

namespace sleuth::model {

inline constexpr int supervisor_listener = 3;

}  // namespace sleuth::model
