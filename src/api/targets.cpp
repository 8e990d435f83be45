#include "api/targets.h"

namespace sheen::api {
namespace {

struct GlslRow {
    Target target;
    write::GlslTarget glsl;
};

constexpr GlslRow glsl_rows[] = {
    {Target::Glsl330, {330, false}}, {Target::Glsl400, {400, false}}, {Target::Glsl410, {410, false}},
    {Target::Glsl420, {420, false}}, {Target::Glsl430, {430, false}}, {Target::Glsl440, {440, false}},
    {Target::Glsl450, {450, false}}, {Target::Glsl460, {460, false}}, {Target::Essl100, {100, true}},
    {Target::Essl300, {300, true}},  {Target::Essl310, {310, true}},  {Target::Essl320, {320, true}},
};

}  // namespace

void retarget_to_spirv(CompileOptions& options) {
    // Text has subgroup operations in any environment, and SPIR-V only from 1.3.
    const bool implies_oldest_version = options.target_environment == TargetEnvironment::Vulkan10 ||
                                        options.target_environment == TargetEnvironment::OpenGl45;
    if (options.target != Target::Spirv && !options.spirv_version && implies_oldest_version) {
        options.spirv_version = SpirvVersion::Spirv13;
    }
    options.target = Target::Spirv;
}

std::optional<write::GlslTarget> to_glsl_target(Target target) {
    for (const GlslRow& row : glsl_rows) {
        if (row.target == target) {
            return row.glsl;
        }
    }
    return std::nullopt;
}

}  // namespace sheen::api
