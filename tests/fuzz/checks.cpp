#include "checks.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "sheen/reflection.h"

namespace sheen::fuzz {
namespace {

// These last from one input to the next, as a host's would.
Compiler compiler;
SpirvTools tools;
Reflector reflector;

constexpr const char* environment_names[] = {"vulkan1.0", "vulkan1.1", "vulkan1.2",
                                             "vulkan1.3", "vulkan1.4", "opengl4.5"};

/// With every layout that some device allows.
ValidateOptions rules_for(TargetEnvironment environment) {
    return {.target_environment = environment_names[static_cast<size_t>(environment)],
            .scalar_block_layout = true,
            .workgroup_scalar_block_layout = true,
            .allow_local_size_id = true,
            .allow_offset_texture_operand = true,
            .allow_vulkan_32_bit_bitwise = true};
}

void require_valid(const Result& made, const ValidateOptions& rules, std::string_view what) {
    const Result verdict = tools.validate({"made.spv", made.spirv}, rules);
    require(verdict.ok(), what, verdict);
}

Target text_target(const Input& input) {
    return std::max(Target::Glsl330, input.choose(Input::TextTarget, Target::Agsl));
}

IncludeResult include_any(const IncludeRequest& request) {
    return {.name = std::string(request.path), .text = "#pragma once\n#define INCLUDED(x) x\n"};
}

}  // namespace

void require(bool holds, std::string_view what, const Result& result) {
    if (!holds) {
        std::fprintf(stderr, "FINDING: %.*s\n%s\n", static_cast<int>(what.size()), what.data(), result.log.c_str());
        std::abort();
    }
}

bool has_verdict(const Result& result) {
    const bool has_error = std::ranges::count(result.diagnostics, Severity::Error, &Diagnostic::severity) != 0;
    require(result.ok() != has_error, "the status and the diagnostics disagree", result);
    return result.ok();
}

void check_source(const Input& input, CompileOptions options) {
    const Source source = {"fuzzed", input.contents()};
    if (source.text.starts_with("\x03\x02\x23\x07") || source.text.starts_with("\x07\x23\x02\x03")) {
        return;
    }
    options.include = include_any;
    options.diagnostics.warnings = Warnings::All;
    options.robust = input.has_switch(0);
    options.debug_information = input.has_switch(1) ? DebugInformation::Variables : DebugInformation::None;
    const Result plain = compiler.compile(source, options);
    if (!has_verdict(plain)) {
        return;
    }
    options.optimization = input.has_switch(2) ? Optimization::Size : Optimization::Speed;
    const Result optimized = compiler.compile(source, options);
    require(has_verdict(optimized), "only -O refuses the source", optimized);
    // What GL_EXT_spirv_intrinsics spells out is the user's to get right.
    if (source.text.find("GL_EXT_spirv_intrinsics") == std::string_view::npos) {
        require_valid(plain, rules_for(options.target_environment), "the module is invalid");
        require_valid(optimized, rules_for(options.target_environment), "the optimised module is invalid");
    }
    options.target = text_target(input);
    options.debug_information = DebugInformation::None;
    options.optimization = input.has_switch(3) ? options.optimization : Optimization::None;
    has_verdict(compiler.compile(source, options));
}

void check_module(const Input& input, std::span<const uint32_t> words) {
    const Binary module = {"fuzzed.spv", words};
    has_verdict(tools.disassemble(module, {.nested_indent = input.has_switch(0), .comments = input.has_switch(1)}));
    has_verdict(reflector.reflect(module));
    const ValidateOptions client = rules_for(input.choose(Input::Rules, TargetEnvironment::OpenGl45));
    const ValidateOptions rules = input.has_switch(2) ? client : ValidateOptions();
    if (!has_verdict(tools.validate(module, rules))) {
        return;
    }
    const Result optimized = tools.optimize(module, {.validation = rules, .strip_debug = input.has_switch(4)});
    require(has_verdict(optimized), "a valid module is not optimised", optimized);
    require_valid(optimized, rules, "the optimised module is invalid");
    has_verdict(tools.optimize(module, {.validation = rules, .freeze_constants = true, .optimization = {}}));
    const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
    const Optimization optimization = input.has_switch(3) ? Optimization::Speed : Optimization::None;
    has_verdict(compiler.compile({module.name, bytes}, {.target = text_target(input), .optimization = optimization}));
}

}  // namespace sheen::fuzz
