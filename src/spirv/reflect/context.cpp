#include "spirv/reflect/context.h"

#include <cstring>

#include "spirv/binary/opcode_kinds.h"

namespace sheen::spirv::reflect {
namespace {

constexpr diag::Error reflection_too_large{
    "reflection-too-large",
    "the module is too intricate to reflect: its nested structs or its entry points multiply far beyond its own size"};
constexpr diag::Error type_too_deep{"reflected-type-too-deep",
                                    "the type {} is nested more than {} deep, or holds itself"};
constexpr diag::Error size_too_large{"reflected-size-too-large", "the size of {} is too large to represent"};
constexpr diag::Error specialized_size{"specialized-size-not-positive",
                                       "with these values, {} {} is {}; it must be at least 1"};
constexpr diag::Warning unusable_size{"unusable-size", "{} {} is {}, so it is reflected as 0"};

constexpr uint64_t base_allowance = uint64_t{32} << 20U;
constexpr uint64_t allowance_for_each_word = 512;

}  // namespace

Context::Context(Arena& scratch_arena, Arena& storage, diag::Diagnostics& reports, const ModuleView& view,
                 const Annotations& all_annotations, const Constants& all_constants)
    : scratch(scratch_arena),
      diagnostics(reports),
      module(view),
      annotations(all_annotations),
      constants(all_constants),
      storage_(storage),
      allowance_(base_allowance + allowance_for_each_word * view.words().size()) {
    for (const SpecializableConstant& constant : constants.specializable()) {
        has_set_constants_ = has_set_constants_ || constant.is_set;
    }
    if (!annotations.is_complete()) {
        report_exhaustion();
    }
}

void Context::report_exhaustion() {
    if (!diagnostics.has_errors()) {
        diagnostics.report(reflection_too_large, {});
    }
    allowance_ = 0;
}

bool Context::may_nest(uint32_t depth, const Instruction& type) {
    if (depth > deepest_nesting && !has_failed()) {
        diagnostics.report(type_too_deep, {}, quote(type.result), deepest_nesting);
        allowance_ = 0;
    }
    return spend(1);
}

void Context::report_too_large(ResultId id, uint32_t member) {
    if (!has_failed()) {
        diagnostics.report(size_too_large, {}, quote(id, member));
        allowance_ = 0;
    }
}

std::string_view Context::keep(std::string_view text) {
    if (text.empty() || !spend(text.size())) {
        return "";
    }
    auto* copy = static_cast<char*>(storage_.allocate(text.size() + 1));
    std::memcpy(copy, text.data(), text.size());
    copy[text.size()] = '\0';
    return {copy, text.size()};
}

std::span<const AppliedDecoration> Context::decorations(ResultId id, uint32_t member) {
    const std::span<const AppliedDecoration> found = annotations.on(id, member);
    return spend(found.size()) ? found : std::span<const AppliedDecoration>();
}

std::optional<uint32_t> Context::decoration(ResultId id, Decoration wanted) {
    for (const AppliedDecoration& applied : decorations(id)) {
        if (applied.decoration == wanted) {
            return applied.parameter();
        }
    }
    return std::nullopt;
}

std::string_view Context::quote(ResultId id, uint32_t member) {
    constexpr size_t longest_name = 200;
    const std::string_view name = annotations.name(id, member);
    spend(name.size());
    if (!name.empty()) {
        return diag::format_text(scratch, "'{}'", name.substr(0, longest_name));
    }
    return member == no_member ? diag::format_text(scratch, "%{}", id)
                               : diag::format_text(scratch, "member {} of %{}", member, id);
}

uint64_t Context::positive(std::optional<int64_t> value, ResultId id, const char* role) {
    if (value && *value > 0) {
        return static_cast<uint64_t>(*value);
    }
    if (has_failed()) {
        return 0;
    }
    if (value && has_set_constants_ && is_specialization_constant(module.definition(id).op)) {
        diagnostics.report(specialized_size, {}, role, quote(id), *value);
        allowance_ = 0;
    } else {
        const std::string_view what = value ? diag::format_text(scratch, "{}", *value) : "not a known integer";
        diagnostics.report(unusable_size, {}, role, quote(id), what);
    }
    return 0;
}

const Instruction& Context::held_type(const Instruction& variable) const {
    if (variable.op == Op::UntypedVariableKHR) {
        return module.definition(variable.word(4));
    }
    const Instruction& pointer = module.definition(variable.type);
    return module.definition(pointer.op == Op::TypePointer ? pointer.word(3) : 0);
}

}  // namespace sheen::spirv::reflect
