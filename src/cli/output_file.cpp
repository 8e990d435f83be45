#include "cli/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "cli/system.h"

namespace sheen::cli {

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

Problem write_output(const std::string& path, std::string_view bytes) {
    const int error = path == "-" ? write_all(STDOUT_FILENO, bytes) : write_file(path, bytes);
    if (error == 0) {
        return std::nullopt;
    }
    const std::string name = path == "-" ? "to standard output" : concat({"'", path, "'"});
    return concat({"cannot write ", name, ": ", std::strerror(error)});
}

Problem make_folders_for(const std::string& path) {
    const size_t end = path.rfind('/');
    if (end == std::string::npos || examine(path.substr(0, end + 1)).kind == FileKind::Folder) {
        return std::nullopt;
    }
    for (size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1)) {
        const std::string folder = path.substr(0, slash);
        if (const int error = make_folder(folder); error != 0) {
            return concat({"cannot make the folder '", folder, "': ", std::strerror(error)});
        }
    }
    return std::nullopt;
}

}  // namespace sheen::cli
