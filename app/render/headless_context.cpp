#include "app/render/headless_context.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "app/render/gl.h"

namespace topple::app {
namespace {

template <class Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDeviceEXT> devices_with_software_last() {
  const auto query_devices = extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto query_text = extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  std::vector<EGLDeviceEXT> devices(32);
  EGLint count = 0;
  if (query_devices != nullptr) query_devices(static_cast<EGLint>(devices.size()), devices.data(), &count);
  devices.resize(count);
  std::ranges::stable_partition(devices, [&](EGLDeviceEXT device) {
    const char* extensions = query_text(device, EGL_EXTENSIONS);
    return extensions != nullptr && std::string_view(extensions).find("device_software") == std::string_view::npos;
  });
  return devices;
}

bool make_context_on(EGLDisplay display) {
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return false;
  const auto wanted =
      std::to_array<EGLint>({EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE});
  EGLConfig config = nullptr;
  EGLint found = 0;
  if (eglChooseConfig(display, wanted.data(), &config, 1, &found) == EGL_FALSE || found == 0) return false;
  const auto version = std::to_array<EGLint>({EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE});
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
  return context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE;
}

}  // namespace

HeadlessContext::HeadlessContext() {
  for (EGLDeviceEXT device : devices_with_software_last()) {
    display_.reset(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    if (display_ && make_context_on(display_.get())) {
      gl::load_functions(extension<void*>);
      return;
    }
  }
  throw std::runtime_error(
      "no EGL device offers OpenGL 4.5; install a GPU driver, or Mesa (on Debian: libegl-mesa0 libgl1-mesa-dri)");
}

void HeadlessContext::Close::operator()(void* display) const {
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglTerminate(display);
}

}  // namespace topple::app
