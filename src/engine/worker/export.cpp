#include "engine/worker/export.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <format>
#include <fstream>
#include <future>
#include <mutex>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "engine/sql.hpp"
#include "engine/worker/lines.hpp"

namespace sleuth::engine::worker {
namespace {

constexpr std::size_t piece_size = 1 << 20;

class ExportFile {
 public:
  /// An earlier attempt may have left rows in it.
  explicit ExportFile(int descriptor) : descriptor_(descriptor) { check(::ftruncate(descriptor, 0) == 0); }

  void append(std::string_view bytes) {
    write_at(size_, bytes);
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

  /// The file is synced once it is whole, and the disk need not wait for that.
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

/// Threads take turns to fetch some rows, spell them side by side, and write them in the order in which they fetched.
class TextExport {
 public:
  TextExport(const Database& database, const Statement& statement, ExportFormat format, ExportFile& file)
      : lines_(statement.schema, format),
        stream_(database, std::format("SELECT {} FROM {}", lines_.selection(), statement.relation)),
        file_(file),
        lacks_mark_(format == ExportFormat::csv) {}

  std::uint64_t run() {
    constexpr std::size_t most_threads = 4;  // More would wait for rows.
    write(lines_.header());
    base::in_parallel(most_threads, {}, [&](std::size_t, std::size_t) {
      for (std::string text; write_some(text);) file_.start_saving();
    });
    return rows_;
  }

 private:
  bool write_some(std::string& text) {
    std::unique_lock fetching(mutex_);
    std::vector<DataChunk> chunks;
    for (std::size_t size = 0; size < piece_size;) {
      DataChunk chunk = stream_.next();
      if (!chunk) break;
      rows_ += duckdb_data_chunk_get_size(chunk.get());
      size += lines_.size_of(chunk.get());
      chunks.push_back(std::move(chunk));
    }
    if (chunks.empty()) return false;
    std::promise<void> written;  // A failure breaks it, so that no thread waits for ever.
    const std::future<void> turn = std::exchange(last_written_, written.get_future());
    fetching.unlock();

    text.clear();
    for (const DataChunk& chunk : chunks) lines_.append(chunk.get(), text);
    if (turn.valid()) turn.wait();
    write(text);
    written.set_value();
    return true;
  }

  /// Without a byte-order mark, Excel garbles every letter beyond ASCII.
  void write(std::string_view text) {
    if (lacks_mark_ && (std::ranges::fold_left(text, char{0}, std::bit_or<char>{}) & 0x80) != 0) {
      file_.prepend("\xEF\xBB\xBF");
      lacks_mark_ = false;
    }
    file_.append(text);
  }

  Lines lines_;
  Stream stream_;
  ExportFile& file_;
  bool lacks_mark_;
  std::mutex mutex_;
  std::future<void> last_written_;
  std::uint64_t rows_ = 0;
};

std::uint64_t write_parquet(const Database& database, const Statement& statement, ExportFile& file,
                            const std::filesystem::path& draft) {
  std::vector<std::string> columns;
  columns.reserve(statement.schema.size());
  for (const Field& field : statement.schema)
    columns.push_back(std::format("c{} AS {}", columns.size(), identifier(field.name)));
  const std::uint64_t rows =
      database.execute(std::format("COPY (SELECT {} FROM {}) TO {} (FORMAT PARQUET, USE_TMP_FILE false)",
                                   base::join(columns, ", "), statement.relation, literal(draft.string())));
  std::ifstream written(draft, std::ios::binary);
  for (std::string piece(piece_size, '\0'); written.read(piece.data(), std::ssize(piece)).gcount() > 0;) {
    file.append({piece.data(), static_cast<std::size_t>(written.gcount())});
    file.start_saving();
  }
  std::filesystem::remove(draft);
  return rows;
}

}  // namespace

std::uint64_t write_result(const Database& database, const Statement& statement, ExportFormat format, int descriptor,
                           const std::filesystem::path& scratch) {
  ExportFile file(descriptor);
  return format == ExportFormat::parquet ? write_parquet(database, statement, file, scratch / "export")
                                         : TextExport(database, statement, format, file).run();
}

}  // namespace sleuth::engine::worker
