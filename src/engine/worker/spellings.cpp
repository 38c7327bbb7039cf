#include "engine/worker/spellings.hpp"

#include "engine/worker/duckdb_classes.hpp"
#include "table/text_search.hpp"

namespace sleuth::engine::worker {
namespace {

using duckdb::FunctionData;
using duckdb::unique_ptr;

struct Sought : FunctionData {
  explicit Sought(table::TextSearch its_search) : search(std::move(its_search)) {}

  [[nodiscard]] unique_ptr<FunctionData> Copy() const override { return duckdb::make_uniq<Sought>(search); }
  [[nodiscard]] bool Equals(const FunctionData& other) const override { return search == other.Cast<Sought>().search; }

  table::TextSearch search;
};

unique_ptr<FunctionData> bind_list(duckdb::ClientContext& context, duckdb::ScalarFunction& function,
                                   duckdb::vector<unique_ptr<duckdb::Expression>>& arguments) {
  const duckdb::Value list =
      arguments[1]->IsFoldable() ? duckdb::ExpressionExecutor::EvaluateScalar(context, *arguments[1]) : duckdb::Value();
  if (list.IsNull()) throw duckdb::BinderException("folds_to needs a constant list");
  std::set<std::string> folded;
  for (const duckdb::Value& text : duckdb::ListValue::GetChildren(list)) folded.insert(text.ToString());
  duckdb::Function::EraseArgument(function, arguments, 1);
  return duckdb::make_uniq<Sought>(table::TextSearch(std::move(folded)));
}

void test_texts(duckdb::DataChunk& input, duckdb::ExpressionState& state, duckdb::Vector& result) {
  const auto& search = state.expr.Cast<duckdb::BoundFunctionExpression>().bind_info->Cast<Sought>().search;
  duckdb::UnaryExecutor::Execute<duckdb::string_t, bool>(
      input.data[0], result, input.size(),
      [&](const duckdb::string_t& text) { return search.finds({text.GetData(), text.GetSize()}); });
}

}  // namespace

void register_folds_to(const Database& database) {
  duckdb::ExtensionLoader(*database.context().db, "sleuth")
      .RegisterFunction(duckdb::ScalarFunction(
          "folds_to", {duckdb::LogicalType::VARCHAR, duckdb::LogicalType::LIST(duckdb::LogicalType::VARCHAR)},
          duckdb::LogicalType::BOOLEAN, test_texts, bind_list));
}

}  // namespace sleuth::engine::worker
