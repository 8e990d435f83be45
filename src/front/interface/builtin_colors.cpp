#include "front/interface/builtin_colors.h"

#include "front/interface/builtin_state.h"
#include "front/interface/builtin_variables.h"
#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error mixed_color_outputs{"mixed-color-outputs", "a shader cannot write both '{}' and '{}'"};

/// A shader writes its colors in only one of these ways.
enum class Family : uint8_t { Declared, Color, Data };

Family family_of(const Variable& output) {
    switch (output.qualifiers.builtin) {
        case BuiltinVariable::FragColor:
        case BuiltinVariable::SecondaryFragColor:
            return Family::Color;
        case BuiltinVariable::FragData:
        case BuiltinVariable::SecondaryFragData:
            return Family::Data;
        default:
            return Family::Declared;
    }
}

bool is_color_output(const Variable& variable) {
    const Qualifiers& qualifiers = variable.qualifiers;
    return qualifiers.storage == Storage::Output &&
           (qualifiers.builtin == BuiltinVariable::None || family_of(variable) != Family::Declared);
}

void make_private(Context& context, Variable& output) {
    if (family_of(output) != Family::Declared) {
        output.name = make_identifier(context, output.name.text.substr(builtin_prefix.size()), output.name.span);
    }
    output.qualifiers = {.storage = Storage::Global, .precision = output.qualifiers.precision};
}

/// An output that is named but never written would take the place of one that is.
void drop_other_families(Context& context) {
    const Variable* kept = context.interface_state->first_color_written;
    for (Variable* variable : context.unit.globals) {
        if (!is_color_output(*variable)) {
            continue;
        }
        kept = kept != nullptr ? kept : variable;
        const bool is_placed = static_cast<bool>(variable->qualifiers.layout.location);
        if (family_of(*variable) != family_of(*kept) && is_placed) {
            make_private(context, *variable);
        }
    }
}

}  // namespace

void declare_color_output(Context& context, Variable& variable) {
    const BuiltinVariable meaning = variable.qualifiers.builtin;
    stand_in(context, Storage::Output, meaning).variable = &variable;
    variable.qualifiers.layout.location = 0;
    if (meaning == BuiltinVariable::SecondaryFragColor || meaning == BuiltinVariable::SecondaryFragData) {
        variable.qualifiers.layout.index = 1;
    }
    if (context.language.has_spirv_rules()) {
        context.interface_state->varyings.push_back(context.arena, &variable);
    }
}

bool check_color_write(Context& context, const Expression& target, const Variable& root) {
    InterfaceState& state = *context.interface_state;
    if (!is_color_output(root)) {
        return true;
    }
    if (state.first_color_written == nullptr) {
        state.first_color_written = &root;
    }
    const Variable& first = *state.first_color_written;
    if (family_of(root) == family_of(first) || state.has_mixed_color_outputs) {
        return true;
    }
    state.has_mixed_color_outputs = true;
    context.report(mixed_color_outputs, target.span, display_name(first).text, display_name(root).text);
    return false;
}

void finish_color_outputs(Context& context) {
    const Language& language = context.language;
    if (language.has_spirv_rules() || language.stage != ShaderStage::Fragment || context.diagnostics.has_errors()) {
        return;
    }
    drop_other_families(context);
}

}  // namespace sheen::front
