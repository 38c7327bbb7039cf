#include "serve/notebook.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <format>
#include <fstream>

#include "model/local.hpp"
#include "render/report.hpp"
#include "serve/assets.hpp"
#include "serve/preview.hpp"
#include "serve/views.hpp"

namespace sleuth::serve {
namespace {

using base::Json;

constexpr std::size_t most_body_bytes = 1'000'000;
constexpr std::size_t suggestion_count = 4;

Response json_response(const Json& value, int status = 200) {
  return {.status = status, .type = "application/json", .body = base::dump(value)};
}

Json json_body(const Request& request) {
  std::string body;
  request.read_body([&](std::string_view bytes) {
    body += bytes;
    if (body.size() > most_body_bytes)
      throw base::Error(base::Fault::usage, "the text is over 1 MB long", "shorten it");
  });
  // Copying a deep value would overflow the stack.
  return Json::parse(body, [](int depth, Json::parse_event_t, Json&) {
    if (depth > 2) throw base::Error(base::Fault::usage, "the request is nested too deeply");
    return true;
  });
}

Json progress_event(std::string_view label, std::uint64_t done, std::uint64_t total) {
  return {{"type", "progress"}, {"label", label}, {"done", done}, {"total", total}};
}

}  // namespace

Notebook::Notebook(card::Sources sources, std::shared_ptr<const card::Dataset> dataset, const ask::Settings& settings)
    : limits_{.rows = settings.rows_shown, .timeout = settings.timeout},
      desk_(std::move(sources), std::move(dataset), settings) {}

Response Notebook::call(const std::string& name, const Request& request) {
  try {
    return dispatch(name, request);
  } catch (const std::exception& failure) {
    return json_response(error_view(failure, uploads_), 400);
  }
}

Response Notebook::dispatch(const std::string& name, const Request& request) {
  if (name == "upload") return json_response(upload(request));
  const Call call{json_body(request), request.stop};
  if (name == "files") return streamed(&Notebook::change_files, call);
  if (name == "ask") return streamed(&Notebook::answer, call);
  if (name == "pull") return streamed(&Notebook::download_model, call);
  if (name == "preview") return json_response(preview(*desk_.workspace()->dataset, call.given.at("table"), call.stop));
  if (name == "suggestions") return json_response(suggestions(call));
  if (name == "sorted") return json_response(sorted(call));
  if (name == "csv") return csv(call);
  if (name == "report") return {.type = "text/markdown; charset=utf-8", .body = render::report(journal_.answers())};
  if (name == "share") {
    desk_.set_share(ask::share_named(call.given.at("level").get<std::string>()));
  } else if (name == "clear") {
    desk_.forget_conversation();
    journal_.clear();
  } else if (name != "state") {
    throw base::Error(base::Fault::usage, std::format("there is no call \"{}\"", name));
  }
  return json_response(state());
}

Response Notebook::streamed(void (Notebook::*work)(const Call&, const Emit&), Call call) {
  return {.type = "text/event-stream", .stream = [this, work, call = std::move(call)](const Sink& sink) {
            const Emit emit = [&](const Json& event) { sink("data: " + base::dump(event) + "\n\n"); };
            try {
              (this->*work)(call, emit);
            } catch (const std::exception& failure) {
              emit(error_view(failure, uploads_));
            }
          }};
}

Json Notebook::state() const {
  const auto workspace = desk_.workspace();
  Json offered = Json::array();
  for (const Sample& sample : samples()) offered.push_back({{"title", sample.title}, {"summary", sample.summary}});
  return {{"edition", workspace->edition},
          {"tables", tables_view(*workspace, uploads_)},
          {"reading", reading_view(workspace->contents.reading)},
          {"model", model_view(workspace->conversation)},
          {"entries", journal_.events()},
          {"samples", offered},
          {"most_upload_bytes", most_upload_bytes}};
}

Json Notebook::upload(const Request& request) {
  const std::string name = request.query.contains("name") ? request.query.at("name") : "upload";
  require_upload_fits(name, std::strtoull(request.header("content-length").c_str(), nullptr, 10));
  SharedFile file = uploads_.store(File::Origin::upload, name, request.read_body);
  const std::scoped_lock lock(mutex_);
  arrived_[++last_upload_] = std::move(file);
  return {{"id", last_upload_}};
}

std::vector<SharedFile> Notebook::files_to_add(const Call& call) {
  std::vector<SharedFile> files;
  for (const Sample& sample : samples()) {
    if (call.given.value("sample", "") != sample.title) continue;
    for (const Sample::File& file : sample.files) {
      files.push_back(
          uploads_.store(File::Origin::sample, std::string(file.name), [&](const Sink& sink) { sink(file.content); }));
    }
  }
  const std::scoped_lock lock(mutex_);
  for (const std::size_t id : call.given.value("add", std::vector<std::size_t>{})) {
    if (auto arrived = arrived_.extract(id)) files.push_back(std::move(arrived.mapped()));
  }
  if (files.empty()) throw base::Error(base::Fault::usage, "there is no such upload or sample", "drop the file again");
  return files;
}

void Notebook::change_files(const Call& call, const Emit& emit) {
  const read::Watch watch{.stop = call.stop,
                          .progress = [&](std::string_view path, std::uint64_t done, std::uint64_t total) {
                            emit(progress_event(uploads_.without_folders(std::string(path)), done, total));
                          }};
  if (call.given.contains("remove")) return desk_.remove(call.given.at("remove"), watch);
  if (call.given.contains("reading")) {
    return desk_.read_again(with_choices(desk_.workspace()->contents.reading, call.given.at("reading")), watch);
  }
  desk_.add(files_to_add(call), watch, [&](const File& file, const base::Error& error) {
    Json refusal = error_view(error, uploads_);
    refusal.update({{"type", "refused"}, {"file", file.name}});
    emit(refusal);
  });
}

Json Notebook::suggestions(const Call& call) const {
  const auto workspace = desk_.workspace();
  const auto topic = call.given.contains("after") ? journal_.topic(call.given.at("after"), *workspace) : ask::Topic{};
  if (workspace->contents.files.empty() || !topic) return Json::array();
  return workspace->conversation.suggestions(suggestion_count, call.stop, *topic);
}

void Notebook::answer(const Call& call, const Emit& emit) {
  const auto workspace = desk_.workspace();
  if (workspace->contents.files.empty())
    throw base::Error(base::Fault::usage, "there is no file to ask about", "drop one on the page");
  const bool is_sql = call.given.contains("sql");
  const std::string text = call.given.at(is_sql ? "sql" : "question");
  ask::Conversation& conversation = workspace->conversation;
  if (call.given.contains("after")) {
    const auto topic = journal_.topic(call.given.at("after"), *workspace);
    if (!topic) throw base::Error("the files have changed since that answer", "ask the whole question again");
    conversation.return_to(*topic);
  }

  const std::size_t id = journal_.begin(*workspace);
  const Emit record = [&](const Json& event) {
    journal_.add_event(id, event);
    emit(event);
  };
  const ask::Listener listener = [&](const ask::Event& event) {
    if (const auto* result = std::get_if<ask::event::Result>(&event))
      journal_.add_step(id, result->number, result->step);
    record(event_view(event));
  };
  record({{"type", "asked"}, {"id", id}, {"text", text}, {"is_sql", is_sql}});
  const auto start = std::chrono::steady_clock::now();
  Json ending{{"type", "done"}};
  try {
    ask::Answer answer =
        is_sql ? conversation.run_sql(text, listener, call.stop) : conversation.ask(text, listener, call.stop);
    journal_.add_answer(id, std::move(answer), conversation.topic());
  } catch (const std::exception& failure) {
    ending = error_view(failure, uploads_);
  }
  ending["seconds"] = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  record(ending);
}

// The page holds only the first rows of a long result, and sorting those would not bring up the greatest.
Json Notebook::sorted(const Call& call) const {
  const auto workspace = desk_.workspace();
  ask::Step step = journal_.step(call.given.at("entry"), call.given.at("step"), workspace->contents);
  const std::string sql = std::format("SELECT * FROM (\n{}\n) ORDER BY {} {} NULLS LAST", step.sql,
                                      call.given.at("column").get<std::size_t>() + 1,
                                      call.given.value("descending", false) ? "DESC" : "ASC");
  step.result = workspace->dataset->engine().run(sql, {limits_.rows, limits_.timeout, call.stop});
  return grid_view(step);
}

Response Notebook::csv(const Call& call) const {
  const auto workspace = desk_.workspace();
  const ask::Step step = journal_.step(call.given.at("entry"), call.given.at("step"), workspace->contents);
  const base::TempFolder folder;
  const std::filesystem::path path = folder.path() / "result.csv";
  workspace->dataset->export_to(path, step.sql, {.timeout = limits_.timeout, .stop = call.stop});
  // Once open, it can be read after its folder has gone.
  const auto file = std::make_shared<std::ifstream>(path, std::ios::binary);
  return {.type = "text/csv; charset=utf-8", .stream = [file, stop = call.stop](const Sink& sink) {
            std::string piece(1 << 16, '\0');
            while (file->read(piece.data(), std::ssize(piece)).gcount() > 0) {
              base::throw_if_cancelled(stop);
              sink({piece.data(), static_cast<std::size_t>(file->gcount())});
            }
          }};
}

void Notebook::download_model(const Call& call, const Emit& emit) {
  if (!desk_.workspace()->conversation.choice().can_download) return;
  model::pull_local_model(
      model::find_local_model(),
      [&](std::string_view stage, std::uint64_t done, std::uint64_t total) {
        emit(progress_event(stage, done, total));
      },
      call.stop);
  desk_.workspace()->conversation.choose_again();
}

}  // namespace sleuth::serve
