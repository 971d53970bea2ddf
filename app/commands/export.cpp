#include "app/commands/export.h"

#include "engine/error.h"
#include "engine/io/files.h"
#include "engine/scene/file/scene_file.h"

namespace topple {

int run_export(const ExportOptions& options) {
  if (!has_extension(options.output, ".topple") && !has_extension(options.output, ".json")) {
    throw InputError(options.output + ": export writes scene files, so the name must end in .topple or .json");
  }
  write_project_file(options.output, open_project(options.scene));
  return 0;
}

}  // namespace topple
