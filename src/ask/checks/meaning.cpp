#include "ask/checks/meaning.hpp"
namespace sleuth::ask {
std::optional<Problem> find_doubt(const Inquiry&, const Worked&) { return std::nullopt; }
}  // namespace sleuth::ask
