#include "desk.hpp"

#include "base/text.hpp"

namespace sleuth::test {

Json answer_with(const std::string& sql, const std::string& sentence) {
  return {
      {"status", "answer"}, {"steps", Json::array({{{"sql", sql}, {"purpose", "Answer"}}})}, {"sentence", sentence}};
}

Desk::Desk() {
  write("orders.csv",
        "order_id,day,country,city,freight,paid\n"
        "1001,2024-01-05,Australia,Sydney,$1200.50,yes\n"
        "1002,2024-02-06,Germany,Köln,$300.00,yes\n"
        "1003,2024-03-07,Germany,Berlin,$200.00,no\n"
        "1004,2024-04-08,Iraq,Basra,$500.00,yes\n"
        "1005,2024-05-09,France,Paris,$40.00,no\n"
        "1006,2024-06-10,France,PARIS,$60.00,yes\n");
  write("items.csv",
        "order_id,product,quantity\n"
        "1001,Bolt,2\n1001,Nut,3\n1002,Bolt,5\n1003,Nut,7\n1004,Bolt,1\n1005,Nut,4\n1006,Washer,6\n");
}

Outcome Desk::replay(const std::string& question, const std::vector<Json>& replies, const Words& extra) const {
  Json script = replies;
  script.push_back(replies.back());
  write("replies.json", base::dump(Json::array({{{"question", question}, {"replies", script}}})));
  Words arguments{"orders.csv", "items.csv", question, "--fixtures", "replies.json"};
  arguments.append_range(extra);
  return run(arguments);
}

Json Desk::answer(const std::string& question, const std::string& sql, const std::string& sentence) const {
  return replay(question, {answer_with(sql, sentence)}).json();
}

std::string rows_of(const Json& answer) {
  return answer.contains("error") ? answer["error"].get<std::string>() : base::dump(answer.at("result").at("rows"));
}

std::string notes_of(const Json& answer) { return base::join(answer.at("notes").get<Words>(), "\n"); }

}  // namespace sleuth::test
