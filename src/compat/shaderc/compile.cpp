// The compiler and the results of shaderc's C API.

#include <algorithm>
#include <map>
#include <memory>
#include <new>

#include "compat/shaderc/handles.h"

namespace sheen::compat {
namespace {

enum class Goal : uint8_t { Module, Assembly, PreprocessedText };

struct Request {
    Goal goal;
    const char* text;
    size_t size;
    int kind;
    const char* name;
    const ShadercOptions* settings;
};

/// Takes a compiler from the idle ones for as long as it lives.
class Loan {
public:
    explicit Loan(ShadercCompiler& owner) : owner_(owner) {
        const std::lock_guard lock(owner_.mutex);
        if (!owner_.idle.empty()) {
            compiler = std::move(owner_.idle.back());
            owner_.idle.pop_back();
        }
    }

    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

    ~Loan() {
        try {
            const std::lock_guard lock(owner_.mutex);
            owner_.idle.push_back(std::move(compiler));
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the compiler is then freed.
        }
    }

    Compiler compiler;

private:
    ShadercCompiler& owner_;
};

/// Asks the client's callbacks, which want to know how deep each request stands.
class Includer {
public:
    explicit Includer(const ShadercOptions& settings) : settings_(settings) {}

    IncludeResult include(const IncludeRequest& request) {
        const std::string includer(request.includer);
        const size_t depth = depths_[includer] + 1;
        const auto release = [this](IncludeAnswer* answer) {
            if (settings_.releaser != nullptr) {
                settings_.releaser(settings_.user_data, answer);
            }
        };
        const std::unique_ptr<IncludeAnswer, decltype(release)> answer(
            settings_.resolver(settings_.user_data, std::string(request.path).c_str(), request.is_angled ? 1 : 0,
                               includer.c_str(), depth),
            release);
        if (answer == nullptr) {
            return {};
        }
        std::string content(answer->content, answer->content + answer->content_length);
        if (answer->name_length == 0) {
            return {.error = std::move(content)};
        }
        IncludeResult result = {{answer->name, answer->name_length}, std::move(content)};
        depths_[result.name] = depth;
        return result;
    }

private:
    const ShadercOptions& settings_;
    std::map<std::string, size_t> depths_;
};

ShadercResult refuse(ShadercStatus status, std::string_view message) {
    ShadercResult refusal = {{.status = Status::InvalidOptions}, status};
    refusal.result.diagnostics.push_back({.message = std::string(message)});
    refusal.result.log = std::string("shaderc: error: ").append(message).append("\n");
    return refusal;
}

ShadercResult conclude(Result result, ShadercStatus if_refused) {
    ShadercStatus status = ShadercStatus::InternalError;
    if (result.ok()) {
        status = ShadercStatus::Success;
    } else if (result.status == Status::InvalidOptions) {
        status = ShadercStatus::ConfigurationError;
    } else if (result.status == Status::InvalidInput) {
        const bool lacks_stage = std::ranges::count(result.diagnostics, "unknown-stage", &Diagnostic::name) != 0;
        status = lacks_stage ? ShadercStatus::InvalidStage : if_refused;
    }
    return {std::move(result), status};
}

const char* find_fault(const ShadercOptions& settings) {
    if (settings.is_hlsl) {
        return "sheen, which stands in for libshaderc, does not read HLSL";
    }
    return settings.has_hlsl_offsets ? "sheen, which stands in for libshaderc, does not have HLSL's offsets"
                                     : settings.fault;
}

ShadercResult compile(ShadercCompiler& owner, const Request& request, const ShadercOptions& settings) {
    if (request.name == nullptr) {
        return refuse(ShadercStatus::CompilationError, "the name of the input is null");
    }
    if (const char* fault = find_fault(settings)) {
        return refuse(ShadercStatus::ConfigurationError, fault);
    }
    CompileOptions options = settings.options;
    const ShaderKind kind = shader_kind(request.kind);
    (kind.is_default ? options.default_stage : options.stage) = kind.stage;
    Includer includer(settings);
    if (settings.resolver != nullptr) {
        options.include = [&includer](const IncludeRequest& each) {
            return includer.include(each);
        };
    }
    Loan loan(owner);
    const Source source = {request.name, {request.text, request.size}};
    Result result = request.goal == Goal::PreprocessedText ? loan.compiler.preprocess(source, options)
                                                           : loan.compiler.compile(source, options);
    constexpr size_t bound_word = 3;
    if (!result.spirv.empty() && options.optimization != Optimization::None &&
        result.spirv[bound_word] > settings.id_bound) {
        return refuse(ShadercStatus::TransformationError, "the module needs more ids than the options allow");
    }
    if (request.goal == Goal::Assembly && result.ok()) {
        result.text = SpirvTools().disassemble({source.name, result.spirv}).text;
        result.spirv = {};
    }
    return conclude(std::move(result), ShadercStatus::CompilationError);
}

ShadercResult assemble(std::string_view text, const ShadercOptions& settings) {
    const auto environment = static_cast<unsigned>(settings.options.target_environment);
    AssembleOptions options;
    options.target_environment = settings.options.target_environment == TargetEnvironment::OpenGl45
                                     ? "opengl4.5"
                                     : "vulkan1." + std::to_string(environment);
    return conclude(SpirvTools().assemble({"<assembly>", text}, options), ShadercStatus::InvalidAssembly);
}

/// Gives null when memory runs out.
template <typename Job>
ShadercResult* run(const ShadercCompiler* owner, const ShadercOptions* settings, const Job& job) noexcept {
    try {
        if (owner == nullptr) {
            return new ShadercResult(refuse(ShadercStatus::InternalError, "the compiler is null"));
        }
        return new ShadercResult(settings != nullptr ? job(*settings) : job(ShadercOptions()));
    } catch (const std::exception&) {
        return nullptr;
    }
}

ShadercResult* run(ShadercCompiler* owner, const Request& request) noexcept {
    return run(owner, request.settings,
               [&](const ShadercOptions& settings) { return compile(*owner, request, settings); });
}

size_t count_of(const ShadercResult* handle, Severity severity) {
    return handle == nullptr
               ? 0
               : static_cast<size_t>(std::ranges::count(handle->result.diagnostics, severity, &Diagnostic::severity));
}

}  // namespace

ShaderKind shader_kind(int number) {
    using enum Stage;
    constexpr Stage classic[] = {Vertex, Fragment, Compute, Geometry, TessellationControl, TessellationEvaluation};
    constexpr Stage rays[] = {RayGeneration, AnyHit, ClosestHit, Miss, Intersection, Callable};
    constexpr Stage meshes[] = {Task, Mesh};
    struct Run {
        int first;
        std::span<const Stage> stages;
        bool is_default;
    };
    const Run runs[] = {{0, classic, false}, {7, classic, true},  {14, rays, false},
                        {20, rays, true},    {26, meshes, false}, {28, meshes, true}};
    for (const Run& each : runs) {
        if (number >= each.first && number < each.first + std::ssize(each.stages)) {
            return {each.stages[static_cast<size_t>(number - each.first)], each.is_default};
        }
    }
    return {};
}

SHEEN_SHADERC_API ShadercCompiler* shaderc_compiler_initialize() {
    return new (std::nothrow) ShadercCompiler;
}

SHEEN_SHADERC_API void shaderc_compiler_release(ShadercCompiler* owner) {
    delete owner;
}

// As in the original, the name of an entry point means nothing for GLSL.

SHEEN_SHADERC_API ShadercResult* shaderc_compile_into_spv(ShadercCompiler* owner, const char* text, size_t size,
                                                          int kind, const char* name, const char* /*entry_point*/,
                                                          const ShadercOptions* settings) {
    return run(owner, {Goal::Module, text, size, kind, name, settings});
}

SHEEN_SHADERC_API ShadercResult* shaderc_compile_into_spv_assembly(ShadercCompiler* owner, const char* text,
                                                                   size_t size, int kind, const char* name,
                                                                   const char* /*entry_point*/,
                                                                   const ShadercOptions* settings) {
    return run(owner, {Goal::Assembly, text, size, kind, name, settings});
}

SHEEN_SHADERC_API ShadercResult* shaderc_compile_into_preprocessed_text(ShadercCompiler* owner, const char* text,
                                                                        size_t size, int kind, const char* name,
                                                                        const char* /*entry_point*/,
                                                                        const ShadercOptions* settings) {
    return run(owner, {Goal::PreprocessedText, text, size, kind, name, settings});
}

SHEEN_SHADERC_API ShadercResult* shaderc_assemble_into_spv(ShadercCompiler* owner, const char* text, size_t size,
                                                           const ShadercOptions* settings) {
    return run(owner, settings, [&](const ShadercOptions& given) { return assemble({text, size}, given); });
}

SHEEN_SHADERC_API void shaderc_result_release(ShadercResult* handle) {
    delete handle;
}

SHEEN_SHADERC_API size_t shaderc_result_get_length(const ShadercResult* handle) {
    return handle == nullptr ? 0 : handle->result.spirv.size() * sizeof(uint32_t) + handle->result.text.size();
}

SHEEN_SHADERC_API const char* shaderc_result_get_bytes(const ShadercResult* handle) {
    if (handle == nullptr) {
        return nullptr;
    }
    const Result& result = handle->result;
    return result.spirv.empty() ? result.text.c_str() : reinterpret_cast<const char*>(result.spirv.data());
}

SHEEN_SHADERC_API size_t shaderc_result_get_num_warnings(const ShadercResult* handle) {
    return count_of(handle, Severity::Warning);
}

SHEEN_SHADERC_API size_t shaderc_result_get_num_errors(const ShadercResult* handle) {
    return count_of(handle, Severity::Error);
}

SHEEN_SHADERC_API ShadercStatus shaderc_result_get_compilation_status(const ShadercResult* handle) {
    return handle == nullptr ? ShadercStatus::NullResult : handle->status;
}

SHEEN_SHADERC_API const char* shaderc_result_get_error_message(const ShadercResult* handle) {
    return handle == nullptr ? "" : handle->result.log.c_str();
}

SHEEN_SHADERC_API void shaderc_get_spv_version(unsigned* version, unsigned* revision) {
    *version = static_cast<unsigned>(SpirvVersion::Spirv16);
    *revision = 1;
}

}  // namespace sheen::compat
