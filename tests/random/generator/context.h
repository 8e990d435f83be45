#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "generator/dice.h"
#include "generator/types.h"

// What the parts of the generator share.

namespace sheen::random {

/// The floats that are multiples of 2^-fraction and at most 2^magnitude in size. While the two add up to less than 24,
/// nothing is rounded, however a compiler fuses or reorders operations.
struct Range {
    int magnitude = 0;
    int fraction = 0;
};

/// Of every float in a variable, an aggregate, an argument or a result.
constexpr Range stored_range = {6, 2};

struct Expression {
    std::string text;  ///< It binds as tightly as a postfix expression.
    const Type* type = nullptr;
    Range range = stored_range;
    int cost = 0;  ///< Set only in `Context::earlier`.
};

enum class Home : uint8_t { Local, Global, Memory };

struct Variable {
    std::string text;
    const Type* type = nullptr;
    Home home = Home::Local;
    bool is_writable = true;
    int limit = 0;  ///< Of a loop's counter that is never negative: it stays below this.
};

enum class Direction : uint8_t { In, Out, InOut };

struct Parameter {
    const Type* type = nullptr;
    Direction direction = Direction::In;
};

struct Function {
    std::string name;
    const Type* result = nullptr;  ///< Null for void.
    std::vector<Parameter> parameters;
    bool is_pure = false;  ///< It writes only its own variables.
    int cost = 0;
};

struct Context {
    explicit Context(uint32_t seed) : dice(seed) {}

    Dice dice;
    Types types;
    std::vector<const Type*> palette;  ///< The few types of this shader's variables, so that they meet each other.
    std::vector<Function> functions;
    std::map<std::string, std::string> helpers;  ///< Definitions, by the name of the type that they serve.

    std::vector<Variable> variables;  ///< Those in scope.
    std::vector<Expression> earlier;  ///< Those that may be repeated here.
    bool is_pure = false;             ///< Of the function that is being written.
    int name_count = 0;

    /// A guess at the size of the function once the driver has inlined and unrolled it, which decides the test's time.
    int cost = 0;
    int repeats = 1;  ///< How often the driver may copy the present statement.

    void charge(int amount) {
        cost += amount * repeats;
    }

    std::string new_name(const char* prefix) {
        return prefix + std::to_string(name_count++);
    }
};

// places.cpp

struct Place {
    std::string text;
    const Type* type = nullptr;
    std::string root;  ///< The variable that it is a part of.
};

/// A variable or a part of one, if there is any of that type. Indices nest at most `depth` deep; at 0 they are
/// constant.
std::optional<Place> find_place(Context& context, const Type* type, bool is_written, int depth);

/// A writable place of any type. Every function has one.
Place any_target(Context& context, int depth);

/// Selects a part of `whole`, which must hold the type.
std::string select_part(Context& context, const Expression& whole, const Type* type, bool is_written, int depth);

bool holds(const Type* whole, const Type* part, bool is_written);

// expressions.cpp: these have no side effects, so the order in which their operands are evaluated cannot matter.

Expression expression(Context& context, const Type* type, int depth);
Expression constant(Context& context, const Type* type);

/// The same value if it is in the range, and else one that is made from it.
Expression fit(Context& context, Expression value, Range range);

/// An expression in `stored_range`.
std::string storable(Context& context, const Type* type, int depth);

// operations.cpp

/// An operator or a built-in function. The type is no aggregate.
Expression operation(Context& context, const Type* type, int depth);

// effects.cpp: these have side effects, in an order that the language defines. Each must be a full expression.

/// An assignment, an increment or an atomic operation of an integer or a bool, or a call, or several in sequence.
std::string with_effects(Context& context, const Type* type, int depth);

/// Sometimes with effects.
std::string condition(Context& context);

/// Nothing if some argument has no place to go.
std::optional<std::string> call(Context& context, const Function& function, int depth);

// statements.cpp

/// The statements of a function whose parameters are in scope from `first_variable` on, until they cost `budget`.
/// `plain_return` is the statement that leaves a function without a result.
std::string function_body(Context& context, const Type* result, size_t first_variable, int budget,
                          const std::string& plain_return);

}  // namespace sheen::random
