#pragma once

#include <string>

#include "app/commands/options.h"

namespace topple {

struct ExportOptions {
  SceneOptions scene;
  std::string output;
};

int run_export(const ExportOptions& options);

}  // namespace topple
