#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "sheen/compiler.h"
#include "sheen/spirv.h"

// What stands behind the handles of shaderc's C API. Its enumerations are `int`s in the ABI, and are taken as that.

#ifdef _WIN32
#define SHEEN_SHADERC_API extern "C" __declspec(dllexport)
#else
#define SHEEN_SHADERC_API extern "C" __attribute__((visibility("default")))
#endif

namespace sheen::compat {

struct IncludeAnswer {
    const char* name;  ///< Empty if the file cannot be had. The content then says why.
    size_t name_length;
    const char* content;
    size_t content_length;
    void* user_data;
};

using IncludeResolver = IncludeAnswer* (*)(void* user_data, const char* path, int is_angled, const char* includer,
                                           size_t depth);
using IncludeReleaser = void (*)(void* user_data, IncludeAnswer* answer);

struct ShadercOptions {
    CompileOptions options;
    IncludeResolver resolver = nullptr;
    IncludeReleaser releaser = nullptr;
    void* user_data = nullptr;
    bool is_hlsl = false;
    bool has_hlsl_offsets = false;
    const char* fault = nullptr;  ///< A setter has no way to fail, so the compile does.
    uint32_t id_bound = UINT32_MAX;
};

enum class ShadercStatus : int {  // NOLINT(performance-enum-size): the ABI has an int.
    Success = 0,
    InvalidStage = 1,
    CompilationError = 2,
    InternalError = 3,
    NullResult = 4,
    InvalidAssembly = 5,
    TransformationError = 7,
    ConfigurationError = 8,
};

struct ShadercResult {
    Result result;
    ShadercStatus status = ShadercStatus::Success;
};

/// Any number of threads may use one. Each call borrows a sheen compiler, which keeps its memory for the next.
struct ShadercCompiler {
    std::mutex mutex;
    std::vector<Compiler> idle;
};

/// What a `shaderc_shader_kind` says of the stage.
struct ShaderKind {
    std::optional<Stage> stage;
    bool is_default = false;  ///< `#pragma shader_stage` overrides it.
};

ShaderKind shader_kind(int number);

}  // namespace sheen::compat
