#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "harness/jobs.h"
#include "harness/translate.h"
#include "harness/variants.h"
#include "sheen/spirv.h"

namespace sheen::execution {

namespace {

/// The validator prints its own complaint.
void run_spirv_val(const Words& module, const Variant& variant, bool has_scalar_layout) {
    const std::string command = std::string(R"("${SHEEN_SPIRV_VAL:-spirv-val}" --target-env )") + variant.name +
                                (has_scalar_layout ? " --scalar-block-layout -" : " -");
    std::signal(SIGPIPE, SIG_IGN);
    std::FILE* input = popen(command.c_str(), "w");
    if (input == nullptr) {
        throw std::runtime_error("cannot start a shell for spirv-val");
    }
    std::fwrite(module.data(), sizeof module[0], module.size(), input);
    const int status = pclose(input);
    constexpr int command_not_found = 127;
    if (WIFEXITED(status) && WEXITSTATUS(status) == command_not_found) {
        throw std::runtime_error("spirv-val is missing: install spirv-tools, or set SHEEN_SPIRV_VAL to its path");
    }
    if (status != 0) {
        throw std::runtime_error(std::string("spirv-val refuses the module for ") + variant.name);
    }
}

Words compile(const char* name, const std::string& source, const Variant& variant) {
    if (source.empty()) {
        return {};
    }
    const Result result =
        translate(name, source, {.target_environment = variant.environment, .optimization = variant.optimization});
    const bool has_scalar_layout = source.find("GL_EXT_scalar_block_layout") != std::string::npos;
    validate(name, result.spirv, variant, has_scalar_layout);
    return result.spirv;
}

/// Whether the job's GLSL 4.50 is GLSL for Vulkan too, with the same interface.
bool survives_translation(const std::string& source, const Inputs& inputs) {
    const bool has_only_buffers =
        std::all_of(inputs.resources.begin(), inputs.resources.end(), [](const Resource& each) {
            return each.kind == ResourceKind::UniformBuffer || each.kind == ResourceKind::StorageBuffer;
        });
    return has_only_buffers && inputs.push_constants.empty() && inputs.specializations.empty() &&
           source.find("#extension") == std::string::npos;
}

}  // namespace

void validate(std::string_view name, const Words& module, const Variant& variant, bool has_scalar_layout) {
    run_spirv_val(module, variant, has_scalar_layout);
    const Result verdict = SpirvTools().validate(
        {name, module}, {.target_environment = variant.name, .scalar_block_layout = has_scalar_layout});
    if (!verdict.ok()) {
        throw std::runtime_error("sheen's validator refuses the module:\n" + verdict.log);
    }
}

Words compile(const char* name, const std::string& source) {
    return compile(name, source, newest_variant);
}

std::vector<Words> dispatch(const std::string& source, const Dispatch& job) {
    std::vector<Words> results = run_each_variant(job.inputs, [&](const Variant& variant) {
        return dispatch_module(compile("test.comp", source, variant), job);
    });
    if (survives_translation(source, job.inputs)) {
        const std::string text = translate("test.comp", source, {.target = Target::Glsl450}).text;
        if (dispatch_module(compile("test.comp", text), job) != results) {
            throw std::runtime_error("the translation to GLSL computes something else:\n" + text);
        }
    }
    return results;
}

Words draw(const Stages<std::string>& sources, const Draw& job) {
    return run_each_variant(job.inputs, [&](const Variant& variant) {
        const Stages<Words> modules{
            .vertex = compile("test.vert", sources.vertex, variant),
            .control = compile("test.tesc", sources.control, variant),
            .evaluation = compile("test.tese", sources.evaluation, variant),
            .geometry = compile("test.geom", sources.geometry, variant),
            .task = compile("test.task", sources.task, variant),
            .mesh = compile("test.mesh", sources.mesh, variant),
            .fragment = compile("test.frag", sources.fragment, variant),
        };
        return draw_modules(modules, job);
    });
}

}  // namespace sheen::execution
