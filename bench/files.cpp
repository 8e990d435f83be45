#include "files.h"

#include <filesystem>
#include <fstream>
#include <iterator>

namespace sheen::bench {

shaderc_shader_kind shaderc_kind_of(Stage stage) {
    constexpr shaderc_shader_kind kinds[] = {
        shaderc_vertex_shader,   shaderc_tess_control_shader, shaderc_tess_evaluation_shader,
        shaderc_geometry_shader, shaderc_fragment_shader,     shaderc_compute_shader,
    };
    return stage <= Stage::Compute ? kinds[static_cast<size_t>(stage)] : shaderc_glsl_infer_from_source;
}

shaderc_include_result* resolve_include(void* files, const char* path, int /*type*/, const char* includer,
                                        size_t /*depth*/) {
    const File& file = static_cast<Files*>(files)->include(path, includer);
    return new shaderc_include_result{file.name.data(), file.name.size(), file.text.data(), file.text.size(), nullptr};
}

void release_include(void* /*files*/, shaderc_include_result* result) {
    delete result;
}

const File& Files::read(const std::string& path) {
    const auto [entry, is_new] = files_.try_emplace(path);
    if (is_new && std::filesystem::is_regular_file(path)) {
        std::ifstream stream(path, std::ios::binary);
        entry->second.name = std::filesystem::path(path).lexically_normal().string();
        entry->second.text.assign(std::istreambuf_iterator<char>(stream), {});
    }
    return entry->second;
}

const File& Files::include(std::string_view path, std::string_view includer) {
    return read(std::string(includer.substr(0, includer.rfind('/') + 1)).append(path));
}

}  // namespace sheen::bench
