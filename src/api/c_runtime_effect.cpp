#include "api/c_runtime_effect.h"

#include <utility>

#include "api/c_conversion.h"
#include "api/c_handles.h"

namespace sheen::api {
namespace {

static_assert(SHEEN_EFFECT_BLENDER == static_cast<int>(reflection::EffectKind::Blender));

sheen_effect_uniform convert_uniform(const reflection::EffectUniform& uniform) {
    return {
        .name = to_text(uniform.name),
        .output_name = to_text(uniform.output_name),
        .type = to_text(uniform.type),
        .scalar = static_cast<sheen_scalar_type>(uniform.scalar),
        .rows = uniform.rows,
        .columns = uniform.columns,
        .array_length = uniform.array_length,
        .offset = uniform.offset,
        .size = uniform.size,
        .is_color = uniform.is_color,
    };
}

sheen_effect_child convert_child(const reflection::EffectChild& child) {
    return {to_text(child.name), to_text(child.output_name), static_cast<sheen_effect_kind>(child.kind)};
}

}  // namespace

CRuntimeEffect::CRuntimeEffect(reflection::RuntimeEffect described) : described_(std::move(described)) {
    converted_ = {
        .uniforms = convert_each(arena_, described_.uniforms, convert_uniform).data(),
        .children = convert_each(arena_, described_.children, convert_child).data(),
        .uniform_count = static_cast<uint32_t>(described_.uniforms.size()),
        .child_count = static_cast<uint32_t>(described_.children.size()),
        .uniform_size = described_.uniform_size,
        .kind = static_cast<sheen_effect_kind>(described_.kind),
    };
}

}  // namespace sheen::api

const sheen_runtime_effect* sheen_result_runtime_effect(const sheen_result* result) {
    return result == nullptr || result->runtime_effect == nullptr ? nullptr : result->runtime_effect->get();
}
