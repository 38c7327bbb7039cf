#include "errands.hpp"

#include <algorithm>
#include <format>

namespace sleuth::speed {
namespace {

std::vector<Errand> on_any_shape() {
  return {
      {"sample", {"sample", ""}, "FROM file LIMIT 5", "frame.head(5)", figures_of_names},
      {"random sample", {"sample", "", "--random"}, "FROM file USING SAMPLE 5", "frame.collect().sample(5).lazy()"},
      {"count",
       {"count", "", "--where", "amount > 4000"},
       "SELECT count(*) AS count FROM file WHERE amount > 4000",
       "frame.filter(col('amount') > 4000).select(count=pl.len())",
       figures_of_record},
      {"profile of an id",
       {"profile", "", "--column", "id"},
       "SELECT count(DISTINCT id) AS distinct_count, max(id) AS max, avg(id) AS mean FROM file",
       "frame.select(distinct_count=col('id').n_unique(), max=col('id').max(), mean=col('id').mean())",
       figures_of_record},
      {"distinct amounts",
       {"distinct", "", "--column", "amount"},
       "SELECT count(DISTINCT amount) AS total_distinct FROM file",
       "frame.select(total_distinct=col('amount').n_unique())",
       figures_of_record},
      {"duplicate ids",
       {"find-duplicates", "", "--columns", "id"},
       "SELECT count(*) AS total FROM (SELECT id FROM file GROUP BY id HAVING count(*) > 1)",
       "frame.group_by('id').len().filter(col('len') > 1).select(total=pl.len())",
       figures_of_record},
      {"filter, sorted",
       {"filter", "", "--where", "amount > 4000", "--order-by", "amount"},
       "FROM file WHERE amount > 4000 ORDER BY amount, id LIMIT 50",
       "frame.filter(col('amount') > 4000).bottom_k(50, by=['amount', 'id'])",
       figures_of_names},
      {"median by group",
       {"aggregate", "", "--group-by", "region", "--metrics", "amount:median"},
       "SELECT region, median(amount) FROM file GROUP BY 1",
       "frame.group_by('region').agg(col('amount').median())",
       figures_of_rows},
      {"question that names a value",
       {"", "total amount in north", "--json", "--model", "builtin"},
       "SELECT sum(amount) FROM file WHERE region = 'North'",
       "frame.filter(col('region') == 'North').select(col('amount').sum())",
       figures_of_cell},
  };
}

Errand by_month(const std::string& date) {
  return {
      "totals by month",
      {"aggregate", "", "--group-by", date + ":month", "--metrics", "amount:sum"},
      std::format("SELECT date_trunc('month', {})::DATE, sum(amount) FROM file GROUP BY 1", date),
      std::format("frame.group_by(col('{}').str.slice(0, 7)).agg(col('amount').sum()).with_columns(pl.first() + '-01')",
                  date),
      figures_of_rows};
}

Errand profile_of_text(const std::string& text) {
  return {"profile of a text",
          {"profile", "", "--column", text},
          std::format("SELECT count(*) OVER () AS distinct_count FROM file WHERE {0} IS NOT NULL GROUP BY {0} "
                      "ORDER BY count(*) DESC LIMIT 10",
                      text),
          std::format("frame.drop_nulls('{0}').group_by('{0}').len().select(distinct_count=pl.len() + 0 * "
                      "col('len').top_k(10).sum())",
                      text),
          figures_of_record};
}

Errand top_customers() {
  return {"question on the top 5 of 200,000",
          {"", "top 5 customers by amount", "--json", "--model", "builtin"},
          "SELECT customer, sum(amount) FROM file GROUP BY 1 ORDER BY 2 DESC LIMIT 5",
          "frame.group_by('customer').agg(col('amount').sum()).top_k(5, by='amount')",
          figures_of_rows};
}

Errand export_as(const std::string& extension, const std::filesystem::path& folder) {
  const std::string path = folder / ("exported." + extension);
  return {"export of a sixth as " + extension,
          {"filter", "", "--where", "region = 'North'", "--export", path},
          std::format("COPY (FROM file WHERE region = 'North') TO '{}'", path),
          std::format("frame.filter(col('region') == 'North').sink_{}('{}', lazy=True)",
                      extension == "jsonl" ? "ndjson" : extension, path),
          {},
          path};
}

}  // namespace

std::vector<Errand> errands_for(const Shape& shape, const std::filesystem::path& folder) {
  std::vector<Errand> errands = on_any_shape();
  const auto has = [&](const char* name) { return std::ranges::contains(shape.columns, name, &Column::name); };
  if (has("ordered") || has("opened")) errands.push_back(by_month(has("ordered") ? "ordered" : "opened"));
  if (has("comment") || has("title")) errands.push_back(profile_of_text(has("comment") ? "comment" : "title"));
  if (has("customer")) errands.push_back(top_customers());
  for (const char* extension : {"csv", "jsonl", "parquet"}) errands.push_back(export_as(extension, folder));
  Errand& replacing = errands.emplace_back(export_as("csv", folder));
  replacing.work += ", over an earlier one";
  replacing.removed.clear();
  return errands;
}

}  // namespace sleuth::speed
