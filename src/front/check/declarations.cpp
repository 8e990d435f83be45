// Names and qualifiers, as every kind of declaration checks them.

#include "front/check/declarations.h"
#include "front/check/version_rules.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

constexpr diag::Error reserved_name{"reserved-name",
                                    "'{}' cannot be declared: names that start with 'gl_' are reserved"};
constexpr diag::Lint double_underscore{"double-underscore", "names that contain '__', such as '{}', are reserved"};
constexpr diag::Error redeclaration{"redeclaration", "'{}' is already declared in this scope"};
constexpr diag::Error misplaced_qualifier{"misplaced-qualifier", "'{}' cannot be used on {}"};

bool has_double_underscore(std::string_view text) {
    return text.find("__") != std::string_view::npos;
}

bool may_share_name(const Context& context, const Symbol& earlier, const Symbol& later) {
    return earlier.kind == SymbolKind::Function && later.kind == SymbolKind::Variable &&
           functions_have_own_names(context.language);
}

}  // namespace

bool is_reserved_name(const Context& context, const Identifier& name) {
    return name.text.starts_with("gl_") && !context.language.enabled.has(Extension::EXT_spirv_intrinsics);
}

void check_declared_name(Context& context, const Identifier& name) {
    if (context.language.is_webgl()) {
        check_webgl_name(context, name);
    }
    if (is_reserved_name(context, name)) {
        context.report(reserved_name, name.span, name.text);
    } else if (context.diagnostics.wants_lints() && has_double_underscore(name.text)) {
        context.report(double_underscore, name.span, name.text);
    }
}

Symbol* declare(Context& context, const Symbol& symbol) {
    check_declared_name(context, symbol.name);
    const Symbol* earlier = context.scopes.find(symbol.name.id);
    if (earlier != nullptr && earlier->depth == context.scopes.depth() && !may_share_name(context, *earlier, symbol)) {
        context.report(redeclaration, symbol.name.span, symbol.name.text)
            .note(earlier->name.span, "the earlier declaration is here");
        return nullptr;
    }
    return context.scopes.bind(symbol);
}

void declare_poison(Context& context, const Identifier& name) {
    Variable* poison = context.unit.make_variable(context.arena, name, error_type(), {});
    context.scopes.bind_builtin({.kind = SymbolKind::Variable, .name = name, .variable = poison});
}

void restrict_qualifiers(Context& context, const DeclaredQualifiers& declared, Modifiers allowed,
                         std::string_view subject) {
    const Modifiers misplaced = declared.modifiers - allowed;
    if (declared.storage != Storage::Local) {
        const std::string_view word = declared.has_old_storage ? "attribute' or 'varying" : spell(declared.storage);
        context.report(misplaced_qualifier, declared.span, word, subject);
    } else if (!declared.layout.empty()) {
        context.report(misplaced_qualifier, declared.span, "layout", subject);
    } else if (!misplaced.empty()) {
        context.report(misplaced_qualifier, declared.span, spell(misplaced.first()), subject);
    }
}

}  // namespace sheen::front
