#include "front/builtins/resource_limits.h"

#include "base/fixed_text.h"

namespace sheen::front {
namespace {

struct LimitRow {
    FixedText<43> name;
    ResourceLimit member;
};

constexpr LimitRow limit_rows[] = {
#define SHEEN_RESOURCE_LIMIT(member, name, value) {name, &ResourceLimits::member},
#include "front/builtins/resource_limits.def"
#undef SHEEN_RESOURCE_LIMIT
};

}  // namespace

ResourceLimits default_limits(Rules /*rules*/) {
    return {};
}

ResourceLimit find_resource_limit(std::string_view name) {
    for (const LimitRow& row : limit_rows) {
        if (row.name.view() == name) {
            return row.member;
        }
    }
    return nullptr;
}

}  // namespace sheen::front
