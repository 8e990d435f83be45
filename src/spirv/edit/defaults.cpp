#include "spirv/edit/defaults.h"

namespace sheen::spirv {

void set_defaults(const ModuleView& module, const Constants& constants, std::vector<uint32_t>& words) {
    constexpr size_t first_literal = 3;
    words.assign(module.words().begin(), module.words().end());
    for (const SpecializableConstant& constant : constants.specializable()) {
        if (!constant.is_set) {
            continue;
        }
        const Instruction& definition = module.definition(constant.spirv_id);
        const std::span<uint32_t> own = std::span(words).subspan(module.offset_of(definition), definition.word_count);
        if (constant.kind == ScalarKind::Bool) {
            const Op op = constant.value.as_bool() ? Op::SpecConstantTrue : Op::SpecConstantFalse;
            own[0] = (uint32_t{definition.word_count} << 16U) | static_cast<uint32_t>(op);
            continue;
        }
        for (size_t at = first_literal; at < own.size(); ++at) {
            own[at] = static_cast<uint32_t>(constant.value.bits >> (32 * (at - first_literal)));
        }
    }
}

}  // namespace sheen::spirv
