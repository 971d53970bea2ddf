#include <gmock/gmock.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace topple {
namespace {

using testing::HasSubstr;

/// Answers one HTTP request on the loopback address with the text "abc".
class OneShotServer {
 public:
  OneShotServer() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* general = reinterpret_cast<sockaddr*>(&address);
    if (bind(socket_, general, size) != 0 || listen(socket_, 1) != 0 || getsockname(socket_, general, &size) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot listen");
    }
    url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port)) + "/micromamba";
    thread_ = std::thread([this] { answer(); });
  }
  OneShotServer(const OneShotServer&) = delete;
  OneShotServer& operator=(const OneShotServer&) = delete;
  ~OneShotServer() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  [[nodiscard]] const std::string& url() const { return url_; }

 private:
  void answer() const {
    const int client = accept(socket_, nullptr, nullptr);
    std::array<char, 4096> request{};
    constexpr std::string_view reply = "HTTP/1.0 200 OK\r\nContent-Length: 3\r\n\r\nabc";
    if (recv(client, request.data(), request.size(), 0) > 0) send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
    close(client);
  }

  int socket_;
  std::string url_;
  std::thread thread_;
};

/// Works on a copy of the script, so that its build/ is in the scratch folder.
class SetUpScript : public testing::Test {
 protected:
  SetUpScript() {
    std::filesystem::create_directory(scratch.path("scripts"));
    std::filesystem::create_directory(scratch.path("build"));
    std::filesystem::copy(TOPPLE_SOURCE_DIR "/scripts/setup.sh", scratch.path("scripts"));
    scratch.write("environment.yml", "first");
  }

  Finished run(const std::string& commands) const {
    return run_process({"bash", "-euc", "export no_proxy=127.0.0.1; . scripts/setup.sh; " + commands}, scratch.path());
  }

  /// Returns what the package manager was asked to do.
  std::string make_environment() const {
    return run("micromamba() { mkdir -p build/env/conda-meta; echo \"$2\" >&3; }; make_environment 3>&1").out;
  }

  Scratch scratch;
};

TEST_F(SetUpScript, ADownloadWithTheRightChecksumBecomesAProgram) {
  const OneShotServer server;
  const std::string sha256_of_abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
  EXPECT_EQ(run("fetch_checked " + server.url() + ' ' + sha256_of_abc + " tool; test -x tool").status, 0);
  EXPECT_EQ(scratch.read("tool"), "abc");
}

TEST_F(SetUpScript, AMicromambaWithTheWrongChecksumIsNeitherRunNorKept) {
  const OneShotServer server;
  const Finished finished = run(R"(have() { [[ $1 != *mamba && $1 != conda ]] && command -v "$1" >/dev/null; }; )"
                                "TOPPLE_MICROMAMBA_URL=" +
                                server.url() + " make_environment");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("does not have the expected checksum"));
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path("build")));
}

TEST_F(SetUpScript, TheEnvironmentIsMadeOnceAndFollowsItsFileAndItsFolder) {
  EXPECT_EQ(make_environment(), "create\n");
  EXPECT_EQ(make_environment(), "");
  scratch.write("environment.yml", "second");
  EXPECT_EQ(make_environment(), "update\n");
  scratch.write("build/env/made-at", scratch.path("elsewhere"));
  EXPECT_EQ(make_environment(), "create\n");
}

}  // namespace
}  // namespace topple
