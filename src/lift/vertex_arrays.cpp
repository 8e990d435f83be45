#include <algorithm>

#include "lift/declarations.h"
#include "lift/for_text.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/rewriter.h"
#include "passes/legalize/rewriting.h"

namespace sheen::lift {
namespace {

using ir::ValueId;
using spirv::BuiltIn;
using spirv::Decoration;
using spirv::Op;
using spirv::StorageClass;

/// In the order of `gl_PerVertex`.
constexpr BuiltIn vertex_builtins[] = {BuiltIn::Position, BuiltIn::PointSize, BuiltIn::ClipDistance,
                                       BuiltIn::CullDistance};

/// Far more than any patch has.
constexpr uint32_t most_vertices = 1024;

void load_by_vertex(Context& context, const passes::PointerUse& use) {
    ir::Module& module = context.module;
    passes::Rewriter rewriter(module);
    const ir::TypeId type = passes::pointee_of(module, use.variable);
    const ValueId length = module.types[type].length;
    if (module[use.user].opcode != Op::Load || !length || !module.is_constant(length) ||
        module.scalar(length).bits > most_vertices) {
        context.refuse("this use of a whole array of vertices");
        return;
    }
    rewriter.go_before(use.user);
    std::vector<ir::Operand> parts(module.scalar(length).bits);
    for (uint32_t index = 0; index < parts.size(); ++index) {
        parts[index] = rewriter.load(rewriter.access(use.variable, rewriter.int_constant(static_cast<int32_t>(index))));
    }
    rewriter.become(use.user, Op::CompositeConstruct, parts);
}

ValueId add_block(ir::Module& module, StorageClass storage, std::span<const ValueId> variables) {
    const std::span<ir::Member> members = module.arena.make_array<ir::Member>(variables.size());
    for (size_t index = 0; index < members.size(); ++index) {
        members[index].declaration = *module.declaration(variables[index]);
        members[index].type = module.types[passes::pointee_of(module, variables[index])].element;
    }
    const ir::TypeId block =
        module.types.structure(module.arena.make(ir::Struct{"gl_PerVertex", members, ir::StructRole::Block}));
    const ValueId length = module.types[passes::pointee_of(module, variables.front())].length;
    return passes::add_global_variable(module, storage, module.types.array(block, length), {}, {});
}

void gather_builtins(ir::Module& module, StorageClass storage, std::span<const ValueId> arrays) {
    std::vector<ValueId> variables;
    for (const BuiltIn builtin : vertex_builtins) {
        for (const ValueId variable : arrays) {
            if (passes::decoration_number(module, variable, Decoration::BuiltIn) == static_cast<uint32_t>(builtin)) {
                variables.push_back(variable);
            }
        }
    }
    if (variables.empty()) {
        return;
    }
    const ValueId block = add_block(module, storage, variables);
    passes::Rewriter rewriter(module);
    for (const passes::PointerUse& use : passes::find_pointer_uses(module, variables)) {
        const auto member = static_cast<int32_t>(std::ranges::find(variables, use.variable) - variables.begin());
        std::vector<ir::Operand> steps(use.steps.begin(), use.steps.end());
        steps.insert(steps.begin() + 1, rewriter.int_constant(member));
        rewriter.go_before(use.user);
        const ValueId pointer = passes::follow_steps(rewriter, block, steps);
        module[use.user].operands[use.operand] = pointer;
    }
    passes::remove_variables(module, variables);
}

}  // namespace

void gather_vertex_arrays(Context& context) {
    ir::Module& module = context.module;
    using enum spirv::ExecutionModel;
    const spirv::ExecutionModel model = passes::execution_model_of(module);
    if ((model == Vertex || model == Fragment || model == GLCompute) &&
        !context.annotations.may_be_used(Decoration::PerVertexKHR)) {
        return;
    }
    for (const StorageClass storage : {StorageClass::Input, StorageClass::Output}) {
        std::vector<ValueId> arrays;
        for (const ValueId variable : passes::globals_in(module, storage)) {
            if (passes::is_arrayed_by_vertex(module, variable)) {
                arrays.push_back(variable);
            }
        }
        for (const passes::PointerUse& use : passes::find_pointer_uses(module, arrays)) {
            if (use.steps.empty()) {
                load_by_vertex(context, use);
            }
        }
        if (!context.has_failed()) {
            gather_builtins(module, storage, arrays);
        }
    }
}

}  // namespace sheen::lift
