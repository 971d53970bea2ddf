#include "app/inspector/switchable_backend.h"

#include "cuda/backend.h"

namespace topple::app {

void SwitchableBackend::flip() {
  if (!other_) other_ = on_gpu() ? open_cpu_backend(threads_) : open_cuda_backend();
  std::swap(current_, other_);
}

}  // namespace topple::app
