#pragma once

#include <span>
#include <string>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "ir/module.h"
#include "write/glsl/target.h"

namespace sheen::write {

/// What the writer must know of a module's source that the IR does not say.
struct GlslSource {
    bool is_vulkan = true;      ///< It has descriptor sets, and no choice of where `gl_FragCoord` starts.
    OptionalNumber view_count;  ///< GL_OVR_multiview's `num_views`.
    bool supports_advanced_blending = false;
};

/// Turns IR into GLSL or ESSL. It keeps its memory between modules.
class GlslWriter {
public:
    /// Replaces `text` with the module, which is first rewritten into what the target has. What the target cannot
    /// express gets an error.
    void write(ir::Module& module, const GlslSource& source, GlslTarget target, diag::Diagnostics& diagnostics,
               std::string& text);

private:
    Arena arena_;
    std::string header_;
};

}  // namespace sheen::write
