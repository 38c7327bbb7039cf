#include "cli/offer.hpp"

#include <unistd.h>

#include <format>
#include <iostream>

#include "base/names.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/model.hpp"
#include "model/local.hpp"

namespace sleuth::cli {

Offer::Offer(const Call& call) : is_open_(is_terminal(STDIN_FILENO) && is_terminal(STDERR_FILENO) && !call.json) {}

ask::Answer Offer::ask(ask::Conversation& conversation, const std::string& question, const ask::Listener& listener,
                       const std::stop_token& stop) {
  try {
    return conversation.ask(question, listener, stop);
  } catch (base::Error& error) {
    if (error.fault != base::Fault::declined || !conversation.choice().can_download || !is_open_) throw;
    const std::string hint = std::exchange(error.hint, "");
    print_error(error);
    const model::LocalModel local = model::find_local_model();
    is_open_ = is_accepted(local.label());  // A download that fails may be tried again.
    if (!is_open_) throw base::Error(base::Fault::declined, "not answered", hint);
    download_local_model(local, stop);
  }
  conversation.choose_again();
  return conversation.ask(question, listener, stop);
}

bool Offer::is_accepted(const std::string& model) {
  print_aside(
      std::format("\nA local model can try this question, and nothing leaves this machine.\nDownload {}? [y/N] ",
                  base::printable(model)));
  std::string reply;
  std::getline(std::cin, reply);
  reply = base::trim(reply);
  const std::string first_word = base::split(base::snake_case(reply) + '_', '_').front();
  if ((reply.contains(' ') || reply.starts_with('.')) && !base::is_one_of(first_word, {"yes", "no"}))
    other_reply_ = reply;
  return base::is_one_of(base::lower(reply), {"y", "yes", "yes please"});
}

}  // namespace sleuth::cli
