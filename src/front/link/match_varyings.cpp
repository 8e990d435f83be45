// The outputs of one stage against the inputs of the next (GLSL 4.60, sections 4.3.4 and 4.3.9; OpenGL 4.6, section
// 7.4.1).

#include "front/interface/instances.h"
#include "front/interface/stage_settings.h"
#include "front/link/linker.h"

namespace sheen::front {
namespace {

constexpr diag::Error link_missing_output{"link-missing-output", "'{}' is used, but the {} shader has no output {}"};
constexpr diag::Error link_unwritten_output{"link-unwritten-output", "'{}' {} here, but {} in the {} shader"};
constexpr diag::Error link_interpolation_mismatch{"link-interpolation-mismatch",
                                                  "'{}' {} here, but {} in the {} shader"};
constexpr diag::Error link_invariance_mismatch{"link-invariance-mismatch", "'{}' {} here, but {} in the {} shader"};
constexpr diag::Error link_clip_conflict{
    "link-clip-conflict", "a program cannot use both '{}' and 'gl_ClipVertex', which the {} shader does"};

/// Without the dimension that counts vertices.
Linked varying_of(const Unit& unit, const Variable& variable) {
    Linked varying = Linked::of(unit, variable);
    if (variable.type->is_array() && is_per_vertex(unit.language.stage, variable.qualifiers)) {
        varying.type = variable.type->element;
    }
    return varying;
}

bool is_invariant(const Linked& varying) {
    const bool is_output = varying.variable->qualifiers.storage == Storage::Output;
    return varying.qualifiers->has(Modifier::Invariant) || (is_output && varying.unit->language.invariant_all);
}

void report_invariance(const Linker& linker, const Linked& input, const Linked& output) {
    const auto state = [](const Linked& varying) {
        return is_invariant(varying) ? "is invariant" : "is not invariant";
    };
    linker.report_mismatch(link_invariance_mismatch, input, state(input), output, state(output));
}

bool match_invariance(const Linker& linker, const Linked& input, const Linked& output) {
    if (!linker.policy.varyings_match_in_invariance || is_invariant(input) == is_invariant(output)) {
        return true;
    }
    report_invariance(linker, input, output);
    return false;
}

Modifiers compared_modifiers(const LinkPolicy& policy) {
    Modifiers compared = {Modifier::Patch, Modifier::PerPrimitive};
    if (policy.varyings_match_in_interpolation) {
        // In ESSL only the result counts, and `smooth` is the default.
        compared |= policy.is_es ? interpolation_modifiers - Modifiers{Modifier::Smooth} : interpolation_modifiers;
    }
    if (policy.varyings_match_in_sampling) {
        compared |= {Modifier::Centroid, Modifier::Sample};
    }
    return compared;
}

bool match_place(const Linker& linker, const Linked& input, const Linked& output) {
    const Layout& here = input.layout();
    const Layout& there = output.layout();
    return linker.match_numbers("location", input, here.location, output, there.location) &&
           linker.match_numbers("component", input, here.component.value_or(0), output, there.component.value_or(0));
}

bool match_variables(Linker& linker, const Linked& input, const Linked& output) {
    return linker.match_modifiers(link_interpolation_mismatch, compared_modifiers(linker.policy), input, output) &&
           linker.match_types(input, output, {.struct_names = linker.policy.varyings_match_in_struct_name}) &&
           match_invariance(linker, input, output);
}

/// A block has its location either itself or on every member.
OptionalNumber first_location(const Linked& block) {
    const OptionalNumber own = block.layout().location;
    return own ? own : block_of(*block.variable)->members[0].qualifiers.layout.location;
}

void match_blocks(Linker& linker, const Linked& input, const Linked& output) {
    if (!linker.match_modifiers(link_interpolation_mismatch, {Modifier::Patch}, input, output) ||
        !linker.match_types(input, output, {}) || !linker.match_member_names(input, output) ||
        !linker.match_numbers("location", input, first_location(input), output, first_location(output))) {
        return;
    }
    const std::span<const Member> inputs = block_of(*input.variable)->members;
    const std::span<const Member> outputs = block_of(*output.variable)->members;
    for (size_t index = 0; index < inputs.size(); ++index) {
        const Linked here = input.member(inputs[index]);
        const Linked there = output.member(outputs[index]);
        const bool are_placed = here.layout().location && there.layout().location;
        if (!match_variables(linker, here, there) || (are_placed && !match_place(linker, here, there))) {
            return;
        }
    }
}

/// The user's outputs of one stage.
class Outputs {
public:
    Outputs(Arena& arena, const Unit& unit) : variables_(arena), blocks_(arena) {
        for (const Variable* variable : unit.globals) {
            if (variable->qualifiers.storage == Storage::Output) {
                add(arena, varying_of(unit, *variable));
            }
        }
    }

