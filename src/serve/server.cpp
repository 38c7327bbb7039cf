#include "serve/server.hpp"

#include "serve/assets.hpp"
#include "serve/gate.hpp"

namespace sleuth::serve {
namespace {

constexpr std::string_view calls = "/api/";

std::unique_ptr<HttpServer> listen(std::optional<int> port) {
  const std::map<std::string, std::string> headers{
      {"Content-Security-Policy",
       "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; connect-src 'self'; "
       "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"},
      {"Cross-Origin-Opener-Policy", "same-origin"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"Referrer-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
      {"Cache-Control", "no-store"}};
  try {
    return std::make_unique<HttpServer>(port.value_or(usual_port), headers);
  } catch (const base::Error&) {
    if (port) throw;
    return std::make_unique<HttpServer>(0, headers);
  }
}

Response refusal(int status, const std::string& reason) {
  return {.status = status, .type = "text/plain; charset=utf-8", .body = reason + "\n"};
}

Response respond(Notebook& notebook, const Gate& gate, const Request& request) {
  if (!is_from_here(request))
    return refusal(403, "This notebook answers only its own page, at 127.0.0.1 or localhost.");
  if (request.method == "POST" && request.path.starts_with(calls)) {
    if (!gate.admits(request)) return refusal(401, "Open the address that `sleuth serve` printed.");
    return notebook.call(request.path.substr(calls.size()), request);
  }
  // The page itself holds nothing of the user's.
  const bool is_read = request.method == "GET" || request.method == "HEAD";
  if (auto file = is_read ? page_file(request.path) : std::nullopt) return std::move(*file);
  return refusal(404, "There is nothing here.");
}

}  // namespace

void serve(Notebook& notebook, std::optional<int> port, const std::function<void(const Addresses&)>& on_listening,
           const std::stop_token& stop) {
  const std::unique_ptr<HttpServer> server = listen(port);
  const Gate gate(server->port());
  // At once, since a stalled connection can keep the destructors from ever running.
  const std::stop_callback on_stop(stop, [&] { notebook.delete_uploads(); });
  on_listening({gate.address(), gate.launch_address()});
  server->run([&](const Request& request) { return respond(notebook, gate, request); }, stop);
}

}  // namespace sleuth::serve
