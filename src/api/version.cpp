#include "sheen/compiler.h"

namespace sheen {

const char* version() noexcept {
    return SHEEN_VERSION;
}

}  // namespace sheen
