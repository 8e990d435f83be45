#pragma once

#include <cstdint>
#include <string_view>

#include "base/arena.h"
#include "base/interner.h"
#include "diag/diagnostics.h"
#include "diag/sources.h"
#include "front/dialects/language.h"
#include "front/preprocess/token.h"

namespace sheen::front {

/// What the parts of the preprocessor share.
struct PreprocessorContext {
    Arena& arena;
    Interner& names;
    diag::Sources& sources;
    diag::Diagnostics& diagnostics;
    Language& language;
    SafetyLimits limits;
    bool has_version = false;  ///< Until it has, nothing is refused for want of one.
    bool has_reported_continuation = false;

    /// Reports that there are more than `limit` `things`, and stops the job. `name` is the member of `SafetyLimits`.
    void exceed_limit(Span span, std::string_view things, uint32_t limit, std::string_view name) const;

    /// Reports that a directive has `found` in place of `wanted`.
    void report_expected(const Token& found, std::string_view wanted) const;

    /// Reports a `Stray`, a `Hash` or a `HashHash` that stands where only the language's tokens can.
    void report_stray(const Token& token) const;
};

}  // namespace sheen::front
