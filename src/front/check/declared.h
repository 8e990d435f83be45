#pragma once

#include <span>

#include "base/arena_vector.h"
#include "front/tree/expression.h"
#include "front/tree/identifier.h"
#include "front/tree/qualifiers.h"
#include "front/tree/type.h"

// Declarations as the parser hands them to the checker.

namespace sheen::front {

/// `name` or `name = value` inside `layout(...)`.
struct LayoutItem {
    Identifier name;
    const Expression* value = nullptr;  ///< May be null, poison, or not a constant.
    bool is_literal = false;            ///< The value is one number, as older versions demand.
};

struct Symbol;

/// `subroutine`, or `subroutine(...)`.
struct SubroutineQualifier {
    Span span;
    bool has_list = false;
    ArenaVector<const Symbol*> types;  ///< Those of the list that exist.
};

/// The qualifiers as written. Repeats, conflicts, order and the gates of the words have been checked.
struct DeclaredQualifiers {
    Storage storage = Storage::Local;  ///< `in` is `Input`, `out` is `Output` and `inout` is `InOutParameter`.
    bool has_old_storage = false;      ///< It was spelt `attribute` or `varying`.
    Precision precision = Precision::None;
    Modifiers modifiers;
    SpirvQualifiers* spirv = nullptr;  ///< Null without any `spirv_` qualifier.
    const SubroutineQualifier* subroutine = nullptr;
    ArenaVector<LayoutItem> layout;  ///< Those of every `layout(...)`, in order.
    Span span;                       ///< Nowhere, if there are no qualifiers.
};

/// One name of a declaration, with its own array dimensions applied.
struct Declarator {
    DeclaredQualifiers qualifiers;
    Identifier name;
    const Type* type = nullptr;  ///< May be poison. An unsized array has an `ArrayLength` of its own.
    Span type_span;
};

struct DeclaredBlock {
    DeclaredQualifiers qualifiers;
    Identifier name;
    std::span<const Declarator> members;
    Identifier instance;                          ///< May be nameless.
    std::span<const ArrayLength> instance_sizes;  ///< Outermost first.
};

}  // namespace sheen::front
