#include "engine/io/bitmap.h"

#include <gmock/gmock.h>
#include <png.h>

#include "tests/support/picture_files.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace topple {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string png_of(png_uint_32 format, const void* two_pixels, const void* palette = nullptr) {
  png_image header{.version = PNG_IMAGE_VERSION, .width = 1, .height = 2, .format = format, .colormap_entries = 2};
  std::string file(1000, '\0');
  png_alloc_size_t size = file.size();
  EXPECT_NE(png_image_write_to_memory(&header, file.data(), &size, 0, two_pixels, 0, palette), 0);
  return file.substr(0, size);
}

TEST(Bitmap, APngKeepsItsSamplesWhateverItsKind) {
  const Scratch scratch;
  const std::array<std::uint16_t, 2> heights{1, 40000};
  const Bitmap deep = read_bitmap(scratch.write("deep.png", png_of(PNG_FORMAT_LINEAR_Y, heights.data())));
  EXPECT_THAT(deep.at(0, 0), ElementsAre(1 / 65535.0F, 1 / 65535.0F, 1 / 65535.0F, 1));
  EXPECT_FLOAT_EQ(deep.at(0, 1)[0], 40000 / 65535.0F);

  const std::array<std::uint8_t, 8> colours{255, 0, 51, 102, 0, 255, 0, 255};
  const std::array<std::uint8_t, 2> indices{0, 1};
  for (const std::string& file :
       {png_of(PNG_FORMAT_RGBA, colours.data()), png_of(PNG_FORMAT_RGBA_COLORMAP, indices.data(), colours.data())}) {
    const Bitmap bitmap = read_bitmap(scratch.write("misnamed.jpg", file));
    EXPECT_THAT(bitmap.at(0, 0), ElementsAre(1, 0, 0.2F, 0.4F));
    EXPECT_THAT(bitmap.at(0, 1), ElementsAre(0, 1, 0, 1));
  }
}

TEST(Bitmap, APhotographStandsAsItsExifTagSays) {
  const Scratch scratch;
  // Where the first stored pixel is shown, as right and bottom, for the tag's values from 1 on.
  constexpr auto corners =
      std::to_array<std::pair<int, int>>({{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 0}, {1, 1}, {0, 1}});
  for (int tag = 1; tag <= 8; ++tag) {
    const Bitmap bitmap = read_bitmap(scratch.write("photo.jpg", jpeg_with(tag, tag % 2 == 0)));
    ASSERT_EQ(bitmap.width, tag <= 4 ? 32 : 16) << tag;
    for (const int right : {0, 1}) {
      for (const int bottom : {0, 1}) {
        const float shade = bitmap.at(right * (bitmap.width - 1), bottom * (bitmap.height - 1))[1];
        EXPECT_NEAR(shade, corners[tag - 1] == std::pair(right, bottom) ? 1 : 0, 0.05) << tag;
      }
    }
  }
}

TEST(Bitmap, AFileThatIsCutShortOrIsNoPictureIsRefusedByName) {
  const Scratch scratch;
  const std::array<std::uint8_t, 2> grey{1, 2};
  const std::string png = png_of(PNG_FORMAT_GRAY, grey.data());
  const std::string jpeg = jpeg_with(1, true);
  const auto refusal = [&](const std::string& file) {
    return refusal_of([&] { return read_bitmap(scratch.write("bad.png", file)); });
  };
  EXPECT_THAT(refusal(png.substr(0, png.size() - 20)), AllOf(HasSubstr("bad.png"), HasSubstr("damaged")));
  EXPECT_THAT(refusal(jpeg.substr(0, jpeg.size() - 12)), AllOf(HasSubstr("bad.png"), HasSubstr("JPEG")));
  EXPECT_THAT(refusal(jpeg.substr(0, 20)), HasSubstr("JPEG"));
  EXPECT_THAT(refusal("GIF89a"), HasSubstr("neither"));
}

}  // namespace
}  // namespace topple
