#pragma once

#include <ostream>
#include <string>
#include <vector>

// What the judges share that are driven by a script of JavaScript.

namespace sheen::execution {

class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    std::string path(const char* name) const {
        return name_ + "/" + name;
    }

private:
    std::string name_;
};

/// For the shell.
std::string in_quotes(const std::string& word);

/// For the shell to expand: a path under the folder that tools/install_dependencies.sh fills.
std::string in_cache(const std::string& path);

/// The driver that Debian's Chromium brings.
constexpr const char* swiftshader = "/usr/lib/chromium/vk_swiftshader_icd.json";

std::string read_file(const std::string& path);

void print_string(std::ostream& script, const std::string& text);

template <typename Number>
void print_values(std::ostream& script, const std::vector<Number>& values) {
    script << '[';
    for (const Number value : values) {
        script << value << ',';
    }
    script << ']';
}

}  // namespace sheen::execution
