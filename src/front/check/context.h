#pragma once

#include <string_view>

#include "base/arena.h"
#include "base/interner.h"
#include "diag/diagnostics.h"
#include "front/check/scopes.h"
#include "front/dialects/gate.h"
#include "front/dialects/language.h"
#include "front/tree/unit.h"

namespace sheen::front {

struct HostValues;
struct InterfaceState;
struct ResourceLimits;
struct SubroutineState;

/// A read of a local variable that nothing has written so far.
struct EarlyRead {
    const Variable* variable = nullptr;
    Span span;
};

/// What every part of the checker works on, for the length of one source.
struct Context {
    Arena& arena;
    Interner& names;
    diag::Diagnostics& diagnostics;
    const Language& language;
    const SafetyLimits& safety_limits;
    const ResourceLimits& resource_limits;
    Unit& unit;
    Scopes scopes;
    InterfaceState* interface_state = nullptr;  ///< Made by `begin_interface`.
    SubroutineState* subroutines = nullptr;     ///< Made by the first declaration that needs it.
    const HostValues* host_values = nullptr;    ///< For SkSL's `sk_Caps` and `sk_Args`.
    bool requires_main = true;                  ///< If not, what only linking can find is no error.
    uint32_t file = 0;                          ///< Counts the files of a stage that has several.
    NameMap<const Type*> earlier_structs;       ///< What the files before this one have declared.
    NameMap<Variable*> earlier_variables;
    ArenaVector<Variable*> earlier_blocks;

    Function* function = nullptr;             ///< The one whose body is being read.
    ArenaVector<CallSite> initializer_calls;  ///< Calls made outside any function.
    uint32_t control_flow_depth = 0;          ///< The branches, loops and switches around the parser's position.
    uint32_t loop_depth = 0;
    uint32_t switch_depth = 0;
    uint32_t errors_before_body = 0;  ///< Of `function`.
    bool has_seen_return = false;     ///< Earlier in `function`.

    ArenaVector<const Type*> spirv_types;
    NameMap<Function*> overloads;               ///< Of each name, whichever scope declared them.
    NameMap<const Type*> parameterized_types;   ///< By a key that says what each is made of.
    ArenaVector<ArrayLength*> implicit_locals;  ///< To be settled at the end of `function`.
    ArenaVector<const Variable*> loop_indices;  ///< Of the open loops, or null. Kept only for WebGL and SkSL.
    ArenaVector<uint32_t> struct_levels;        ///< By `Struct::index`, where WebGL's or SkSL's rules ask.
    ArenaVector<EarlyRead> early_reads;         ///< In `function`. Kept only for `-Wall`.

    template <typename Kind, typename... Arguments>
    diag::Report report(Kind kind, Span span, const Arguments&... arguments) {
        return diagnostics.report(kind, span, arguments...);
    }

    bool allows(const Gate& gate) const {
        return gate.is_open(language);
    }

    /// Whether `gate` is open. If not, reports what `subject` needs.
    bool require(const Gate& gate, Span span, std::string_view subject) {
        return front::require(gate, language, diagnostics, span, subject);
    }

    std::string_view spell(const Type* type) {
        return language.is_sksl() ? spell_in_sksl(arena, type) : front::spell(arena, type);
    }
};

}  // namespace sheen::front
