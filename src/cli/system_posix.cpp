#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>

#include "cli/output_file.h"
#include "cli/paths.h"
#include "cli/system.h"

namespace sheen::cli {
namespace {

constexpr int most_links = 40;
constexpr mode_t new_file_mode = 0666;
constexpr mode_t new_folder_mode = 0777;
constexpr mode_t permission_bits = 0777;
constexpr int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

struct FolderCloser {
    void operator()(DIR* folder) const {
        closedir(folder);
    }
};

constexpr uint32_t bit_of(int signal) {
    return 1U << static_cast<unsigned>(signal);
}

/// Those of `ending_signals` that are among the bits.
sigset_t to_signal_set(uint32_t bits) {
    sigset_t set;
    sigemptyset(&set);
    for (const int signal : ending_signals) {
        if ((bits & bit_of(signal)) != 0) {
            sigaddset(&set, signal);
        }
    }
    return set;
}

uint32_t to_bits(const sigset_t& set) {
    uint32_t bits = 0;
    for (const int signal : ending_signals) {
        bits |= sigismember(&set, signal) == 1 ? bit_of(signal) : 0;
    }
    return bits;
}

int close_after(int descriptor, int error) {
    // A network file system may report a full disk only now.
    return close(descriptor) != 0 && error == 0 ? errno : error;
}

int write_directly(const std::string& path, std::string_view bytes) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC);
    return descriptor < 0 ? errno : close_after(descriptor, write_all(descriptor, bytes));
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

std::string next_temporary_name(const std::string& path) {
    static std::atomic<unsigned> threads = 0;
    thread_local const std::string writer = concat({std::to_string(getpid()), "-", std::to_string(threads++)});
    thread_local unsigned attempts = 0;
    return concat({folder_of(path), ".sheen-", writer, "-", std::to_string(attempts++)});
}

/// Both steps may fail harmlessly: only root can give a file away, and some file systems have no permissions.
void copy_ownership(int descriptor, const struct stat& original) {
    struct stat own {};
    if (fstat(descriptor, &own) == 0 && own.st_uid == original.st_uid && own.st_gid == original.st_gid &&
        own.st_mode == original.st_mode) {
        return;
    }
    [[maybe_unused]] const int refused = fchown(descriptor, original.st_uid, original.st_gid);
    fchmod(descriptor, original.st_mode & permission_bits);
}

int fill(int descriptor, const struct stat* original, std::string_view bytes) {
    if (original != nullptr) {
        copy_ownership(descriptor, *original);
    }
    return write_all(descriptor, bytes);
}

/// Takes the temporary file away if `error` is not zero, or if it cannot be renamed.
int put_in_place(const std::string& temporary, const std::string& path, int error) {
    if (error == 0 && std::rename(temporary.c_str(), path.c_str()) != 0) {
        error = errno;
    }
    if (error != 0) {
        unlink(temporary.c_str());
    }
    return error;
}

int replace_through_named_file(const std::string& path, const struct stat* original, std::string_view bytes) {
    for (;;) {
        const std::string temporary = next_temporary_name(path);
        const int descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode);
        if (descriptor >= 0) {
            return put_in_place(temporary, path, close_after(descriptor, fill(descriptor, original, bytes)));
        }
        if (errno != EEXIST) {
            return errno;
        }
    }
}

#ifdef O_TMPFILE
/// Fails if the name is taken. Before Linux 6.10, the first and quicker way needs a privilege.
bool give_name(int descriptor, const std::string& path) {
    if (linkat(descriptor, "", AT_FDCWD, path.c_str(), AT_EMPTY_PATH) == 0) {
        return true;
    }
    const std::string handle = "/proc/self/fd/" + std::to_string(descriptor);
    return linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}
#endif

/// The file gets a name only once it is whole, so not even SIGKILL leaves a part of it. Nothing, where the system or
/// the file system cannot do that.
std::optional<int> replace_through_nameless_file([[maybe_unused]] const std::string& path,
                                                 [[maybe_unused]] const struct stat* original,
                                                 [[maybe_unused]] std::string_view bytes) {
#ifdef O_TMPFILE
    const std::string folder = concat({folder_of(path), "."});
    const int descriptor = open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, new_file_mode);
    if (descriptor < 0) {
        return std::nullopt;
    }
    if (const int error = fill(descriptor, original, bytes); error != 0) {
        return close_after(descriptor, error);
    }
    if (original == nullptr && give_name(descriptor, path)) {
        const int error = close_after(descriptor, 0);
        if (error != 0) {
            unlink(path.c_str());
        }
        return error;
    }
    if (const std::string temporary = next_temporary_name(path); give_name(descriptor, temporary)) {
        return put_in_place(temporary, path, close_after(descriptor, 0));
    }
    close(descriptor);
#endif
    return std::nullopt;
}

int replace_file(const std::string& path, const struct stat* original, std::string_view bytes) {
    if (original != nullptr && access(path.c_str(), W_OK) != 0) {
        return errno;
    }
    const DeferredSignals deferred;
    const std::optional<int> error = replace_through_nameless_file(path, original, bytes);
    return error ? *error : replace_through_named_file(path, original, bytes);
}

