#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/arena_vector.h"
#include "front/check/attributes.h"
#include "front/check/context.h"
#include "front/check/declared.h"
#include "front/check/initializers.h"
#include "front/parse/cursor.h"

namespace sheen::front {

class ClauseBuilder;
enum class SpirvWord : uint8_t;

/// Recursive descent over the grammar of GLSL 4.60, chapter 9. It hands each construct to the checker as soon as it
/// has read it, and keeps no tree of its own.
class Parser {
public:
    Parser(Context& context, Preprocessor& preprocessor, const diag::Sources& sources)
        : context_(context), cursor_(context, preprocessor, sources) {}

    void parse_unit();

    Span last_span() const {
        return cursor_.last_span();
    }

private:
    enum class Nested : uint8_t { InExpressions, InStatements, InStructs };

    /// Counts one level of recursion while it lives. Past the limit, it stops the compile.
    class Nesting {
    public:
        Nesting(Parser& parser, uint32_t& depth, uint32_t limit, Nested what) : depth_(depth) {
            ++depth_;
            if (depth_ > limit) {
                parser.stop_at_depth(limit, what);
            }
            parser.context_.arena.note_depth(depth_);
        }

        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;

        ~Nesting() {
            --depth_;
        }

    private:
        uint32_t& depth_;
    };

    /// Counts levels as Skia's parser does, which refuses more than 50: a statement, a pair of braces or parentheses,
    /// and each operator so far in a chain are one each. The levels that it adds end with it.
    class SkslLevels {
    public:
        explicit SkslLevels(Parser& parser, uint32_t count = 1) : parser_(parser), outer_(parser.sksl_levels_) {
            add(count);
        }

        SkslLevels(const SkslLevels&) = delete;
        SkslLevels& operator=(const SkslLevels&) = delete;

        ~SkslLevels() {
            reset();
        }

        void add(uint32_t count = 1) {
            parser_.sksl_levels_ += count;
            if (parser_.sksl_levels_ > most_sksl_levels) [[unlikely]] {
                parser_.report_sksl_levels();
            }
        }

        void reset() {
            parser_.sksl_levels_ = outer_;
        }

    private:
        Parser& parser_;
        uint32_t outer_;
    };

    static constexpr uint32_t most_sksl_levels = 50;

    /// A type as written, with the array dimensions that follow it.
    struct TypeSpecifier {
        const Type* type = nullptr;
        Span span;
        bool defines_struct = false;
    };

    /// Moves the items of a scratch stack, from `start` on, into the arena.
    template <typename T>
    std::span<T> take(ArenaVector<T>& stack, size_t start) {
        const std::span<T> items = context_.arena.copy(stack.span().subspan(start));
        stack.truncate(start);
        return items;
    }

    /// At a keyword, or at its word where its gate is closed and the user has not declared it.
    bool at_word(Keyword keyword) const {
        return cursor_.row() != nullptr && cursor_.row()->keyword == keyword &&
               (!cursor_.at_name() || context_.scopes.find(cursor_.token().name) == nullptr);
    }

    // expressions.cpp
    [[gnu::cold]] void stop_at_depth(uint32_t limit, Nested what);
    [[gnu::cold]] void report_sksl_levels();
    Nesting nest_expression();
    const Expression* parse_comma_operand();
    const Expression* parse_expression();
    const Expression* parse_assignment();
    const Expression* parse_conditional();
    const Expression* parse_binary(const Expression* left, int weakest);
    const Expression* parse_shift();
    const Expression* parse_unary();
    const Expression* parse_postfix(const Expression* operand);
    const Expression* parse_selection(const Expression* base);
    const Expression* parse_child_method(const Expression* child, const Identifier& name);
    const Expression* parse_primary();
    const Expression* parse_number();
    void reject_cast(Span span, std::string_view type);
    const Expression* parse_parenthesized();
    const Expression* parse_word();
    const Expression* parse_named();
    const Expression* parse_call(const Identifier& name);
    bool at_non_uniform();
    const Expression* parse_non_uniform();
    const Expression* parse_constructor(const TypeSpecifier& specifier);
    Expressions parse_arguments(bool takes_function = false);
    Initializer parse_initializer();

    // sksl.cpp
    const Expression* parse_numeric_swizzle(const Expression* base);
    bool reject_glsl_call();
    bool at_word_in_parentheses();
    const Expression* parse_word_in_parentheses(Span open);

    // qualifiers.cpp
    bool at_qualifier() const;
    DeclaredQualifiers parse_qualifiers(bool allows_subroutine = false);
    bool at_unavailable_qualifier();
    [[gnu::cold]] void reject_reserved_word();
    void add_qualifier(DeclaredQualifiers& declared, const KeywordRow& row);
    void parse_layout(DeclaredQualifiers& declared);

