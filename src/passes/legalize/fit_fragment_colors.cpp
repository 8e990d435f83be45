#include "passes/legalize/fit_fragment_colors.h"

#include <algorithm>

#include "diag/diagnostics.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/pointer_uses.h"

namespace sheen::passes {
namespace {

using ir::ValueId;
using spirv::StorageClass;

void broadcast(ir::Module& module, ValueId color, uint32_t count) {
    const std::span<const ValueId> exits = find_entry_exits(module);
    ir::Builder builder(module);
    for (uint32_t location = 1; location < count; ++location) {
        const std::string_view name = diag::format_text(module.arena, "gl_FragColor_{}", location);
        const ValueId copy =
            add_global_variable(module, StorageClass::Output, pointee_of(module, color), name, module.span(color));
        set_decoration(module, copy, spirv::Decoration::Location, location);
        for (const ValueId exit : exits) {
            build_before(builder, exit);
            builder.store(copy, builder.load(color));
        }
    }
    list_entry_variables(module);
}

void shorten(ir::Module& module, ValueId array) {
    uint64_t length = 1;
    for (const PointerUse& use : find_pointer_uses(module, {&array, 1})) {
        if (use.steps.empty() || !module.is_constant(use.steps[0].value())) {
            return;
        }
        length = std::max(length, module.scalar(use.steps[0].value()).bits + 1);
    }
    const ValueId constant = ir::Builder(module).uint_constant(static_cast<uint32_t>(length));
    const ir::TypeId type = module.types.array(module.types[pointee_of(module, array)].element, constant);
    module[array].type = module.types.pointer(StorageClass::Output, type);
}

}  // namespace

void fit_fragment_colors(ir::Module& module, uint32_t draw_buffer_count) {
    const std::span<const ValueId> outputs = globals_in(module, StorageClass::Output);
    // With a second source for blending, there is only one draw buffer.
    const bool has_second_source = std::ranges::any_of(outputs, [&](ValueId output) {
        return decoration_number(module, output, spirv::Decoration::Index).value_or(0) != 0;
    });
    for (const ValueId output : outputs) {
        const std::string_view name = declared_name(module, output);
        if (name == "gl_FragColor" && draw_buffer_count > 1 && !has_second_source) {
            broadcast(module, output, draw_buffer_count);
        } else if (name == "gl_FragData" || name == "gl_SecondaryFragDataEXT") {
            shorten(module, output);
        }
    }
}

}  // namespace sheen::passes
