// Failures that can strike in the middle of any call, after which a simulation is fit only to be destroyed.
#pragma once

#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>

namespace topple {

class GpuFailure : public std::runtime_error {
 public:
  /// A GPU that is lost stays so until the program ends.
  enum class Kind : std::uint8_t { out_of_memory, out_of_memory_for_drawing, lost };

  GpuFailure(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// Code that catches an error and carries on must throw such a one further. It ends a command, and brings the window to
/// its rescue screen.
inline bool is_breakdown(const std::exception& error) {
  return dynamic_cast<const GpuFailure*>(&error) != nullptr || dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
}

}  // namespace topple