    // subroutines.cpp
    void parse_subroutine_qualifier(DeclaredQualifiers& declared, bool is_allowed);
    void parse_subroutine_declaration(const DeclaredQualifiers& declared);
    void parse_subroutine_uniforms(const DeclaredQualifiers& declared);
    const Expression* parse_subroutine_use(const Symbol& symbol, Span start);

    // attributes.cpp
    Attributes parse_attributes();
    void parse_attributed_statement();
    void parse_function_attributes();
    void parse_attributed_function();

    // inline_spirv.cpp
    std::optional<std::string_view> parse_string();
    bool accept_unused_string(TokenKind separator);
    const Expression* parse_debug_printf();
    void parse_spirv_qualifier(DeclaredQualifiers& declared);
    bool at_spirv_execution_mode() const;
    void parse_spirv_execution_mode();
    const Type* parse_spirv_type();
    const Expression* parse_decorated_value();
    const SpirvClause* parse_spirv_clause(SpirvWord word);
    void parse_spirv_setting(ClauseBuilder& builder);
    void parse_spirv_operand(ClauseBuilder& builder);

    // types.cpp
    bool at_type() const;
    bool at_unknown_type();
    TypeSpecifier parse_type();
    TypeSpecifier parse_qualified_type(const DeclaredQualifiers& declared);
    const Type* parse_type_name();
    [[gnu::cold]] void report_unknown_type();
    const Type* parse_struct();
    ArrayLength parse_array_length();
    std::span<const ArrayLength> parse_dimensions();
    Declarator finish_declarator(const DeclaredQualifiers& declared, const TypeSpecifier& specifier,
                                 const Identifier& name);
    std::span<const Declarator> parse_members();
    void parse_member_declaration();

    // parameterized_types.cpp
    bool at_parameterized_type() const;
    const Type* parse_parameterized_type();
    void skip_type_parameters();
    const Expression* parse_function_argument();

    // declarations.cpp
    void parse_declaration();
    bool parse_typeless_declaration(const DeclaredQualifiers& declared);
    void parse_typed_declaration(const DeclaredQualifiers& declared, const TypeSpecifier& specifier);
    Variable* parse_variable(const DeclaredQualifiers& declared, const TypeSpecifier& specifier,
                             const Identifier& name);
    void finish_nameless_declaration(const DeclaredQualifiers& declared, const TypeSpecifier& specifier);
    bool at_instance_name();
    bool at_skipped_name() const;
    void parse_default_precision();
    void parse_block(const DeclaredQualifiers& declared);
    void parse_function(const Declarator& result);
    std::span<const Declarator> parse_parameters();
    Declarator parse_parameter();

    // statements.cpp. A statement is left on `statements_`, since a declaration may give none or many.
    void push(const Statement* statement);
    void parse_statement();
    void parse_simple_statement();
    void parse_block_statement();
    std::optional<TypeSpecifier> parse_leading_type();
    Statements parse_statement_list(bool stops_at_label);
    const BlockStatement* parse_braces();
    Statements parse_body();
    Statements parse_scoped_body();
    void close_header();
    void parse_if(ControlHint hint = {});
    void parse_loop(ControlHint hint = {}, const LoopAttributes* attributes = nullptr);
    void parse_for(LoopStatement& loop);
    void parse_while(LoopStatement& loop);
    void parse_do(LoopStatement& loop);
    void parse_loop_condition(LoopStatement& loop, std::string_view subject);
    void parse_switch(ControlHint hint = {});
    const Expression* parse_label();
    void parse_misplaced_label();
    void parse_jump(StatementKind kind);
    void parse_return();

    Context& context_;
    Cursor cursor_;
    /// A constructor that was read to tell a declaration from an expression, and now starts that expression.
    const Expression* pending_operand_ = nullptr;
    uint32_t expression_depth_ = 0;
    uint32_t sksl_levels_ = 0;
    uint32_t statement_depth_ = 0;
    uint32_t member_depth_ = 0;
    uint32_t open_lists_ = 0;
    uint32_t sequence_count_ = 0;  ///< The ',' operators so far.

    // Scratch stacks. Each rule takes off what it put on.
    ArenaVector<const Expression*> arguments_;
    ArenaVector<const Statement*> statements_;
    ArenaVector<Initializer> initializers_;
    ArenaVector<Declarator> declarators_;
    ArenaVector<ArrayLength> dimensions_;
};

}  // namespace sheen::front
