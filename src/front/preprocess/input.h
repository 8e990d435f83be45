#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "front/dialects/version.h"

namespace sheen::front {

struct IncludeRequest {
    std::string_view name;      ///< As written. An includer that reads files takes `\` for a separator.
    bool is_system = false;     ///< `<name>`, not `"name"`.
    std::string_view includer;  ///< The resolved name of the file that holds the directive.
    uint32_t depth = 1;         ///< One for a directive in the main source.
};

/// The preprocessor copies all of it, so the texts need only last until the includer's next call.
struct IncludeResult {
    bool is_found = false;
    std::string_view name;   ///< Shown in diagnostics. Equal names mean one file, as `#pragma once` needs.
    std::string_view bytes;  ///< In any encoding that a source may have.
    std::string_view error;  ///< Why it was not found: "no such file".
};

/// Finds the files that `#include` names. A request that one file repeats is made only once.
class Includer {
public:
    virtual IncludeResult include(const IncludeRequest& request) = 0;

protected:
    ~Includer() = default;
};

/// A `-D` or a `-U`.
struct MacroOption {
    std::string_view name;   ///< May have parameters: `SQUARE(x)`.
    std::string_view value;  ///< Used as it is: an empty value defines an empty macro.
    bool undefines = false;
};

/// Where `Language::stage` came from.
enum class StageOrigin : uint8_t {
    Unknown,  ///< `#pragma shader_stage` must give it.
    Default,  ///< From the file's ending: `#pragma shader_stage` overrides it.
    Forced,   ///< `-fshader-stage`: the pragma is ignored.
};

/// What it points to must outlive the preprocessor; `name` must also outlive the `Sources`.
struct PreprocessorInput {
    std::string_view name;
    std::string_view bytes;
    std::span<const MacroOption> macros;  ///< Applied in order.
    Version forced_version;               ///< `-std=`. Unless its number is zero, it overrides `#version`.
    Version default_version;              ///< For a source without `#version`, unless its number is zero.
    std::string_view preamble;            ///< Read after the macros, as if it were included.
    StageOrigin stage_origin = StageOrigin::Forced;
    Includer* includer = nullptr;  ///< Without one, `#include` is an error.
};

}  // namespace sheen::front
