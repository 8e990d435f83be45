#include "front/front_end.h"

#include "front/check/context.h"
#include "front/check/functions.h"
#include "front/check/lints.h"
#include "front/interface/interface.h"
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

}  // namespace

CheckedSource check_source(Arena& arena, diag::Sources& sources, diag::Diagnostics& diagnostics, const SourceJob& job) {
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
    if (!diagnostics.is_stopped()) {
        finish_unit(context, parser.last_span());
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
