#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <string_view>

#include "diag/span.h"
#include "eval/scalar.h"
#include "front/tree/qualifiers.h"
#include "front/tree/type.h"

namespace sheen::front {

struct Function;
struct Variable;
enum class Intrinsic : uint16_t;  // See front/builtins/intrinsic.h.

/// A value that is known at compile time. Its type is kept beside it. Copies share their storage.
struct Constant {
    std::span<const Scalar> components;  ///< Of a scalar, a vector or a matrix, column by column.
    const Constant* elements = nullptr;  ///< Of an array or a struct; the type says how many.
};

/// In rising order: an operation is no more constant than its least constant operand.
enum class Constness : uint8_t {
    Runtime,
    Specialization,  ///< Made only of constants and operations that a shader's OpSpecConstantOp can express.
    Constant,        ///< Folded: the node is a `ConstantExpression`.
};

enum class ExpressionKind : uint8_t {
    Error,
    Constant,
    Variable,
    Unary,
    Binary,
    Assignment,
    Increment,
    Conditional,
    Conversion,
    Constructor,
    Index,
    Member,
    Swizzle,
    Length,
    FunctionName,
    Call,
    BuiltinCall,
};

/// A checked expression. Every implicit conversion is a node of its own.
///
/// A chain such as `a + b + c + ...` is as deep as it is long through `BinaryExpression::left`, and must be walked in
/// a loop. Every other path is bounded by `SafetyLimits::expression_depth`.
struct Expression {
    ExpressionKind kind = ExpressionKind::Error;
    Constness constness = Constness::Runtime;
    Precision precision = Precision::None;
    bool has_side_effects = false;
    uint16_t depth = 0;           ///< Not counting the steps along a chain.
    bool has_overflowed = false;  ///< Of an SkSL constant: some step of it left its type's range, which is no error.
    Span span;
    const Type* type = nullptr;

    bool is_error() const {
        return type->is_error();
    }

    /// The node as its own kind, which it must be.
    template <typename Node>
    const Node& as() const {
        assert(kind == Node::node_kind);
        return static_cast<const Node&>(*this);
    }

    /// The node as a `Node`, or null if it is of another kind.
    template <typename Node>
    const Node* get_if() const {
        return kind == Node::node_kind ? static_cast<const Node*>(this) : nullptr;
    }
};

using Expressions = std::span<const Expression* const>;

struct ConstantExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Constant;
    Constant value;
    const Variable* origin = nullptr;    ///< The `const` variable that the source named here, if it did.
    const double* wide_value = nullptr;  ///< Of a float literal in SkSL that may yet become a `double`.
};

/// A member of a nameless block is a `MemberExpression` on the block's variable.
struct VariableExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Variable;
    Variable* variable = nullptr;
};

enum class UnaryOperator : uint8_t {
    Plus,
    Negate,
    LogicalNot,
    BitwiseNot,
    Dereference,  ///< The block that a reference refers to. It is only ever the base of a `MemberExpression`.
    Reinterpret,  ///< The same address as another reference, a `uint64_t` or a `uvec2`. One side is a reference.
    NonUniform,   ///< `nonuniformEXT(operand)`, which names the same memory as its operand does.
};

struct UnaryExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Unary;
    UnaryOperator operation = UnaryOperator::Plus;
    const Expression* operand = nullptr;
};

enum class BinaryOperator : uint8_t {
    Add,
    Subtract,
    Multiply,  ///< The product of linear algebra where one side is a matrix and the other is not a scalar.
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitwiseAnd,
    BitwiseOr,
    BitwiseXor,
    Less,
    Greater,
    LessEqual,
    GreaterEqual,
    Equal,  ///< Of any two values of one type, giving one bool.
    NotEqual,
    LogicalAnd,
    LogicalOr,
    LogicalXor,
    Comma,
};

/// Both sides have the same kind of component, except in a shift or a comma. A scalar that meets a vector or a matrix
/// is still a scalar. A reference meets a reference or an `int64_t`, which counts blocks.
struct BinaryExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Binary;
    BinaryOperator operation = BinaryOperator::Add;
    const Expression* left = nullptr;
    const Expression* right = nullptr;
};

