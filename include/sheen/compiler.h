#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sheen/export.h"
#include "sheen/options.h"
#include "sheen/result.h"

namespace sheen {

/// The library's version, as "MAJOR.MINOR.PATCH".
SHEEN_API const char* version() noexcept;

/// The stage that an ending such as `.frag` or `.frag.glsl` stands for.
SHEEN_API std::optional<Stage> stage_from_file_name(std::string_view name) noexcept;

/// Every limit that `CompileOptions::limits` can name, with its default for Vulkan. Empty if memory runs out.
SHEEN_API std::vector<Limit> default_limits() noexcept;

/// A shader in memory. The views need to last only for the call that takes them.
struct Source {
    std::string_view name;  ///< Shown in diagnostics. Its ending may give the stage.
    std::string_view text;  ///< UTF-8, or UTF-16 with a byte order mark. `compile` and `check` also take SPIR-V.
};

/// One of the shaders that a call takes together.
struct PipelineInput {
    Source source;           ///< GLSL. `PipelineReflector::reflect` and `check` also take the bytes of a SPIR-V module.
    CompileOptions options;  ///< For GLSL. Its `diagnostics` give way to those of the call.
};

struct ProgramResult : Result {
    /// The `spirv` or the `text` of each input, in their order. Empty unless the call succeeded.
    std::vector<Result> stages;
};

class Workspace;

/// Compiles shaders, and keeps its memory from one to the next. It does one job at a time, so give each thread its
/// own. No call throws, prints or aborts.
///
///     sheen::Compiler compiler;
///     const sheen::Result result = compiler.compile({"blur.frag", text});
class SHEEN_API Compiler {
public:
    Compiler() noexcept = default;
    Compiler(Compiler&& other) noexcept;
    Compiler& operator=(Compiler&& other) noexcept;
    Compiler(const Compiler&) = delete;
    Compiler& operator=(const Compiler&) = delete;
    ~Compiler();

    /// Fills `Result::spirv`, or `Result::text` where the target is text.
    Result compile(const Source& source, const CompileOptions& options = {}) noexcept;

    /// Compiles the stages of one program, given in any order. They are checked against each other, and what lacks a
    /// location or a binding gets the same one in all, by name.
    ProgramResult compile_program(std::span<const PipelineInput> inputs,
                                  const DiagnosticOptions& options = {}) noexcept;

    /// Gives the diagnostics of `compile`, and no output.
    Result check(const Source& source, const CompileOptions& options = {}) noexcept;

    /// Fills `Result::text` with the source after preprocessing.
    Result preprocess(const Source& source, const CompileOptions& options = {}) noexcept;

private:
    friend class Workspace;

    Workspace* workspace_ = nullptr;
};

}  // namespace sheen
