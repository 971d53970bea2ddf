#include "engine/io/files.h"

#include <gmock/gmock.h>

#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace topple {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(OutputFile, KeepsTheEarlierCopyUntilCommitted) {
  const Scratch scratch;
  OutputFile file(scratch.write("a.txt", "old"));
  file.write(std::string(100'000, 'n'));
  EXPECT_EQ(scratch.read("a.txt"), "old");
  file.commit();
  EXPECT_EQ(scratch.read("a.txt"), std::string(100'000, 'n'));
  EXPECT_EQ(scratch.file_count(), 1);
}

TEST(OutputFile, LeavesNothingWhenAbandoned) {
  const Scratch scratch;
  OutputFile(scratch.path("a.txt")).write("half");
  EXPECT_EQ(scratch.file_count(), 0);
}

TEST(OutputFile, KeepsALinkAndTheFilesPermissions) {
  const Scratch scratch;
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(scratch.write("real", "old"), private_file);
  fs::create_symlink("real", scratch.path("link"));
  OutputFile file(scratch.path("link"));
  file.write("new");
  file.commit();
  EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
  EXPECT_EQ(scratch.read("real"), "new");
  EXPECT_EQ(fs::status(scratch.path("real")).permissions(), private_file);
}

TEST(OutputFile, RefusesAFolderOrAPathThroughAMissingOne) {
  const Scratch scratch;
  EXPECT_THAT(refusal_of([&] { return OutputFile(scratch.path()); }), HasSubstr("cannot write: Is a directory"));
  EXPECT_THAT(refusal_of([&] { return OutputFile(scratch.path("no/a")); }), HasSubstr("no/a: cannot write"));
  EXPECT_THAT(refusal_of([&] { return OutputFile(scratch.path("no/")); }), HasSubstr("no/: cannot write"));
}

TEST(OutputFile, ReportsAFullDisk) {
  OutputFile file("/dev/full");
  file.write("text");
  EXPECT_THROW(file.commit(), std::system_error);
}

TEST(ReadFile, RefusesMoreThanTheLimitEvenOfAnEndlessStream) {
  EXPECT_EQ(refusal_of([] { return read_file("/dev/zero", 1); }), "/dev/zero: is larger than the limit of 1 MB");
}

}  // namespace
}  // namespace topple
