#include "experiments/io/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "skerry/error.hpp"

namespace skerry::io {
namespace {

static_assert(std::endian::native == std::endian::little, "raw output is little-endian");

/// The program has at most two files open for writing.
std::array<std::atomic<const char*>, 2> unfinished{};

void replace_unfinished(const char* old_path, const char* new_path) {
  if (auto* slot = std::ranges::find(unfinished, old_path, [](auto& path) { return path.load(); });
      slot != unfinished.end())
    *slot = new_path;
}

void remove_unfinished_and_stop(int signal) {
  for (const char* path : unfinished) {
    if (path != nullptr) unlink(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Where a chain of symbolic links leads, whether or not a file is there yet.
std::filesystem::path behind_links(std::filesystem::path path) {
  std::error_code no_link;
  while (std::filesystem::is_symlink(path, no_link)) {
    path = path.parent_path() / std::filesystem::read_symlink(path);
  }
  return path;
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(path) {
  if (path.empty() || path == "-" || path == "/dev/stdout") {
    name_ = "standard output";
    descriptor_ = dup(STDOUT_FILENO);
    return;
  }
  struct stat existing {};
  const bool exists = stat(path.c_str(), &existing) == 0;
  if (exists ? access(path.c_str(), W_OK) != 0 : errno != ENOENT) fail();
  if (exists && !S_ISREG(existing.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail();
    return;
  }
  destination_ = behind_links(path);
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    temporary_ = destination_.parent_path() / fmt::format(".skerry-{}-{}.tmp", getpid(), attempt);
    descriptor_ =
        open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    if (descriptor_ < 0 && errno != EEXIST) fail();
  }
  replace_unfinished(nullptr, temporary_.c_str());
  if (exists) fchmod(descriptor_, existing.st_mode & 0777);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (temporary_.empty()) return;
  unlink(temporary_.c_str());
  replace_unfinished(temporary_.c_str(), nullptr);
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void OutputFile::commit() {
  const int closed = close(descriptor_);
  descriptor_ = -1;
  if (closed != 0) fail();
  if (temporary_.empty()) return;
  if (rename(temporary_.c_str(), destination_.c_str()) != 0) fail();
  replace_unfinished(temporary_.c_str(), nullptr);
  temporary_.clear();
}

bool OutputFile::is_terminal() const { return isatty(descriptor_) != 0; }

void OutputFile::fail() const {
  throw Error(fmt::format("cannot write {}: {}", name_, std::strerror(errno)));
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw Error(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
}

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup and background jobs ignore some of these on purpose.
    if (std::signal(signal, remove_unfinished_and_stop) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace skerry::io
