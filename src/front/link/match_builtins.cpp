// The built-in inputs and outputs of a program's stages against each other.

#include "front/interface/instances.h"
#include "front/link/linker.h"

namespace sheen::front {
namespace {

constexpr diag::Error link_clip_conflict{
    "link-clip-conflict", "a program cannot use both '{}' and 'gl_ClipVertex', which the {} shader does"};
constexpr diag::Error link_redeclaration_mismatch{"link-redeclaration-mismatch",
                                                  "'{}' {} here, but {} in the {} shader"};

/// A built-in input or output, by itself or in a block. It has no `variable` if the unit does not have it.
Linked find_builtin(const Unit& unit, Storage storage, std::string_view name) {
    for (const Variable* variable : unit.globals) {
        const Linked global = Linked::of(unit, *variable);
        if (variable->qualifiers.storage != storage || !global.is_builtin()) {
            continue;
        }
        if (global.name.text == name) {
            return global;
        }
        if (const Struct* block = block_of(*variable)) {
            for (const Member& member : block->members) {
                if (member.name.text == name) {
                    return global.member(member);
                }
            }
        }
    }
    return {};
}

/// ESSL 1.00, section 4.6.4. The converse is not asked for, by any driver or browser.
void match_builtin_invariance(const Linker& linker, std::string_view input_name, std::string_view output_name) {
    const Unit& vertex = *linker.units.front();
    const Linked input = find_builtin(*linker.units.back(), Storage::Input, input_name);
    const Linked output = find_builtin(vertex, Storage::Output, output_name);
    if (input.variable == nullptr || !input.is_invariant() || vertex.language.invariant_all ||
        (output.variable != nullptr && output.is_invariant())) {
        return;
    }
    linker.diagnostics.report(link_invariance_mismatch, input.name.span, input_name, "is invariant",
                              diag::format_text(linker.arena, "'{}' is not", output_name), "vertex");
}

/// GLSL 1.30, section 4.3.7. In the tree, a fragment shader's colours have the names of the front ones.
void match_color(const Linker& linker, const Unit& producer, std::string_view input_name,
                 std::string_view output_name) {
    const Linked input = find_builtin(*linker.units.back(), Storage::Input, input_name);
    const Linked output = find_builtin(producer, Storage::Output, output_name);
    if (input.is_used && output.is_used) {
        linker.match_modifiers(link_interpolation_mismatch, interpolation_modifiers, input, output);
    }
}

Linked find_use(const Linker& linker, std::string_view name) {
    for (const Unit* unit : linker.units) {
        for (const Storage storage : {Storage::Output, Storage::Input}) {
            if (const Linked builtin = find_builtin(*unit, storage, name); builtin.is_used) {
                return builtin;
            }
        }
    }
    return {};
}

/// GLSL 4.60, section 7.1.7.
void check_clipping(const Linker& linker) {
    const Linked vertex = find_use(linker, "gl_ClipVertex");
    if (!vertex.is_used) {
        return;
    }
    for (const std::string_view name : {"gl_ClipDistance", "gl_CullDistance"}) {
        if (const Linked distance = find_use(linker, name); distance.is_used) {
            linker.diagnostics.report(link_clip_conflict, distance.name.span, name, vertex.stage());
        }
    }
}

/// Where both sides use the block, they redeclare it alike or not at all (GLSL 4.60, "Redeclaring Built-In Blocks").
void match_vertex_blocks(const Linker& linker, const Unit& producer, const Unit& consumer) {
    const Linked input = find_builtin(consumer, Storage::Input, "gl_PerVertex");
    const Linked output = find_builtin(producer, Storage::Output, "gl_PerVertex");
    if (!input.is_used || !output.is_used) {
        return;
    }
    const bool is_input_redeclared = block_of(*input.variable)->is_redeclared;
    if (is_input_redeclared != block_of(*output.variable)->is_redeclared) {
        linker.report_mismatch(link_redeclaration_mismatch, input,
                               is_input_redeclared ? "is redeclared" : "is not redeclared", output,
                               is_input_redeclared ? "is not" : "is");
    } else if (is_input_redeclared) {
        linker.match_member_names(input, output);
    }
}

}  // namespace

void match_builtin_varyings(Linker& linker) {
    check_clipping(linker);
    for (size_t index = 1; index < linker.units.size(); ++index) {
        match_vertex_blocks(linker, *linker.units[index - 1], *linker.units[index]);
    }
    if (linker.units.size() < 2 || linker.units.back()->language.stage != ShaderStage::Fragment) {
        return;
    }
    if (linker.policy.is_es && linker.policy.varyings_match_in_invariance) {
        match_builtin_invariance(linker, "gl_FragCoord", "gl_Position");
        match_builtin_invariance(linker, "gl_PointCoord", "gl_PointSize");
    } else if (!linker.policy.is_es && linker.policy.varyings_match_in_interpolation) {
        const Unit& producer = *linker.units[linker.units.size() - 2];
        match_color(linker, producer, "gl_FrontColor", "gl_FrontColor");
        match_color(linker, producer, "gl_FrontColor", "gl_BackColor");
        match_color(linker, producer, "gl_FrontSecondaryColor", "gl_FrontSecondaryColor");
        match_color(linker, producer, "gl_FrontSecondaryColor", "gl_BackSecondaryColor");
    }
}

}  // namespace sheen::front
