#include "passes/legalize/keep_sample_rate.h"

#include <algorithm>

#include "passes/analysis/uses.h"
#include "passes/legalize/global_variables.h"
#include "passes/legalize/private_copies.h"

namespace sheen::passes {
namespace {

using ir::ValueId;
using spirv::BuiltIn;
using spirv::Op;
using spirv::StorageClass;

bool names_sample(const ir::Module& module, ValueId variable) {
    const OptionalNumber builtin = decoration_number(module, variable, spirv::Decoration::BuiltIn);
    return builtin == static_cast<uint32_t>(BuiltIn::SampleId) ||
           builtin == static_cast<uint32_t>(BuiltIn::SamplePosition);
}

bool is_by_sample(const ir::Member& member) {
    return has_decoration(&member.declaration, spirv::Decoration::Sample);
}

bool asks_for_samples(const ir::Module& module, ValueId variable) {
    const ir::Struct* block = interface_block_of(module, variable);
    return names_sample(module, variable) || is_decorated(module, variable, spirv::Decoration::Sample) ||
           (block != nullptr && std::ranges::any_of(block->members, is_by_sample));
}

/// Whether every use of such a variable asks for samples in text too, where a built-in cannot be qualified.
bool shows_samples(const ir::Module& module, ValueId variable) {
    return names_sample(module, variable) ||
           (is_decorated(module, variable, spirv::Decoration::Sample) && !is_builtin_variable(module, variable));
}

}  // namespace

void keep_sample_rate(ir::Module& module) {
    if (execution_model_of(module) != spirv::ExecutionModel::Fragment) {
        return;
    }
    ValueId unused;
    for (const ValueId variable : module.entry_points.front().variables) {
        if (module.type_of(variable).storage == spirv::StorageClass::Input && asks_for_samples(module, variable)) {
            if (shows_samples(module, variable) && count_uses(module, module.arena)[variable.index()] != 0) {
                return;
            }
            unused = variable;
        }
    }
    if (!unused) {
        return;
    }
    ir::Builder builder = build_at_entry(module);
    builder.span = module.span(unused);
    const ValueId input = need_builtin(module, StorageClass::Input, BuiltIn::SampleId,
                                       module.types.numeric(ScalarKind::Int32), "gl_SampleID");
    const ValueId copy = builder.local_variable(pointee_of(module, input), "per_sample");
    builder.store(copy, builder.load(input));
}

bool runs_for_each_sample(ir::Module& module) {
    return std::ranges::any_of(globals_in(module, StorageClass::Input), [&](ValueId input) {
        return asks_for_samples(module, input) || (is_decorated(module, input, spirv::Decoration::Sample) &&
                                                   count_uses(module, module.arena)[input.index()] != 0);
    });
}

ValueId load_sample_id(ir::Builder& builder) {
    return builder.load(need_builtin(builder.module, StorageClass::Input, BuiltIn::SampleId,
                                     builder.types.numeric(ScalarKind::Uint32), "gl_SampleID"));
}

void narrow_sample_mask(ir::Module& module) {
    const ValueId mask = find_builtin(module, StorageClass::Input, BuiltIn::SampleMask).variable;
    if (!mask || !runs_for_each_sample(module)) {
        return;
    }
    const ValueId copy = make_private(module, mask);
    const ir::TypeId type = pointee_of(module, mask);
    ir::Builder builder = build_at_entry(module);
    const ValueId bit = builder.emit(Op::ShiftLeftLogical, type, {builder.uint_constant(1), load_sample_id(builder)});
    builder.store(copy, builder.emit(Op::BitwiseAnd, type, {builder.load(mask), bit}));
}

}  // namespace sheen::passes
