// The built-in functions of SkSL's runtime effects.

#include <bit>
#include <utility>

#include "passes/analysis/uses.h"
#include "write/sksl/emitter.h"
#include "write/text/expressions.h"
#include "write/text/lookups.h"

namespace sheen::write::sksl {
namespace {

using Glsl = spirv::GlslStd450;
using ir::ValueId;
using spirv::Op;

constexpr std::string_view remainder = "$T $N($T x, $T y) {\n    return x - x / y * y;\n}\n";
constexpr std::string_view modulo = R"($T $N($T x, $T y) {
    $T rest = x - x / y * y;
    return rest + y * $T(step($F(rest) * $F(y), $F(-0.5)));
}
)";

/// Nothing overflows. After 31 halvings, only the sign is left: 0 or -1.
constexpr std::string_view common_bits = R"($T $N($T x, $T y) {
    $T result = $T(0);
    int weight = 0;
    for (int bit = 0; bit < 31; bit++) {
        weight = bit == 0 ? 1 : 2 * weight;
        $T restX = x - x / 2 * 2;
        $T restY = y - y / 2 * 2;
        result += restX * restX * restY * restY * weight;
        x = (x - restX * restX) / 2;
        y = (y - restY * restY) / 2;
    }
    return result - x * y * 2147483647 - x * y;
}
)";
constexpr std::string_view shift_left = R"($T $N($T x, $T count) {
    for (int bit = 0; bit < 31; bit++) {
        x *= 1 + $T(step(float(bit) + 0.5, $F(count)));
    }
    return x;
}
)";
constexpr std::string_view shift_right = R"($T $N($T x, $T count) {
    for (int bit = 0; bit < 31; bit++) {
        $T divisor = 1 + $T(step(float(bit) + 0.5, $F(count)));
        $T rest = x - x / divisor * divisor;
        x = (x - rest * rest) / divisor;
    }
    return x;
}
)";

/// In bits. No greater power of two is an `int`.
constexpr uint64_t widest_field = 30;

std::string_view template_of(Glsl function) {
    switch (function) {
        case Glsl::Atan2:
            return "atan";
        case Glsl::InverseSqrt:
            return "inversesqrt";
        case Glsl::MatrixInverse:
            return "inverse";
        case Glsl::Ldexp:
            // The exponent may be 128, and that power of two is no float.
            return "($0 * exp2($F($1 / 2)) * exp2($F($1 - $1 / 2)))";
        default:
            return {};
    }
}

class Speller final : public text::Speller {
public:
    explicit Speller(Emitter& own) : text::Speller(own), own_(own) {}

private:
    bool visit(ValueId id) override {
        const ir::Opcode opcode = module[id].opcode;
        const Op op = opcode.as_spirv();
        if (text::is_lookup(module, id) || text::is_image_query(opcode)) {
            if (const std::optional<text::Lookup> lookup = text::read_lookup(*this, id, {})) {
                spell_lookup(id, *lookup);
            }
        } else if (op >= Op::ShiftRightLogical && op <= Op::Not) {
            rewrite_bits(id);
        } else if (op == Op::Bitcast && is_integer(module.type_of(id).scalar) &&
                   is_integer(module.type_of(operand(id, 0)).scalar)) {
            spell(id, "$T($0)");
        } else if (op == Op::SRem || op == Op::SMod) {
            spell_helper(id, op == Op::SRem ? "remainder" : "mod", op == Op::SRem ? remainder : modulo);
        } else if (op == Op::Return && function == own_.entry()) {
            spell(id, pattern() << "return half4(" << own_.color << ")");
        } else if (const std::string_view feature = missing_feature(opcode); !feature.empty()) {
            own_.refuse(feature);
        } else {
            return try_spell(id, op == Op::FMod ? "mod" : opcode.is_glsl() ? template_of(opcode.as_glsl()) : "");
        }
        return true;
    }

    static std::string_view missing_feature(ir::Opcode opcode) {
        const Op op = opcode.as_spirv();
        if (op >= Op::DPdx && op <= Op::FwidthCoarse) {
            return "derivatives";
        }
        if (op == Op::Kill || op == Op::TerminateInvocation || op == Op::DemoteToHelperInvocation) {
            return "'discard'";
        }
        const bool finds_bit = opcode == Glsl::FindILsb || opcode == Glsl::FindSMsb || opcode == Glsl::FindUMsb;
        return op == Op::Bitcast || finds_bit || (op >= Op::BitFieldInsert && op <= Op::BitCount) ? "functions of bits"
                                                                                                  : "";
    }

