#pragma once

#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "diag/diagnostics.h"
#include "front/builtins/resource_limits.h"
#include "front/link/type_matching.h"
#include "front/tree/unit.h"

// What the files that implement link_rules.h share.

namespace sheen::front {

inline constexpr diag::Error link_interpolation_mismatch{"link-interpolation-mismatch",
                                                         "'{}' {} here, but {} in the {} shader"};
inline constexpr diag::Error link_invariance_mismatch{"link-invariance-mismatch",
                                                      "'{}' {} here, but {} in the {} shader"};

/// A global variable, a block's instance or a block's member, as the link rules see it.
struct Linked {
    const Unit* unit = nullptr;
    Identifier name;  ///< A block goes by the block's name.
    const Type* type = nullptr;
    const Qualifiers* qualifiers = nullptr;
    const Variable* variable = nullptr;  ///< Of a member, its block's.
    bool is_used = false;                ///< Statically.

    static Linked of(const Unit& unit, const Variable& variable);
    Linked member(const Member& member) const;

    const Layout& layout() const {
        return qualifiers->layout;
    }

    bool is_builtin() const {
        return name.text.starts_with("gl_") || qualifiers->builtin != BuiltinVariable{};
    }

    /// By a qualifier, or as an output under the pragma.
    bool is_invariant() const {
        const bool is_output = variable->qualifiers.storage == Storage::Output;
        return qualifiers->has(Modifier::Invariant) || (is_output && unit->language.invariant_all);
    }

    std::string_view stage() const {
        return describe(unit->language.stage);
    }
};

/// Where the versions differ. A program of several versions follows the newest.
struct LinkPolicy {
    bool is_es = false;
    bool varyings_match_in_struct_name = false;
    bool varyings_match_in_interpolation = false;
    bool varyings_match_in_sampling = false;
    bool varyings_match_in_invariance = false;
    bool inputs_must_be_written = false;
    bool blocks_match_in_precision = false;
};

struct Linker {
    Arena& arena;
    diag::Diagnostics& diagnostics;
    std::span<const Unit* const> units;  ///< In the pipeline's order.
    const ResourceLimits& limits;
    LinkPolicy policy;
    TypeMatcher types;

    /// Reports `error`, whose message takes the name, what `later` is, and what `earlier` is in which stage.
    void report_mismatch(const diag::Error& error, const Linked& later, std::string_view here, const Linked& earlier,
                         std::string_view there) const;

    /// These report the first difference, and return whether there is none.
    bool match_types(const Linked& later, const Linked& earlier, TypeMatching matching);
    bool match_member_names(const Linked& later, const Linked& earlier) const;
    bool match_numbers(std::string_view qualifier, const Linked& later, OptionalNumber here, const Linked& earlier,
                       OptionalNumber there) const;
    bool match_modifiers(const diag::Error& error, Modifiers compared, const Linked& later,
                         const Linked& earlier) const;
};

/// Declarations by their names' text, since each unit has name ids of its own.
class LinkedNames {
public:
    explicit LinkedNames(Arena& arena) : arena_(arena), names_(arena) {}

    /// Null if there is none.
    const Linked* find(std::string_view name) {
        return items_.get(names_.intern(name));
    }

    /// Takes the place of any other of that name.
    void set(const Linked& item) {
        items_.set(arena_, names_.intern(item.name.text), arena_.make(item));
    }

private:
    Arena& arena_;
    Interner names_;
    NameMap<const Linked*> items_;
};

void match_varyings(Linker& linker, const Unit& producer, const Unit& consumer);
void match_builtin_varyings(Linker& linker);
void match_uniforms(Linker& linker);
void check_program_limits(Linker& linker);

}  // namespace sheen::front
