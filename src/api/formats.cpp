// Reflection and diagnostics as documents.

#include <exception>
#include <new>

#include "report/diagnostics.h"
#include "report/report.h"

namespace sheen {

Result format_reflection(const reflection::Pipeline& pipeline, const FormatOptions& options) noexcept {
    try {
        switch (options.format) {
            case ReflectionFormat::Text:
                return {.text = report::print_table(pipeline)};
            case ReflectionFormat::Json:
                return {.text = report::print_json(report::make_tree(pipeline))};
            case ReflectionFormat::Yaml:
                return {.text = report::print_yaml(report::make_tree(pipeline))};
            case ReflectionFormat::Cpp:
                return {.text = report::print_header(pipeline, options.cpp_namespace)};
        }
        return {.status = Status::InvalidOptions};
    } catch (const std::bad_alloc&) {
        return {.status = Status::OutOfMemory};
    } catch (...) {
        return {.status = Status::InternalError};
    }
}

Result format_diagnostics(std::span<const Diagnostic> diagnostics, DiagnosticFormat format) noexcept {
    try {
        const bool is_sarif = format == DiagnosticFormat::Sarif;
        return {.text = report::print_json(is_sarif ? report::describe_as_sarif(diagnostics)
                                                    : report::describe_diagnostics(diagnostics))};
    } catch (const std::exception&) {
        return {.status = Status::OutOfMemory};
    }
}

}  // namespace sheen
