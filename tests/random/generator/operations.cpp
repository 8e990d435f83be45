#include <algorithm>
#include <span>

#include "generator/context.h"

namespace sheen::random {

namespace {

/// How the range of a result follows from those of the operands that are floats.
enum class Rule : uint8_t { Widest, Product, Whole };

/// In a pattern, `#` is the name of the result's type, and `$` with a letter is an operand:
///
///     T        the result's type               t        its scalar type
///     B I U F  as many bools, ints, uints or floats as the result has
///     b i u f  one of them
///     V W Z    2 to 4 floats, ints or bools    A        any type of the palette
///     L R      matrices whose product with V has the result's type, from the left or from the right
///     K        a constant of the result's type =        the last operand again
///     ~        another of the last one's type  n        a count of bits, from 0 to 15
///
/// For a matrix: `C` is a column, `D` a row, `X` the transpose, `M` any matrix, and `P` and `Q` two factors.
struct Row {
    const char* pattern;
    Rule rule = Rule::Widest;
    Range growth = {};
};

// clang-format off
constexpr Row integer_rows[] = {
    {"($T + $T)"}, {"($T + $K)"}, {"($T + $t)"}, {"($T - $T)"}, {"($K - $T)"}, {"($T - $K)"}, {"($T * $T)"},
    {"($T * $K)"}, {"($t * $T)"}, {"($T & $T)"}, {"($T | $T)"}, {"($T ^ $T)"}, {"($T & $K)"}, {"($K | $T)"},
    {"($T ^ $K)"}, {"(~$T)"}, {"(-$T)"}, {"($T - $=)"}, {"($T ^ $= ^ $T)"}, {"($T & $=)"}, {"($T + $K + $K)"},
    {"($T * $K * $K)"}, {"($K - ($T - $K))"}, {"($T + $T - $=)"}, {"(-(-$T))"}, {"(~(~$T))"},
    {"($T << $n)"}, {"($T >> $n)"}, {"($T << $n >> $n)"}, {"($T >> $n >> $n >> $n)"}, {"($T << $n << $n << $n)"},
    {"($T << ($I & 31))"}, {"($T >> ($u & 31u))"},
    {"($T / (($T & #(15)) + #(1)))"}, {"($T / #(1 << $n))"}, {"($T / #($n + 1))"},
    {"(($T & #(0x7FFFFFFF)) % #($n + 1))"}, {"(($T & #(255)) % (($T & #(7)) + #(1)))"},
    {"min($T, $T)"}, {"max($T, $t)"}, {"max($T, $K)"}, {"clamp($T, #($n), #(15 + $n))"},
    {"($b ? $T : $T)"}, {"($b ? $K : $K)"}, {"mix($T, $T, $B)"},
    {"#($B)"}, {"#($I)"}, {"#($U)"}, {"#($t)"},
    {"#(bitCount($T))"}, {"#(findLSB($T))"}, {"#(findMSB($T))"}, {"bitfieldReverse($T)"},
    {"bitfieldExtract($T, $n, $n)"}, {"bitfieldInsert($T, $T, $n, $n)"},
};

constexpr Row int_rows[] = {
    {"abs($T | 1)"}, {"sign($T)"}, {"#($F)"}, {"#($F * 4.0)"}, {"($T / (-2 - $n))"},
    {"floatBitsToInt(abs($F) + 1.0)"},
};

constexpr Row uint_rows[] = {
    {"#(abs($F))"}, {"($T % ($T | 1u))"}, {"($T % (1u << $n))"}, {"($T / ($K | 1u))"}, {"($T + $I)"},
};

constexpr Row float_rows[] = {
    {"($T + $T)", Rule::Widest, {1, 0}}, {"($T - $T)", Rule::Widest, {1, 0}}, {"($T + $K)", Rule::Widest, {1, 0}},
    {"($t - $T)", Rule::Widest, {1, 0}}, {"($T - $=)"}, {"(-$T)"}, {"($T * $T)", Rule::Product},
    {"($T * $K)", Rule::Product}, {"($T * $t)", Rule::Product}, {"($T / 2.0)", Rule::Widest, {0, 1}},
    {"($T / (-0.5))", Rule::Widest, {1, 0}}, {"($T * 1.0 + 0.0)"}, {"fma($T, $T, #(1))", Rule::Product, {1, 0}},
    {"abs($T)"}, {"sign($T)"}, {"floor($T)", Rule::Whole}, {"ceil($T)", Rule::Whole}, {"trunc($T)", Rule::Whole},
    {"roundEven($T)", Rule::Whole}, {"fract($T)"}, {"min($T, $T)"}, {"max($T, $t)"},
    {"clamp($T, -1.0, 2.0)", Rule::Widest, {1, 0}}, {"step($T, $T)"}, {"mix($T, $T, $B)"},
    {"mix($T, $T, 0.5)", Rule::Widest, {1, 1}}, {"($b ? $T : $T)"}, {"#($t)"}, {"#($B)"},
    {"#($I >> 26)", Rule::Widest, {5, 0}}, {"#($U & 15u)", Rule::Widest, {4, 0}},
    {"#(($I & 31) - 16)", Rule::Widest, {4, 0}},
};

constexpr Row float_scalar_rows[] = {{"dot($V, $~)", Rule::Product, {2, 0}}};

constexpr Row float_vector_rows[] = {
    {"($L * $V)", Rule::Product, {2, 0}}, {"($V * $R)", Rule::Product, {2, 0}},
    {"#(cross(vec3($f, $=, 1), vec3(2, 1, $f)).zyxz)", Rule::Product, {2, 0}},
};

constexpr Row matrix_rows[] = {
    {"($T + $T)", Rule::Widest, {1, 0}}, {"($T - $t)", Rule::Widest, {1, 0}}, {"(-$T)"},
    {"($T * $t)", Rule::Product}, {"($T / 2.0)", Rule::Widest, {0, 1}}, {"($P * $Q)", Rule::Product, {2, 0}},
    {"matrixCompMult($T, $T)", Rule::Product}, {"outerProduct($C, $D)", Rule::Product}, {"transpose($X)"},
    {"#($M)"}, {"#($t)"}, {"($b ? $T : $T)"},
};

constexpr Row comparison_rows[] = {
    {"($i < $i)"}, {"($i >= $i)"}, {"($u <= $u)"}, {"($u > $u)"}, {"($i > $n)"}, {"($u < $nu)"}, {"($i != $i)"},
    {"(($i & 1) == 0)"}, {"(($u & 2u) != 0u)"}, {"($i <= $=)"},
};

constexpr Row bool_rows[] = {
    {"($f < $f)"}, {"($f >= $f)"}, {"($f != $f)"}, {"($A == $~)"}, {"($A != $~)"}, {"bool($u & 1u)"}, {"bool($f)"},
    {"(!$b)"}, {"(!$b)"}, {"($b && $b)"}, {"($b || $b)"}, {"($b ^^ $b)"}, {"($b == $b)"}, {"($b && !$=)"},
    {"($b ? $b : $K)"}, {"($b ? $K : $b)"}, {"any($Z)"}, {"all($Z)"}, {"($W == $~)"},
};

constexpr Row bool_vector_rows[] = {
    {"lessThan($I, $I)"}, {"greaterThanEqual($U, $U)"}, {"lessThanEqual($F, $F)"}, {"greaterThan($F, $F)"},
    {"equal($I, $I)"}, {"notEqual($B, $B)"}, {"not($B)"}, {"#($U & 1u)"}, {"#($b)"}, {"mix($B, $B, $B)"},
    {"($b ? $B : $B)"},
};

/// Ways from integers to a type that no variable has.
constexpr Row float_source_rows[] = {{"#($i >> 26)", Rule::Widest, {5, 0}}, {"#($u & 15u)", Rule::Widest, {4, 0}}};
// clang-format on

std::span<const Row> choose_rows(Dice& dice, const Type& type, int depth) {
    using Rows = std::span<const Row>;
    const bool is_scalar = type.kind == Kind::Scalar;
    if (type.kind == Kind::Matrix) {
        return matrix_rows;
    }
    if (type.is_integer()) {
        if (dice.chance(88)) {
            return integer_rows;
        }
        return type.base == Base::Int ? Rows(int_rows) : Rows(uint_rows);
    }
    if (type.base == Base::Bool) {
        if (!is_scalar) {
            return bool_vector_rows;
        }
        return depth <= 0 || dice.chance(55) ? Rows(comparison_rows) : Rows(bool_rows);
    }
    if (depth <= 0) {
        return float_source_rows;
    }
    if (dice.chance(85)) {
        return float_rows;
    }
    return is_scalar ? Rows(float_scalar_rows) : Rows(float_vector_rows);
}

/// `inner` is the size that the result leaves open.
const Type* operand_type(Context& context, char letter, const Type* result, int inner) {
    Types& types = context.types;
    const int count = result->count();
    if (const size_t base = std::string_view("biufBIUF").find(letter); base != std::string_view::npos) {
        return types.vector(static_cast<Base>(base % 4), base < 4 ? 1 : count);
    }
    switch (letter) {
        case 't':
            return types.scalar(result->base);
        case 'V':
            return types.vector(Base::Float, inner);
        case 'W':
            return types.vector(Base::Int, inner);
        case 'Z':
            return types.vector(Base::Bool, inner);
        case 'A':
            return context.dice.pick(context.palette);
        case 'L':
            return types.matrix(inner, count);
        case 'R':
        case 'Q':
            return types.matrix(count, inner);
        case 'C':
            return result->parts[0];
        case 'D':
            return types.vector(Base::Float, count);
        case 'X':
            return types.matrix(result->parts[0]->count(), count);
        case 'M':
            return types.matrix(inner, context.dice.between(2, 4));
        case 'P':
            return types.matrix(inner, result->parts[0]->count());
        default:
            return result;
    }
}

Range combine(Rule rule, Range left, Range right) {
    if (rule == Rule::Product) {
        return {left.magnitude + right.magnitude, left.fraction + right.fraction};
    }
    return {std::max(left.magnitude, right.magnitude),
            rule == Rule::Whole ? 0 : std::max(left.fraction, right.fraction)};
}

}  // namespace

Expression operation(Context& context, const Type* type, int depth) {
    const Row row = context.dice.pick(choose_rows(context.dice, *type, depth));
    const int inner = context.dice.pick({2, 2, 3, 3, 4});
    // With the most growth of any row, a result has 22 bits.
    const Range operand_range = row.rule == Rule::Product ? Range{7, 2} : Range{16, 4};
    context.charge(type->scalar_count() * (row.rule == Rule::Product ? 2 : 1));
    Expression result{"", type, {}};
    Expression last;
    for (const char* next = row.pattern; *next != '\0'; ++next) {
        if (*next != '$') {
            result.text += *next == '#' ? type->name : std::string(1, *next);
            continue;
        }
        const char letter = *++next;
        if (letter == 'n') {
            result.text += std::to_string(context.dice.below(16));
            continue;
        }
        if (letter == 'K') {
            last = constant(context, type);
        } else if (letter != '=') {
            const Type* wanted = letter == '~' ? last.type : operand_type(context, letter, type, inner);
            last = fit(context, expression(context, wanted, depth - 1), operand_range);
        }
        if (last.type->is_floating() && letter != '=') {
            result.range = combine(row.rule, result.range, last.range);
        }
        result.text += last.text;
    }
    result.range = combine(Rule::Product, result.range, row.growth);
    return result;
}

}  // namespace sheen::random
