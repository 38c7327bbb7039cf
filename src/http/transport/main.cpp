// sleuth-http.so: the only code that links libcurl.
#include <curl/curl.h>

#include <memory>
#include <string_view>

#include "http/transport.hpp"

namespace sleuth::http {
namespace {

constexpr int tick_milliseconds = 50;
constexpr long connect_seconds = 15;

template <auto Handler>
std::size_t deliver(char* bytes, std::size_t /*one*/, std::size_t size, void* receiver) {
  return (static_cast<Receiver*>(receiver)->*Handler)({bytes, size}) ? size : CURL_WRITEFUNC_ERROR;
}

void configure(CURL* easy, const Transfer& transfer, Receiver& receiver) {
  curl_easy_setopt(easy, CURLOPT_URL, transfer.url);
  curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
  if (std::string_view(transfer.method) == "POST") {
    curl_easy_setopt(easy, CURLOPT_POSTFIELDS, transfer.body.data());
    curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(transfer.body.size()));
  } else {
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, transfer.method);
  }
  curl_easy_setopt(easy, CURLOPT_USERPWD, transfer.login);
  curl_easy_setopt(easy, CURLOPT_FORBID_REUSE, transfer.keeps_connection ? 0L : 1L);
  curl_easy_setopt(easy, CURLOPT_NOPROXY, transfer.without_proxy);
  curl_easy_setopt(easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  if (transfer.certificates != nullptr) curl_easy_setopt(easy, CURLOPT_CAINFO, transfer.certificates);
  curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, connect_seconds);
  curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);  // Cancelling must not wait for a name lookup.
  curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, deliver<&Receiver::on_header>);
  curl_easy_setopt(easy, CURLOPT_HEADERDATA, &receiver);
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, deliver<&Receiver::on_body>);
  curl_easy_setopt(easy, CURLOPT_WRITEDATA, &receiver);
}

CURLcode perform(CURL* easy, Receiver& receiver) {
  // It holds the connections that are kept.
  thread_local const std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi(curl_multi_init(), curl_multi_cleanup);
  curl_multi_add_handle(multi.get(), easy);
  int running = 0;
  while (curl_multi_perform(multi.get(), &running) == CURLM_OK && running > 0 && receiver.on_tick()) {
    curl_multi_poll(multi.get(), nullptr, 0, tick_milliseconds, nullptr);
  }
  int queued = 0;
  const CURLMsg* done = curl_multi_info_read(multi.get(), &queued);
  const CURLcode code = done != nullptr ? done->data.result : CURLE_OK;
  curl_multi_remove_handle(multi.get(), easy);
  return code;
}

Trouble trouble_of(CURLcode code) {
  switch (code) {
    case CURLE_OK:
    case CURLE_WRITE_ERROR:
      return Trouble::none;
    case CURLE_URL_MALFORMAT:
    case CURLE_UNSUPPORTED_PROTOCOL:
      return Trouble::bad_address;
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
      return Trouble::untrusted;
    default:
      return Trouble::connection;
  }
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void sleuth_http_send(const Transfer& transfer, Receiver& receiver,
                                                                Ending& ending) {
  [[maybe_unused]] static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
  curl_slist* headers = nullptr;
  for (const char* header : transfer.headers) headers = curl_slist_append(headers, header);
  CURL* easy = curl_easy_init();
  curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers);
  configure(easy, transfer, receiver);
  const CURLcode code = perform(easy, receiver);
  curl_easy_cleanup(easy);
  curl_slist_free_all(headers);
  ending = {.trouble = trouble_of(code), .reason = curl_easy_strerror(code)};
}

}  // namespace sleuth::http
