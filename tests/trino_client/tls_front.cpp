#include "tls_front.hpp"

#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <poll.h>

#include <array>
#include <csignal>
#include <thread>

#include "support/dead_port.hpp"

namespace sleuth::test {
namespace {

template <class Thing>
using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;

void certify(SSL_CTX* context, const std::filesystem::path& path) {
  const Owned<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free);
  const Owned<X509> certificate(X509_new(), X509_free);
  const Owned<X509_NAME> name(X509_NAME_new(), X509_NAME_free);
  X509_NAME_add_entry_by_txt(name.get(), "CN", MBSTRING_ASC, reinterpret_cast<const unsigned char*>("127.0.0.1"), -1,
                             -1, 0);
  X509_set_subject_name(certificate.get(), name.get());
  X509_set_issuer_name(certificate.get(), name.get());
  X509_gmtime_adj(X509_getm_notBefore(certificate.get()), -3600);
  X509_gmtime_adj(X509_getm_notAfter(certificate.get()), 3600);
  X509_set_pubkey(certificate.get(), key.get());
  X509_sign(certificate.get(), key.get(), EVP_sha256());
  SSL_CTX_use_certificate(context, certificate.get());
  SSL_CTX_use_PrivateKey(context, key.get());
  PEM_write_bio_X509(Owned<BIO>(BIO_new_file(path.c_str(), "w"), BIO_free_all).get(), certificate.get());
}

void relay(SSL_CTX* context, int client, int plain_port) {
  const Owned<SSL> tls(SSL_new(context), SSL_free);
  SSL_set_fd(tls.get(), client);
  const base::Fd server(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const sockaddr_in place{.sin_family = AF_INET, .sin_port = htons(plain_port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
  if (SSL_accept(tls.get()) != 1 ||
      ::connect(server.get(), reinterpret_cast<const sockaddr*>(&place), sizeof place) != 0)
    return;
  std::array<pollfd, 2> ends{{{.fd = client, .events = POLLIN}, {.fd = server.get(), .events = POLLIN}}};
  std::array<char, 1 << 14> bytes{};
  while (::poll(ends.data(), ends.size(), -1) > 0) {
    const bool is_request = ends[0].revents != 0;
    const int size = is_request ? SSL_read(tls.get(), bytes.data(), bytes.size())
                                : static_cast<int>(::recv(server.get(), bytes.data(), bytes.size(), 0));
    if (size <= 0) return;
    is_request ? ::send(server.get(), bytes.data(), size, 0) : SSL_write(tls.get(), bytes.data(), size);
  }
}

}  // namespace

struct TlsFront::State {
  Owned<SSL_CTX> context{SSL_CTX_new(TLS_server_method()), SSL_CTX_free};
  DeadPort port;
  std::jthread thread;
};

TlsFront::TlsFront(int plain_port, const std::filesystem::path& certificate) : state_(std::make_unique<State>()) {
  std::signal(SIGPIPE, SIG_IGN);
  certify(state_->context.get(), certificate);
  ::listen(state_->port.socket.get(), 16);
  state_->thread = std::jthread([this, plain_port] {
    while (const base::Fd client{::accept4(state_->port.socket.get(), nullptr, nullptr, SOCK_CLOEXEC)})
      relay(state_->context.get(), client.get(), plain_port);
  });
}

TlsFront::~TlsFront() {
  ::shutdown(state_->port.socket.get(), SHUT_RDWR);
  state_->thread.join();
}

std::string TlsFront::address() const { return state_->port.address; }

}  // namespace sleuth::test
