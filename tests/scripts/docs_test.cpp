// The manual names only what there is: pages, headings, pictures, source files and options.
#include <cctype>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "engine/io/files.h"
#include "tests/app/commands/command_test.h"

namespace topple {
namespace {

namespace fs = std::filesystem;

fs::path root() { return TOPPLE_SOURCE_DIR; }

std::vector<fs::path> pages() {
  std::vector<fs::path> found{root() / "README.md", root() / "CHANGELOG.md"};
  for (const fs::path& file : fs::directory_iterator(root() / "docs")) {
    if (file.extension() == ".md") found.push_back(file);
  }
  return found;
}

/// The first group of each match, line by line.
std::vector<std::string> matches(const std::string& text, const std::regex& pattern) {
  std::vector<std::string> found;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    for (std::sregex_iterator match(line.begin(), line.end(), pattern), end; match != end; ++match)
      found.push_back((*match)[1]);
  }
  return found;
}

std::vector<std::string> matches_in(const fs::path& page, const char* pattern) {
  return matches(read_file(page, 1), std::regex(pattern));
}

/// As GitHub makes them from the headings.
std::set<std::string> anchors_of(const fs::path& page) {
  std::set<std::string> anchors;
  std::istringstream lines(read_file(page, 1));
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
      if (letter == ' ') anchor += '-';
      if (std::isalnum(letter) != 0 || letter == '-' || letter == '_')
        anchor += static_cast<char>(std::tolower(letter));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

TEST(Docs, EveryLinkLeadsToAFileAndAHeading) {
  int links = 0;
  for (const fs::path& page : pages()) {
    for (const std::string& link : matches_in(page, R"(\]\(([^):]+)\))")) {
      ++links;
      const std::size_t hash = link.find('#');
      const fs::path target = hash == 0 ? page : page.parent_path() / link.substr(0, hash);
      EXPECT_TRUE(fs::exists(target) &&
                  (hash == std::string::npos || anchors_of(target).contains(link.substr(hash + 1))))
          << page << ": " << link;
    }
  }
  EXPECT_GT(links, 50);
}

TEST(Docs, TheReadmeListsEveryPage) {
  const std::string readme = read_file(root() / "README.md", 1);
  for (const fs::path& page : pages()) {
    if (page.parent_path() != root() / "docs") continue;
    EXPECT_NE(readme.find("(docs/" + page.filename().string()), std::string::npos) << page;
  }
}

TEST(Docs, EverySourceFileThatIsNamedExists) {
  int paths = 0;
  for (const fs::path& page : pages()) {
    for (const std::string& path :
         matches_in(page, "`((?:app|assets|cuda|docs|engine|scripts|shaders|tests)/[\\w./-]*)[` ]")) {
      ++paths;
      EXPECT_TRUE(fs::exists(root() / path)) << page << ": " << path;
    }
  }
  EXPECT_GT(paths, 50);
}

using DocumentedCommands = CommandTest;

TEST_F(DocumentedCommands, UseOnlyOptionsThatTheyHave) {
  const std::regex option(" (--[a-z-]+)");
  const std::regex verb("^([a-z]+)");
  std::map<std::string, std::string> helps;
  for (const fs::path& page : pages()) {
    for (const std::string& words : matches_in(page, "(?:^|[ `/])topple ([^`#|]*)")) {
      for (const std::string& used : matches(words, option)) {
        // A scene's name in place of a command gives the window's help.
        const std::vector<std::string> command = matches(words, verb);
        std::string& help = helps[command.empty() ? "" : command[0]];
        if (help.empty()) help = succeed({command.empty() ? "empty" : command[0], "--help"});
        EXPECT_TRUE(help.find(used + ' ') != std::string::npos) << page << ": topple " << words;
      }
    }
  }
  EXPECT_GT(helps.size(), 5);
}

}  // namespace
}  // namespace topple
