// Spells out the IR's own compound operations in SPIR-V's, as the writer would, so that their steps can be simplified
// and shared. Text keeps them, since it has an expression for each.

#include "passes/legalize/expand_aggregates.h"
#include "passes/legalize/expand_components.h"
#include "passes/optimize/context.h"

namespace sheen::passes {

bool expand_operations(ir::Module& module, OptimizeContext& context) {
    using ir::Native;
    constexpr uint32_t first_version_with_copy_logical = 0x10400;
    if (context.options.is_for_text || !module.may_have({Native::Construct, Native::PerColumn, Native::Equal,
                                                         Native::StoreSwizzle, Native::Relayout})) {
        return false;
    }
    expand_components(module);
    expand_aggregates(module, context.options.spirv_version >= first_version_with_copy_logical);
    return true;
}

}  // namespace sheen::passes
