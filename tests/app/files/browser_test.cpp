#include "app/files/browser.h"

#include <gmock/gmock.h>

#include "app/files/recent_files.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"

namespace topple::app {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Browsing : public testing::Test {
 protected:
  Browsing() {
    for (const char* name : {"run 10.topple", "Run 2.TOPPLE", "notes.txt", ".secret.topple"}) scratch.write(name, "");
    fs::create_directory(scratch.path("zoo"));
  }

  Browser browser(bool saves) const { return {scratch.path(), {"scenes", {".topple"}}, saves}; }

  static std::vector<std::string> names(const Browser& browser) {
    std::vector<std::string> all;
    for (const FolderEntry& entry : browser.shown()) all.push_back(entry.name);
    return all;
  }

  Scratch scratch;
};

TEST_F(Browsing, FoldersComeFirstAndNumbersCountUp) {
  Browser opener = browser(false);
  EXPECT_THAT(names(opener), ElementsAre("zoo", "Run 2.TOPPLE", "run 10.topple"));
  opener.set_filter({.text = "T", .every_kind = true, .hidden = true});
  EXPECT_THAT(names(opener), ElementsAre(".secret.topple", "notes.txt", "Run 2.TOPPLE", "run 10.topple"));
}

TEST_F(Browsing, ATypedFolderIsEnteredAndATypedFileReturned) {
  Browser opener = browser(false);
  EXPECT_EQ(opener.submit("zoo"), std::nullopt);
  EXPECT_EQ(opener.folder().filename(), "zoo");
  EXPECT_TRUE(fs::equivalent(opener.submit("../run 10").value(), scratch.path("run 10.topple")));
  EXPECT_EQ(opener.submit(scratch.path("notes.txt")), scratch.path("notes.txt"));
}

TEST_F(Browsing, ASaveGainsItsExtensionSoThatItNeverTakesAnotherKindOfFile) {
  EXPECT_EQ(browser(true).submit("notes.txt").value().filename(), "notes.txt.topple");
  EXPECT_EQ(browser(true).submit("Run 2.TOPPLE").value().filename(), "Run 2.TOPPLE");
}

TEST_F(Browsing, ARefusalLeavesItWhereItWas) {
  Browser saver = browser(true);
  const fs::path start = saver.folder();
  EXPECT_THAT(refusal_of([&] { return saver.submit("nowhere/a"); }), HasSubstr("no such folder"));
  EXPECT_THAT(refusal_of([&] { return saver.submit(std::string(300, 'a')); }), HasSubstr("too long"));
  EXPECT_THAT(refusal_of([&] { saver.enter("nowhere"); }), HasSubstr("nowhere"));
  EXPECT_THAT(refusal_of([&] { saver.make_folder("notes.txt"); }), HasSubstr("notes.txt"));
  EXPECT_THAT(refusal_of([&] { return browser(false).submit("absent"); }), HasSubstr("no such file"));
  EXPECT_EQ(saver.folder(), start);
  saver.make_folder("new");
  EXPECT_EQ(saver.folder(), start / "new");
}

TEST_F(Browsing, AFolderThatIsGoneGivesWayToItsParent) {
  EXPECT_TRUE(fs::equivalent(Browser(scratch.path("gone/too"), {"", {".a"}}, false).folder(), scratch.path()));
}

TEST(RecentFiles, AreSharedNewestFirstAndKeepOddNames) {
  const Scratch scratch;
  const RecentFiles one(scratch.path("state"));
  const RecentFiles other(scratch.path("state"));
  const fs::path odd = fs::canonical(scratch.write("two\nlines \xFF.topple", ""));
  const fs::path plain = fs::canonical(scratch.write("plain.topple", ""));
  one.note(odd);
  other.note(plain);
  other.note(scratch.path("deleted.topple"));
  one.note(odd);
  EXPECT_THAT(other.list(), ElementsAre(odd, plain));
}

}  // namespace
}  // namespace topple::app
