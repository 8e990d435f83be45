#pragma once

#include <ostream>
#include <string>
#include <vector>

// What the judges share that run as programs of their own.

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

/// Runs a shell command, and drops what it prints.
bool succeeds(const std::string& command);

/// Runs a shell command, and returns what it printed. Throws if it fails.
std::string run_command(const std::string& command);

// These write JSON, which is JavaScript too.

void print_string(std::ostream& script, const std::string& text);

template <typename Number>
void print_values(std::ostream& script, const std::vector<Number>& values) {
    script << '[';
    for (size_t index = 0; index < values.size(); ++index) {
        script << (index == 0 ? "" : ",") << values[index];
    }
    script << ']';
}

}  // namespace sheen::execution
