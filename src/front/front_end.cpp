#include "front/front_end.h"

#include "front/check/context.h"
#include "front/check/earlier_files.h"
#include "front/check/functions.h"
#include "front/check/lints.h"
#include "front/interface/interface.h"
#include "front/link/stage_files.h"
#include "front/parse/parser.h"
#include "front/preprocess/preprocessor.h"
#include "front/sksl/pipeline.h"
#include "front/sksl/statements.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

void finish_unit(Context& context, Span end) {
    finish_interface(context);
    check_call_graph(context, end);
    if (context.language.is_sksl()) {
        sksl::check_program_limits(context);
    }
    if (sksl::is_pipeline(context.language)) {
        sksl::complete_entry_point(context);
    }
    if (context.language.is_webgl() && !context.diagnostics.has_errors()) {
        check_webgl_resources(context);
    }
    lint_unused_variables(context);
}

/// Each file must be right by itself, and agree with the others.
bool check_files_apart(Arena& arena, diag::Sources& sources, diag::Diagnostics& diagnostics, const SourceJob& job) {
    const diag::Policy policy = diagnostics.policy();
    // Reading them together gives the warnings.
    diagnostics.set_policy({.warnings = false, .error_limit = policy.error_limit});
    SourceJob part = job;
    part.further_inputs = {};
    part.requires_main = false;
    part.is_linked = true;
    ArenaVector<const Unit*> units;
    units.push_back(arena, check_source(arena, sources, diagnostics, part).unit);
    for (const PreprocessorInput& input : job.further_inputs) {
        part.input = input;
        units.push_back(arena, check_source(arena, sources, diagnostics, part).unit);
    }
    diagnostics.set_policy(policy);
    if (!diagnostics.has_errors()) {
        check_shared_globals(arena, diagnostics, units.span());
    }
    return !diagnostics.has_errors();
}

}  // namespace

CheckedSource check_source(Arena& arena, diag::Sources& sources, diag::Diagnostics& diagnostics, const SourceJob& job) {
    if (!job.further_inputs.empty() && !check_files_apart(arena, sources, diagnostics, job)) {
        return {};
    }
    Interner names(arena);
    Unit& unit = *arena.make(Unit{.language = job.language});
    Preprocessor preprocessor(arena, names, sources, diagnostics, unit.language, job.safety_limits, job.input);
    Context context = {
        arena, names, diagnostics, unit.language, job.safety_limits, job.resource_limits, unit, Scopes(arena),
    };
    context.host_values = &job.host_values;
    context.requires_main = job.requires_main;
    // The parser reads its first token here, which settles the version and the stage.
    Parser parser(context, preprocessor, sources);
    if (!diagnostics.is_stopped()) {
        begin_interface(context);
        parser.parse_unit();
    }
    for (const PreprocessorInput& input : job.further_inputs) {
        if (!diagnostics.is_stopped()) {
            begin_next_file(context);
            Preprocessor next(arena, names, sources, diagnostics, unit.language, job.safety_limits, input);
            Parser(context, next, sources).parse_unit();
        }
    }
    if (!diagnostics.is_stopped()) {
        finish_unit(context, parser.last_span());
    }
    if (job.language.has_spirv_rules() && !diagnostics.has_errors()) {
        shift_bindings(diagnostics, unit, job.assignment);
    }
    const bool needs_assignment = job.language.has_spirv_rules() && !job.is_linked;
    if (needs_assignment && !diagnostics.has_errors()) {
        assign_locations_and_bindings(arena, diagnostics, unit, job.assignment);
    }
    return {diagnostics.has_errors() ? nullptr : &unit, preprocessor.included_files()};
}

PreprocessedSource preprocess_source(Arena& arena, diag::Sources& sources, diag::Diagnostics& diagnostics,
                                     const SourceJob& job) {
    Interner names(arena);
    Language language = job.language;
    Preprocessor preprocessor(arena, names, sources, diagnostics, language, job.safety_limits, job.input);
    const std::string_view text = preprocessor.print();
    return {text, preprocessor.included_files()};
}

}  // namespace sheen::front
