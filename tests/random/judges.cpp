#include "judges.h"

#include <spirv-tools/libspirv.h>

#include <shaderc/shaderc.hpp>

namespace sheen::random {

execution::Words compile_with_glslc(const std::string& text, const execution::Variant& variant, bool optimizes,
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
