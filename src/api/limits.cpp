#include <new>

#include "sheen/compiler.h"

namespace sheen {

std::vector<Limit> default_limits() noexcept {
    struct Row {
        char name[44];
        int32_t value;
    };
    static constexpr Row rows[] = {
#define SHEEN_RESOURCE_LIMIT(member, name, value) {name, value},
#include "front/builtins/resource_limits.def"
#undef SHEEN_RESOURCE_LIMIT
    };
    try {
        std::vector<Limit> limits;
        for (const Row& row : rows) {
            limits.push_back({row.name, row.value});
        }
        return limits;
    } catch (const std::bad_alloc&) {
        return {};
    }
}

}  // namespace sheen
