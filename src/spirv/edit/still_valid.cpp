#include "spirv/edit/still_valid.h"

#include "spirv/validate/validate.h"

namespace sheen::spirv {
namespace {

constexpr diag::Error invalid_once_specialized{"invalid-once-specialized",
                                               "with these values the module would not be valid: {}"};

/// The validator's first complaint. Empty if it has none.
std::string_view first_error(Arena& arena, std::span<const uint32_t> words, const Environment& environment) {
    // A module does not say which of these its device allows.
    const ValidationRules rules{
        .environment = environment,
        .skip_block_layout = true,
        .allow_local_size_id = true,
        .allow_offset_texture_operand = true,
        .allow_vulkan_32_bit_bitwise = true,
    };
    diag::Diagnostics diagnostics(arena, {.warnings = false, .error_limit = 1});
    validate_module(arena, diagnostics, words, rules);
    return diagnostics.records().empty() ? std::string_view() : diagnostics.records().front()->message;
}

}  // namespace

void check_still_valid(Arena& arena, diag::Diagnostics& diagnostics, std::span<const uint32_t> original,
                       std::span<const uint32_t> frozen) {
    // Nor does it say which API it is for. The first whose rules the original keeps is the judge.
    for (const std::string_view name : {"vulkan1.4", "spv1.6"}) {
        const Environment environment = find_environment(name).value_or(Environment());
        const std::string_view error = first_error(arena, frozen, environment);
        if (error.empty()) {
            return;
        }
        if (first_error(arena, original, environment).empty()) {
            diagnostics.report(invalid_once_specialized, {}, error);
            return;
        }
    }
}

}  // namespace sheen::spirv
