#pragma once

#include <string>

#include "diag/diagnostics.h"
#include "ir/module.h"
#include "write/glsl/target.h"

namespace sheen::write {

/// Turns IR into GLSL or ESSL. It keeps its memory between modules.
class GlslWriter {
public:
    /// Replaces `text` with the module, which is first rewritten into what the target has. What the target cannot
    /// express gets an error.
    void write(ir::Module& module, GlslTarget target, diag::Diagnostics& diagnostics, std::string& text);
};

}  // namespace sheen::write
