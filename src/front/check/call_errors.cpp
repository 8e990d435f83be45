#include "front/check/call_errors.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/fixed_text.h"
#include "base/sort.h"
#include "base/spelling.h"
#include "front/check/conversions.h"
#include "front/sksl/habits.h"

namespace sheen::front {
namespace {

constexpr diag::Error not_a_function{"not-a-function", "'{}' is not a function"};
constexpr diag::Error undeclared_function{"undeclared-function", "the function '{}' is not declared"};
constexpr diag::Error retired_function{"retired-function", "the function '{}' does not exist in shaders for SPIR-V"};
constexpr diag::Error no_matching_overload{"no-matching-overload", "'{}' cannot be called with ({})"};
constexpr diag::Error ambiguous_call{"ambiguous-call", "calling '{}' with ({}) is ambiguous"};

constexpr size_t most_candidates = 3;
constexpr size_t most_listed_types = 12;

/// A function that GL_KHR_vulkan_glsl and GL_ARB_gl_spirv remove.
struct RetiredFunction {
    FixedText<19> name;
    FixedText<15> successor;
};

constexpr RetiredFunction retired_functions[] = {
    {"ftransform", ""},
    {"noise1", ""},
    {"noise2", ""},
    {"noise3", ""},
    {"noise4", ""},
    {"shadow1D", "texture"},
    {"shadow1DLod", "textureLod"},
    {"shadow1DProj", "textureProj"},
    {"shadow1DProjLod", "textureProjLod"},
    {"shadow2D", "texture"},
    {"shadow2DLod", "textureLod"},
    {"shadow2DProj", "textureProj"},
    {"shadow2DProjLod", "textureProjLod"},
    {"texture1D", "texture"},
    {"texture1DLod", "textureLod"},
    {"texture1DProj", "textureProj"},
    {"texture1DProjLod", "textureProjLod"},
    {"texture2D", "texture"},
    {"texture2DLod", "textureLod"},
    {"texture2DProj", "textureProj"},
    {"texture2DProjLod", "textureProjLod"},
    {"texture3D", "texture"},
    {"texture3DLod", "textureLod"},
    {"texture3DProj", "textureProj"},
    {"texture3DProjLod", "textureProjLod"},
    {"textureCube", "texture"},
    {"textureCubeLod", "textureLod"},
};

std::string_view spell_types(Context& context, Expressions arguments) {
    std::string text;
    for (const Expression* argument : arguments.first(std::min(arguments.size(), most_listed_types))) {
        text += text.empty() ? "" : ", ";
        text += context.spell(argument->type);
    }
    text += arguments.size() > most_listed_types ? ", ..." : "";
    return context.arena.copy(std::string_view(text));
}

std::string spell_parameter(Context& context, const Overload& overload, size_t index) {
    std::string text;
    if (overload.direction(index) != Direction::In) {
        text += overload.direction(index) == Direction::Out ? "out " : "inout ";
    }
    text += context.spell(overload.parameter_type(context.arena, index));
    const std::string_view name = overload.function != nullptr ? overload.function->parameters[index]->name.text
                                                               : parameters_of(*overload.signature)[index].name();
    text += name.empty() ? "" : " ";
    text += name;
    return index < overload.required_count() ? text : "[" + text + "]";
}

std::string_view spell_overload(Context& context, std::string_view name, const Overload& overload) {
    std::string text(name);
    text += "(";
    for (size_t index = 0; index < overload.parameter_count(); ++index) {
        text += index == 0 ? "" : ", ";
        text += spell_parameter(context, overload, index);
    }
    text += ")";
    return context.arena.copy(std::string_view(text));
}

Span declaration_of(const Overload& overload) {
    return overload.function != nullptr ? overload.function->name.span : Span();
}

/// An overload that does not take the arguments.
struct Candidate {
    Overload overload;
    size_t distance = 0;
    const Expression* misfit = nullptr;  ///< The first argument that does not fit, if one of them is to blame.
    size_t misfit_index = 0;
};

Candidate measure(Context& context, const Overload& overload, Expressions arguments) {
    // The sampler or the image is seldom the mistake, and a forgotten argument is likelier than two wrong ones.
    constexpr size_t conversion_cost = 1;
    constexpr size_t misfit_cost = 8;
    constexpr size_t count_cost = 12;
    constexpr size_t opaque_misfit_cost = 40;

    Candidate candidate = {.overload = overload};
    const size_t shared_count = std::min(arguments.size(), overload.parameter_count());
    candidate.distance = count_cost * (std::max(arguments.size(), overload.required_count()) - shared_count);
    for (size_t index = 0; index < shared_count; ++index) {
        const Expression& argument = *arguments[index];
        const Type* parameter = overload.parameter_type(context.arena, index);
        candidate.distance += parameter->scalar != argument.type->scalar ? conversion_cost : 0;
        const bool is_medium = argument.type->flavor == Flavor::Medium;
        candidate.distance += (parameter->flavor == Flavor::Medium) != is_medium ? conversion_cost : 0;
        if (fits(context, overload, index, argument)) {
            continue;
        }
        candidate.distance += parameter->is_opaque() ? opaque_misfit_cost : misfit_cost;
        if (candidate.misfit == nullptr) {
            candidate.misfit = &argument;
            candidate.misfit_index = index;
        }
    }
    return candidate;
}

/// The overloads of this source, the nearest first.
std::vector<Candidate> list_candidates(Context& context, const OverloadSet& overloads, Expressions arguments) {
    std::vector<Candidate> candidates;
    for (Function* function = overloads.first_function; function != nullptr; function = function->next_overload) {
        candidates.push_back(measure(context, {.function = function}, arguments));
    }
    for (const Signature& signature : overloads.signatures) {
        if (context.allows(signature.gate())) {
            candidates.push_back(measure(context, nearest_overload(signature, arguments), arguments));
        }
    }
    sort(candidates, [](const Candidate& left, const Candidate& right) { return left.distance < right.distance; });
    return candidates;
}

bool differ_only_in_expressions(Context& context, const Type* parameter, const Type* argument) {
    const std::string_view text = context.spell(parameter);
    return text.find("[...]") != std::string_view::npos && text == context.spell(argument);
}

void explain(Context& context, const diag::Report& report, const Candidate& candidate, std::string_view prototype,
             size_t argument_count) {
    const Overload& overload = candidate.overload;
    const Span span = declaration_of(overload);
    if (argument_count < overload.required_count()) {
        report.note(span, "'{}' needs more arguments: {}, not {}", prototype, overload.required_count(),
                    argument_count);
    } else if (argument_count > overload.parameter_count()) {
        report.note(span, "'{}' takes fewer arguments: {}, not {}", prototype, overload.parameter_count(),
                    argument_count);
    } else if (candidate.misfit != nullptr) {
        const Type* parameter = overload.parameter_type(context.arena, candidate.misfit_index);
        report.note(span, "'{}' needs '{}' as argument {}, not '{}'", prototype, context.spell(parameter),
                    candidate.misfit_index + 1, context.spell(candidate.misfit->type));
        if (differ_only_in_expressions(context, parameter, candidate.misfit->type)) {
            report.note({},
                        "two lengths that are computed from specialization constants always differ; give the length a "
                        "name with 'const int', and use that in both");
        }
    }
}

void explain_nearest(Context& context, const diag::Report& report, std::string_view name,
                     std::span<const Candidate> candidates, size_t argument_count) {
    constexpr size_t farthest_behind = 7;
    std::vector<std::string_view> shown;
    for (const Candidate& candidate : candidates) {
        if (shown.size() == most_candidates || candidate.distance > candidates[0].distance + farthest_behind) {
            break;
        }
        const std::string_view prototype = spell_overload(context, name, candidate.overload);
        if (std::find(shown.begin(), shown.end(), prototype) == shown.end()) {
            shown.push_back(prototype);
            explain(context, report, candidate, prototype, argument_count);
        }
    }
}

/// Whether some version or extension of the source's language, ESSL or desktop GLSL, opens the gate in its stage.
bool is_within_reach(const Language& language, const Gate& gate) {
    const uint16_t version = language.is_es() ? gate.es_version : gate.desktop_version;
    return version != never || gate.first_available_extension(language) != Extension::None;
}

/// A signature that would take the arguments in another version or stage, or null. The nearest comes first.
const Signature* find_gated(Context& context, const OverloadSet& overloads, Expressions arguments) {
    const Signature* nearest = nullptr;
    int nearest_score = -1;
    for (const Signature& signature : overloads.signatures) {
        if (context.allows(signature.gate()) || !find_fitting_overload(context, signature, arguments)) {
            continue;
        }
        const int score = (is_within_reach(context.language, signature.gate()) ? 2 : 0) +
                          (signature.gate().stages.has(context.language.stage) ? 1 : 0);
        if (score > nearest_score) {
            nearest = &signature;
            nearest_score = score;
        }
    }
    return nearest;
}

bool has_poison_parameter(const Function* function) {
    for (; function != nullptr; function = function->next_overload) {
        for (const Variable* parameter : function->parameters) {
            if (innermost_element(parameter->type)->is_error()) {
                return true;
            }
        }
    }
    return false;
}

std::string_view suggest_function(const Context& context, std::string_view misspelt) {
    SpellingSuggester suggester(misspelt);
    for (const Symbol* symbol : context.scopes.symbols()) {
        if (symbol->kind == SymbolKind::Function || symbol->kind == SymbolKind::Struct) {
            suggester.consider(symbol->name.text);
        }
    }
    for (const BuiltinFunction& function : builtin_functions()) {
        if (has_open_signature(signatures_of(context.language, function), context.language)) {
            suggester.consider(function.name.view());
        }
    }
    return suggester.best();
}

}  // namespace

void report_not_a_function(Context& context, const Identifier& name, const Symbol& symbol) {
    if (symbol.variable != nullptr && symbol.variable->type->is_error()) {
        return;
    }
    const bool hides_function = (symbol.hidden != nullptr && symbol.hidden->kind == SymbolKind::Function) ||
                                !find_signatures(context.language, name.text, context.names.hash(name.id)).empty();
    const diag::Report report = context.report(not_a_function, name.span, name.text);
    if (symbol.name.span) {
        report.note(symbol.name.span, hides_function ? "this '{}' hides the function" : "'{}' is declared here",
                    name.text);
    }
}

void report_missing_function(Context& context, const Identifier& name, const OverloadSet& overloads,
                             Expressions arguments) {
    if (context.language.has_spirv_rules() && report_retired_function(context, name.text, name.span)) {
        return;
    }
    if (sksl::report_glsl_habit(context, name, sksl::Use::Call)) {
        return;
    }
    if (!overloads.signatures.empty()) {
        const Signature* fitting = find_gated(context, overloads, arguments);
        const Gate& gate = fitting != nullptr ? fitting->gate() : overloads.signatures[0].gate();
        context.require(gate, name.span, diag::format_text(context.arena, "'{}'", name.text));
        return;
    }
    context.report(undeclared_function, name.span, name.text).suggest(suggest_function(context, name.text));
}

bool report_retired_function(Context& context, std::string_view name, Span span) {
    for (const RetiredFunction& retired : retired_functions) {
        if (retired.name.view() == name) {
            context.report(retired_function, span, name).suggest(retired.successor.view());
            return true;
        }
    }
    return false;
}

void report_no_overload(Context& context, const Identifier& name, const OverloadSet& overloads, Expressions arguments) {
    if (has_poison_parameter(overloads.first_function)) {
        return;
    }
    const std::string_view types = spell_types(context, arguments);
    if (const Signature* gated = find_gated(context, overloads, arguments)) {
        context.require(gated->gate(), name.span, diag::format_text(context.arena, "'{}({})'", name.text, types));
        return;
    }
    const std::vector<Candidate> candidates = list_candidates(context, overloads, arguments);
    const diag::Report report = context.report(no_matching_overload, name.span, name.text, types);
    explain_nearest(context, report, name.text, candidates, arguments.size());

    const Candidate& nearest = candidates.front();
    if (nearest.misfit != nullptr) {
        report.highlight(nearest.misfit->span);
        if (nearest.overload.direction(nearest.misfit_index) == Direction::In) {
            const Type* parameter = nearest.overload.parameter_type(context.arena, nearest.misfit_index);
            suggest_constructor(context, report, nearest.misfit->type, parameter);
        }
    }
}

void report_ambiguity(Context& context, const Identifier& name, const Resolution& resolution, Expressions arguments) {
    const Overload& first = resolution.best;
    const Overload& second = resolution.rival;
    context.report(ambiguous_call, name.span, name.text, spell_types(context, arguments))
        .note(declaration_of(first), "it could mean '{}'", spell_overload(context, name.text, first))
        .note(declaration_of(second), "or '{}'", spell_overload(context, name.text, second));
}

}  // namespace sheen::front
