#include "engine/worker/pour.hpp"

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "engine/worker/duckdb_classes.hpp"

namespace sleuth::engine::worker {
namespace {

using duckdb::ClientContext;
using duckdb::ExecutionContext;
using duckdb::unique_ptr;

/// Puts pieces in order. Each thread works through numbered batches of rows, in ascending order.
class Queue {
 public:
  explicit Queue(const Mould& mould) : mould_(mould) {}

  /// Nothing is taken out of turn for a thread that has yet to say which batch it has.
  void enter() {
    const std::scoped_lock lock(mutex_);
    at_work_.insert(0);
  }

  /// Takes a piece of `batch`, from a thread that goes on to `next`, which may be the same one.
  void hand_in(Piece& piece, std::uint64_t batch, std::optional<std::uint64_t> next, const ClientContext& context) {
    constexpr std::size_t most_waiting_bytes = 32 << 20;
    std::unique_lock lock(mutex_);
    // A failure on another thread interrupts this one, with no signal.
    while (waiting_bytes_ > most_waiting_bytes && batch != *at_work_.begin() && !context.interrupted)
      moved_on_.wait_for(lock, std::chrono::milliseconds(10));
    waiting_bytes_ += piece.text.size();
    waiting_.emplace(batch, std::exchange(piece, {}));
    at_work_.erase(at_work_.find(batch));
    if (next) at_work_.insert(*next);
    while (!waiting_.empty() && (at_work_.empty() || waiting_.begin()->first <= *at_work_.begin())) {
      Piece due = std::move(waiting_.extract(waiting_.begin()).mapped());
      waiting_bytes_ -= due.text.size();
      take(due);
      piece.text = std::move(due.text);  // Its memory serves again.
      piece.text.clear();
    }
    moved_on_.notify_all();
  }

  /// DuckDB would keep only its message.
  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void take(Piece& piece) try { mould_.take(piece); } catch (const base::Error&) {
    failure_ = std::current_exception();
    throw;
  }

  const Mould& mould_;
  std::mutex mutex_;
  std::condition_variable moved_on_;
  std::multiset<std::uint64_t> at_work_;
  std::multimap<std::uint64_t, Piece> waiting_;
  std::size_t waiting_bytes_ = 0;
  std::exception_ptr failure_;
};

struct Hand : duckdb::LocalSinkState {
  Piece piece;
  std::uint64_t batch = 0;
};

class Collector : public duckdb::PhysicalResultCollector {
 public:
  Collector(ClientContext& context, duckdb::PreparedStatementData& query, const Mould& mould, Queue& queue)
      : PhysicalResultCollector(*query.physical_plan, query),
        context_(context),
        mould_(mould),
        queue_(queue),
        is_ordered_(duckdb::PhysicalPlanGenerator::PreserveInsertionOrder(context, plan)),
        has_batches_(is_ordered_ && duckdb::PhysicalPlanGenerator::UseBatchIndex(context, plan)) {}

  [[nodiscard]] bool ParallelSink() const override { return has_batches_ || !is_ordered_; }
  [[nodiscard]] bool SinkOrderDependent() const override { return !ParallelSink(); }
  [[nodiscard]] duckdb::OperatorPartitionInfo RequiredPartitionInfo() const override {
    return duckdb::OperatorPartitionInfo(has_batches_);
  }

  unique_ptr<duckdb::LocalSinkState> GetLocalSinkState(ExecutionContext&) const override {
    queue_.enter();
    return duckdb::make_uniq<Hand>();
  }

  duckdb::SinkResultType Sink(ExecutionContext&, duckdb::DataChunk& rows,
                              duckdb::OperatorSinkInput& input) const override {
    constexpr std::size_t piece_size = 1 << 20;
    auto& hand = input.local_state.Cast<Hand>();
    mould_.add(rows, hand.piece);
    if (hand.piece.text.size() >= piece_size) queue_.hand_in(hand.piece, hand.batch, hand.batch, context_);
    return duckdb::SinkResultType::NEED_MORE_INPUT;
  }

  duckdb::SinkNextBatchType NextBatch(ExecutionContext&, duckdb::OperatorSinkNextBatchInput& input) const override {
    auto& hand = input.local_state.Cast<Hand>();
    const std::uint64_t next = hand.partition_info.batch_index.GetIndex();
    queue_.hand_in(hand.piece, std::exchange(hand.batch, next), next, context_);
    return duckdb::SinkNextBatchType::READY;
  }

  duckdb::SinkCombineResultType Combine(ExecutionContext&, duckdb::OperatorSinkCombineInput& input) const override {
    auto& hand = input.local_state.Cast<Hand>();
    queue_.hand_in(hand.piece, hand.batch, std::nullopt, context_);
    return duckdb::SinkCombineResultType::FINISHED;
  }

  unique_ptr<duckdb::QueryResult> GetResult(duckdb::GlobalSinkState&) const override {
    return duckdb::make_uniq<duckdb::MaterializedQueryResult>(
        statement_type, properties, names, CreateCollection(context_), context_.GetClientProperties());
  }

 private:
  ClientContext& context_;
  const Mould& mould_;
  Queue& queue_;
  bool is_ordered_;
  bool has_batches_;
};

}  // namespace

void pour(const Database& database, const std::string& select, const Mould& mould) {
  Queue queue(mould);
  auto& collector = duckdb::ClientConfig::GetConfig(database.context()).get_result_collector;
  collector = [&](ClientContext& context, duckdb::PreparedStatementData& query) {
    return duckdb::make_uniq<Collector>(context, query, mould, queue);
  };
  try {
    database.execute(select);
    collector = nullptr;
  } catch (...) {
    collector = nullptr;
    queue.rethrow_failure();
    throw;
  }
}

}  // namespace sleuth::engine::worker
