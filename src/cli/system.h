#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What differs between POSIX and Windows. Paths are UTF-8 on both. A function that returns an `int` returns zero, or
// the number of the error.

namespace sheen::cli {

/// Keeps an endless device from filling the memory.
constexpr size_t largest_input = size_t{256} << 20U;

/// Equal for all the paths that lead to one file.
struct FileIdentity {
    uint64_t device = 0;
    uint64_t inode = 0;

    auto operator<=>(const FileIdentity&) const = default;
};

enum class FileKind : uint8_t { Missing, Regular, Folder, Other };

struct FileStatus {
    FileKind kind = FileKind::Missing;
    FileIdentity identity;
};

/// It follows links.
FileStatus examine(const std::string& path);

struct FolderEntry {
    std::string name;
    bool is_folder = false;  ///< A link to a folder is not one.
};

/// Without `.` and `..`.
int list_folder(const std::string& path, std::vector<FolderEntry>& entries);

/// A descriptor, or -1 with `errno` set.
int open_for_reading(const std::string& path);

/// Writes a regular file whole or not at all, and a device or a pipe directly.
int write_file(const std::string& path, std::string_view bytes);

/// One that exists is no error.
int make_folder(const std::string& path);

/// Says that all of this memory is about to be written, so that the system can supply it at once and not page by page.
void prepare_memory(void* start, size_t size);

/// A large regular file, read in place, which is quicker than a copy. If the file shrinks while it is read, the process
/// ends with an error. There may be one at a time.
class MappedFile {
public:
    /// Has no bytes if the file is small or cannot be mapped, and should be read instead.
    explicit MappedFile(const std::string& path);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    std::string_view bytes() const {
        return bytes_;
    }

private:
    std::string_view bytes_;
};

/// Empty if it cannot be had.
std::string working_folder();

/// Whether the descriptor is a terminal that takes ANSI escape codes.
bool is_capable_terminal(int descriptor);

/// Sets the process up, and returns its name and its arguments.
std::vector<std::string> start_process(int count, char** words);

/// Holds back the signals that end a process, so that none of them can leave a temporary file behind. Threads that
/// start meanwhile hold them back too.
class DeferredSignals {
public:
    DeferredSignals();
    DeferredSignals(const DeferredSignals&) = delete;
    DeferredSignals& operator=(const DeferredSignals&) = delete;
    ~DeferredSignals();

    /// Whether one has come, and waits.
    static bool is_any_waiting();

private:
    uint32_t newly_deferred_ = 0;  ///< A bit for each signal that was not held back before.
};

}  // namespace sheen::cli
