#pragma once

#include <algorithm>
#include <cstddef>
#include <map>

namespace topple::app {

/// How many of a scene's first bodies still have the shapes that they had, and how many of its first shapes are the
/// same.
struct Kept {
  std::size_t bodies = 0;
  std::size_t shapes = 0;
};

/// What each of a scene's latest editions kept of the one before, so that work on those parts need not be done again.
class Editions {
 public:
  void note(int edition, Kept kept) {
    constexpr std::size_t most_noted = 64;
    kept_[edition] = kept;
    if (kept_.size() > most_noted) kept_.erase(kept_.begin());
  }

  /// Of what was `known` in edition `old`. An edition that was never noted keeps nothing.
  [[nodiscard]] Kept kept_between(int old, int now, Kept known) const {
    if (old > now) return {};
    for (int edition = now; edition > old; --edition) {
      const auto found = kept_.find(edition);
      if (found == kept_.end()) return {};
      known = {std::min(known.bodies, found->second.bodies), std::min(known.shapes, found->second.shapes)};
    }
    return known;
  }

 private:
  std::map<int, Kept> kept_;
};

}  // namespace topple::app
