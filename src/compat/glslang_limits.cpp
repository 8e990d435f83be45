#include "compat/glslang_limits.h"

#include <algorithm>

#include "cli/compile_settings.h"
#include "sheen/compiler.h"

namespace sheen::compat {
namespace {

constexpr std::string_view own_defaults =
    "MaxLights 32 MaxTextureUnits 32 MaxTextureCoords 32 MaxVertexAttribs 64 MaxVaryingFloats 64 "
    "MaxVertexTextureImageUnits 32 MaxTextureImageUnits 32 MaxFragmentUniformComponents 4096 MaxDrawBuffers 32 "
    "MaxVertexUniformVectors 128 MaxVaryingVectors 8 MaxFragmentUniformVectors 16 MaxComputeUniformComponents 1024 "
    "MaxGeometryUniformComponents 1024 MaxGeometryVaryingComponents 64 MaxFragmentAtomicCounterBuffers 1 "
    "MaxAtomicCounterBufferSize 16384";

/// Each is 1 unless a device has only what appendix A of ESSL 1.00 demands.
constexpr std::string_view switches[] = {
    "nonInductiveForLoops",
    "whileLoops",
    "doWhileLoops",
    "generalUniformIndexing",
    "generalAttributeMatrixVectorIndexing",
    "generalVaryingIndexing",
    "generalSamplerIndexing",
    "generalVariableIndexing",
    "generalConstantMatrixVectorIndexing",
};

/// The limits after this one are sheen's own.
constexpr std::string_view last_shared_limit = "MaxDualSourceDrawBuffersEXT";

bool is_switch(const Limit& limit) {
    return std::ranges::count(switches, limit.name) != 0;
}

}  // namespace

void add_glslang_limits(CompileOptions& options) {
    cli::add_limits(options, own_defaults);
}

cli::Problem add_configuration(CompileOptions& options, std::string_view text) {
    if (cli::Problem problem = cli::add_limits(options, text)) {
        return problem;
    }
    for (const Limit& limit : options.limits) {
        if (is_switch(limit) && limit.value == 0) {
            return cli::concat(
                {"'", limit.name, " 0' is not supported: 'sheen check --api webgl1' applies all of appendix A"});
        }
    }
    std::erase_if(options.limits, is_switch);
    return std::nullopt;
}

std::string default_configuration() {
    CompileOptions changed;
    add_glslang_limits(changed);
    std::string text;
    for (const Limit& limit : default_limits()) {
        const auto own = std::ranges::find(changed.limits, limit.name, &Limit::name);
        text += cli::concat(
            {limit.name, " ", std::to_string(own != changed.limits.end() ? own->value : limit.value), "\n"});
        if (limit.name == last_shared_limit) {
            break;
        }
    }
    for (const std::string_view name : switches) {
        text += cli::concat({name, " 1\n"});
    }
    return text;
}

}  // namespace sheen::compat
