#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sheen/export.h"

namespace sheen {

/// How a call ended.
enum class Status : uint8_t {
    Success,
    InvalidInput,    ///< The input was refused. The diagnostics say why.
    InvalidOptions,  ///< An option is malformed, or does not go with another. The diagnostics say which.
    OutOfMemory,     ///< There are no diagnostics. The object that was called remains usable.
    InternalError,   ///< A fault in sheen.
    Cancelled = 6,   ///< `CompileOptions::should_cancel` said so. There are no diagnostics.
};

enum class Severity : uint8_t { Warning, Error };

/// A place in a source.
struct Position {
    std::string file;     ///< Empty when there is no place.
    uint32_t line = 0;    ///< From 1. Zero when the whole file is meant.
    uint32_t column = 0;  ///< From 1, in bytes. Zero when the whole file is meant.
};

struct Note {
    Position position;
    std::string message;
};

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string name;  ///< Stable from one release to the next, unlike the message: "undeclared-name".
    std::string message;
    Position position;
    std::vector<Note> notes;
};

enum class Warnings : uint8_t {
    None,     ///< `-w`.
    Default,  ///< Those that the language demands.
    All,      ///< `-Wall`.
};

struct DiagnosticOptions {
    Warnings warnings = Warnings::Default;
    bool warnings_as_errors = false;
    bool color = false;         ///< Whether `Result::log` has ANSI colour codes.
    uint32_t error_limit = 50;  ///< A call stops at this many errors, and shows no more warnings. Zero is no limit.
};

enum class TargetResourceKind : uint8_t {
    UniformBuffer,  ///< Also the push constants.
    StorageBuffer,
    Texture,  ///< In SkSL, a child shader.
    Image,
    Sampler,
    Uniform,  ///< Only SkSL has these.
};

/// What the host must bind for text in HLSL, MSL, WGSL or SkSL, and where.
struct TargetResource {
    std::string name;         ///< In the output.
    std::string source_name;  ///< The block's, where its instance has none. A sampler that was split off has a new one.
    TargetResourceKind kind = TargetResourceKind::UniformBuffer;
    std::optional<uint32_t> set;      ///< As for Vulkan. None for push constants, and for what the writer has added.
    std::optional<uint32_t> binding;  ///< Likewise.
    uint32_t group = 0;               ///< HLSL's space, or WGSL's group.
    uint32_t slot = 0;                ///< The register, the index or the binding. In SkSL, its place among its kind.
    uint32_t count = 1;               ///< Zero for an array without a size.
    bool is_writable = false;
};

/// What a call made. It owns its contents.
struct Result {
    Status status = Status::Success;
    std::vector<uint32_t> spirv;  ///< The module, from a successful call that makes one.
    std::string text;             ///< The text, from a successful call that makes text.
    std::vector<Diagnostic> diagnostics;
    std::string log;  ///< The diagnostics as the command line prints them, with source lines and carets.
    std::vector<TargetResource> resources;  ///< From a successful compile to HLSL, MSL, WGSL or SkSL.

    bool ok() const {
        return status == Status::Success;
    }
};

enum class DiagnosticFormat : uint8_t {
    Json,   ///< The members of `Diagnostic`, as docs/command-line.md describes them.
    Sarif,  ///< SARIF 2.1.0.
};

/// Fills `Result::text` with one document that holds all of `diagnostics`.
SHEEN_API Result format_diagnostics(std::span<const Diagnostic> diagnostics, DiagnosticFormat format) noexcept;

}  // namespace sheen
