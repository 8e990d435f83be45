// The C API's compiler, results and diagnostics.

#include <new>
#include <utility>

#include "api/c_handles.h"

namespace {

static_assert(SHEEN_CANCELLED == static_cast<int>(sheen::Status::Cancelled));
static_assert(SHEEN_INTERNAL_ERROR == static_cast<int>(sheen::Status::InternalError));

using Job = sheen::Result (sheen::Compiler::*)(const sheen::Source&, const sheen::CompileOptions&) noexcept;

sheen_diagnostic to_diagnostic_handle(sheen::Diagnostic& diagnostic) {
    const sheen_severity severity =
        diagnostic.severity == sheen::Severity::Error ? SHEEN_SEVERITY_ERROR : SHEEN_SEVERITY_WARNING;
    sheen_diagnostic handle{severity, std::move(diagnostic.name), std::move(diagnostic.message),
                            std::move(diagnostic.position)};
    for (sheen::Note& note : diagnostic.notes) {
        handle.notes.push_back({SHEEN_SEVERITY_NOTE, "", std::move(note.message), std::move(note.position)});
    }
    return handle;
}

sheen_result* run(Job job, sheen_compiler* compiler, const char* name, const char* text, size_t size,
                  const sheen_options* options) noexcept {
    return sheen::api::run_c_job(compiler, name, text, size, [&] {
        const sheen::CompileOptions defaults;
        return (compiler->compiler.*job)({name, {text, size}}, options == nullptr ? defaults : options->options);
    });
}

static_assert(SHEEN_TARGET_UNIFORM == static_cast<int>(sheen::TargetResourceKind::Uniform));

sheen_result make_handle(sheen::Result result, std::vector<sheen_diagnostic> diagnostics) {
    sheen_result handle = {std::move(result), std::move(diagnostics)};
    for (const sheen::TargetResource& each : handle.result.resources) {
        handle.resources.push_back({each.name.c_str(), each.source_name.c_str(),
                                    static_cast<sheen_target_resource_kind>(each.kind), each.set.value_or(UINT32_MAX),
                                    each.binding.value_or(UINT32_MAX), each.group, each.slot, each.count,
                                    each.is_writable ? 1 : 0});
    }
    return handle;
}

}  // namespace

sheen_result* sheen::api::to_handle(sheen::Result result) {
    std::vector<sheen_diagnostic> diagnostics;
    for (sheen::Diagnostic& diagnostic : std::exchange(result.diagnostics, {})) {
        diagnostics.push_back(to_diagnostic_handle(diagnostic));
    }
    return new sheen_result(make_handle(std::move(result), std::move(diagnostics)));
}

sheen::Result sheen::api::refuse_null_argument() {
    const std::string message = "the compiler, the name and the input must not be null";
    return {.status = sheen::Status::InvalidOptions,
            .diagnostics = {{.name = "null-argument", .message = message}},
            .log = "sheen: error: " + message + " [null-argument]\n"};
}

const char* sheen_version() {
    return sheen::version();
}

sheen_compiler* sheen_compiler_create() {
    return new (std::nothrow) sheen_compiler;
}

void sheen_compiler_destroy(sheen_compiler* compiler) {
    delete compiler;
}

sheen_result* sheen_compile(sheen_compiler* compiler, const char* name, const char* text, size_t size,
                            const sheen_options* options) {
    return run(&sheen::Compiler::compile, compiler, name, text, size, options);
}

