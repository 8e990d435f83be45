#include "write/glsl/writer.h"

namespace sheen::write {

std::string_view glsl_interface_name(Arena& /*arena*/, GlslTarget /*target*/, std::string_view name) {
    return name;
}

void GlslWriter::write(ir::Module& /*module*/, GlslTarget /*target*/, diag::Diagnostics& diagnostics,
                       std::string& /*text*/) {
    constexpr diag::Error unwritten{"unwritten", "GLSL cannot be written yet"};
    diagnostics.report(unwritten, {});
}

}  // namespace sheen::write