    ValueId power_of_two(ValueId id, uint64_t exponent) {
        return splat(int_constant(int32_t{1} << exponent), module.type_of(id).count);
    }

    /// A shift by a constant, and a mask of the low bits, are arithmetic. The rest go bit by bit.
    void rewrite_bits(ValueId id) {
        const Op op = module[id].opcode.as_spirv();
        if (op == Op::BitwiseAnd && module.is_constant(operand(id, 0))) {
            std::swap(module[id].operands[0], module[id].operands[1]);
        }
        const ValueId left = operand(id, 0);
        const ValueId right = module[id].operands.back().value();
        const ValueId scalar = is_scalar(right) ? right : passes::splatted_scalar(module, right);
        const uint64_t number = scalar && module.is_constant(scalar) ? module.scalar(scalar).bits : UINT32_MAX;
        const auto width = static_cast<uint64_t>(std::bit_width(number));
        const bool is_left = op == Op::ShiftLeftLogical;
        if (is_left && number <= widest_field) {
            become(id, Op::IMul, {left, power_of_two(id, number)});
        } else if (op == Op::ShiftRightArithmetic && number <= widest_field) {
            const ValueId rest = emit(Op::SMod, type_of(id), {left, power_of_two(id, number)});
            become(id, Op::SDiv, {emit(Op::ISub, type_of(id), {left, rest}), power_of_two(id, number)});
        } else if (op == Op::BitwiseAnd && std::has_single_bit(number + 1) && width <= widest_field) {
            module.replace(id, emit(Op::SMod, type_of(id), {left, power_of_two(id, width)}));
        } else if (is_left || op == Op::ShiftRightArithmetic) {
            spell_helper(id, is_left ? "shiftLeft" : "shiftRight", is_left ? shift_left : shift_right);
        } else if (op == Op::BitwiseAnd) {
            spell_helper(id, "and", common_bits);
        } else if (op == Op::Not) {
            spell(id, "(-1 - $0)");
        } else {
            const ir::Operand operands[] = {left, right, emit(Op::BitwiseAnd, type_of(id), {left, right})};
            spell(id, op == Op::BitwiseOr ? "($0 - $2 + $1)" : "(($0 - $2) + ($1 - $2))", operands);
        }
    }

    /// A child has one level, and is sampled by the pixel.
    void spell_lookup(ValueId id, const text::Lookup& lookup) {
        const text::ImageAction action = lookup.access.action;
        if (module[lookup.texture].opcode != ir::Native::Variable || lookup.image.dimension != spirv::Dim::D2 ||
            lookup.image.is_arrayed || lookup.reference) {
            return;  // Its declaration is refused.
        }
        const bool flips = own_.options.flips_textures;
        const bool fetches = action == text::ImageAction::Fetch;
        const ValueId size = fetches && !flips ? ValueId() : own_.size_of(lookup.texture);
        const ir::Operand operands[] = {lookup.texture, lookup.coordinates, size, lookup.options.offset};
        if (module[id].opcode == Op::ImageQuerySizeLod) {
            spell(id, "int2($2)", operands);
        } else if (fetches) {
            spell(id,
                  flips ? "float4($0.eval(float2(float($1.x) + 0.5, $2.y - float($1.y) - 0.5)))"
                        : "float4($0.eval(float2($1) + 0.5))",
                  operands);
        } else if (action == text::ImageAction::Sample && lookup.options.offset) {
            spell(id,
                  flips ? "float4($0.eval(float2($1.x, 1.0 - $1.y) * $2 + float2($3) * float2(1.0, -1.0)))"
                        : "float4($0.eval($1 * $2 + float2($3)))",
                  operands);
        } else if (action == text::ImageAction::Sample) {
            spell(id, flips ? "float4($0.eval(float2($1.x, 1.0 - $1.y) * $2))" : "float4($0.eval($1 * $2))", operands);
        } else {
            own_.refuse("gathering and queries of levels");
        }
    }

    Emitter& own_;
};

}  // namespace

void spell_operations(Emitter& emitter) {
    Speller(emitter).run();
}

}  // namespace sheen::write::sksl
