#include "cli/input_file.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>

#include "cli/paths.h"

namespace sheen::cli {
namespace {

/// Keeps an endless device from filling the memory.
constexpr size_t largest_input = size_t{256} << 20U;
constexpr size_t first_read = 4096;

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
    size_t room = expected + 1;
    for (size = 0; size <= largest_input;) {
        if (size == room) {
            room = std::min(2 * size, largest_input + 1);
        }
        const ssize_t count = read(descriptor, make_room(buffer, room) + size, room - size);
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
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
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

struct FolderCloser {
    void operator()(DIR* folder) const {
        closedir(folder);
    }
};

/// Adds the subfolders of `path` to `folders`, and its regular files with the `ending` to `files`.
Problem read_folder(const std::string& path, std::string_view ending, std::vector<std::string>& folders,
                    std::vector<std::string>& files) {
    const std::unique_ptr<DIR, FolderCloser> folder(opendir(path.c_str()));
    if (folder == nullptr) {
        return describe_error(path, errno);
    }
    while (const dirent* entry = readdir(folder.get())) {
        const std::string_view name = entry->d_name;
        std::string entry_path = join_paths(path, name);
        struct stat status {};
        if (name == "." || name == ".." || lstat(entry_path.c_str(), &status) != 0) {
            continue;
        }
        if (S_ISDIR(status.st_mode)) {
            folders.push_back(std::move(entry_path));
        } else if (name.ends_with(ending) && identify_file(entry_path)) {
            files.push_back(std::move(entry_path));
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<FileIdentity> identify_file(const std::string& path) {
    struct stat status {};
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
        return std::nullopt;
    }
    return FileIdentity{static_cast<uint64_t>(status.st_dev), static_cast<uint64_t>(status.st_ino)};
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

Problem list_files(const std::string& path, std::string_view ending, std::vector<std::string>& files) {
    struct stat status {};
    if (path == "-" || stat(path.c_str(), &status) != 0 || !S_ISDIR(status.st_mode)) {
        files.push_back(path);
        return std::nullopt;
    }
    const auto first = static_cast<ptrdiff_t>(files.size());
    Problem last_problem;
    for (std::vector<std::string> folders = {path}; !folders.empty();) {
        const std::string folder = std::move(folders.back());
        folders.pop_back();
        if (Problem problem = read_folder(folder, ending, folders, files)) {
            last_problem = std::move(problem);
        }
    }
    std::sort(files.begin() + first, files.end());
    return last_problem;
}

}  // namespace sheen::cli
