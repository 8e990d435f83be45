#pragma once

#include <shaderc/shaderc.h>

#include <map>
#include <string>
#include <string_view>

#include "sheen/compiler.h"

// Sources in memory, and how libshaderc is told about them.

namespace sheen::bench {

struct File {
    std::string name;
    std::string text;
};

/// Reads each file once, so that no timed run touches the disk.
class Files {
public:
    /// The name is empty when the file cannot be read.
    const File& read(const std::string& path);

    const File& include(std::string_view path, std::string_view includer);

private:
    std::map<std::string, File> files_;
};

/// libshaderc's callbacks, whose data is a `Files`.
shaderc_include_result* resolve_include(void* files, const char* path, int type, const char* includer, size_t depth);
void release_include(void* files, shaderc_include_result* result);

shaderc_shader_kind shaderc_kind_of(Stage stage);

constexpr uint32_t vulkan_version(unsigned minor) {
    return (1U << 22U) | (minor << 12U);
}

}  // namespace sheen::bench
