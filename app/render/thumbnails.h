#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>

#include "app/render/renderer.h"

namespace topple::app {

/// Small pictures of scenes, each drawn once, some time after it is first asked for.
class Thumbnails {
 public:
  /// The texture, bottom row first, or 0 until it has been drawn. `make` is kept only for a new key.
  GLuint texture_of(const std::string& key, ImageSize size, const std::function<Scene()>& make);
  [[nodiscard]] bool any_waiting() const { return !waiting_.empty(); }
  /// Draws the one that has waited longest. One that throws is not tried again.
  void draw_next(Renderer& renderer);

 private:
  struct Order {
    std::string key;
    ImageSize size;
    std::function<Scene()> make;
  };

  std::map<std::string, Canvas> pictures_;
  std::deque<Order> waiting_;
  std::unique_ptr<Backend> backend_ = open_cpu_backend(1);
  int edition_ = -1;  ///< they count down, so that the renderer takes none for a real scene's
};

}  // namespace topple::app
