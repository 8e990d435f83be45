#include "api/shadertoy.h"

#include "base/encoding.h"
#include "front/dialects/version.h"
#include "ir/builder.h"
#include "passes/analysis/uses.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/resolve_aliases.h"

namespace sheen::api {
namespace {

/// Shadertoy shows every pixel opaque.
constexpr std::string_view prelude = R"(precision highp float;
precision highp int;
precision highp sampler2D;
#define HW_PERFORMANCE 0
uniform vec3 iResolution;
uniform float iTime;
uniform float iTimeDelta;
uniform float iFrameRate;
uniform int iFrame;
uniform float iSampleRate;
uniform vec4 iMouse;
uniform vec4 iDate;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];
uniform sampler2D iChannel0;
uniform sampler2D iChannel1;
uniform sampler2D iChannel2;
uniform sampler2D iChannel3;
out vec4 shadertoyColor;
)";

/// Before the source, its macros cannot change the call. Some sources define `mainImage` as another name.
constexpr std::string_view early_main = R"(void mainImage(out vec4 color, in vec2 position);
void main() {
    vec4 color;
    mainImage(color, gl_FragCoord.xy);
    shadertoyColor = vec4(color.rgb, 1.0);
}
)";

constexpr std::string_view late_main = R"(

void main() {
    vec4 shadertoyPixel = vec4(0);
    mainImage(shadertoyPixel, vec2(gl_FragCoord));
    shadertoyColor = vec4(vec3(shadertoyPixel), 1.0);
}
)";

/// Whether the first error is that `mainImage` is not the function that `early_main` declares.
bool needs_late_main(Arena& arena, front::SourceJob job) {
    diag::Sources sources(arena);
    diag::Diagnostics found(arena, {.warnings = false, .error_limit = 1});
    job.input.includer = nullptr;
    front::check_source(arena, sources, found, job);
    if (!found.has_errors()) {
        return false;
    }
    const diag::Record& error = *found.records().front();
    return (error.name == "prototype-mismatch" || error.name == "missing-body") &&
           error.message.find("'mainImage'") != std::string_view::npos;
}

ir::ValueId find_uniform(ir::Module& module, std::string_view name) {
    for (const ir::ValueId variable : passes::globals_in(module, spirv::StorageClass::UniformConstant)) {
        if (passes::declared_name(module, variable) == name) {
            return variable;
        }
    }
    return {};
}

}  // namespace

void describe_shadertoy(Arena& arena, const CompileOptions& options, front::SourceJob& job) {
    job.input.preamble = diag::format_text(arena, "{}{}{}", prelude, early_main, options.preamble);
    job.input.default_version = *front::parse_version("300es");
    job.language.stage = ShaderStage::Fragment;
    job.input.stage_origin = front::StageOrigin::Forced;
}

void fit_main_image(Arena& arena, const CompileOptions& options, front::SourceJob& job) {
    const std::string_view text = decode_text(arena, job.input.bytes);
    if (job.further_inputs.empty() && text.find("mainImage") != std::string_view::npos && needs_late_main(arena, job)) {
        job.input.preamble = diag::format_text(arena, "{}{}", prelude, options.preamble);
        job.input.bytes = diag::format_text(arena, "{}{}", text, late_main);
    }
}

void unlist_unread_uniforms(ir::Module& module) {
    const std::span<const uint32_t> uses = passes::count_uses(module, module.arena);
    ArenaVector<ir::ValueId> listed;
    for (const ir::ValueId variable : module.entry_points[0].variables) {
        if (uses[variable.index()] != 0 || module.type_of(variable).storage != spirv::StorageClass::UniformConstant) {
            listed.push_back(module.arena, variable);
        }
    }
    module.entry_points[0].variables = listed.span();
}

void take_height_from_resolution(ir::Module& module) {
    const ir::ValueId height = find_uniform(module, "sheen_FramebufferHeight");
    if (!height) {
        return;
    }
    const ir::ValueId resolution = find_uniform(module, "iResolution");
    ir::Builder builder(module);
    for (const passes::PointerUse& use : passes::find_pointer_uses(module, {&height, 1})) {
        passes::build_before(builder, use.user);
        const ir::ValueId pointer = builder.access(resolution, builder.int_constant(1));
        module[use.user].operands[use.operand] = pointer;
    }
    passes::remove_variables(module, {&height, 1});
}

void fold_hidden_zeros(ir::Module& module) {
    const ir::Operand frame = find_uniform(module, "iFrame");
    const ir::ValueId zero = ir::Builder(module).int_constant(0);
    for (uint32_t index = 0; index < module.value_count(); ++index) {
        const ir::Instruction& least = module[ir::ValueId(index)];
        if (least.opcode == spirv::GlslStd450::SMin && least.block) {
            const size_t side = least.operands[0].value() == zero ? 1 : 0;
            const ir::Instruction& other = module[least.operands[side].value()];
            if (least.operands[1 - side].value() == zero && other.opcode == spirv::Op::Load &&
                other.operands[0] == frame) {
                module.replace(ir::ValueId(index), zero);
            }
        }
    }
    passes::resolve_aliases(module);
}

}  // namespace sheen::api
