#include "lower/widening.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/enum_set.h"
#include "front/dialects/sized_types.h"
#include "ir/builder.h"

namespace sheen::lower {
namespace {

using ir::TypeKind;
using ir::ValueId;
using spirv::Op;
using ScalarKinds = EnumSet<ScalarKind, uint16_t>;

constexpr ScalarKind narrow_kinds[] = {ScalarKind::Int8, ScalarKind::Uint8, ScalarKind::Int16, ScalarKind::Uint16,
                                       ScalarKind::Float16};

ScalarKind wide_kind(ScalarKind narrow) {
    if (is_float(narrow)) {
        return ScalarKind::Float32;
    }
    return is_signed_integer(narrow) ? ScalarKind::Int32 : ScalarKind::Uint32;
}

Op narrowing_to(ScalarKind narrow) {
    if (is_float(narrow)) {
        return Op::FConvert;
    }
    return is_signed_integer(narrow) ? Op::SConvert : Op::UConvert;
}

bool is_derivative(Op op) {
    return op >= Op::DPdx && op <= Op::FwidthCoarse;
}

bool may_derive(const ir::Module& module) {
    return module.may_have({Op::DPdx, Op::DPdy, Op::Fwidth, Op::DPdxFine, Op::DPdyFine, Op::FwidthFine, Op::DPdxCoarse,
                            Op::DPdyCoarse, Op::FwidthCoarse});
}

class Widening {
public:
    Widening(ir::Module& module, ScalarKinds storage_only)
        : module_(module), builder_(module), storage_only_(storage_only) {}

    void run() {
        const uint32_t count = module_.value_count();
        for (uint32_t index = 0; index < count; ++index) {
            const ValueId id(index);
            const ir::Instruction instruction = module_[id];
            if (!instruction.block || instruction.block == module_.globals) {
                continue;
            }
            builder_.position = {instruction.block, id};
            builder_.span = module_.span(id);
            if (is_derivative(instruction.opcode.as_spirv())) {
                widen(id, {ScalarKind::Float16});
            } else if (instruction.opcode == Op::Store) {
                narrow_stored_constant(instruction.operands[1]);
            } else if (!storage_only_.empty() && is_same_when_widened(instruction)) {
                widen(id, storage_only_);
            }
        }
    }

private:
    bool is_of(ScalarKinds kinds, ir::TypeId id) const {
        if (!id) {
            return false;
        }
        const ir::Type& type = module_.types[id];
        return (type.kind == TypeKind::Scalar || type.kind == TypeKind::Vector) && kinds.has(type.scalar);
    }

    /// What constructors, conversions and the selection of components become.
    bool is_same_when_widened(const ir::Instruction& instruction) const {
        switch (instruction.opcode.as_spirv()) {
            case Op::ConvertFToS:
            case Op::ConvertFToU:
            case Op::ConvertSToF:
            case Op::ConvertUToF:
            case Op::INotEqual:
            case Op::FUnordNotEqual:
            case Op::Select:
            case Op::VectorShuffle:
                return true;
            case Op::CompositeConstruct:
                return module_.types[instruction.type].kind == TypeKind::Vector;
            case Op::CompositeExtract:
                return module_.type_of(instruction.operands[0].value()).kind == TypeKind::Vector;
            case Op::Bitcast:
                return changes_only_signedness(instruction);
            default:
                return instruction.opcode == ir::Native::Construct;
        }
    }

    bool changes_only_signedness(const ir::Instruction& cast) const {
        const ir::Type& from = module_.type_of(cast.operands[0].value());
        const ir::Type& to = module_.types[cast.type];
        return is_integer(from.scalar) && is_integer(to.scalar) && from.count == to.count;
    }

    ValueId widened(ValueId value) {
        return builder_.convert(value, wide_kind(module_.type_of(value).scalar));
    }

    void narrow_stored_constant(ir::Operand& stored) {
        const ValueId value = stored.value();
        const ir::TypeId type = module_[value].type;
        if (module_.is_constant(value) && is_of(storage_only_, type)) {
            const Op narrowing = narrowing_to(module_.types[type].scalar);
            stored = builder_.emit(narrowing, type, {widened(value)});
        }
    }

    void widen(ValueId id, ScalarKinds kinds) {
        const ir::Instruction instruction = module_[id];
        for (ir::Operand& operand : instruction.operands) {
            if (operand.is_value() && is_of(kinds, module_[operand.value()].type)) {
                operand = widened(operand.value());
            }
        }
        if (is_of(kinds, instruction.type)) {
            const ScalarKind narrow = module_.types[instruction.type].scalar;
            const ir::TypeId type = module_.types.with_scalar(instruction.type, wide_kind(narrow));
            const ValueId wide = builder_.emit(instruction.opcode, type, instruction.operands);
            module_.replace(id, builder_.emit(narrowing_to(narrow), instruction.type, {wide}));
        }
    }

    ir::Module& module_;
    ir::Builder builder_;
    ScalarKinds storage_only_;
};

}  // namespace

void widen_narrow_operations(ir::Module& module, const front::Language& language) {
    const auto is_present = [&module](ScalarKind kind) {
        return module.types.has(kind);
    };
    if (std::none_of(std::begin(narrow_kinds), std::end(narrow_kinds), is_present)) {
        return;
    }
    ScalarKinds storage_only;
    for (const ScalarKind kind : narrow_kinds) {
        if (front::storage_gate(kind).is_open(language) && !front::arithmetic_gate(kind).is_open(language)) {
            storage_only.add(kind);
        }
    }
    const bool may_derive_halves = front::arithmetic_gate(ScalarKind::Float16).is_open(language) && may_derive(module);
    if (!storage_only.empty() || may_derive_halves) {
        Widening(module, storage_only).run();
    }
}

}  // namespace sheen::lower
