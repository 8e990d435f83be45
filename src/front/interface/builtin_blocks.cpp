#include "front/interface/builtin_blocks.h"

#include "base/spelling.h"
#include "front/check/declarations.h"
#include "front/dialects/promoted.h"
#include "front/interface/blocks.h"
#include "front/interface/builtin_redeclarations.h"
#include "front/interface/builtin_variables.h"
#include "front/interface/feedback.h"
#include "front/interface/stage_settings.h"
#include "front/interface/state.h"
#include "front/interface/varyings.h"

namespace sheen::front {
namespace {

constexpr diag::Error no_builtin_block{"no-builtin-block", "a {} shader has no '{}' block called 'gl_PerVertex'"};
constexpr diag::Error builtin_block_repeated{"builtin-block-repeated", "'gl_PerVertex' has been redeclared already"};
constexpr diag::Error builtin_block_too_late{"builtin-block-too-late",
                                             "'gl_PerVertex' must be redeclared before any of its members is named"};
constexpr diag::Error builtin_block_instance{"builtin-block-instance", "this 'gl_PerVertex' must have {}"};
constexpr diag::Error builtin_block_member{"builtin-block-member", "'{}' is not a member of 'gl_PerVertex'"};

constexpr Gate block_redeclarations =
    promoted::or_io_blocks(since(410, 320).or_with(Extension::ARB_separate_shader_objects));

/// An `#extension` line may still come, so a block has the members that one would open, and each use is checked.
bool may_be_named(const Language& language, const Gate& gate) {
    return gate.is_open(language) ||
           (gate.stages.has(language.stage) && gate.first_available_extension(language) != Extension::None);
}

BuiltinBlock& block_state(Context& context, Storage storage) {
    InterfaceState& state = *context.interface_state;
    return storage == Storage::Input ? state.builtin_inputs : state.builtin_outputs;
}

/// Empty where the block has no instance name.
std::string_view instance_name(const Context& context, Storage storage) {
    if (storage == Storage::Input) {
        return "gl_in";
    }
    return context.language.stage == ShaderStage::TessellationControl ? "gl_out" : "";
}

Identifier make_identifier(Context& context, std::string_view text, Span span) {
    return {text.empty() ? Name() : context.names.intern(text), span, text};
}

Member make_member(Context& context, const VertexMemberRow& row, Storage storage, Span span) {
    return {make_identifier(context, row.name.view(), span), make_builtin_type(context, row.type),
            make_builtin_qualifiers(context, storage, row.type, row.meaning)};
}

Variable& make_instance(Context& context, Storage storage, std::span<Member> members, ArrayLength vertices, Span span) {
    const Identifier block_name = make_identifier(context, per_vertex_block_name, span);
    const Identifier name = make_identifier(context, instance_name(context, storage), span);
    const Type* type = context.unit.make_struct(context.arena, block_name, members, true);
    if (name.id) {
        type = array_type(context.arena, type, vertices);
    }
    Variable* variable = context.unit.make_variable(context.arena, name, type, {.storage = storage});
    context.unit.globals.push_back(context.arena, variable);
    block_state(context, storage).variable = variable;
    if (name.id) {
        declare_per_vertex_array(context, *variable);
    }
    return *variable;
}

bool check_may_redeclare(Context& context, const DeclaredBlock& block) {
    const Storage storage = block.qualifiers.storage;
    const Span span = block.name.span;
    if (context.language.stage == ShaderStage::Fragment) {
        context.report(no_builtin_block, span, describe(context.language.stage), spell(storage));
        return false;
    }
    if (!context.require(block_redeclarations, span, "redeclaring 'gl_PerVertex'")) {
        return false;
    }
    const BuiltinBlock& known = block_state(context, storage);
    if (known.redeclaration) {
        context.report(builtin_block_repeated, span).note(known.redeclaration, "that was here");
        return false;
    }
    if (known.variable != nullptr) {
        context.report(builtin_block_too_late, span).note(known.variable->name.span, "it is first used here");
        return false;
    }
    return true;
}

/// The length that the instance is declared with.
ArrayLength check_instance(Context& context, const DeclaredBlock& block) {
    const std::string_view expected = instance_name(context, block.qualifiers.storage);
    const size_t dimensions = expected.empty() ? 0 : 1;
    if (block.instance.text == expected && block.instance_sizes.size() == dimensions) {
        return dimensions == 0 ? ArrayLength() : block.instance_sizes[0];
    }
    const std::string_view wanted =
        expected.empty() ? "no instance name" : diag::format_text(context.arena, "the instance name '{}[]'", expected);
    context.report(builtin_block_instance, block.instance.id ? block.instance.span : block.name.span, wanted);
    return {};
}

const VertexMemberRow* find_member_row(Context& context, const Identifier& name) {
    SpellingSuggester suggester(name.text);
    for (const VertexMemberRow& row : vertex_member_rows()) {
        if (row.name.view() == name.text && row.gate.stages.has(context.language.stage)) {
            const bool is_open =
                is_plainly_open(context, row.gate) ||
                context.require(row.gate, name.span, diag::format_text(context.arena, "'{}'", name.text));
            return is_open ? &row : nullptr;
        }
    }
    for (const VertexMemberRow& row : vertex_member_rows()) {
        suggester.consider(row.name.view());
    }
    context.report(builtin_block_member, name.span, name.text).suggest(suggester.best());
    return nullptr;
}

/// Makes a member as the source wrote it into the built-in that it names.
void adopt_member(Context& context, Member& member, const Declarator& declarator, Storage storage) {
    member.qualifiers.storage = storage;
    check_member_storage(context, declarator, storage);
    const VertexMemberRow* row = find_member_row(context, member.name);
    if (row == nullptr) {
        return;
    }
    const Member builtin = make_member(context, *row, storage, member.name.span);
    redeclare_builtin_type(context, declarator, row->meaning, builtin.type);
    member.type = builtin.type;
    member.qualifiers.builtin = row->meaning;
    if (declarator.qualifiers.precision == Precision::None) {
        member.qualifiers.precision = builtin.qualifiers.precision;
    }
    restrict_modifiers(context, member.qualifiers.modifiers, Modifiers::all() - Modifiers{Modifier::Patch},
                       declarator.qualifiers.span, "a member of 'gl_PerVertex'");
    check_varying_modifiers(context, member.qualifiers, declarator.qualifiers.span);
}

void apply_qualifiers(Context& context, Variable& variable, const DeclaredBlock& block) {
    Qualifiers& qualifiers = variable.qualifiers;
    const bool is_output = qualifiers.storage == Storage::Output;
    const LayoutPlace place = is_output ? LayoutPlace::BuiltinOutput : LayoutPlace::OtherBuiltin;
    qualifiers.modifiers = block.qualifiers.modifiers;
    restrict_modifiers(context, qualifiers.modifiers, Modifiers::all() - Modifiers{Modifier::Patch},
                       block.qualifiers.span, "'gl_PerVertex'");
    check_varying_block_qualifiers(context, qualifiers, block);
    const LayoutSettings settings = read_layout(context, block.qualifiers, place);
    settings.apply_to(qualifiers.layout);
    if (is_output) {
        declare_feedback_output(context, variable, settings);
    }
    const std::span<Member> members = block_of(variable)->members;
    for (size_t index = 0; index < members.size(); ++index) {
        const LayoutSettings own = read_layout(context, block.members[index].qualifiers, place);
        own.apply_to(members[index].qualifiers.layout);
        members[index].qualifiers.modifiers |= qualifiers.modifiers;
        if (is_output) {
            declare_feedback_member(context, variable, members[index], own);
        }
    }
}

}  // namespace

Variable& builtin_block(Context& context, Storage storage, Span first_use) {
    if (Variable* known = block_state(context, storage).variable) {
        return *known;
    }
    ArenaVector<Member> members;
    for (const VertexMemberRow& row : vertex_member_rows()) {
        if (may_be_named(context.language, row.gate)) {
            members.push_back(context.arena, make_member(context, row, storage, first_use));
        }
    }
    return make_instance(context, storage, members.span(), {}, first_use);
}

void require_builtin_member(Context& context, const Member& member, Span span) {
    for (const VertexMemberRow& row : vertex_member_rows()) {
        if (row.meaning == member.qualifiers.builtin && row.gate.stages.has(context.language.stage) &&
            !is_plainly_open(context, row.gate)) {
            context.require(row.gate, span, diag::format_text(context.arena, "'{}'", member.name.text));
        }
    }
}

void redeclare_builtin_block(Context& context, const DeclaredBlock& block) {
    if (!check_may_redeclare(context, block)) {
        return;
    }
    const Storage storage = block.qualifiers.storage;
    const std::span<Member> members = make_members(context, block.members, true);
    for (size_t index = 0; index < members.size(); ++index) {
        adopt_member(context, members[index], block.members[index], storage);
    }
    const ArrayLength vertices = check_instance(context, block);
    const Span span = block.instance.id ? block.instance.span : block.name.span;
    block_state(context, storage).redeclaration = block.name.span;
    apply_qualifiers(context, make_instance(context, storage, members, vertices, span), block);
}

}  // namespace sheen::front
