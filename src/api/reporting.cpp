#include "api/reporting.h"

#include <algorithm>

#include "diag/render.h"

namespace sheen::api {
namespace {

Position to_position(Span span, const diag::Sources& sources, std::string_view origin) {
    if (!span) {
        return {std::string(origin)};
    }
    const diag::Position position = sources.position(span.begin);
    return {std::string(position.file), position.line, position.column};
}

Diagnostic to_diagnostic(const diag::Record& record, const diag::Sources& sources, std::string_view origin) {
    Diagnostic diagnostic{
        .severity = record.level == diag::Level::Error ? Severity::Error : Severity::Warning,
        .name = std::string(record.name),
        .message = std::string(record.message),
        .position = to_position(record.span, sources, origin),
    };
    for (const diag::Note& note : record.notes) {
        diagnostic.notes.push_back({to_position(note.span, sources, ""), std::string(note.message)});
    }
    return diagnostic;
}

}  // namespace

diag::Policy to_policy(const DiagnosticOptions& options) {
    return {
        .warnings = options.warnings != Warnings::None,
        .lints = options.warnings == Warnings::All,
        .warnings_are_errors = options.warnings_as_errors,
        .error_limit = options.error_limit,
    };
}

void export_diagnostics(const diag::Diagnostics& diagnostics, const diag::Sources& sources, std::string_view origin,
                        const DiagnosticOptions& options, Result& result) {
    if (diagnostics.records().empty()) {
        return;
    }
    for (const diag::Record* record : diagnostics.records()) {
        result.diagnostics.push_back(to_diagnostic(*record, sources, origin));
    }
    result.log = diag::render(diagnostics.records(), sources, {options.color, origin.empty() ? "sheen" : origin});
}

void append_result(const Result& step, Result& whole) {
    whole.status = std::max(whole.status, step.status);
    whole.diagnostics.insert(whole.diagnostics.end(), step.diagnostics.begin(), step.diagnostics.end());
    whole.log += step.log;
}

void append_diagnostics(const diag::Diagnostics& diagnostics, const diag::Sources& sources, std::string_view origin,
                        const DiagnosticOptions& options, Status failure, Result& whole) {
    Result step{.status = diagnostics.has_errors() ? failure : Status::Success};
    export_diagnostics(diagnostics, sources, origin, options, step);
    append_result(step, whole);
}

}  // namespace sheen::api
