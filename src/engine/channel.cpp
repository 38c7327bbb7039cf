#include "engine/channel.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>
#include <span>

namespace sleuth::engine {
namespace {

// A message is its length, with which a descriptor may travel, and then its body as MessagePack.
using Length = std::uint32_t;

struct Envelope {
  explicit Envelope(std::span<char> bytes) : content{bytes.data(), bytes.size()} {
    header.msg_iov = &content;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }

  iovec content;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{};
};

bool is_readable(int socket, Deadline deadline) {
  using std::chrono::milliseconds;
  for (auto now = Deadline::clock::now(); now < deadline; now = Deadline::clock::now()) {
    const auto wait = std::min(std::chrono::ceil<milliseconds>(deadline - now), milliseconds(3'600'000));
    pollfd watched{.fd = socket, .events = POLLIN};
    if (::poll(&watched, 1, static_cast<int>(wait.count())) > 0) return true;
  }
  return false;
}

bool fill(int socket, std::span<char> bytes, base::Fd& file, Deadline deadline) {
  while (!bytes.empty()) {
    if (!is_readable(socket, deadline)) return false;
    Envelope envelope(bytes);
    const ssize_t size = TEMP_FAILURE_RETRY(::recvmsg(socket, &envelope.header, MSG_CMSG_CLOEXEC));
    if (size <= 0) return false;
    if (const cmsghdr* control = CMSG_FIRSTHDR(&envelope.header)) {
      int descriptor = -1;
      std::memcpy(&descriptor, CMSG_DATA(control), sizeof descriptor);
      file = base::Fd(descriptor);
    }
    bytes = bytes.subspan(static_cast<std::size_t>(size));
  }
  return true;
}

}  // namespace

bool send(int socket, const base::Json& body, int file) {
  std::string bytes(sizeof(Length), '\0');
  base::Json::to_msgpack(body, bytes);
  const auto length = static_cast<Length>(bytes.size() - sizeof(Length));
  std::memcpy(bytes.data(), &length, sizeof length);

  for (std::span<char> rest = bytes; !rest.empty(); file = -1) {
    Envelope envelope(rest);
    if (file >= 0) {
      cmsghdr* control = CMSG_FIRSTHDR(&envelope.header);
      *control = {.cmsg_len = CMSG_LEN(sizeof file), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
      std::memcpy(CMSG_DATA(control), &file, sizeof file);
    } else {
      envelope.header.msg_controllen = 0;
    }
    const ssize_t size = TEMP_FAILURE_RETRY(::sendmsg(socket, &envelope.header, MSG_NOSIGNAL));
    if (size < 0) return false;
    rest = rest.subspan(static_cast<std::size_t>(size));
  }
  return true;
}

std::optional<Message> receive(int socket, Deadline deadline) {
  Message message;
  Length length = 0;
  if (!fill(socket, {reinterpret_cast<char*>(&length), sizeof length}, message.file, deadline)) return std::nullopt;
  std::string bytes(length, '\0');
  if (!fill(socket, bytes, message.file, deadline)) return std::nullopt;
  message.body = base::Json::from_msgpack(bytes);
  return message;
}

base::Json encode_columns(const std::vector<table::Column>& columns) {
  base::Json encoded = base::Json::array();
  for (const table::Column& column : columns) {
    encoded.push_back(base::Json::array({column.name, column.header, table::type_name(column.type)}));
  }
  return encoded;
}

std::vector<table::Column> decode_columns(const base::Json& encoded) {
  std::vector<table::Column> columns;
  for (const base::Json& column : encoded) {
    columns.push_back({.name = column.at(0), .header = column.at(1), .type = table::type_named(column.at(2))});
  }
  return columns;
}

base::Json encode_stats(const table::Stats& stats) {
  base::Json encoded = {{"nulls", stats.null_count},
                        {"distinct", stats.distinct_count},
                        {"is_exact", stats.distinct_is_exact},
                        {"values", base::Json::array()}};
  if (stats.min && stats.max) encoded.update({{"min", *stats.min}, {"max", *stats.max}});
  if (stats.mean) encoded["mean"] = *stats.mean;
  for (const auto& [value, count] : stats.values) encoded["values"].push_back(base::Json::array({value, count}));
  return encoded;
}

table::Stats decode_stats(const base::Json& encoded) {
  table::Stats stats{.null_count = encoded.at("nulls"),
                     .distinct_count = encoded.at("distinct"),
                     .distinct_is_exact = encoded.at("is_exact")};
  if (encoded.contains("min")) {
    stats.min = encoded.at("min").get<std::string>();
    stats.max = encoded.at("max").get<std::string>();
  }
  if (encoded.contains("mean")) stats.mean = encoded.at("mean").get<double>();
  for (const base::Json& listed : encoded.at("values")) stats.values.push_back({listed.at(0), listed.at(1)});
  return stats;
}

}  // namespace sleuth::engine
