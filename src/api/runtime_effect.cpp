#include "api/runtime_effect.h"

#include "api/output_names.h"
#include "api/public_values.h"
#include "api/targets.h"
#include "passes/legalize/gather_uniforms.h"

namespace sheen::api {
namespace {

using reflection::EffectKind;

constexpr uint32_t component_size = 4;

EffectKind kind_of(front::ProgramKind kind) {
    if (kind == front::ProgramKind::ColorFilter) {
        return EffectKind::ColorFilter;
    }
    return kind == front::ProgramKind::Blender ? EffectKind::Blender : EffectKind::Shader;
}

EffectKind kind_of(front::TypeKind kind) {
    if (kind == front::TypeKind::ColorFilter) {
        return EffectKind::ColorFilter;
    }
    return kind == front::TypeKind::Blender ? EffectKind::Blender : EffectKind::Shader;
}

class Describer {
public:
    Describer(Arena& scratch, const front::Unit& unit, const CompileOptions& options)
        : scratch_(scratch),
          unit_(unit),
          names_(scratch, unit, to_glsl_target(options.target)),
          is_gathered_(is_for_vulkan(options)) {}

    reflection::RuntimeEffect describe() {
        ArenaVector<reflection::EffectUniform> uniforms;
        ArenaVector<reflection::EffectChild> children;
        uint32_t size = 0;
        for (const front::Variable* variable : unit_.globals) {
            if (variable->type->is_child()) {
                children.push_back(*storage_,
                                   {keep(variable->name.text), output_name(*variable), kind_of(variable->type->kind)});
            } else if (variable->qualifiers.storage == front::Storage::Uniform) {
                uniforms.push_back(*storage_, describe_uniform(*variable, size));
                size += uniforms.back().size;
            }
        }
        return {kind_of(unit_.language.program_kind), size, uniforms.span(), children.span(), storage_};
    }

private:
    std::string_view keep(std::string_view text) {
        return copy_with_zero(*storage_, text);
    }

    std::string_view output_name(const front::Variable& variable) {
        const std::string_view name = variable.name.text;
        if (is_gathered_ && variable.type->kind != front::TypeKind::Shader) {
            return keep(diag::format_text(scratch_, "{}.{}", passes::gathered_block_name, name));
        }
        const std::string_view written = names_.of_global(name);
        return keep(written == name ? "" : written);
    }

    /// The limit on the size of globals keeps these numbers small.
    reflection::EffectUniform describe_uniform(const front::Variable& variable, uint32_t offset) {
        const front::Type* element = front::innermost_element(variable.type);
        const bool is_integer = element->scalar == ScalarKind::Int32;
        return {
            .name = keep(variable.name.text),
            .output_name = output_name(variable),
            .type = keep(front::spell_in_sksl(scratch_, element)),
            .scalar = is_integer ? reflection::ScalarType::Int32 : reflection::ScalarType::Float32,
            .rows = element->rows,
            .columns = element->columns,
            .array_length = variable.type->is_array() ? variable.type->length->value : 0,
            .offset = offset,
            .size = component_size * static_cast<uint32_t>(front::scalar_count(variable.type)),
            .is_color = variable.qualifiers.layout.is_color,
        };
    }

    Arena& scratch_;
    const front::Unit& unit_;
    OutputNames names_;
    bool is_gathered_;
    std::shared_ptr<Arena> storage_ = std::make_shared<Arena>();
};

}  // namespace

reflection::RuntimeEffect describe_runtime_effect(Arena& scratch, const front::Unit& unit,
                                                  const CompileOptions& options) {
    return Describer(scratch, unit, options).describe();
}

}  // namespace sheen::api
