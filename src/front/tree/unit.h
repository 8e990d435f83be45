#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "front/dialects/language.h"
#include "front/tree/expression.h"
#include "front/tree/identifier.h"
#include "front/tree/inline_spirv.h"
#include "front/tree/qualifiers.h"
#include "front/tree/stage_layout.h"
#include "front/tree/statement.h"
#include "front/tree/type.h"

namespace sheen::front {

/// A global, a local, a parameter, a block's instance or a built-in variable.
///
/// A `const` one is one of four things:
/// - `Constness::Constant`: every use is folded to `initializer`, and the variable needs no storage.
/// - `Constness::Specialization` with a `constant_id`: a specialization constant, whose default is `initializer`.
/// - `Constness::Specialization` without: a name for `initializer`, which depends on such constants. A specialized
///   `gl_WorkGroupSize` is one too, but has no initialiser: the stage's layout gives its value.
/// - `Constness::Runtime`: an ordinary variable that is never assigned again.
struct Variable {
    Identifier name;
    const Type* type = nullptr;
    Qualifiers qualifiers;
    const Expression* initializer = nullptr;    ///< Of the variable's type. A uniform's is a constant.
    const Expression* known_default = nullptr;  ///< What `default_value` found for it, once asked.
    Constness constness = Constness::Runtime;
    bool is_read = false;  ///< Statically: somewhere in the source, reachable or not.
    bool is_written = false;
    bool is_subroutine = false;  ///< A subroutine uniform: it holds the index of a function, and belongs to one stage.
    uint32_t index = 0;          ///< Dense within the unit.
};

struct CallSite {
    Function* callee = nullptr;
    Span span;
};

struct Function {
    Identifier name;
    const Type* return_type = nullptr;
    Qualifiers return_qualifiers;
    std::span<Variable*> parameters;        ///< Those of the definition, once there is one.
    std::span<Variable*> first_parameters;  ///< Those of the first declaration.
    const BlockStatement* body = nullptr;   ///< Control may reach its end even where a value is due.
    ArenaVector<CallSite> calls;
    Function* next_overload = nullptr;
    uint32_t index = 0;          ///< Its place in `Unit::functions`.
    uint32_t file = 0;           ///< The last of the stage's files to declare it. The others after it do not see it.
    bool has_prototype = false;  ///< It has been declared without a body.
};

/// One checked source. Everything in it lives in the front end's arena.
struct Unit {
    Language language;
    StageLayout stage_layout;
    /// In order of declaration, which is the order that initialisers run in. A built-in joins when it is first named
    /// or redeclared.
    ArenaVector<Variable*> globals;
    ArenaVector<Function*> functions;
    ArenaVector<const SpirvClause*> spirv_execution_modes;
    /// The entry point and every function that it or a global's initialiser reaches, callees before their callers.
    ArenaVector<const Function*> reachable_functions;
    const Function* entry_point = nullptr;
    uint32_t variable_count = 0;
    uint32_t struct_count = 0;
    bool needs_vulkan_memory_model = false;  ///< Something in the source has no meaning in GLSL's older model.

    bool uses_vulkan_memory_model() const {
        return needs_vulkan_memory_model || language.asks_for_vulkan_memory_model;
    }

    /// Numbers a variable. The caller adds a global one to `globals`.
    Variable* make_variable(Arena& arena, const Identifier& name, const Type* type, const Qualifiers& qualifiers);

    /// Numbers a struct or a block, and sums up its members.
    const Type* make_struct(Arena& arena, const Identifier& name, std::span<Member> members, bool is_block);
};

}  // namespace sheen::front
