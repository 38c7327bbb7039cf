#include "engine/worker/export.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <format>
#include <fstream>
#include <functional>
#include <ranges>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "engine/sql.hpp"
#include "engine/worker/first_rows.hpp"
#include "engine/worker/lines.hpp"
#include "engine/worker/pour.hpp"

namespace sleuth::engine::worker {
namespace {

constexpr std::size_t piece_size = 1 << 20;

class ExportFile {
 public:
  /// An earlier attempt may have left rows in it.
  explicit ExportFile(int descriptor) : descriptor_(descriptor) { check(::ftruncate(descriptor, 0) == 0); }

  void append(std::string_view bytes) {
    write_at(size_, bytes);
    if ((size_ + bytes.size()) / piece_size > size_ / piece_size) start_saving();
    size_ += bytes.size();
  }

  void prepend(std::string_view bytes) {
    std::string piece;
    for (std::size_t end = size_; end > 0; end -= piece.size()) {
      piece.resize(std::min(end, piece_size));
      const std::size_t start = end - piece.size();
      check(::pread(descriptor_, piece.data(), piece.size(), static_cast<off_t>(start)) == std::ssize(piece));
      write_at(start + bytes.size(), piece);
    }
    write_at(0, bytes);
    size_ += bytes.size();
  }

  /// The file may be synced once it is whole, and the disk need not wait for that.
  void start_saving() const { ::sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE); }

 private:
  static void check(bool succeeded) {
    if (!succeeded) throw base::system_error("cannot write the export");
  }

  void write_at(std::size_t offset, std::string_view bytes) const {
    check(::lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) >= 0);
    base::write_all(descriptor_, bytes, "the export");
  }

  int descriptor_;
  std::size_t size_ = 0;
};

class TextExport {
 public:
  TextExport(const Statement& statement, ExportFormat format, std::size_t wanted, ExportFile& file)
      : statement_(statement),
        lines_(statement.schema, format),
        wanted_(wanted),
        file_(file),
        lacks_mark_(format == ExportFormat::csv),
        result_{.schema = statement.schema} {}

  Result run(const Database& database) {
    write(lines_.header());
    pour(database, std::format("SELECT {} FROM {}", lines_.selection(), statement_.relation),
         {.add = std::bind_front(&TextExport::add, this), .take = std::bind_front(&TextExport::take, this)});
    return std::move(result_);
  }

 private:
  void add(duckdb::DataChunk& rows, Piece& piece) const {
    piece.row_count += lines_.append(rows, piece.text);
    if (!has_first_rows_) piece.first_rows.append_range(lines_.cells_in(rows, wanted_ - piece.first_rows.size()));
  }

  void take(Piece& piece) {
    write(piece.text);
    result_.total += piece.row_count;
    result_.rows.append_range(piece.first_rows | std::views::take(wanted_ - result_.rows.size()));
    has_first_rows_ = result_.rows.size() == wanted_;
  }

  /// Without a byte-order mark, Excel garbles every letter beyond ASCII.
  void write(std::string_view text) {
    if (lacks_mark_ && (std::ranges::fold_left(text, char{0}, std::bit_or<char>{}) & 0x80) != 0) {
      file_.prepend("\xEF\xBB\xBF");
      lacks_mark_ = false;
    }
    file_.append(text);
  }

  const Statement& statement_;
  Lines lines_;
  std::size_t wanted_;
  ExportFile& file_;
  bool lacks_mark_;
  Result result_;
  std::atomic<bool> has_first_rows_ = false;
};

Result write_parquet(const Database& database, const Statement& statement, std::size_t wanted, ExportFile& file,
                     const std::filesystem::path& draft) {
  std::vector<std::string> columns;
  columns.reserve(statement.schema.size());
  for (const Field& field : statement.schema)
    columns.push_back(std::format("c{} AS {}", columns.size(), identifier(field.name)));
  // A group of rows is held in memory, and is written by one thread.
  constexpr std::size_t group_size = 24 << 20;
  const std::size_t row_size = std::max(statement.row_size, sizeof(std::int64_t) * columns.size());
  const std::size_t rows_in_group = std::clamp<std::size_t>(group_size / row_size, 2048, 122'880);
  const std::uint64_t rows = database.execute(
      std::format("COPY (SELECT {} FROM {}) TO {} (FORMAT PARQUET, USE_TMP_FILE false, ROW_GROUP_SIZE {})",
                  base::join(columns, ", "), statement.relation, literal(draft.string()), rows_in_group));
  std::ifstream written(draft, std::ios::binary);
  for (std::string piece(piece_size, '\0'); written.read(piece.data(), std::ssize(piece)).gcount() > 0;)
    file.append({piece.data(), static_cast<std::size_t>(written.gcount())});
  std::filesystem::remove(draft);
  return {.schema = statement.schema, .rows = rows_from_the_top(database, statement, wanted), .total = rows};
}

}  // namespace

Result write_result(const Database& database, const Statement& statement, std::size_t wanted,
                    const ExportTarget& target) {
  ExportFile file(target.descriptor);
  return target.format == ExportFormat::parquet
             ? write_parquet(database, statement, wanted, file, target.scratch / "export")
             : TextExport(statement, target.format, wanted, file).run(database);
}

}  // namespace sleuth::engine::worker
