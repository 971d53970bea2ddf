#pragma once

#include <string>

#include "app/commands/options.h"

namespace topple {

struct ExportOptions {
  SceneOptions scene;
  StepOptions stepping;
  std::string output;
  double fps = 60;
};

int run_export(const ExportOptions& options);

}  // namespace topple
