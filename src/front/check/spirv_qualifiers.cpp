#include "front/check/spirv_qualifiers.h"

#include <optional>

#include "front/check/spirv_clauses.h"

namespace sheen::front {
namespace {

constexpr diag::Error spirv_qualifier_misplaced{"spirv-qualifier-misplaced", "'{}' cannot be used on {}"};
constexpr diag::Error spirv_qualifier_clash{"spirv-qualifier-clash", "'{}' cannot follow '{}' in one declaration"};
constexpr diag::Error spirv_literal_type{"spirv-literal-type",
                                         "a 'spirv_literal' must be an 'in' scalar of at most 32 bits"};

bool takes_ids(const SpirvClause& decoration) {
    return !decoration.operands.empty() && decoration.operands[0].kind == SpirvOperandKind::Id;
}

std::optional<SpirvWord> find_misplaced(const SpirvQualifiers& spirv, SpirvUses allowed) {
    if (spirv.instruction != nullptr && !allowed.has(SpirvUse::Instruction)) {
        return SpirvWord::Instruction;
    }
    if (spirv.storage_class != nullptr && !allowed.has(SpirvUse::StorageClass)) {
        return SpirvWord::StorageClass;
    }
    if ((spirv.is_by_reference || spirv.is_literal) && !allowed.has(SpirvUse::Passing)) {
        return spirv.is_literal ? SpirvWord::Literal : SpirvWord::ByReference;
    }
    for (const SpirvClause* decoration : spirv.decorations) {
        if (!allowed.has(takes_ids(*decoration) ? SpirvUse::IdDecoration : SpirvUse::Decoration)) {
            return takes_ids(*decoration) ? SpirvWord::DecorateId : SpirvWord::Decorate;
        }
    }
    return std::nullopt;
}

}  // namespace

void add_spirv_qualifier(Context& context, DeclaredQualifiers& declared, SpirvWord word, const SpirvClause* clause,
                         Span span) {
    if (declared.spirv == nullptr) {
        declared.spirv = context.arena.make(SpirvQualifiers());
    }
    SpirvQualifiers& spirv = *declared.spirv;
    if (word == SpirvWord::Instruction || word == SpirvWord::StorageClass) {
        const SpirvClause*& only = word == SpirvWord::Instruction ? spirv.instruction : spirv.storage_class;
        if (only != nullptr) {
            context.report(spirv_qualifier_clash, span, spell(word), spell(word));
        }
        only = clause;
    } else if (clause != nullptr) {
        spirv.decorations.push_back(context.arena, clause);
    } else if (spirv.is_by_reference || spirv.is_literal) {
        const SpirvWord earlier = spirv.is_literal ? SpirvWord::Literal : SpirvWord::ByReference;
        context.report(spirv_qualifier_clash, span, spell(word), spell(earlier));
    } else {
        spirv.is_by_reference = word == SpirvWord::ByReference;
        spirv.is_literal = word == SpirvWord::Literal;
    }
}

const SpirvQualifiers* check_spirv_uses(Context& context, const DeclaredQualifiers& declared, SpirvUses allowed,
                                        std::string_view subject) {
    if (const std::optional<SpirvWord> word = find_misplaced(*declared.spirv, allowed)) {
        context.report(spirv_qualifier_misplaced, declared.span, spell(*word), subject);
        return nullptr;
    }
    return declared.spirv;
}

void qualify_spirv_variable(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    SpirvUses allowed = spirv_decorations;
    std::string_view subject = "a variable";
    if (variable.constness == Constness::Constant && declared.layout.empty()) {
        allowed = {};
        subject = "a constant that is not specialized";
    } else if (variable.qualifiers.storage == Storage::Local) {
        subject = "a local variable";
    } else if (declared.storage != Storage::Local) {
        subject = diag::format_text(context.arena, "a variable that is '{}'", spell(declared.storage));
    } else if (variable.initializer != nullptr) {
        subject = "a variable with an initializer";
    } else {
        allowed.add(SpirvUse::StorageClass);
    }
    variable.qualifiers.spirv = check_spirv_uses(context, declared, allowed, subject);
}

void check_spirv_function(Context& context, const Function& function, bool has_body) {
    const SpirvClause* instruction = spirv_instruction(function.return_qualifiers);
    if (instruction != nullptr && has_body) {
        context.report(spirv_qualifier_misplaced, instruction->span, spell(SpirvWord::Instruction),
                       "a function with a body");
    }
    for (const Variable* parameter : function.parameters) {
        const Qualifiers& qualifiers = parameter->qualifiers;
        if (qualifiers.spirv == nullptr || parameter->type->is_error()) {
            continue;
        }
        const Span span = parameter->name.span;
        const bool fits_a_word = parameter->type->is_scalar() && bit_width(parameter->type->scalar) <= 32;
        if (instruction != nullptr && !qualifiers.spirv->decorations.empty()) {
            context.report(spirv_qualifier_misplaced, span, spell(SpirvWord::Decorate), "an instruction's parameter");
        } else if (qualifiers.spirv->is_literal && instruction == nullptr) {
            context.report(spirv_qualifier_misplaced, span, spell(SpirvWord::Literal),
                           "a parameter of a function that is not a 'spirv_instruction'");
        } else if (qualifiers.spirv->is_literal && (!fits_a_word || qualifiers.storage != Storage::InParameter)) {
            context.report(spirv_literal_type, span);
        }
    }
}

bool same_spirv_passing(const Qualifiers& left, const Qualifiers& right) {
    const SpirvQualifiers& first = spirv_qualifiers(left.spirv);
    const SpirvQualifiers& second = spirv_qualifiers(right.spirv);
    if (first.instruction != nullptr && second.instruction != nullptr) {
        return same_instruction(*first.instruction, *second.instruction);
    }
    return first.instruction == second.instruction && first.is_by_reference == second.is_by_reference &&
           first.is_literal == second.is_literal;
}

bool replaces_builtin(const Context& context, const DeclaredQualifiers& declared) {
    return context.language.enabled.has(Extension::EXT_spirv_intrinsics) &&
           (has_decoration(declared.spirv, SpirvDecoration::BuiltIn) || declared.modifiers.has(Modifier::Const));
}

}  // namespace sheen::front
