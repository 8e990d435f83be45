#include "passes/optimize/convert_ifs.h"

#include "passes/analysis/effects.h"
#include "passes/analysis/walk.h"
#include "passes/optimize/region_editor.h"

namespace sheen::passes {
namespace {

using ir::BlockId;
using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;

// The most that the two sides may cost together, in operations that are as cheap as an addition.
constexpr unsigned usual_budget = 8;
constexpr unsigned size_budget = 16;
constexpr unsigned flatten_budget = 256;

unsigned cost_of(ir::Opcode opcode) {
    constexpr unsigned slow = 3;
    if (opcode.is_glsl() || opcode.as_native() != Native::None) {
        return slow;
    }
    const Op op = opcode.as_spirv();
    if (is_access_chain(op) || op == Op::Undef || (op >= Op::VectorShuffle && op <= Op::CopyObject)) {
        return 0;
    }
    const bool divides = op >= Op::UDiv && op <= Op::FMod;
    const bool takes_matrix = op >= Op::MatrixTimesScalar && op <= Op::OuterProduct;
    return divides || takes_matrix ? slow : 1;
}

class IfConverter : RegionEditor {
public:
    IfConverter(ir::Module& target, OptimizeContext& context)
        : RegionEditor(target, context.scratch), options_(context.options), effects_(target, context.scratch) {}

    bool run() {
        for (uint32_t index = 0; index < module.function_count(); ++index) {
            visit_regions(module[ir::FunctionId(index)].body, [&](ValueId id) {
                if (is_diamond(id) && is_worthwhile(id)) {
                    convert(id);
                }
            });
        }
        return has_changed_;
    }

private:
    bool can_select(ir::TypeId id) const {
        const ir::Type& type = module.types[id];
        if (type.kind == TypeKind::Scalar || type.kind == TypeKind::Vector) {
            return true;
        }
        // Arrays and structs may be large, and drivers take them apart to choose between them.
        return type.kind == TypeKind::Matrix && options_.spirv_version >= 0x10400 && !options_.is_for_text;
    }

    unsigned budget_of(ValueId id) const {
        if (module[id].flags.has(ir::Flag::Flatten)) {
            return flatten_budget;
        }
        return options_.for_size ? size_budget : usual_budget;
    }

    bool is_worthwhile(ValueId id) {
        if (module[id].flags.has(ir::Flag::DontFlatten)) {
            return false;
        }
        const unsigned budget = budget_of(id);
        unsigned cost = 0;
        for (const ValueId result : results_of(id)) {
            if (!can_select(type_of(result))) {
                return false;
            }
        }
        for (const BlockId side : {block_of(id, 1), block_of(id, 2)}) {
            for (ValueId inner = module[side].first; inner != module[side].last; inner = module[inner].next) {
                resolve_operands(inner);
                cost += cost_of(module[inner].opcode);
                if (cost > budget || !effects_.can_speculate(inner)) {
                    return false;
                }
            }
        }
        return true;
    }

    void convert(ValueId id) {
        const ValueId condition = resolved(operand(id, 0));
        const ValueId exits[] = {module[block_of(id, 1)].last, module[block_of(id, 2)].last};
        go_before(id);
        for (const ValueId exit : exits) {
            move_here(module[module[exit].block].first, exit);
        }
        size_t place = 1;
        for (const ValueId result : results_of(id)) {
            const uint32_t first_new = module.value_count();
            const ValueId value =
                choose(condition, resolved(operand(exits[0], place)), resolved(operand(exits[1], place)));
            if (value.index() >= first_new && module[value].block) {
                module[value].flags = module[result].flags;
            }
            forward(result, value);
            ++place;
        }
        erase(id);
        has_changed_ = true;
    }

    ValueId choose(ValueId condition, ValueId if_true, ValueId if_false) {
        const TypeKind kind = module.type_of(if_true).kind;
        if (if_true == if_false) {
            return if_true;
        }
        if (type_of(if_true) == type_of(condition)) {
            return choose_bool(condition, if_true, if_false);
        }
        if (kind == TypeKind::Vector && (options_.spirv_version < 0x10400 || options_.is_for_text)) {
            return select(condition, if_true, if_false);
        }
        return emit(Op::Select, type_of(if_true), {condition, if_true, if_false});
    }

    ValueId choose_bool(ValueId condition, ValueId if_true, ValueId if_false) {
        const ir::TypeId type = type_of(condition);
        const ValueId yes = bool_constant(true);
        const ValueId no = bool_constant(false);
        if (if_false == condition || if_false == no) {
            const bool is_condition = if_true == condition || if_true == yes;
            return is_condition ? condition : emit(Op::LogicalAnd, type, {condition, if_true});
        }
        if (if_true == condition || if_true == yes) {
            return emit(Op::LogicalOr, type, {condition, if_false});
        }
        if (if_true == no && if_false == yes) {
            return emit(Op::LogicalNot, type, {condition});
        }
        return emit(Op::Select, type, {condition, if_true, if_false});
    }

    const OptimizeOptions& options_;
    EffectAnalysis effects_;
    bool has_changed_ = false;
};

}  // namespace

bool convert_ifs(ir::Module& module, OptimizeContext& context) {
    return module.may_have({Native::If}) && IfConverter(module, context).run();
}

}  // namespace sheen::passes
