#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "front/preprocess/context.h"
#include "front/preprocess/lexer.h"

namespace sheen::front {

enum class MacroKind : uint8_t {
    Object,
    Function,
    // The predefined ones, each of which gives a number.
    Constant,
    Stage,  ///< Defined only while the stage is its `stage`.
    Line,
    File,
};

struct Macro {
    std::string_view name;
    Span name_span;
    MacroKind kind = MacroKind::Object;
    bool is_active = false;  ///< Its replacement is being read.
    ShaderStage stage = ShaderStage::Vertex;
    uint32_t value = 1;  ///< Of a `Constant` or a `Stage`.
    std::span<const Name> parameters;
    std::optional<Lexer> unread_body;  ///< Most macros of a large header are never used, so bodies are read late.
    std::span<const Token> body;

    bool is_predefined() const {
        return kind >= MacroKind::Constant;
    }
};

constexpr bool may_be_predefined(std::string_view name) {
    return name[0] == '_' || name[0] == 'G' || name[0] == 'V';
}

/// The macro that the implementation gives this name in `language`, if any. `hash` is the name's `hash_text`.
std::optional<Macro> find_predefined_macro(std::string_view name, uint32_t hash, const Language& language);

/// The macros that are defined now.
class MacroTable {
public:
    explicit MacroTable(PreprocessorContext& context) : context_(context) {}

    /// False for most identifiers that are no macro, and cheap.
    bool may_be_macro(const Token& identifier) const {
        return macros_.get(identifier.name) != nullptr || may_be_predefined(identifier.text());
    }

    /// Null if `name` is not defined.
    Macro* find(Name name);

    /// These read the rest of a `#define` or an `#undef`. `define` finishes the directive; after `undefine`, which
    /// returns whether it found a name, the caller does. A macro from the command line may replace another.
    void define(Lexer& lexer, bool may_replace);
    bool undefine(Lexer& lexer);

    /// The replacement list, in which parameters have kinds of their own.
    std::span<const Token> body_of(Macro& macro) {
        if (macro.unread_body) {
            read_body(macro);
        }
        return macro.body;
    }

private:
    bool check_name(const Token& name, std::string_view verb);
    bool read_parameters(Lexer& lexer, Macro& macro);
    void read_body(Macro& macro);
    void read_operators();
    void mark_parameters(std::span<const Name> parameters, bool are_in_scope);
    bool is_same_definition(Macro& first, Macro& second);

    PreprocessorContext& context_;
    NameMap<Macro*> macros_;
    NameMap<bool> is_undefined_;       ///< By `#undef`, which also hides a predefined macro.
    NameMap<Name> parameter_indices_;  ///< While one definition is read.
    ArenaVector<Name> parameters_;
    ArenaVector<Token> tokens_;
};

}  // namespace sheen::front