    const Linked* named_like(const Linked& input) {
        return (is_block(input.type) ? blocks_ : variables_).find(input.name.text);
    }

    const Linked* placed_like(const Linked& input) const {
        return slot_of(input) < placed_.size() ? placed_[slot_of(input)] : nullptr;
    }

private:
    static size_t slot_of(const Linked& varying) {
        return size_t{*varying.layout().location} * 4 + varying.layout().component.value_or(0);
    }

    void add(Arena& arena, const Linked& output) {
        (is_block(output.type) ? blocks_ : variables_).set(output);
        if (output.layout().location && !is_block(output.type) && !output.is_builtin()) {
            while (placed_.size() <= slot_of(output)) {
                placed_.push_back(arena, nullptr);
            }
            placed_[slot_of(output)] = arena.make(output);
        }
    }

    LinkedNames variables_;
    LinkedNames blocks_;
    ArenaVector<const Linked*> placed_;
};

void report_missing(const Linker& linker, const Linked& input, const Unit& producer) {
    std::string_view wanted = is_block(input.type) ? "block of that name" : "of that name";
    if (input.layout().location && !is_block(input.type)) {
        const char* format = input.layout().component ? "at location {}, component {}" : "at location {}";
        wanted = diag::format_text(linker.arena, format, *input.layout().location, *input.layout().component);
    }
    linker.diagnostics.report(link_missing_output, input.name.span, input.name.text, describe(producer.language.stage),
                              wanted);
}

void match_input(Linker& linker, const Linked& input, Outputs& outputs, const Unit& producer) {
    const Linked* namesake = outputs.named_like(input);
    if (namesake != nullptr && is_block(input.type)) {
        match_blocks(linker, input, *namesake);
        return;
    }
    const Linked* output = namesake != nullptr && !namesake->layout().location ? namesake : nullptr;
    if (input.layout().location && !is_block(input.type)) {
        output = outputs.placed_like(input);
    }
    if (output == nullptr) {
        if (input.is_used && (namesake == nullptr || match_place(linker, input, *namesake))) {
            report_missing(linker, input, producer);
        }
    } else if (match_variables(linker, input, *output) && linker.policy.inputs_must_be_written && input.is_used &&
               !output->variable->is_written) {
        linker.report_mismatch(link_unwritten_output, input, "is read", *output, "is never written");
    }
}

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
    if (input.variable == nullptr || !is_invariant(input) || vertex.language.invariant_all ||
        (output.variable != nullptr && is_invariant(output))) {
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

}  // namespace

void match_varyings(Linker& linker, const Unit& producer, const Unit& consumer) {
    Outputs outputs(linker.arena, producer);
    for (const Variable* variable : consumer.globals) {
        const Linked input = varying_of(consumer, *variable);
        if (variable->qualifiers.storage == Storage::Input && !input.is_builtin()) {
            match_input(linker, input, outputs, producer);
        }
    }
}

void match_builtin_varyings(Linker& linker) {
    check_clipping(linker);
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
