#include "write/wgsl/doubtful_constants.h"

#include <algorithm>

#include "eval/arithmetic.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/global_variables.h"
#include "write/text/operators.h"

namespace sheen::write::wgsl {
namespace {

using Glsl = spirv::GlslStd450;
using ir::ValueId;
using spirv::Op;

class Doubts {
public:
    Doubts(text::Speller& speller, ValueId id)
        : speller_(speller), module_(speller.module), opcode_(module_[id].opcode), operands_(module_[id].operands) {}

    /// The place of the operand to hold.
    OptionalNumber find() {
        if (const OptionalNumber place = opcode_.is_glsl() ? find_in_function() : find_in_operator()) {
            return place;
        }
        return may_fail() && speller_.are_fixed(operands_) ? OptionalNumber(0) : OptionalNumber();
    }

private:
    /// Whether its result may lie outside its type.
    bool may_fail() const {
        const Op op = opcode_.as_spirv();
        return opcode_.is_glsl() || text::binary_operator(op) || op == Op::SNegate || op == Op::Dot ||
               op == Op::ConvertFToU || op == Op::ConvertFToS || (op >= Op::FConvert && op <= Op::Bitcast);
    }

    bool are_constants(ir::Operands operands) const {
        return std::ranges::all_of(operands,
                                   [&](const ir::Operand& each) { return module_.is_constant(each.value()); });
    }

    Scalar component(size_t place, uint32_t index) {
        const ValueId value = operands_[place].value();
        return module_.scalar(speller_.is_scalar(value) ? value : speller_.extract(value, index));
    }

    /// `first`, if the `count` operands from there are fixed and may be wrong in some component.
    template <typename IsWrong>
    OptionalNumber doubt(uint32_t first, size_t count, const IsWrong& is_wrong) {
        const ir::Operands checked = operands_.subspan(first, count);
        if (!are_constants(checked)) {
            return speller_.are_fixed(checked) ? OptionalNumber(first) : OptionalNumber();
        }
        const uint32_t size = module_.type_of(checked[0].value()).count;
        for (uint32_t index = 0; index < size; ++index) {
            if (is_wrong(index)) {
                return first;
            }
        }
        return {};
    }

    OptionalNumber find_in_operator() {
        const auto bits = [&](size_t place, uint32_t index) {
            return uint64_t{static_cast<uint32_t>(component(place, index).bits)};
        };
        switch (opcode_.as_spirv()) {
            case Op::UDiv:
            case Op::SDiv:
            case Op::UMod:
            case Op::SRem:
                return doubt(1, 1, [&](uint32_t index) { return bits(1, index) == 0; });
            case Op::ShiftRightLogical:
            case Op::ShiftRightArithmetic:
            case Op::ShiftLeftLogical:
                return doubt(1, 1, [&](uint32_t index) { return bits(1, index) >= 32; });
            case Op::BitFieldSExtract:
            case Op::BitFieldUExtract:
                return doubt(1, 2, [&](uint32_t index) { return bits(1, index) + bits(2, index) > 32; });
            case Op::BitFieldInsert:
                return doubt(2, 2, [&](uint32_t index) { return bits(2, index) + bits(3, index) > 32; });
            case Op::GroupNonUniformBroadcast:
            case Op::GroupNonUniformShuffle:
            case Op::GroupNonUniformShuffleXor:
            case Op::GroupNonUniformShuffleUp:
            case Op::GroupNonUniformShuffleDown:
                return doubt(2, 1, [&](uint32_t index) { return bits(2, index) >= 128; });
            default:
                return {};
        }
    }

    OptionalNumber find_in_function() {
        switch (opcode_.as_glsl()) {
            case Glsl::SmoothStep:
                return doubt(0, 2,
                             [&](uint32_t index) { return component(0, index).bits == component(1, index).bits; });
            case Glsl::FClamp:
            case Glsl::NClamp:
            case Glsl::SClamp:
            case Glsl::UClamp:
                return doubt(1, 2,
                             [&](uint32_t index) { return is_greater(component(1, index), component(2, index)); });
            case Glsl::Ldexp:
                return doubt(1, 1, [&](uint32_t index) { return static_cast<int32_t>(component(1, index).bits) > 15; });
            default:
                return {};
        }
    }

    bool is_greater(Scalar left, Scalar right) const {
        const ScalarKind kind = module_.type_of(operands_[0].value()).scalar;
        return eval::compare(eval::Comparison::Greater, kind, left, right);
    }

    text::Speller& speller_;
    const ir::Module& module_;
    ir::Opcode opcode_;
    ir::Operands operands_;
};

/// An index that the compiler knows must be in range, even where it is never reached.
void hold_indices(text::Speller& speller, ValueId id) {
    ir::Module& module = speller.module;
    const ir::Type& base = module.type_of(speller.operand(id, 0));
    ir::TypeId type = base.kind == ir::TypeKind::Pointer ? base.element : speller.type_of(speller.operand(id, 0));
    for (ir::Operand& step : module[id].operands.subspan(1)) {
        const ir::Type whole = module.types[type];
        const bool is_known = module[step.value()].opcode == ir::Native::Constant;
        const uint64_t number = is_known ? module.scalar(step.value()).bits : 0;
        const uint32_t length =
            whole.kind == ir::TypeKind::Array ? passes::known_length(module, type).value_or(INT32_MAX) : whole.count;
        if (whole.kind != ir::TypeKind::Struct && (is_known ? number >= length : speller.are_fixed({&step, 1}))) {
            step = speller.hold(step.value());
        }
        type = module.types.part(type, static_cast<uint32_t>(number));
    }
}

/// An override has no `let`, and `select` evaluates both sides. So its divisor or distance is made a valid one.
ValueId make_valid(text::Speller& speller, ValueId id, ValueId value) {
    const ir::TypeId type = speller.type_of(value);
    const ir::Type shape = speller.types[type];
    if (text::is_shift(speller.module[id].opcode)) {
        const ValueId mask = speller.convert(speller.uint_constant(31), shape.scalar);
        return speller.emit(Op::BitwiseAnd, type, {value, speller.splat(mask, shape.count)});
    }
    const ir::TypeId bools = speller.types.numeric(ScalarKind::Bool, shape.count);
    return speller.select(speller.emit(Op::IEqual, bools, {value, speller.zero(type)}), speller.one(type), value);
}

}  // namespace

void hold_doubtful_constants(text::Speller& speller, ValueId id) {
    const ir::Opcode opcode = speller.module[id].opcode;
    if (passes::is_access_chain(opcode) || opcode == Op::VectorExtractDynamic) {
        hold_indices(speller, id);
    } else if (const OptionalNumber place = Doubts(speller, id).find()) {
        const ValueId value = speller.operand(id, *place);
        const ValueId held = speller.is_global() && place == 1U ? make_valid(speller, id, value) : speller.hold(value);
        speller.module[id].operands[*place] = held;
    }
}

}  // namespace sheen::write::wgsl
