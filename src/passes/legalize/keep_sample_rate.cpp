#include "passes/legalize/keep_sample_rate.h"

#include "passes/analysis/uses.h"
#include "passes/legalize/global_variables.h"

namespace sheen::passes {
namespace {

using ir::ValueId;
using spirv::BuiltIn;

bool asks_for_samples(const ir::Module& module, ValueId variable) {
    const OptionalNumber builtin = decoration_number(module, variable, spirv::Decoration::BuiltIn);
    return builtin == static_cast<uint32_t>(BuiltIn::SampleId) ||
           builtin == static_cast<uint32_t>(BuiltIn::SamplePosition);
}

}  // namespace

void keep_sample_rate(ir::Module& module) {
    if (execution_model_of(module) != spirv::ExecutionModel::Fragment) {
        return;
    }
    ValueId unused;
    for (const ValueId variable : module.entry_points.front().variables) {
        if (asks_for_samples(module, variable)) {
            if (count_uses(module, module.arena)[variable.index()] != 0) {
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
    const ValueId input = need_builtin(module, spirv::StorageClass::Input, BuiltIn::SampleId,
                                       module.types.numeric(ScalarKind::Int32), "gl_SampleID");
    const ValueId copy = builder.local_variable(pointee_of(module, input), "per_sample");
    builder.store(copy, builder.load(input));
}

}  // namespace sheen::passes
