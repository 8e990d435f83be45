#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/fixed_text.h"
#include "front/dialects/gate.h"
#include "front/tree/qualifiers.h"
#include "front/tree/type.h"

namespace sheen::front {

enum class Keyword : uint8_t {
    None,
    Reserved,
    // These start a declaration, and the row says which qualifier or type the word is.
    Storage,
    Modifier,
    Precision,
    SpirvQualifier,
    Subroutine,
    Layout,
    Type,
    SpirvType,
    Struct,
    DefaultPrecision,
    // The rest are the words of statements and expressions.
    Break,
    Case,
    Continue,
    DebugPrintf,
    Default,
    Demote,
    Discard,
    Do,
    Else,
    False,
    For,
    If,
    IgnoreIntersection,
    Return,
    Switch,
    TerminateInvocation,
    TerminateRay,
    True,
    While,
};

/// A built-in type, without a pointer to it.
struct TypeDescription {
    TypeKind kind = TypeKind::Error;
    ScalarKind scalar = ScalarKind::Bool;
    uint8_t rows = 0;
    uint8_t columns = 0;
    ImageShape image;
    Flavor flavor = Flavor::Plain;

    const Type* type() const;
};

struct KeywordRow {
    FixedText<27> name;
    Keyword keyword = Keyword::None;
    Gate gate;
    /// From these versions on, the word is no identifier even where its gate is closed.
    uint16_t reserved_in_desktop = never;
    uint16_t reserved_in_es = never;
    Storage storage = {};
    bool is_old_storage = false;  ///< `attribute` and `varying`, which only a global can have.
    bool is_alias = false;        ///< SkSL's `vec2` and its kin, which a pipeline program may declare as names.
    Modifier modifier = {};
    Precision precision = {};
    TypeDescription type;

    constexpr KeywordRow reserved_since(uint16_t desktop, uint16_t es) const {
        KeywordRow row = *this;
        row.reserved_in_desktop = desktop;
        row.reserved_in_es = es;
        return row;
    }

    constexpr bool is_reserved_in(const Language& language) const {
        return language.version >= (language.is_es() ? reserved_in_es : reserved_in_desktop);
    }
};

/// Whether `layout` is a keyword although the version is too old for it. More extensions bring it than a gate holds.
bool extension_brings_layout(const Language& language);

/// The row of a word that is a keyword in some version of the language, or null. `hash` is its `hash_text`.
const KeywordRow* find_keyword(const Language& language, std::string_view word, uint32_t hash);

std::span<const KeywordRow> all_keywords(const Language& language);

// SkSL's table, which the two above choose.
const KeywordRow* find_sksl_keyword(std::string_view word, uint32_t hash);
std::span<const KeywordRow> sksl_keywords();

}  // namespace sheen::front
