#pragma once

#include "lower/context.h"

namespace sheen::lower {

/// Appends statements to the current block. It is terminated afterwards if control cannot reach their end.
void lower_statements(Context& context, front::Statements statements);

}  // namespace sheen::lower
