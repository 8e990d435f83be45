#include "passes/legalize/fit_fragment_colors.h"

#include <algorithm>

#include "passes/legalize/global_variables.h"
#include "passes/legalize/pointer_uses.h"

namespace sheen::passes {
namespace {

using ir::ValueId;
using spirv::StorageClass;

/// No GLSL target takes `gl_FragColor` beside other outputs, so it becomes the first element of `gl_FragData`.
void broadcast(ir::Module& module, ValueId color, uint32_t count) {
    ir::Builder builder(module);
    const ir::TypeId type = module.types.array(pointee_of(module, color), builder.uint_constant(count));
    const ValueId data = add_global_variable(module, StorageClass::Output, type, "gl_FragData", module.span(color));
    module.declare(data, "gl_FragData", decorations_on(module, color));
    module[data].flags = module[color].flags;
    const ValueId zero = builder.int_constant(0);
    for (const PointerUse& use : find_pointer_uses(module, {&color, 1})) {
        build_before(builder, use.user);
        const ValueId pointer = follow_steps(builder, builder.access(data, zero), use.steps);
        module[use.user].operands[use.operand] = pointer;
    }
    remove_variables(module, {&color, 1});
    for (const ValueId exit : find_entry_exits(module)) {
        build_before(builder, exit);
        for (int32_t location = 1; location < static_cast<int32_t>(count); ++location) {
            const ValueId target = builder.access(data, builder.int_constant(location));
            builder.store(target, builder.load(builder.access(data, zero)));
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
