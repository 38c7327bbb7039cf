#include "serve/client.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <format>

#include "base/error.hpp"
#include "base/text.hpp"
#include "support/processes.hpp"

namespace sleuth::test {
namespace {

std::string unchunked(const std::string& chunks) {
  std::string body;
  for (std::size_t at = 0; at < chunks.size();) {
    const std::size_t size = std::stoul(chunks.substr(at, 16), nullptr, 16);
    at = chunks.find("\r\n", at) + 2;
    body += chunks.substr(at, size);
    at += size + 2;
  }
  return body;
}

bool has_stated_length(const std::string& reply) {
  constexpr std::string_view header = "Content-Length: ";
  const std::size_t gap = reply.find("\r\n\r\n");
  const std::size_t length = reply.find(header);
  return gap != std::string::npos && length < gap &&
         reply.size() - gap - 4 >= std::stoul(reply.substr(length + header.size(), 20));
}

}  // namespace

base::Json Reply::event(const std::string& type) const {
  base::Json last;
  for (const std::string& line : base::split(body, '\n')) {
    if (!line.starts_with("data: ")) continue;
    if (base::Json event = base::Json::parse(line.substr(6)); event["type"] == type) last = std::move(event);
  }
  return last;
}

Reply reply_on(const base::Fd& connection) {
  std::string bytes;
  std::array<char, 16384> piece{};
  while (!has_stated_length(bytes)) {
    const ssize_t size = ::read(connection.get(), piece.data(), piece.size());
    if (size <= 0) break;
    bytes.append(piece.data(), static_cast<std::size_t>(size));
  }
  const std::size_t gap = bytes.find("\r\n\r\n");
  if (gap == std::string::npos) throw base::Error("no reply: " + bytes);
  Reply reply{.status = std::stoi(bytes.substr(9, 3)), .head = bytes.substr(0, gap), .body = bytes.substr(gap + 4)};
  if (reply.head.contains("chunked")) reply.body = unchunked(reply.body);
  return reply;
}

NotebookClient::NotebookClient(const Workdir& dir, const Words& arguments) {
  Words command{"serve"};
  command.append_range(arguments);
  server = dir.start(command);
  if (!eventually([&] { return server->so_far().out.ends_with('\n'); })) throw base::Error(server->so_far().err);
  const std::string address(base::trim(server->so_far().out));
  port = std::stoi(address.substr(address.rfind(':') + 1));
  token = address.substr(address.find('#') + 1);
}

base::Fd NotebookClient::send(const std::string& method_and_path, const std::string& body, Headers headers) const {
  base::Fd connection(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in place{
      .sin_family = AF_INET, .sin_port = htons(static_cast<std::uint16_t>(port)), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (::connect(connection.get(), reinterpret_cast<const sockaddr*>(&place), sizeof place) != 0) {
    throw base::system_error("cannot connect");
  }
  headers.try_emplace("Host", std::format("127.0.0.1:{}", port));
  headers.try_emplace("Authorization", "Bearer " + token);
  headers.try_emplace("Content-Length", std::to_string(body.size()));
  std::string request = method_and_path + " HTTP/1.1\r\n";
  for (const auto& [name, value] : headers) request += value.empty() ? "" : name + ": " + value + "\r\n";
  base::write_all(connection.get(), request + "\r\n" + body, "the request");
  return connection;
}

base::Fd NotebookClient::begin(const std::string& name, const base::Json& given) const {
  return send("POST /api/" + name, base::dump(given));
}

Reply NotebookClient::call(const std::string& name, const base::Json& given) const {
  return reply_on(begin(name, given));
}

Reply NotebookClient::add(const std::string& name, const std::string& content) const {
  const base::Json id = reply_on(send("POST /api/upload?name=" + name, content)).json().at("id");
  return call("files", {{"add", base::Json::array({id})}});
}

}  // namespace sleuth::test
