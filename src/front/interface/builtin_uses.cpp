#include "front/interface/builtin_uses.h"

#include <optional>

#include "front/builtins/resource_limits.h"
#include "front/check/nodes.h"
#include "front/dialects/promoted.h"
#include "front/interface/builtin_blocks.h"
#include "front/interface/builtin_colors.h"
#include "front/interface/builtin_state.h"
#include "front/interface/interface.h"
#include "front/interface/state.h"

// The rules on expressions that name built-ins, inputs, outputs and resources.

namespace sheen::front {
namespace {

constexpr diag::Error builtin_array_limit{"builtin-array-limit", "'{}' can have at most {} elements ('{}')"};
constexpr diag::Error foreign_vertex_write{"foreign-vertex-write",
                                           "'{}' can be written only at the index 'gl_InvocationID'"};
constexpr diag::Error too_many_distances{"too-many-distances",
                                         "'gl_ClipDistance' and 'gl_CullDistance' have {} elements together, but can "
                                         "have at most {} ('gl_MaxCombinedClipAndCullDistances')"};
constexpr diag::Error depth_after_early_tests{"depth-after-early-tests",
                                              "ESSL does not allow writing 'gl_FragDepth' with 'early_fragment_tests'"};

struct LengthLimit {
    BuiltinVariable meaning;
    ResourceLimit limit;
    FixedText<19> name;
};

constexpr LengthLimit length_limits[] = {
    {BuiltinVariable::ClipDistance, &ResourceLimits::max_clip_distances, "gl_MaxClipDistances"},
    {BuiltinVariable::CullDistance, &ResourceLimits::max_cull_distances, "gl_MaxCullDistances"},
    {BuiltinVariable::TexCoord, &ResourceLimits::max_texture_coords, "gl_MaxTextureCoords"},
};

/// The variable or the member that an expression names.
struct Named {
    const Identifier* name = nullptr;
    const Qualifiers* qualifiers = nullptr;
};

Named named_by(const Expression& expression) {
    if (const auto* use = expression.get_if<VariableExpression>()) {
        return {&use->variable->name, &use->variable->qualifiers};
    }
    if (const auto* use = expression.get_if<MemberExpression>()) {
        return {&use->member().name, &use->member().qualifiers};
    }
    return {};
}

BuiltinVariable builtin_named_by(const Expression& expression) {
    const Named named = named_by(expression);
    return named.qualifiers != nullptr ? named.qualifiers->builtin : BuiltinVariable::None;
}

/// Some arrays must be indexed with constants in some versions (GLSL 4.60, section 4.3.9).
void check_variable_index(Context& context, const IndexExpression& index, const Variable& root) {
    const Storage storage = root.qualifiers.storage;
    const Span span = index.index->span;
    if (is_block(index.type)) {
        if (storage == Storage::Uniform) {
            context.require(promoted::gpu_shader5, span, "a variable index into an array of uniform blocks");
        } else if (storage == Storage::Buffer) {
            context.require(since(400, never).or_with(Extension::ARB_gpu_shader5), span,
                            "a variable index into an array of buffer blocks");
        }
    } else if (storage == Storage::Output && context.language.stage == ShaderStage::Fragment &&
               root.qualifiers.builtin == BuiltinVariable::None) {
        context.require(since(110, never), span, "a variable index into an array of fragment outputs");
    }
}

/// The index that is applied to the root variable itself, or null.
const Expression* outermost_index(const Expression* expression) {
    for (; expression != nullptr; expression = access_base(expression)) {
        const auto* index = expression->get_if<IndexExpression>();
        if (index != nullptr && index->base->kind == ExpressionKind::Variable) {
            return index->index;
        }
    }
    return nullptr;
}

bool check_vertex_write(Context& context, const Expression& target, const Variable& root) {
    if (!root.type->is_array() || !root.type->length->is_per_vertex) {
        return true;
    }
    const Expression* index = outermost_index(&target);
    if (index != nullptr && builtin_named_by(*index) == BuiltinVariable::InvocationId) {
        return true;
    }
    context.report(foreign_vertex_write, index != nullptr ? index->span : target.span, root.name.text);
    return false;
}

uint32_t distance_count(const Qualifiers& qualifiers, const Type* type, bool is_used) {
    const bool is_distance =
        qualifiers.builtin == BuiltinVariable::ClipDistance || qualifiers.builtin == BuiltinVariable::CullDistance;
    return is_distance && is_used ? type->length->value : 0;
}

/// For SPIR-V, this is a matter for linking, as it is in glslc.
void check_distances_together(Context& context) {
    const Variable* block = context.interface_state->builtin_outputs.variable;
    if (block == nullptr || context.language.has_spirv_rules() || context.diagnostics.has_errors()) {
        return;
    }
    const int64_t limit = context.resource_limits.max_combined_clip_and_cull_distances;
    uint32_t count = 0;
    for (const Member& member : block_of(*block)->members) {
        const uint32_t before = count;
        count += distance_count(member.qualifiers, member.type, member.is_used);
        if (before != 0 && count > before && count > limit) {
            context.report(too_many_distances, first_builtin_use(context, member.qualifiers), count, limit);
        }
    }
}

}  // namespace

Span first_builtin_use(const Context& context, const Qualifiers& qualifiers) {
    for (const BuiltinUse& use : context.interface_state->builtin_uses) {
        if (use.qualifiers == &qualifiers) {
            return use.span;
        }
    }
    return {};
}

void check_builtin_length(Context& context, BuiltinVariable meaning, std::string_view name, uint64_t length,
                          Span span) {
    for (const LengthLimit& row : length_limits) {
        const int64_t limit = context.resource_limits.*row.limit;
        if (row.meaning == meaning && static_cast<int64_t>(length) > limit) {
            context.report(builtin_array_limit, span, name, limit, row.name.view());
        }
    }
}

void check_builtin_use(Context& context, const Expression& use) {
    const Qualifiers* qualifiers = named_by(use).qualifiers;
    const auto* selection = use.get_if<MemberExpression>();
    if (selection != nullptr && qualifiers->builtin != BuiltinVariable::None) {
        require_builtin_member(context, selection->member(), use.span);
    }
    if (qualifiers != nullptr && is_stand_in(qualifiers->builtin)) {
        note_stand_in_use(context, *use.as<VariableExpression>().variable);
    }
    if (qualifiers != nullptr && qualifiers->builtin != BuiltinVariable::None &&
        !first_builtin_use(context, *qualifiers)) {
        context.interface_state->builtin_uses.push_back(context.arena, {qualifiers, use.span});
    }
}

void check_interface_index(Context& context, const IndexExpression& index) {
    const Expression& base = *index.base;

    const Variable& root = *root_variable(&base);
    if (is_stand_in(root.qualifiers.builtin)) {
        check_stand_in_index(context, index, root);
        return;
    }
    if (index.index->constness == Constness::Runtime) {
        if (!context.language.is_sksl()) {
            check_variable_index(context, index, root);
        }
        return;
    }
    const BuiltinVariable meaning = builtin_named_by(base);
    if (meaning != BuiltinVariable::None && base.type->is_unsized_array()) {
        const std::optional<int64_t> position = integer_value(index.index);
        if (position && *position >= 0) {
            const uint64_t length = static_cast<uint64_t>(*position) + 1;
            check_builtin_length(context, meaning, named_by(base).name->text, length, index.index->span);
        }
    }
}

bool check_output_write(Context& context, const Expression& target) {
    const ShaderStage stage = context.language.stage;
    if (stage != ShaderStage::TessellationControl && stage != ShaderStage::Fragment) {
        return true;
    }
    const Variable* root = root_variable(&target);
    if (stage == ShaderStage::TessellationControl) {
        return check_vertex_write(context, target, *root);
    }
    InterfaceState& state = *context.interface_state;
    if (root->qualifiers.builtin == BuiltinVariable::FragDepth && !state.frag_depth_write) {
        state.frag_depth_write = target.span;
    }
    return check_color_write(context, target, *root);
}

void finish_builtin_uses(Context& context) {
    const InterfaceState& state = *context.interface_state;
    const LayoutSetting* early_tests = state.stage_settings.find(LayoutKey::EarlyFragmentTests);
    if (context.language.is_es() && early_tests != nullptr && state.frag_depth_write) {
        context.report(depth_after_early_tests, state.frag_depth_write)
            .note(early_tests->word.span, "that is set here");
    }
    check_distances_together(context);
    finish_stand_ins(context);
}

}  // namespace sheen::front
