#include "engine/io/isolated.h"

#include "engine/error.h"
#include "engine/platform.h"

namespace topple {

std::string run_isolated(const std::function<std::string()>& work, Allowance allowance) {
  // The copy's last character says what the rest is.
  constexpr char result = 'r';
  constexpr char refusal = '!';
  const auto answer = [&] {
    try {
      return work() + result;
    } catch (const InputError& error) {
      return std::string(error.what()) + refusal;
    }
  };
  auto [ending, text] = platform::run_in_copy(answer, allowance.processor_seconds, allowance.bytes);
  if (ending == platform::CopyResult::Ending::too_slow)
    throw InputError("is damaged: it takes far longer to read than a file of its size should");
  if (ending == platform::CopyResult::Ending::crashed || text.empty())
    throw InputError("is damaged: its counts or indices do not fit its contents");
  const bool is_refused = text.back() == refusal;
  text.pop_back();
  if (is_refused) throw InputError(text);
  return std::move(text);
}

}  // namespace topple
