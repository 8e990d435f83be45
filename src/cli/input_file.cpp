#include "cli/input_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace sheen::cli {
namespace {

/// Keeps an endless device from filling the memory.
constexpr size_t largest_input = size_t{256} << 20U;
constexpr size_t first_read = 4096;

/// Returns zero, or the number of the error.
int read_to_end(int descriptor, std::string& bytes) {
    struct stat status {};
    const bool has_size = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    const size_t expected = has_size ? static_cast<size_t>(status.st_size) : first_read;
    if (expected > largest_input) {
        return EFBIG;
    }
    bytes.resize(expected + 1);
    for (size_t size = 0; size <= largest_input;) {
        if (size == bytes.size()) {
            bytes.resize(std::min(2 * size, largest_input + 1));
        }
        const ssize_t count = read(descriptor, bytes.data() + size, bytes.size() - size);
        if (count == 0) {
            bytes.resize(size);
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

int read_file(const std::string& path, std::string& bytes) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno;
    }
    const int error = read_to_end(descriptor, bytes);
    close(descriptor);
    return error;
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
    const int error = path == "-" ? read_to_end(STDIN_FILENO, bytes) : read_file(path, bytes);
    if (error == 0) {
        return std::nullopt;
    }
    const std::string name = path == "-" ? "standard input" : concat({"'", path, "'"});
    return concat({"cannot read ", name, ": ", error == EFBIG ? "it is larger than 256 MiB" : std::strerror(error)});
}

}  // namespace sheen::cli
