#include "cli/input_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "cli/paths.h"

namespace sheen::cli {
namespace {

constexpr size_t first_read = 4096;
/// A piece stays in the cache while the system clears it, the buffer clears it, and the file fills it.
constexpr size_t largest_read = size_t{256} << 10U;

/// Makes room for at least `size` bytes, and returns the first.
template <typename Buffer>
char* make_room(Buffer& buffer, size_t size) {
    constexpr size_t unit = sizeof(typename Buffer::value_type);
    buffer.resize((size + unit - 1) / unit);
    return reinterpret_cast<char*>(buffer.data());
}

/// Counts the bytes in `size`. Returns zero, or the number of the error.
template <typename Buffer>
int read_to_end(int descriptor, Buffer& buffer, size_t& size) {
    struct stat status {};
    const bool has_size = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    const size_t expected = has_size ? static_cast<size_t>(status.st_size) : first_read;
    if (expected > largest_input) {
        return EFBIG;
    }
    buffer.reserve(expected / sizeof buffer[0] + 1);
    for (size = 0; size <= largest_input;) {
        const size_t wanted = std::min(size <= expected ? expected + 1 - size : size, largest_read);
        if (size < expected) {
            prepare_memory(reinterpret_cast<char*>(buffer.data()) + size, wanted);
        }
        const ssize_t count = read(descriptor, make_room(buffer, size + wanted) + size, wanted);
        if (count == 0) {
            make_room(buffer, size);
            return 0;
        }
        if (count > 0) {
            size += static_cast<size_t>(count);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return EFBIG;
}

template <typename Buffer>
int read_file(const std::string& path, Buffer& buffer, size_t& size) {
    if (path == "-") {
        return read_to_end(STDIN_FILENO, buffer, size);
    }
    const int descriptor = open_for_reading(path);
    if (descriptor < 0) {
        return errno;
    }
    const int error = read_to_end(descriptor, buffer, size);
    close(descriptor);
    return error;
}

std::string describe_input(const std::string& path) {
    return path == "-" ? "standard input" : concat({"'", path, "'"});
}

Problem describe_error(const std::string& path, int error) {
    if (error == 0) {
        return std::nullopt;
    }
    const char* reason = error == EFBIG ? "it is larger than 256 MiB" : std::strerror(error);
    return concat({"cannot read ", describe_input(path), ": ", reason});
}

}  // namespace

std::optional<FileIdentity> identify_file(const std::string& path) {
    const FileStatus status = examine(path);
    return status.kind == FileKind::Regular ? std::optional(status.identity) : std::nullopt;
}

std::optional<FileIdentity> identify_operand(const std::string& path) {
    return path.empty() || path == "-" ? std::nullopt : identify_file(path);
}

Problem read_input(const std::string& path, std::string& bytes) {
    size_t size = 0;
    return describe_error(path, read_file(path, bytes, size));
}

Problem read_module(const std::string& path, std::vector<uint32_t>& words) {
    size_t size = 0;
    if (Problem problem = describe_error(path, read_file(path, words, size))) {
        return problem;
    }
    if (size % sizeof(uint32_t) != 0) {
        return concat({describe_input(path), " is not SPIR-V: its length, ", std::to_string(size),
                       " bytes, is not a multiple of 4"});
    }
    return std::nullopt;
}

Problem list_files(const std::string& path, bool (*is_wanted)(std::string_view name), std::vector<std::string>& files) {
    if (path == "-" || examine(path).kind != FileKind::Folder) {
        files.push_back(path);
        return std::nullopt;
    }
    const auto first = static_cast<ptrdiff_t>(files.size());
    Problem last_problem;
    for (std::vector<std::string> folders = {path}; !folders.empty();) {
        const std::string folder = std::move(folders.back());
        folders.pop_back();
        std::vector<FolderEntry> entries;
        if (const int error = list_folder(folder, entries); error != 0) {
            last_problem = describe_error(folder, error);
        }
        for (const FolderEntry& entry : entries) {
            std::string entry_path = join_paths(folder, entry.name);
            if (entry.is_folder) {
                folders.push_back(std::move(entry_path));
            } else if (is_wanted(entry.name) && identify_file(entry_path)) {
                files.push_back(std::move(entry_path));
            }
        }
    }
    std::sort(files.begin() + first, files.end());
    return last_problem;
}

}  // namespace sheen::cli
