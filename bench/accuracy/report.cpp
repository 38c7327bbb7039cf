#include "report.hpp"

#include <print>

#include "base/text.hpp"

namespace sleuth::accuracy {
namespace {

std::string percent(int part, int whole) { return whole == 0 ? "-" : std::format("{:.1f}%", 100.0 * part / whole); }

std::string brief(const base::Json& rows) {
  return std::format("{} {}", base::counted(rows.size(), "row"), base::clip(base::dump(rows), 110));
}

}  // namespace

void Tally::add(Verdict verdict, const Trial& trial) {
  ++(verdict == Verdict::right ? right : verdict == Verdict::wrong ? wrong : declined);
  seconds += trial.seconds;
  if (!trial.printed.is_object()) return;
  const base::Json usage = trial.printed.value("usage", base::Json());
  if (!usage.is_object()) return;
  input_tokens += usage.value("input_tokens", 0);
  output_tokens += usage.value("output_tokens", 0);
}

void print_totals_header() {
  std::println("{:<12} {:<15} {:>5} {:>5} {:>5} {:>8} {:>7} {:>9} {:>8} {:>9} {:>10}", "set", "level", "asked", "right",
               "wrong", "declined", "right%", "precision", "ms each", "tokens in", "tokens out");
}

void print_totals(const std::string& set, const std::string& level, const Tally& tally) {
  const int asked = tally.right + tally.wrong + tally.declined;
  if (asked == 0) return;
  std::println("{:<12} {:<15} {:>5} {:>5} {:>5} {:>8} {:>7} {:>9} {:>8.0f} {:>9} {:>10}", set, level, asked,
               tally.right, tally.wrong, tally.declined, percent(tally.right, asked),
               percent(tally.right, tally.right + tally.wrong), 1000 * tally.seconds / asked,
               tally.input_tokens / asked, tally.output_tokens / asked);
}

void print_trial(const Question& question, Verdict verdict, const Trial& trial) {
  const base::Json printed = trial.printed.is_object() ? trial.printed : base::Json{{"error", "no JSON was printed"}};
  if (verdict == Verdict::declined) {
    std::println("declined {} [{}] {}\n    {}", question.id, question.level, question.text,
                 base::dump(printed.value("error", printed.value("answer", base::Json()))));
    return;
  }
  const base::Json& result = printed["result"];
  std::println("WRONG {} [{}] {}\n    read   {}\n    got    {}\n    wanted {}", question.id, question.level,
               question.text, base::dump(printed.value("explanation", base::Json())), brief(result.at("rows")),
               brief(question.answer));
}

}  // namespace sleuth::accuracy
