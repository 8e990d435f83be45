#include "judges.h"

#include <spirv-tools/libspirv.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <shaderc/shaderc.hpp>

namespace sheen::random {
namespace {

execution::Words compile_here(const std::string& text, const execution::Variant& variant, bool optimizes,
                              std::string& log) {
    static const shaderc::Compiler compiler;
    const bool is_oldest = variant.environment == TargetEnvironment::Vulkan10;
    shaderc::CompileOptions options;
    options.SetTargetEnvironment(shaderc_target_env_vulkan,
                                 is_oldest ? shaderc_env_version_vulkan_1_0 : shaderc_env_version_vulkan_1_3);
    options.SetOptimizationLevel(optimizes ? shaderc_optimization_level_performance : shaderc_optimization_level_zero);
    const shaderc::SpvCompilationResult result =
        compiler.CompileGlslToSpv(text, shaderc_compute_shader, "random.comp", options);
    log = result.GetErrorMessage();
    return {result.begin(), result.end()};
}

/// Its optimiser crashes on a few shaders, so that runs in a process of its own.
execution::Words optimize_in_child(const std::string& text, const execution::Variant& variant, std::string& log) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
    const pid_t child = file != nullptr ? fork() : -1;
    if (child == 0) {
        std::signal(SIGSEGV, SIG_DFL);
        const execution::Words module = compile_here(text, variant, true, log);
        _exit(write(fileno(file.get()), module.data(), module.size() * sizeof module[0]) > 0 ? 0 : 1);
    }
    int status = 0;
    if (child == -1 || waitpid(child, &status, 0) != child || status != 0) {
        log = WIFSIGNALED(status) ? "it crashes" : "it makes no module";
        return {};
    }
    execution::Words module(static_cast<size_t>(lseek(fileno(file.get()), 0, SEEK_END)) / sizeof(uint32_t));
    return pread(fileno(file.get()), module.data(), module.size() * sizeof module[0], 0) > 0 ? module
                                                                                             : execution::Words();
}

}  // namespace

execution::Words compile_with_glslc(const std::string& text, const execution::Variant& variant, bool optimizes,
                                    std::string& log) {
    return optimizes ? optimize_in_child(text, variant, log) : compile_here(text, variant, false, log);
}

std::string ask_spirv_val(const execution::Words& module, const execution::Variant& variant) {
    spv_target_env environment = SPV_ENV_VULKAN_1_0;
    spvParseTargetEnv(variant.name, &environment);
    spv_context context = spvContextCreate(environment);
    spv_diagnostic diagnostic = nullptr;
    std::string complaint;
    if (spvValidateBinary(context, module.data(), module.size(), &diagnostic) != SPV_SUCCESS) {
        complaint = diagnostic != nullptr ? diagnostic->error : "the module is invalid";
    }
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    return complaint;
}

}  // namespace sheen::random
