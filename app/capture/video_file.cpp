#include "app/capture/video_file.h"

#include <fmt/format.h>

#include <random>
#include <stdexcept>

#include "app/capture/new_file.h"
#include "app/capture/png_frames.h"
#include "engine/error.h"
#include "engine/platform.h"

namespace topple::app {
namespace {

namespace fs = std::filesystem;

bool holds_something(const fs::path& file) {
  std::error_code missing;
  return fs::exists(file, missing) && !fs::is_empty(file, missing);
}

fs::path draft_for(const fs::path& file) {
  fs::path draft = file;
  for (int number = 1; holds_something(draft); ++number) {
    draft = fs::path(file).replace_extension(
        fmt::format(".part{}{}", number == 1 ? "" : std::to_string(number), file.extension().string()));
  }
  return draft;
}

void discard(const fs::path& file) {
  std::error_code ignored;
  fs::remove(file, ignored);
}

/// A hidden name beside a file. Whatever still has that name at the end is removed.
struct Spare {
  explicit Spare(const fs::path& beside)
      : path(beside.parent_path() / fmt::format(".topple-{:08x}.part", std::random_device{}())) {}
  Spare(const Spare&) = delete;
  Spare& operator=(const Spare&) = delete;
  ~Spare() { discard(path); }

  fs::path path;
};

}  // namespace

VideoFile::VideoFile(fs::path ffmpeg, const fs::path& file, const VideoStyle& style)
    : ffmpeg_(std::move(ffmpeg)),
      file_(fs::weakly_canonical(fs::absolute(file))),
      draft_(draft_for(file_)),
      style_(style),
      lossless_(style.kind == VideoKind::gif ? make_scratch_file() : nullptr),
      encoder_(command(draft_arguments(style, draft_)), nullptr, lossless_.get()) {}

Arguments VideoFile::command(Arguments arguments) const {
  arguments.insert(arguments.begin(), ffmpeg_);
  return arguments;
}

void VideoFile::write(std::span<const std::uint8_t> pixels, int /*first*/, int count) {
  for (int i = 0; i < count; ++i, ++frames_) {
    is_cut_off_ = !encoder_.feed(pixels);
    if (is_cut_off_) throw std::runtime_error("ffmpeg stopped");
  }
}

std::optional<std::string> VideoFile::polish_draft() const {
  if (style_.kind == VideoKind::webm) return std::nullopt;
  const auto run = [&](const Arguments& arguments) {
    if (lossless_) platform::rewind_shared(lossless_.get());
    return ChildProcess(command(arguments), lossless_.get()).finish();
  };
  const Spare palette(draft_);
  const Spare polished(draft_);
  auto failure = run(lossless_ ? palette_arguments(palette.path) : index_arguments(draft_, polished.path));
  if (!failure && lossless_) failure = run(gif_arguments(palette.path, polished.path));
  if (!failure) fs::rename(polished.path, draft_);
  return failure;
}

std::string VideoFile::finish(bool is_whole) {
  std::optional<std::string> failure = encoder_.finish();
  if (failure == "exit status 255") failure = "interrupted";  // as ffmpeg answers Ctrl-C
  if (!failure && is_cut_off_) failure = "it ended early";
  if (frames_ == 0 || !holds_something(draft_)) {
    discard(draft_);
    const std::string cause = frames_ > 0 || is_cut_off_ ? failure.value_or("it wrote nothing") : "";
    throw std::runtime_error(fmt::format("{}: {}no frame was written", file_.string(),
                                         cause.empty() ? "" : fmt::format("ffmpeg stopped ({}), and ", cause)));
  }
  if (const auto unpolished = polish_draft(); !failure) failure = unpolished;
  if (failure) {
    throw std::runtime_error(
        fmt::format("ffmpeg stopped ({}); the frames so far are in {}", *failure, draft_.string()));
  }
  if (!is_whole) return draft_;
  fs::rename(draft_, file_);
  return file_;
}

void check_video_file(const fs::path& file) {
  if (std::error_code missing; fs::exists(file, missing) && !fs::is_regular_file(file, missing)) {
    throw InputError(file.string() + ": cannot write a video to anything but an ordinary file");
  }
  static_cast<void>(OutputFile(file));
}

VideoOutput open_video(const fs::path& file, const VideoStyle& style) {
  if (const auto ffmpeg = find_ffmpeg()) return {std::make_unique<VideoFile>(*ffmpeg, file, style)};
  const fs::path folder = make_new_folder(fs::path(file).replace_extension().concat("-frames"));
  return {std::make_unique<PngFrames>(NumberedName::in_folder(folder), folder, style.size, false),
          fmt::format("There is no ffmpeg, so the frames go to {} as PNGs. {} To join them, run this in that folder: "
                      "ffmpeg -framerate {:g} -i %05d.png {}film{}",
                      folder.string(), ffmpeg_advice, style.fps,
                      style.kind == VideoKind::gif ? "" : "-vf format=yuv420p,crop=iw:ih ",
                      video_extensions[static_cast<int>(style.kind)])};
}

}  // namespace topple::app