sheen_result* sheen_compile_program(sheen_compiler* compiler, size_t count, const char* const* names,
                                    const char* const* texts, const size_t* sizes,
                                    const sheen_options* const* options) {
    try {
        bool has_null =
            compiler == nullptr || (count != 0 && (names == nullptr || texts == nullptr || sizes == nullptr));
        std::vector<sheen::PipelineInput> inputs;
        for (size_t index = 0; index < count && !has_null; ++index) {
            has_null = names[index] == nullptr || (texts[index] == nullptr && sizes[index] != 0);
            if (!has_null) {
                const bool has_options = options != nullptr && options[index] != nullptr;
                inputs.push_back({{names[index], {texts[index], sizes[index]}},
                                  has_options ? options[index]->options : sheen::CompileOptions()});
            }
        }
        if (has_null) {
            return sheen::api::to_handle(sheen::api::refuse_null_argument());
        }
        sheen::ProgramResult program = compiler->compiler.compile_program(
            inputs, inputs.empty() ? sheen::DiagnosticOptions() : inputs.front().options.diagnostics);
        std::vector<sheen_result> stages;
        stages.reserve(program.stages.size());
        for (sheen::Result& stage : program.stages) {
            stages.push_back(make_handle(std::move(stage), {}));
        }
        sheen_result* result = sheen::api::to_handle(std::move(static_cast<sheen::Result&>(program)));
        result->stages = std::move(stages);
        return result;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

const sheen_result* sheen_result_stage(const sheen_result* result, size_t index) {
    return result != nullptr && index < result->stages.size() ? &result->stages[index] : nullptr;
}

const sheen_target_resource* sheen_result_target_resource(const sheen_result* result, size_t index) {
    return result != nullptr && index < result->resources.size() ? &result->resources[index] : nullptr;
}

sheen_result* sheen_check(sheen_compiler* compiler, const char* name, const char* text, size_t size,
                          const sheen_options* options) {
    return run(&sheen::Compiler::check, compiler, name, text, size, options);
}

sheen_result* sheen_preprocess(sheen_compiler* compiler, const char* name, const char* text, size_t size,
                               const sheen_options* options) {
    return run(&sheen::Compiler::preprocess, compiler, name, text, size, options);
}

void sheen_result_destroy(sheen_result* result) {
    delete result;
}

sheen_status sheen_result_status(const sheen_result* result) {
    return static_cast<sheen_status>(result == nullptr ? sheen::Status::OutOfMemory : result->result.status);
}

const uint32_t* sheen_result_spirv(const sheen_result* result) {
    return result == nullptr ? nullptr : result->result.spirv.data();
}

size_t sheen_result_spirv_word_count(const sheen_result* result) {
    return result == nullptr ? 0 : result->result.spirv.size();
}

const char* sheen_result_text(const sheen_result* result) {
    return result == nullptr ? "" : result->result.text.c_str();
}

size_t sheen_result_text_size(const sheen_result* result) {
    return result == nullptr ? 0 : result->result.text.size();
}

const char* sheen_result_log(const sheen_result* result) {
    return result == nullptr ? "" : result->result.log.c_str();
}

size_t sheen_result_diagnostic_count(const sheen_result* result) {
    return result == nullptr ? 0 : result->diagnostics.size();
}

const sheen_diagnostic* sheen_result_diagnostic(const sheen_result* result, size_t index) {
    return index < sheen_result_diagnostic_count(result) ? &result->diagnostics[index] : nullptr;
}

sheen_severity sheen_diagnostic_severity(const sheen_diagnostic* diagnostic) {
    return diagnostic == nullptr ? SHEEN_SEVERITY_NOTE : diagnostic->severity;
}

const char* sheen_diagnostic_name(const sheen_diagnostic* diagnostic) {
    return diagnostic == nullptr ? "" : diagnostic->name.c_str();
}

const char* sheen_diagnostic_message(const sheen_diagnostic* diagnostic) {
    return diagnostic == nullptr ? "" : diagnostic->message.c_str();
}

const char* sheen_diagnostic_file(const sheen_diagnostic* diagnostic) {
    return diagnostic == nullptr ? "" : diagnostic->position.file.c_str();
}

uint32_t sheen_diagnostic_line(const sheen_diagnostic* diagnostic) {
    return diagnostic == nullptr ? 0 : diagnostic->position.line;
}

uint32_t sheen_diagnostic_column(const sheen_diagnostic* diagnostic) {
    return diagnostic == nullptr ? 0 : diagnostic->position.column;
}

size_t sheen_diagnostic_note_count(const sheen_diagnostic* diagnostic) {
    return diagnostic == nullptr ? 0 : diagnostic->notes.size();
}

const sheen_diagnostic* sheen_diagnostic_note(const sheen_diagnostic* diagnostic, size_t index) {
    return index < sheen_diagnostic_note_count(diagnostic) ? &diagnostic->notes[index] : nullptr;
}
