#include "contenders.h"

namespace sheen::bench {

Sheen::Sheen(Files& files, const Settings& settings) {
    options_.target = settings.target;
    options_.target_environment = static_cast<TargetEnvironment>(settings.vulkan_minor);
    options_.optimization = settings.optimizes ? Optimization::Speed : Optimization::None;
    options_.include = [&files](const IncludeRequest& request) {
        const File& file = files.include(request.path, request.includer);
        return IncludeResult{file.name, file.text};
    };
}

bool Sheen::compile(const Shader& shader) {
    return compiler_.compile({shader.file->name, shader.file->text}, options_).ok();
}

std::vector<uint32_t> Sheen::module_of(const Shader& shader) {
    return compiler_.compile({shader.file->name, shader.file->text}, options_).spirv;
}

bool Sheen::preprocess(const Shader& shader) {
    return compiler_.preprocess({shader.file->name, shader.file->text}, options_).ok();
}

bool Sheen::compile_timed(const Shader& shader, unstable::PhaseTimes& times) {
    return unstable::compile_timed(compiler_, {shader.file->name, shader.file->text}, options_, times).ok();
}

Shaderc::Shaderc(Files& files, const Settings& settings)
    : compiler_(shaderc_compiler_initialize()), options_(shaderc_compile_options_initialize()) {
    if (settings.optimizes) {
        shaderc_compile_options_set_optimization_level(options_, shaderc_optimization_level_performance);
    }
    shaderc_compile_options_set_target_env(options_, shaderc_target_env_vulkan, vulkan_version(settings.vulkan_minor));
    shaderc_compile_options_set_include_callbacks(options_, resolve_include, release_include, &files);
}

Shaderc::~Shaderc() {
    shaderc_compile_options_release(options_);
    shaderc_compiler_release(compiler_);
}

shaderc_compilation_result_t Shaderc::run(const Shader& shader) {
    const File& file = *shader.file;
    return shaderc_compile_into_spv(compiler_, file.text.data(), file.text.size(), shaderc_kind_of(shader.stage),
                                    file.name.c_str(), "main", options_);
}

std::vector<uint32_t> Shaderc::module_of(const Shader& shader) {
    shaderc_compilation_result_t result = run(shader);
    const auto* words = reinterpret_cast<const uint32_t*>(shaderc_result_get_bytes(result));
    const size_t count = shaderc_result_get_length(result) / sizeof(uint32_t);
    std::vector<uint32_t> module(words, words + count);
    shaderc_result_release(result);
    return module;
}

bool Shaderc::compile(const Shader& shader) {
    shaderc_compilation_result_t result = run(shader);
    const bool has_succeeded = shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success;
    shaderc_result_release(result);
    return has_succeeded;
}

}  // namespace sheen::bench
