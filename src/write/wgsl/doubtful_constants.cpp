#include "write/wgsl/doubtful_constants.h"

#include <algorithm>

#include "eval/arithmetic.h"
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
        const bool computes = opcode_.is_glsl() || text::binary_operator(opcode_.as_spirv());
        if (const OptionalNumber place = opcode_.is_glsl() ? find_in_function() : find_in_operator()) {
            return place;
        }
        return computes && speller_.are_fixed(operands_) ? OptionalNumber(0) : OptionalNumber();
    }

private:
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

}  // namespace

void hold_doubtful_constants(text::Speller& speller, ValueId id) {
    if (const OptionalNumber place = Doubts(speller, id).find()) {
        const ValueId held = speller.hold(speller.module[id].operands[*place].value());
        speller.module[id].operands[*place] = held;
    }
}

}  // namespace sheen::write::wgsl
