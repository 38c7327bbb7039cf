#include "read/input/window.hpp"

#include <algorithm>

#include "table/values.hpp"

namespace sleuth::read {
namespace {

constexpr std::uint64_t smallest_mapped = 1 << 20;
constexpr std::uint64_t huge_page = 2 << 20;
constexpr std::uint64_t mapped_at_once = 32 << 20;

}  // namespace

std::string_view Window::view(std::uint64_t offset, std::size_t size) {
  if (text_.file_->has_lost_pages) text_.check_unchanged();
  if (text_.size() >= smallest_mapped && offset + size + padding <= text_.size()) {
    const std::uint64_t first = text_.offset_ + offset;
    if (const char* bytes = mapped(first, first + size + padding)) return {bytes, size};
  }
  size = std::min<std::uint64_t>(size, text_.size() + 1 - offset);
  const auto copy = table::room_for(copy_, size + padding).first(size);
  if (text_.read(offset, copy) < size) copy.back() = '\n';
  return {copy.data(), size};
}

const char* Window::mapped(std::uint64_t first, std::uint64_t end) {
  if (first < mapped_first_ || end > mapped_end_) {
    mapped_first_ = first / huge_page * huge_page;
    mapped_end_ = std::max(end, mapped_first_ + mapped_at_once);
    mapping_.emplace(text_.file_->descriptor.get(), mapped_first_, mapped_end_ - mapped_first_,
                     text_.file_->has_lost_pages);
  }
  return mapping_->data() == nullptr ? nullptr : mapping_->data() + (first - mapped_first_);
}

}  // namespace sleuth::read
