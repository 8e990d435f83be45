#pragma once

#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/interner.h"
#include "diag/diagnostics.h"
#include "diag/sources.h"
#include "front/dialects/language.h"
#include "front/preprocess/input.h"
#include "front/preprocess/token.h"

namespace sheen::front {

class PreprocessorDriver;

/// Turns a source into tokens, on demand (GLSL 4.60, chapter 3). All of its memory is the arena's, and a
/// copy is a second handle on the same one.
class Preprocessor {
public:
    /// `language` arrives with its rules, its SPIR-V version and, unless that is unknown, its stage.
    Preprocessor(Arena& arena, Interner& names, diag::Sources& sources, diag::Diagnostics& diagnostics,
                 Language& language, const SafetyLimits& limits, const PreprocessorInput& input);

    /// `End` for ever after the end of the source, and once the diagnostics have stopped.
    Token next();

    /// What `-E` prints: the whole source, preprocessed. Call it in place of `next`. It needs no stage.
    std::string_view print();

    /// The resolved name of each file included so far, once, in the order of first use.
    std::span<const std::string_view> included_files() const;

    /// The last `#pragma optimize` or `#pragma debug` since the previous call, where its place matters.
    Span take_hint_pragma();

private:
    PreprocessorDriver* driver_;
};

}  // namespace sheen::front
