#pragma once

#include "diag/diagnostics.h"
#include "eval/scalar.h"
#include "front/dialects/language.h"
#include "front/preprocess/token.h"

namespace sheen::front {

struct Number {
    bool is_valid = false;  ///< If not, an error has been reported.
    ScalarKind kind = ScalarKind::Int32;
    Scalar value;
};

/// The type and value of a `TokenKind::Number`.
Number read_number(const Token& token, const Language& language, diag::Diagnostics& diagnostics);

}  // namespace sheen::front
