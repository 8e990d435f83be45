#include "write/sksl/temporaries.h"

#include <algorithm>

#include "passes/analysis/effects.h"
#include "passes/analysis/uses.h"
#include "passes/legalize/pointer_uses.h"
#include "passes/legalize/resolve_aliases.h"
#include "passes/legalize/rewriter.h"
#include "passes/legalize/split_array_copies.h"

namespace sheen::write::sksl {
namespace {

using ir::Native;
using ir::ValueId;
using passes::Space;
using spirv::Op;

/// Of the operations in one value. What lies beyond them gets a temporary, which is always safe.
constexpr int most_operations = 64;

class Temporaries : passes::Rewriter {
public:
    Temporaries(ir::Module& target, Arena& scratch) : Rewriter(target), effects_(target, scratch) {}

    void protect_arguments(ir::FunctionId own_function) {
        function = own_function;
        for (const ValueId id : passes::code_in_order(module, function)) {
            if (module[id].opcode == Native::Call && effects_.footprint_of(id).writes.has(Space::Private)) {
                copy_arguments(id);
            }
        }
    }

    void protect_operands(ir::FunctionId own_function) {
        function = own_function;
        for (const ValueId id : passes::code_in_order(module, function)) {
            if (overlaps_its_value(id) || compares_with_itself(id) || divides_by_zero(id)) {
                go_before(id);
                const ValueId copy = emit(Op::CopyObject, type_of(operand(id, 1)), {operand(id, 1)});
                module[id].operands[1] = copy;
            }
        }
    }

    bool has_copied_argument = false;

private:
    /// An array cannot be an initializer, so this needs a variable.
    void copy_operand(ValueId id, size_t index) {
        go_before(id);
        const ValueId temporary = local_variable(type_of(operand(id, index)));
        store(temporary, operand(id, index));
        const ValueId copy = load(temporary);
        module[id].operands[index] = copy;
    }

    void copy_arguments(ValueId call) {
        for (size_t index = 1; index < module[call].operands.size(); ++index) {
            budget_ = most_operations;
            if (!passes::is_pointer(module, module[call].operands[index]) && reads_global(operand(call, index))) {
                copy_operand(call, index);
                has_copied_argument = true;
            }
        }
    }

    bool reads_global(ValueId value) {
        --budget_;
        const ir::Instruction& instruction = module[value];
        if (instruction.opcode == Op::Load) {
            return effects_.pointers.origin_of(operand(value, 0)).space == Space::Private;
        }
        bool reads = budget_ < 0 || instruction.opcode == Native::Call;
        for (const ir::Operand& part : instruction.operands) {
            reads = reads || (part.is_value() && !module.is_constant(part.value()) && reads_global(part.value()));
        }
        return reads;
    }

    bool overlaps_its_value(ValueId id) {
        const ir::Opcode opcode = module[id].opcode;
        if ((opcode != Op::Store && opcode != Native::StoreSwizzle) ||
            module.type_of(operand(id, 1)).kind == ir::TypeKind::Scalar) {
            return false;
        }
        budget_ = most_operations;
        return moves_parts(operand(id, 1), passes::pointer_root(module, operand(id, 0)), opcode != Op::Store);
    }

    /// Whether Skia may drop the operation, as in `x * 1`, `-(-x)` and `true ? x : y`.
    bool may_be_dropped(const ir::Instruction& instruction) {
        const Op op = instruction.opcode.as_spirv();
        if (op == Op::Select) {
            return module.is_constant(instruction.operands[0].value());
        }
        if (op == Op::FNegate || op == Op::SNegate || op == Op::Bitcast) {
            return true;
        }
        if (op >= Op::ShiftRightLogical && op <= Op::ShiftLeftLogical) {
            return instruction.operands[1].value() == zero(type_of(instruction.operands[1].value()));
        }
        if (op < Op::IAdd || op > Op::MatrixTimesScalar) {
            return false;
        }
        bool is_neutral = false;
        for (const ir::Operand& part : instruction.operands) {
            const ir::TypeId type = type_of(part.value());
            is_neutral = is_neutral || (module.is_constant(part.value()) && types[type].kind != ir::TypeKind::Matrix &&
                                        part.value() == (op < Op::IMul ? zero(type) : one(type)));
        }
        return is_neutral;
    }

    /// Whether the value may hold components of `root` as they are, but in another place.
    bool moves_parts(ValueId value, ValueId root, bool is_moved) {
        --budget_;
        const ir::Instruction instruction = module[value];
        const ir::Opcode opcode = instruction.opcode;
        if (opcode == Op::Load) {
            return is_moved && passes::pointer_root(module, operand(value, 0)) == root;
        }
        const bool arranges = opcode == Op::CompositeConstruct || opcode == Op::CompositeExtract ||
                              opcode == Op::VectorShuffle || opcode == Native::Call;
        if (!arranges && !may_be_dropped(instruction)) {
            return false;
        }
        bool moves = budget_ < 0 || (opcode == Native::Call && module[root].block == module.globals);
        for (const ir::Operand& part : instruction.operands) {
            moves = moves || (part.is_value() && moves_parts(part.value(), root, is_moved || arranges));
        }
        return moves;
    }

    bool compares_with_itself(ValueId id) const {
        const ir::Opcode opcode = module[id].opcode;
        if ((opcode != Op::FOrdEqual && opcode != Op::FUnordNotEqual) ||
            module.type_of(id).kind != ir::TypeKind::Scalar) {
            return false;
        }
        return source_of(operand(id, 0)) == source_of(operand(id, 1));
    }

    bool divides_by_zero(ValueId id) {
        budget_ = most_operations;
        return (module[id].opcode == Op::FDiv || module[id].opcode == Op::SDiv) && may_fold_to_zero(operand(id, 1));
    }

    /// Whether Skia may know of a component that it is zero, as in `float2(x, 0)` and `x * 0`.
    bool may_fold_to_zero(ValueId value) {
        const ir::Opcode opcode = module[value].opcode;
        const Op op = opcode.as_spirv();
        if (opcode == Native::Constant) {
            return static_cast<uint32_t>(module.scalar(value).bits << 1U) == 0;  // Of either sign.
        }
        const bool is_folded = opcode == Native::ConstantComposite ||
                               (op >= Op::VectorShuffle && op <= Op::CompositeExtract) ||
                               (op >= Op::ConvertFToS && op <= Op::MatrixTimesScalar);
        --budget_;
        return is_folded && (budget_ < 0 || std::ranges::any_of(module[value].operands, [&](const ir::Operand& part) {
                                 return part.is_value() && may_fold_to_zero(part.value());
                             }));
    }

    ValueId source_of(ValueId value) const {
        return module[value].opcode == Op::Load ? operand(value, 0) : value;
    }

    passes::EffectAnalysis effects_;
    int budget_ = 0;
};

}  // namespace

void add_temporaries(ir::Module& module, Arena& scratch) {
    Temporaries temporaries(module, scratch);
    const auto functions = passes::order_calls(module, module.entry_points[0].function, scratch);
    for (const ir::FunctionId function : functions) {
        temporaries.protect_arguments(function);
    }
    if (temporaries.has_copied_argument) {
        passes::split_array_copies(module);
        // It also takes each CopyObject away, so those are made afterwards.
        passes::resolve_aliases(module);
    }
    for (const ir::FunctionId function : functions) {
        temporaries.protect_operands(function);
    }
}

}  // namespace sheen::write::sksl
