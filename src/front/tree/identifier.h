#pragma once

#include <string_view>

#include "base/interner.h"
#include "diag/span.h"

namespace sheen::front {

/// A name where the source spells it. Something nameless has no `id` and empty `text`, but still a `span`.
struct Identifier {
    Name id;
    Span span;
    std::string_view text;
};

}  // namespace sheen::front
