#include "app/editor/notices.h"

#include "app/tell.h"

namespace topple::app {
namespace {

constexpr std::size_t most_shown = 4;
constexpr double seconds_shown = 6;

}  // namespace

void Notices::add(Notice notice) {
  const bool repeats = std::erase_if(shown_, [&](const Notice& other) { return other.text == notice.text; }) > 0;
  if (!repeats) tell(notice.text);
  if (shown_.size() == most_shown) shown_.erase(shown_.begin());
  shown_.push_back(std::move(notice));
}

void Notices::age(double seconds) {
  for (Notice& notice : shown_) notice.age += seconds;
  std::erase_if(shown_, [](const Notice& notice) { return !notice.is_error && notice.age > seconds_shown; });
}

void Notices::dismiss_errors() {
  std::erase_if(shown_, [](const Notice& notice) { return notice.is_error; });
}

}  // namespace topple::app
