#include "api/shadertoy.h"

#include "front/dialects/version.h"
#include "ir/builder.h"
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
void mainImage(out vec4 color, in vec2 position);
void main() {
    vec4 color;
    mainImage(color, gl_FragCoord.xy);
    shadertoyColor = vec4(color.rgb, 1.0);
}
)";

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
    job.input.preamble = diag::format_text(arena, "{}{}", prelude, options.preamble);
    job.input.default_version = *front::parse_version("300es");
    job.language.stage = ShaderStage::Fragment;
    job.input.stage_origin = front::StageOrigin::Forced;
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
