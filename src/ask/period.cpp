#include "ask/period.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

#include "ask/mentions.hpp"
#include "ask/prompt/card.hpp"
#include "base/text.hpp"
#include "plan/words/vocabulary.hpp"

namespace sleuth::ask {
namespace {

struct Named {
  std::vector<int> years;
  std::vector<int> quarters;
  std::vector<int> months;
  std::vector<int> days;
  bool has_other_numbers = false;
};

// "5", "05" or "5th".
bool is_day(const std::string& word) {
  const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
  return digits > 0 && digits <= 2;
}

Named named_in(const Words& words) {
  Named named;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const std::string before = i > 0 ? words[i - 1] : "";
    const bool is_number = word.find_first_not_of("0123456789") == std::string::npos;
    const bool is_year = is_number && word.size() == 4 && (word.starts_with("19") || word.starts_with("20")) &&
                         !among("over under above below than", before);
    if (is_year) named.years.push_back(std::stoi(word));
    if (is_year && i + 1 < words.size() && is_day(words[i + 1])) {
      named.months.push_back(std::stoi(words[i + 1]));
      if (i + 2 < words.size() && is_day(words[i + 2])) named.days.push_back(std::stoi(words[i + 2]));
      named.has_other_numbers |= !among("on at for in", before) || named.months.back() > 12;
    }
    if (among("q1 q2 q3 q4", word)) named.quarters.push_back(word[1] - '0');
    const auto month = std::ranges::find_if(base::month_names, [&](std::string_view name) {
      return word == name || word == name.substr(0, 3) || (word == "sept" && name == "september");
    });
    if (month != base::month_names.end() && (word != "may" || among("in of for during since to and vs", before))) {
      named.months.push_back(static_cast<int>(month - base::month_names.begin()) + 1);
      const bool leads = is_day(before);
      if (!leads && (i + 1 == words.size() || !is_day(words[i + 1]))) continue;
      named.days.push_back(std::stoi(leads ? before : words[i + 1]));
      named.has_other_numbers |= !among("on at", leads && i > 1 ? words[i - 2] : before);
    }
  }
  return named;
}

// "Last month" as a count of months since year 0; or the data's own last one, if it ends before that.
std::string name_relative(const Inquiry& inquiry, card::ColumnId column, Named& named) {
  for (const auto& [unit, span] : {std::pair("month", 1), {"quarter", 3}, {"year", 12}}) {
    const bool is_last = any_among(std::format("last_{0} previous_{0}", unit), inquiry.question.words);
    if (!is_last && !any_among(std::format("this_{}", unit), inquiry.question.words)) continue;
    const auto& today = inquiry.settings.today;
    const int asked =
        (static_cast<int>(today.year()) * 12 + static_cast<int>(static_cast<unsigned>(today.month())) - 1) / span -
        (is_last ? 1 : 0);
    int taken = asked;
    inquiry.dataset.measure({column}, inquiry.stop);
    if (const auto& end = column_at(inquiry.dataset, column).stats.max; end && inquiry.share != Share::schema) {
      taken = std::min(asked, (std::stoi(*end) * 12 + std::stoi(end->substr(5)) - 1) / span);
    }
    const int month = taken * span % 12;
    named.years.push_back(taken * span / 12);
    std::string label = std::to_string(named.years.back());
    if (span == 1) named.months.push_back(month + 1);
    if (span == 3) named.quarters.push_back(month / 3 + 1);
    if (span != 12)
      label.insert(0, span == 1 ? capitalised(std::string(base::month_names.at(static_cast<std::size_t>(month)))) + " "
                                : std::format("Q{} ", month / 3 + 1));
    return taken == asked
               ? ""
               : std::format("The data ends before {} {}, so this is {}.", is_last ? "last" : "this", unit, label);
  }
  return {};
}

// A verb says more than the noun that names the table: "orders shipped in May".
auto claim_of(const Inquiry& inquiry, const std::vector<Mention>& mentions, card::ColumnId date) {
  const table::Table& table = inquiry.dataset.tables()[date.table];
  const Words words = words_of(table.columns[date.column].name);
  const auto points_to_it = [&](std::set<card::ColumnId> Mention::* columns, bool may_name_a_table) {
    return std::ranges::any_of(mentions, [&](const Mention& mention) {
      const bool is_a_noun = !mention.tables.empty() && !mention.word.ends_with("ed");
      return (mention.*columns).contains(date) && !mention.cues.has(plan::Cue::generic) &&
             (may_name_a_table || !is_a_noun);
    });
  };
  const bool is_its_outcome = any_among("won lost closed completed finished resolved", inquiry.question.words) &&
                              any_among("close closed end ended completed completion finished resolved", words);
  const bool is_secondary =
      any_among("birth dob born", words) ||
      std::ranges::any_of(words, [](const std::string& word) { return plan::is_a(word, plan::Cue::later_date); });
  return std::tuple(words.size() > 1 && std::ranges::contains_subrange(inquiry.question.words, words),
                    points_to_it(&Mention::named, false), is_its_outcome, points_to_it(&Mention::hinted, false),
                    !is_secondary, table.row_count, points_to_it(&Mention::named, true),
                    words.size() == 1 && plan::is_a(words[0], plan::Cue::main_date));
}

}  // namespace

std::optional<card::ColumnId> date_column(const Inquiry& inquiry) {
  const std::vector<Mention> mentions = mentions_in(inquiry);
  std::vector<card::ColumnId> dates;
  const auto& tables = inquiry.dataset.tables();
  for (std::size_t t = 0; t < tables.size(); ++t) {
    for (std::size_t c = 0; c < tables[t].columns.size(); ++c) {
      if (tables[t].columns[c].type.is_dated()) dates.push_back({t, c});
    }
  }
  const auto claim = [&](card::ColumnId date) { return claim_of(inquiry, mentions, date); };
  return dates.empty() ? std::nullopt : std::optional(std::ranges::max(dates, {}, claim));
}

std::optional<Period> period_in(const Inquiry& inquiry) {
  const auto column = date_column(inquiry);
  if (!column || any_among("since before after until till between through half", inquiry.question.words))
    return std::nullopt;
  Named named = named_in(inquiry.question.words);
  const std::string remark = name_relative(inquiry, *column, named);
  if (named.has_other_numbers || named.years.size() > 1 || named.quarters.size() + named.months.size() > 1)
    return std::nullopt;
  Words conditions;
  std::vector<Period::Part> parts;
  for (const auto& [part, values] :
       {std::pair("year", named.years), {"quarter", named.quarters}, {"month", named.months}, {"day", named.days}}) {
    if (values.empty()) continue;
    parts.push_back({part, values[0]});
    conditions.push_back(std::format("{}({}) = {}", part, qualified_name(inquiry.dataset, *column), values[0]));
  }
  return conditions.empty() ? std::nullopt
                            : std::optional(Period{*column, parts, base::join(conditions, " AND "), remark});
}

std::string finest_part_named(const Question& question) {
  const Named named = named_in(question.words);
  if (!named.months.empty()) return "month";
  return named.quarters.empty() ? "year" : "quarter";
}

bool names_a_time(const Question& question) {
  const Named named = named_in(question.words);
  return !named.years.empty() || !named.quarters.empty() || !named.months.empty() ||
         any_among(
             "last_month last_quarter last_year last_week this_month this_quarter this_year this_week today yesterday "
             "ytd h1 h2",
             question.words);
}

}  // namespace sleuth::ask
