#include "harness/scripts.h"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <stdexcept>

namespace sheen::execution {

ScratchFolder::ScratchFolder() : name_((std::filesystem::temp_directory_path() / "sheen-script-XXXXXX").string()) {
    if (mkdtemp(name_.data()) == nullptr) {
        throw std::runtime_error("cannot make " + name_);
    }
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(name_, ignored);
}

std::string in_quotes(const std::string& word) {
    return "'" + word + "'";
}

std::string in_cache(const std::string& path) {
    return R"("${XDG_CACHE_HOME:-$HOME/.cache}"/sheen/)" + path;
}

std::string read_file(const std::string& path) {
    std::ifstream stream(path);
    return {std::istreambuf_iterator<char>(stream), {}};
}

bool succeeds(const std::string& command) {
    return std::system(("(" + command + ") >/dev/null 2>&1").c_str()) == 0;
}

std::string run_command(const std::string& command) {
    const ScratchFolder folder;
    const int status = std::system(("(" + command + ") >" + in_quotes(folder.path("printed")) + " 2>&1").c_str());
    std::string printed = read_file(folder.path("printed"));
    if (status != 0) {
        throw std::runtime_error(command + " failed:\n" + printed);
    }
    return printed;
}

void print_string(std::ostream& script, const std::string& text) {
    script << '"';
    for (const char character : text) {
        if (character == '\n') {
            script << "\\n";
        } else {
            script << (character == '"' || character == '\\' ? "\\" : "") << character;
        }
    }
    script << '"';
}

}  // namespace sheen::execution
