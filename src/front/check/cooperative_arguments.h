#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "front/builtins/signature.h"
#include "front/check/context.h"

namespace sheen::front {

/// What a function that is passed as an argument must look like.
struct CallbackShape {
    const Type* result = nullptr;
    std::span<const Type* const> parameters;  ///< Null stands for any buffer reference.
};

/// Takes the arguments of one call in order, and gathers those of its node. After the first mistake, which it reports,
/// whatever is taken is poison and nothing more is said.
class CooperativeArguments {
public:
    CooperativeArguments(Context& context, const Identifier& name, Expressions arguments, Span span)
        : context_(context), name_(name), arguments_(arguments), span_(span) {}

    bool is_sound() const {
        return is_sound_;
    }

    /// Those not taken yet.
    Expressions rest() const {
        return arguments_.subspan(next_);
    }

    /// Reports `rule`, which completes "'f' ...", at the argument taken last.
    void expect(bool holds, std::string_view rule);

    /// Reports `rule` at the argument with this index.
    void expect_of(size_t index, bool holds, std::string_view rule);

    /// A cooperative matrix, a tensor layout or a tensor view.
    const Type* take_parameterized(TypeKind kind, Direction direction = Direction::In);

    /// Anything that converts to `type`.
    const Expression* take_value(const Type* type);

    /// An `int` or a `uint`, which becomes a `uint`.
    void take_word();

    /// An `int` that is at least as constant as `least`. Gives its value, or its default.
    uint32_t take_constant(Constness least);

    /// An array in memory and an index, which become one argument. Gives that element.
    const Expression* take_element(Direction direction);

    /// The name of a function. It stands for the overload that has the shape.
    void take_function(const CallbackShape& shape);

    /// Takes the rest without passing it on.
    void skip_rest() {
        next_ = arguments_.size();
    }

    /// The call's node, or poison.
    const Expression* finish(Intrinsic intrinsic, const Type* result);

private:
    const Expression* next(std::string_view wanted);
    void mismatch(const Expression& argument, std::string_view wanted);
    const Expression* pass(const Expression* argument);
    const Expression* poison();

    Context& context_;
    const Identifier& name_;
    Expressions arguments_;
    Span span_;
    size_t next_ = 0;
    bool is_sound_ = true;
    ArenaVector<const Expression*> passed_;
};

/// Whether an expression lies in a buffer, be it bound or reached through a reference.
bool is_in_buffer(const Expression* expression);

}  // namespace sheen::front