void report_lost_input(int /*signal*/) {
    constexpr std::string_view message = "error: the input changed, or its disk failed, while it was read\n";
    constexpr int input_failure = 1;
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    _exit(input_failure);
}

}  // namespace

int write_file(const std::string& path, std::string_view bytes) {
    struct stat status {};
    bool exists = lstat(path.c_str(), &status) == 0;
    const bool is_link = exists && S_ISLNK(status.st_mode);
    if (is_link) {
        exists = stat(path.c_str(), &status) == 0;
    }
    if (!exists && errno != ENOENT) {
        return errno;
    }
    const std::string target = is_link ? follow_links(path) : path;
    if (names_a_descriptor(target) || (exists && !S_ISREG(status.st_mode))) {
        return write_directly(path, bytes);
    }
    return replace_file(target, exists ? &status : nullptr, bytes);
}

FileStatus examine(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
        return {};
    }
    const FileKind other = S_ISDIR(status.st_mode) ? FileKind::Folder : FileKind::Other;
    return {S_ISREG(status.st_mode) ? FileKind::Regular : other,
            {static_cast<uint64_t>(status.st_dev), static_cast<uint64_t>(status.st_ino)}};
}

int list_folder(const std::string& path, std::vector<FolderEntry>& entries) {
    const std::unique_ptr<DIR, FolderCloser> folder(opendir(path.c_str()));
    if (folder == nullptr) {
        return errno;
    }
    while (const dirent* entry = readdir(folder.get())) {
        const std::string name = entry->d_name;
        struct stat status {};
        if (name != "." && name != ".." && lstat(join_paths(path, name).c_str(), &status) == 0) {
            entries.push_back({name, S_ISDIR(status.st_mode)});
        }
    }
    return 0;
}

int open_for_reading(const std::string& path) {
    return open(path.c_str(), O_RDONLY | O_CLOEXEC);
}

int make_folder(const std::string& path) {
    return mkdir(path.c_str(), new_folder_mode) != 0 && errno != EEXIST ? errno : 0;
}

void prepare_memory([[maybe_unused]] void* start, [[maybe_unused]] size_t size) {
#ifdef MADV_POPULATE_WRITE
    constexpr size_t page_size = 4096;
    constexpr size_t worthwhile_size = 32 * page_size;
    if (size >= worthwhile_size && std::align(page_size, 1, start, size) != nullptr) {
        madvise(start, size - size % page_size, MADV_POPULATE_WRITE);
    }
#endif
}

MappedFile::MappedFile(const std::string& path) {
    constexpr size_t worthwhile_size = size_t{256} << 10U;
    // To open a pipe just for a look would disturb its writer.
    const int descriptor = examine(path).kind == FileKind::Regular ? open_for_reading(path) : -1;
    if (descriptor < 0) {
        return;
    }
    struct stat status {};
    const size_t size = fstat(descriptor, &status) == 0 ? static_cast<size_t>(status.st_size) : 0;
    const bool is_fit = size >= worthwhile_size && size <= largest_input;
    const void* start = is_fit ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0) : MAP_FAILED;
    close(descriptor);
    if (start != MAP_FAILED) {
        bytes_ = {static_cast<const char*>(start), size};
        std::signal(SIGBUS, report_lost_input);
    }
}

MappedFile::~MappedFile() {
    if (!bytes_.empty()) {
        munmap(const_cast<char*>(bytes_.data()), bytes_.size());
        std::signal(SIGBUS, SIG_DFL);
    }
}

std::string working_folder() {
    char path[PATH_MAX];
    return getcwd(path, sizeof path) != nullptr ? path : "";
}

bool is_capable_terminal(int descriptor) {
    const char* terminal = std::getenv("TERM");
    return terminal != nullptr && std::string_view(terminal) != "dumb" && isatty(descriptor) != 0;
}

std::vector<std::string> start_process(int count, char** words) {
    // A closed pipe and a limit on file size then fail the write, which is reported, instead of ending the process.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return {words, words + count};
}

DeferredSignals::DeferredSignals() {
    const sigset_t deferred = to_signal_set(UINT32_MAX);
    sigset_t previous;
    pthread_sigmask(SIG_BLOCK, &deferred, &previous);
    newly_deferred_ = ~to_bits(previous);
}

DeferredSignals::~DeferredSignals() {
    const sigset_t released = to_signal_set(newly_deferred_);
    if (to_bits(released) != 0) {
        pthread_sigmask(SIG_UNBLOCK, &released, nullptr);
    }
}

bool DeferredSignals::is_any_waiting() {
    sigset_t waiting;
    if (sigpending(&waiting) != 0) {
        return false;
    }
    // One that is ignored, as under nohup, waits too, but will end nothing.
    for (const int signal : ending_signals) {
        struct sigaction action {};
        if (sigismember(&waiting, signal) == 1 && sigaction(signal, nullptr, &action) == 0 &&
            action.sa_handler != SIG_IGN) {
            return true;
        }
    }
    return false;
}

}  // namespace sheen::cli

#endif