/// `target = value`, where the two have one type, or `target op= value`, where they fit as in a `BinaryExpression`.
struct AssignmentExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Assignment;
    bool is_compound = false;
    BinaryOperator operation = BinaryOperator::Add;
    const Expression* target = nullptr;
    const Expression* value = nullptr;
};

struct IncrementExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Increment;
    bool is_decrement = false;
    bool is_postfix = false;
    const Expression* target = nullptr;
};

/// Both branches have the expression's type, which may be void.
struct ConditionalExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Conditional;
    const Expression* condition = nullptr;
    const Expression* if_true = nullptr;
    const Expression* if_false = nullptr;
};

/// Changes the kind of each component of a scalar, a vector or a matrix, and keeps the shape.
struct ConversionExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Conversion;
    const Expression* operand = nullptr;
};

/// Initialiser lists too. What it means depends on the type:
/// - Without arguments, it is the null value of any type.
/// - An array or a struct has one argument of the right type for each element.
/// - A cooperative matrix has one scalar of its component's type, or another such matrix to convert.
/// - A combined sampler has a texture and a sampler.
/// - A scalar, a vector or a matrix takes its arguments' components in order, converts each, and drops those left
///   over in the last. A lone scalar fills a vector or a matrix's diagonal; a lone matrix resizes to a matrix.
struct ConstructorExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Constructor;
    Expressions arguments;
};

inline bool is_null_value(const Expression& expression) {
    const auto* constructor = expression.get_if<ConstructorExpression>();
    return constructor != nullptr && constructor->arguments.empty();
}

/// Into an array, a matrix or a vector. The base need not be a variable.
struct IndexExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Index;
    const Expression* base = nullptr;
    const Expression* index = nullptr;
};

struct MemberExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Member;
    const Expression* base = nullptr;
    uint32_t index = 0;

    Member& member() const {
        return base->type->structure->members[index];
    }
};

/// Of a vector or a scalar; the type says how many `components` count. The base is never a swizzle itself.
struct SwizzleExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Swizzle;
    const Expression* base = nullptr;
    uint8_t components[4] = {};
    bool repeats_a_component = false;  ///< Itself, or a swizzle that was merged into it: it is no l-value.
};

/// `array.length()` of a run-time array, or of one whose length is a specialization constant. Others are folded.
struct LengthExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Length;
    const Expression* array = nullptr;
};

/// A function that is an argument of a built-in function, which will call it. Its type is void.
struct FunctionNameExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::FunctionName;
    Function* function = nullptr;  ///< The first overload, until the call has chosen one.
};

/// An `in` argument has its parameter's type. An `out` argument is an l-value that the parameter's type converts to.
struct CallExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::Call;
    const Function* function = nullptr;
    Expressions arguments;
};

/// Arguments fit as in a `CallExpression`.
struct BuiltinCallExpression : Expression {
    static constexpr ExpressionKind node_kind = ExpressionKind::BuiltinCall;
    Intrinsic intrinsic = {};
    Expressions arguments;
    std::span<const Type* const> parameter_types;
};

/// What an index, a member, a swizzle or `nonuniformEXT` selects from. Null for any other expression.
const Expression* access_base(const Expression* expression);

/// The variable that a chain of indices, members and swizzles starts from, or null.
Variable* root_variable(const Expression* expression);

/// The reference that such a chain starts from instead, or null.
const Expression* root_reference(const Expression* expression);

/// The operand, if `expression` is that operation. Otherwise null.
inline const Expression* operand_of(const Expression& expression, UnaryOperator operation) {
    const auto* unary = expression.get_if<UnaryExpression>();
    return unary != nullptr && unary->operation == operation ? unary->operand : nullptr;
}

/// The modifiers of that variable together with those of the members on the way.
Modifiers access_modifiers(const Expression* expression);

std::string_view spell(UnaryOperator operation);
std::string_view spell(BinaryOperator operation);

}  // namespace sheen::front
