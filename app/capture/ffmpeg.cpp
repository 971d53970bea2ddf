#include "app/capture/ffmpeg.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <reproc++/run.hpp>
#include <sstream>

#include "engine/io/files.h"
#include "engine/platform.h"

namespace topple::app {
namespace {

namespace fs = std::filesystem;

constexpr int widest_live_gif = 960;

std::vector<fs::path> places_to_look() {
  if (const char* chosen = std::getenv("TOPPLE_FFMPEG")) return {chosen};
  std::vector<fs::path> places{platform::own_program().replace_filename("ffmpeg"), TOPPLE_BUILD_FFMPEG};
  for (const fs::path& folder : platform::program_folders()) places.push_back(folder / "ffmpeg");
  return places;
}

/// Collects arguments. Options are split at spaces, and a file's name never is.
class ArgumentList {
 public:
  ArgumentList() { options("-hide_banner -loglevel error -nostats -nostdin -xerror -y"); }

  ArgumentList& options(const std::string& text) {
    std::istringstream words(text);
    for (std::string word; words >> word;) words_.push_back(word);
    return *this;
  }
  /// The prefix keeps a leading dash from being read as an option, and a colon as a protocol.
  ArgumentList& file(const fs::path& path) {
    words_.push_back("file:" + path.string());
    return *this;
  }
  [[nodiscard]] Arguments done() const { return words_; }

 private:
  Arguments words_;
};

std::string yuv_options(const VideoStyle& style) {
  const std::string common = fmt::format(
      "-vf setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709,format=yuv420p -color_range tv "
      "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -g {:.0f} ",
      std::clamp(2 * style.fps, 1.0, 600.0));
  if (style.kind == VideoKind::mp4) {
    return common + fmt::format(
                        "-c:v libx264 -crf 18 -preset {} -movflags +empty_moov+delay_moov+default_base_moof "
                        "-frag_duration 500000 -f mp4",
                        style.is_live ? "superfast" : "fast");
  }
  return common + fmt::format("-c:v libvpx-vp9 -crf 26 -b:v 0 -row-mt 1 {} -cluster_time_limit 500 -f webm",
                              style.is_live ? "-deadline realtime -cpu-used 8" : "-deadline good -cpu-used 4");
}

std::string gif_options(const VideoStyle& style) {
  const bool shrinks = style.is_live && style.size.width > widest_live_gif;
  return fmt::format(
      "-filter_complex vflip,{}format=bgr0,split[copy][plain];[plain]format=rgb8[draft] "
      "-map [copy] -c:v ffv1 -f nut pipe:1 -map [draft] -f gif",
      shrinks ? fmt::format("scale={}:-2:flags=lanczos,", widest_live_gif) : "");
}

}  // namespace

std::optional<VideoKind> video_kind(const fs::path& file) {
  for (std::size_t kind = 0; kind < video_extensions.size(); ++kind) {
    if (has_extension(file, video_extensions[kind])) return static_cast<VideoKind>(kind);
  }
  return std::nullopt;
}

std::optional<fs::path> find_ffmpeg() {
  for (const fs::path& place : places_to_look()) {
    std::error_code missing;
    if (fs::is_regular_file(place, missing) && platform::may_run(place)) return fs::absolute(place);
  }
  return std::nullopt;
}

std::string ffmpeg_version(const fs::path& ffmpeg) {
  std::string output;
  reproc::options options;
  options.deadline = reproc::milliseconds(20'000);
  const auto [status, error] =
      reproc::run(Arguments{ffmpeg, "-version"}, options, reproc::sink::string(output), reproc::sink::null);
  if (error || status != 0) throw std::runtime_error(ffmpeg.string() + " does not run");
  return output.substr(0, std::min(output.find(" Copyright"), output.find('\n')));
}

Arguments draft_arguments(const VideoStyle& style, const fs::path& draft) {
  const bool is_gif = style.kind == VideoKind::gif;
  const ImageSize size = style.format().stored_size();
  return ArgumentList()
      .options(fmt::format("-f rawvideo -pixel_format {} -video_size {}x{} -framerate {:.6f} -probesize 32 -i pipe:0",
                           is_gif ? "rgb0" : "nv12", size.width, size.height, style.fps))
      .options(is_gif ? gif_options(style) : yuv_options(style))
      .options("-flush_packets 1")
      .file(draft)
      .done();
}

Arguments index_arguments(const fs::path& draft, const fs::path& output) {
  return ArgumentList()
      .options("-f mp4 -i")
      .file(draft)
      .options("-c copy -movflags +faststart -f mp4")
      .file(output)
      .done();
}

Arguments palette_arguments(const fs::path& palette) {
  return ArgumentList().options("-f nut -i pipe:0 -vf palettegen -c:v png -f image2pipe").file(palette).done();
}

Arguments gif_arguments(const fs::path& palette, const fs::path& output) {
  // An ordered dither holds still where the picture does, which is what keeps a GIF small.
  return ArgumentList()
      .options("-f nut -i pipe:0 -f png_pipe -i")
      .file(palette)
      .options("-filter_complex paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif")
      .file(output)
      .done();
}

}  // namespace topple::app
