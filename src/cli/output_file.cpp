#include "cli/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "cli/paths.h"

// The functions here that return an `int` return zero, or the number of the error.

namespace sheen::cli {
namespace {

constexpr int most_links = 40;
constexpr mode_t new_file_mode = 0666;
constexpr mode_t new_folder_mode = 0777;
constexpr mode_t permission_bits = 0777;

/// Holds back the signals that end a process, so that none of them can leave a temporary file behind.
class DeferredSignals {
public:
    DeferredSignals() {
        sigset_t deferred;
        sigemptyset(&deferred);
        for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
            sigaddset(&deferred, signal);
        }
        sigprocmask(SIG_BLOCK, &deferred, &previous_);
    }

    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;

    ~DeferredSignals() {
        sigprocmask(SIG_SETMASK, &previous_, nullptr);
    }

private:
    sigset_t previous_{};
};

int write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<size_t>(count));
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

int write_and_close(int descriptor, std::string_view bytes) {
    const int error = write_all(descriptor, bytes);
    // A network file system may report a full disk only now.
    return close(descriptor) != 0 && error == 0 ? errno : error;
}

int write_directly(const std::string& path, std::string_view bytes) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC);
    return descriptor < 0 ? errno : write_and_close(descriptor, bytes);
}

/// Whether `path` stands for a file that a process holds open, as /dev/stdout does. Its holder would not see a
/// replacement.
bool names_a_descriptor(std::string_view path) {
    return path.starts_with("/dev/fd/") || (path.starts_with("/proc/") && folder_of(path).ends_with("/fd/"));
}

/// Where a chain of symbolic links ends, which need not exist yet.
std::string follow_links(std::string path) {
    char target[PATH_MAX];
    for (int step = 0; step < most_links && !names_a_descriptor(path); ++step) {
        const ssize_t size = readlink(path.c_str(), target, sizeof target);
        if (size < 0) {
            break;
        }
        path = join_paths(folder_of(path), {target, static_cast<size_t>(size)});
    }
    return path;
}

/// Returns the descriptor of a new file beside `path`, or -1.
int create_temporary(const std::string& path, std::string& temporary) {
    for (unsigned attempt = 0;; ++attempt) {
        temporary = concat({folder_of(path), ".sheen-", std::to_string(getpid()), "-", std::to_string(attempt)});
        const int descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor;
        }
    }
}

/// Both steps may fail harmlessly: only root can give a file away, and some file systems have no permissions.
void copy_ownership(int descriptor, const struct stat& original) {
    [[maybe_unused]] const int refused = fchown(descriptor, original.st_uid, original.st_gid);
    fchmod(descriptor, original.st_mode & permission_bits);
}

int replace_file(const std::string& path, const struct stat* original, std::string_view bytes) {
    if (original != nullptr && access(path.c_str(), W_OK) != 0) {
        return errno;
    }
    const DeferredSignals deferred;
    std::string temporary;
    const int descriptor = create_temporary(path, temporary);
    if (descriptor < 0) {
        return errno;
    }
    if (original != nullptr) {
        copy_ownership(descriptor, *original);
    }
    int error = write_and_close(descriptor, bytes);
    if (error == 0 && std::rename(temporary.c_str(), path.c_str()) != 0) {
        error = errno;
    }
    if (error != 0) {
        unlink(temporary.c_str());
    }
    return error;
}

int write_file(const std::string& path, std::string_view bytes) {
    struct stat status {};
    const bool exists = stat(path.c_str(), &status) == 0;
    if (!exists && errno != ENOENT) {
        return errno;
    }
    const std::string target = follow_links(path);
    if (names_a_descriptor(target) || (exists && !S_ISREG(status.st_mode))) {
        return write_directly(path, bytes);
    }
    return replace_file(target, exists ? &status : nullptr, bytes);
}

}  // namespace

Problem write_output(const std::string& path, std::string_view bytes) {
    const int error = path == "-" ? write_all(STDOUT_FILENO, bytes) : write_file(path, bytes);
    if (error == 0) {
        return std::nullopt;
    }
    const std::string name = path == "-" ? "to standard output" : concat({"'", path, "'"});
    return concat({"cannot write ", name, ": ", std::strerror(error)});
}

Problem make_folders_for(const std::string& path) {
    for (size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1)) {
        const std::string folder = path.substr(0, slash);
        if (mkdir(folder.c_str(), new_folder_mode) != 0 && errno != EEXIST) {
            return concat({"cannot make the folder '", folder, "': ", std::strerror(errno)});
        }
    }
    return std::nullopt;
}

}  // namespace sheen::cli
