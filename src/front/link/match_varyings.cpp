// The outputs of one stage against the inputs of the next (GLSL 4.60, sections 4.3.4 and 4.3.9; OpenGL 4.6, section
// 7.4.1).

#include "front/interface/instances.h"
#include "front/interface/per_vertex_arrays.h"
#include "front/link/linker.h"

namespace sheen::front {
namespace {

constexpr diag::Error link_missing_output{"link-missing-output", "'{}' is used, but the {} shader has no output {}"};
constexpr diag::Error link_unwritten_output{"link-unwritten-output", "'{}' {} here, but {} in the {} shader"};
constexpr diag::Error link_stream{"link-stream", "'{}' is an output of stream {}, but only stream 0 is rasterized"};

/// Without the dimension that counts vertices.
Linked varying_of(const Unit& unit, const Variable& variable) {
    Linked varying = Linked::of(unit, variable);
    if (variable.type->is_array() && is_per_vertex(unit.language.stage, variable.qualifiers)) {
        varying.type = variable.type->element;
    }
    return varying;
}

void report_invariance(const Linker& linker, const Linked& input, const Linked& output) {
    const auto state = [](const Linked& varying) {
        return varying.is_invariant() ? "is invariant" : "is not invariant";
    };
    linker.report_mismatch(link_invariance_mismatch, input, state(input), output, state(output));
}

bool match_invariance(const Linker& linker, const Linked& input, const Linked& output) {
    if (!linker.policy.varyings_match_in_invariance || input.is_invariant() == output.is_invariant()) {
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

/// A block has its location either itself or on every member.
OptionalNumber first_location(const Linked& varying) {
    const OptionalNumber own = varying.layout().location;
    return own || !is_block(varying.type) ? own : block_of(*varying.variable)->members[0].qualifiers.layout.location;
}

bool match_place(const Linker& linker, const Linked& input, const Linked& output) {
    const Layout& here = input.layout();
    const Layout& there = output.layout();
    return linker.match_numbers("location", input, first_location(input), output, first_location(output)) &&
           linker.match_numbers("component", input, here.component.value_or(0), output, there.component.value_or(0));
}

bool match_variables(Linker& linker, const Linked& input, const Linked& output) {
    return linker.match_modifiers(link_interpolation_mismatch, compared_modifiers(linker.policy), input, output) &&
           linker.match_types(input, output, {.struct_names = linker.policy.varyings_match_in_struct_name}) &&
           match_invariance(linker, input, output);
}

void match_blocks(Linker& linker, const Linked& input, const Linked& output) {
    if (!linker.match_modifiers(link_interpolation_mismatch, {Modifier::Patch}, input, output) ||
        !linker.match_types(input, output, {}) || !linker.match_member_names(input, output)) {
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
        const Linked* output = slot_of(input) < placed_.size() ? placed_[slot_of(input)] : nullptr;
        return output != nullptr && is_block(output->type) == is_block(input.type) ? output : nullptr;
    }

private:
    static size_t slot_of(const Linked& varying) {
        return size_t{*first_location(varying)} * 4 + varying.layout().component.value_or(0);
    }

    void add(Arena& arena, const Linked& output) {
        (is_block(output.type) ? blocks_ : variables_).set(output);
        if (first_location(output) && !output.is_builtin()) {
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
    if (first_location(input)) {
        const char* format = input.layout().component ? "at location {}, component {}" : "at location {}";
        wanted = diag::format_text(linker.arena, format, *first_location(input), *input.layout().component);
    }
    linker.diagnostics.report(link_missing_output, input.name.span, input.name.text, describe(producer.language.stage),
                              wanted);
}

void match_pair(Linker& linker, const Linked& input, const Linked& output) {
    const uint32_t stream = output.layout().stream.value_or(0);
    if (input.is_used && stream != 0) {
        linker.diagnostics.report(link_stream, input.name.span, input.name.text, stream)
            .note(output.name.span, "the {} shader declares '{}' here", output.stage(), output.name.text);
    } else if (is_block(input.type)) {
        match_blocks(linker, input, output);
    } else if (match_variables(linker, input, output) && linker.policy.inputs_must_be_written && input.is_used &&
               !output.variable->is_written) {
        linker.report_mismatch(link_unwritten_output, input, "is read", output, "is never written");
    }
}

/// Two varyings meet at their location, or by name where neither has one.
void match_input(Linker& linker, const Linked& input, Outputs& outputs, const Unit& producer) {
    const Linked* namesake = outputs.named_like(input);
    const Linked* output = namesake != nullptr && !first_location(*namesake) ? namesake : nullptr;
    if (first_location(input)) {
        output = outputs.placed_like(input);
    }
    if (output != nullptr) {
        match_pair(linker, input, *output);
    } else if (input.is_used && (namesake == nullptr || match_place(linker, input, *namesake))) {
        report_missing(linker, input, producer);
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

}  // namespace sheen::front
