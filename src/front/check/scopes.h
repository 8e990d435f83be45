#pragma once

#include <cstdint>
#include <span>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "base/interner.h"
#include "front/tree/unit.h"

namespace sheen::front {

enum class SymbolKind : uint8_t {
    Variable,
    BlockMember,  ///< Of a block without an instance name.
    Function,
    Struct,
    BlockName,  ///< Reserves the name, and means nothing in an expression.
    SubroutineType,
    SubroutineUniform,
};

struct Symbol {
    SymbolKind kind = SymbolKind::Variable;
    Identifier name;
    Variable* variable = nullptr;  ///< The variable, or the nameless block.
    uint32_t member = 0;           ///< The index within that block.
    Function* function = nullptr;  ///< The first overload, or the subroutine type.
    const Type* type = nullptr;    ///< The struct.
    uint32_t depth = 0;            ///< Set by `Scopes`, as is `hidden`.
    Symbol* hidden = nullptr;
};

/// What each name means at the parser's position, and the default precisions there.
class Scopes {
public:
    static constexpr uint32_t builtin_depth = 0;
    static constexpr uint32_t global_depth = 1;

    explicit Scopes(Arena& arena) : arena_(arena) {}

    void enter();
    void leave();

    /// Leaves only the built-ins, for the next file of a stage.
    void forget_globals();

    uint32_t depth() const {
        return global_depth + marks_.size();
    }

    bool is_global() const {
        return marks_.empty();
    }

    Symbol* find(Name name) const {
        return bindings_.get(name);
    }

    /// Binds the name in the innermost scope, hiding whatever it meant.
    Symbol* bind(const Symbol& symbol);

    /// Binds a name that is not bound at all, outside the global scope.
    Symbol* bind_builtin(const Symbol& symbol);

    /// The symbols of the open scopes, oldest first.
    std::span<Symbol* const> symbols() const {
        return symbols_.span();
    }

    std::span<Symbol* const> innermost_symbols() const {
        return symbols().subspan(is_global() ? 0 : marks_.back().symbols);
    }

    /// `type` is `float`, `int` or an opaque type.
    void set_default_precision(const Type* type, Precision precision);

    /// What the latest `precision` statement in scope gave `type`, if there is one.
    Precision default_precision(const Type* type) const;

private:
    struct DefaultPrecision {
        const Type* type;
        Precision precision;
    };

    struct Mark {
        uint32_t symbols;
        uint32_t precisions;
    };

    Arena& arena_;
    NameMap<Symbol*> bindings_;
    ArenaVector<Symbol*> symbols_;
    ArenaVector<DefaultPrecision> precisions_;
    ArenaVector<Mark> marks_;
};

}  // namespace sheen::front
