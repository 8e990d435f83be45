#pragma once

#include <stdexcept>
#include <string>

#include "sheen/compiler.h"

namespace sheen::execution {

/// What sheen makes of a source, or of the bytes of a module. Throws unless it compiles.
inline Result translate(const char* name, const std::string& source, const CompileOptions& options) {
    Result result = Compiler().compile({name, source}, options);
    if (!result.ok()) {
        throw std::runtime_error("the shader does not compile:\n" + result.log);
    }
    return result;
}

}  // namespace sheen::execution
