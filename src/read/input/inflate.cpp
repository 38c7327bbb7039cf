#include "read/input/inflate.hpp"

#include <zlib-ng.h>
#include <zstd.h>

#include <algorithm>
#include <format>
#include <new>

#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::read {
namespace {

class Stored final : public Inflater {
 public:
  explicit Stored(const Bytes& packed) : Inflater(packed) {}

 private:
  Step step(std::span<char>& in, std::span<char>& out) override {
    const std::size_t size = std::min(in.size(), out.size());
    std::copy_n(in.begin(), size, out.begin());
    in = in.subspan(size);
    out = out.subspan(size);
    return in.empty() ? Step::member_ended : Step::more;
  }
};

class Deflated final : public Inflater {
 public:
  Deflated(const Bytes& packed, bool is_gzip) : Inflater(packed) {
    if (zng_inflateInit2(&stream_, is_gzip ? MAX_WBITS + 16 : -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~Deflated() override { zng_inflateEnd(&stream_); }

 private:
  Step step(std::span<char>& in, std::span<char>& out) override {
    stream_.next_in = reinterpret_cast<const std::uint8_t*>(in.data());
    stream_.avail_in = static_cast<std::uint32_t>(in.size());
    stream_.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    stream_.avail_out = static_cast<std::uint32_t>(out.size());
    const int status = zng_inflate(&stream_, Z_NO_FLUSH);
    in = in.last(stream_.avail_in);
    out = out.last(stream_.avail_out);
    if (status != Z_STREAM_END) return status == Z_OK || status == Z_BUF_ERROR ? Step::more : Step::damaged;
    zng_inflateReset(&stream_);
    return Step::member_ended;
  }

  zng_stream stream_{};
};

class Zstd final : public Inflater {
 public:
  explicit Zstd(const Bytes& packed) : Inflater(packed) {
    if (!context_) throw std::bad_alloc();
  }

 private:
  Step step(std::span<char>& in, std::span<char>& out) override {
    ZSTD_inBuffer input{in.data(), in.size(), 0};
    ZSTD_outBuffer output{out.data(), out.size(), 0};
    const std::size_t status = ZSTD_decompressStream(context_.get(), &output, &input);
    in = in.subspan(input.pos);
    out = out.subspan(output.pos);
    return ZSTD_isError(status) != 0 ? Step::damaged : status == 0 ? Step::member_ended : Step::more;
  }

  std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace

std::unique_ptr<Inflater> Inflater::open(const Bytes& packed, Compression compression) {
  if (compression == Compression::none) return std::make_unique<Stored>(packed);
  if (compression == Compression::zstd) return std::make_unique<Zstd>(packed);
  return std::make_unique<Deflated>(packed, compression == Compression::gzip);
}

base::Error Inflater::damaged(std::string_view how) const {
  const std::string part = expected_ ? ", " + base::printable(base::clip(expected_->part, 60)) : "";
  return base::Error(std::format("{}{}: the compressed data is {} byte {}", packed_.name(), part, how, consumed()),
                     "get or save the file again");
}

void Inflater::check(std::span<const char> produced, bool has_ended) {
  produced_ += produced.size();
  if (!expected_) return limits::check_inflation(packed_.name(), consumed(), produced_);
  checksum_ = zng_crc32_z(checksum_, reinterpret_cast<const std::uint8_t*>(produced.data()), produced.size());
  const bool is_whole = produced_ == expected_->size && checksum_ == expected_->checksum;
  if (produced_ > expected_->size || (has_ended && !is_whole)) throw damaged("damaged before");
}

std::size_t Inflater::read(std::span<char> out) {
  buffer_.resize(std::min<std::uint64_t>(packed_.size(), 64 << 10));
  std::span<char> room = out;
  while (!room.empty()) {
    if (input_.empty()) {
      input_ = std::span(buffer_).first(packed_.read(offset_, buffer_));
      offset_ += input_.size();
    }
    if (is_between_members_ && input_.empty()) break;
    const std::size_t before = input_.size() + room.size();
    const Step outcome = step(input_, room);
    is_between_members_ = outcome == Step::member_ended;
    if (outcome == Step::damaged) throw damaged("damaged near");
    if (outcome == Step::more && input_.size() + room.size() == before) throw damaged("cut off after");
  }
  check(out.first(out.size() - room.size()), !room.empty());
  return out.size() - room.size();
}

Compression compression_of(const Bytes& file) {
  const std::string start = file.read(0, 4);
  if (start.starts_with("\x1F\x8B")) return Compression::gzip;
  const bool is_skippable_frame = start.size() == 4 && (start[0] & 0xF0) == 0x50 && start.ends_with("\x2A\x4D\x18");
  return start == "\x28\xB5\x2F\xFD" || is_skippable_frame ? Compression::zstd : Compression::none;
}

Bytes inflated(Inflater& stream, const Bytes& file, const Watch& watch) {
  std::string buffer(256 << 10, '\0');
  std::size_t size = stream.read(buffer);
  table::ScratchFile copy(size < buffer.size() ? size : stream.expected_size());
  for (; size > 0; size = stream.read(buffer)) {
    base::throw_if_cancelled(watch.stop);
    copy.append({buffer.data(), size});
    if (watch.progress) watch.progress(file.name(), stream.consumed(), file.size());
  }
  file.check_unchanged();
  return {copy, file.name()};
}

}  // namespace sleuth::read
