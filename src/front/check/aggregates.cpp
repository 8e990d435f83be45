// Array and struct types (GLSL 4.60, sections 4.1.8 and 4.1.9).

#include "front/check/access.h"
#include "front/check/declarations.h"
#include "front/check/earlier_files.h"
#include "front/check/fold.h"
#include "front/check/nodes.h"
#include "front/check/spirv_qualifiers.h"
#include "front/sksl/declarations.h"
#include "front/sksl/pipeline.h"
#include "front/webgl/restrictions.h"

namespace sheen::front {
namespace {

constexpr diag::Error length_not_integer{"length-not-integer", "an array's size must be an integer, not '{}'"};
constexpr diag::Error length_not_constant{"length-not-constant", "an array's size must be a constant expression"};
constexpr diag::Error length_out_of_range{"length-out-of-range", "an array's size must be from 1 to {}, not {}"};
constexpr diag::Error array_of_void{"array-of-void", "there are no arrays of 'void'"};
constexpr diag::Error type_too_deep{"type-too-deep",
                                    "this type nests more than {} arrays and structs, which is the limit 'type_depth'"};
constexpr diag::Error type_too_large{"type-too-large",
                                     "'{}' has more than {} components, which is the limit 'type_components'"};
constexpr diag::Error repeated_member{"repeated-member", "there is already a member '{}'"};
constexpr diag::Error spirv_type_member{"spirv-type-member",
                                        "the member '{}' cannot be a 'spirv_type'; only a variable or a parameter can"};
constexpr diag::Error void_member{"void-member", "member '{}' cannot be 'void'"};
constexpr diag::Error unsized_member{"unsized-member", "member '{}' needs a size in {} dimension"};
constexpr diag::Error too_many_members{"too-many-members", "a struct or a block can have at most {} members"};

constexpr Gate arrays_of_arrays_gate = since(430, 310).or_with(Extension::ARB_arrays_of_arrays);

/// SPIR-V 1.6, section 2.17.
constexpr size_t most_members = 16383;

bool is_computed_from_specialization(const Expression& size) {
    const auto* name = size.get_if<VariableExpression>();
    return size.constness == Constness::Specialization &&
           (name == nullptr || !name->variable->qualifiers.layout.constant_id);
}

const Type* check_member_type(Context& context, const Declarator& declarator) {
    const Type* type = declarator.type;
    if (type->is_void()) {
        context.report(void_member, declarator.name.span, declarator.name.text);
        return error_type();
    }
    if (innermost_element(type)->kind == TypeKind::Spirv) {
        context.report(spirv_type_member, declarator.name.span, declarator.name.text);
        return error_type();
    }
    if (type->is_array() && contents_of(type->element).has(Content::UnsizedArray)) {
        context.report(unsized_member, declarator.name.span, declarator.name.text, "every inner");
        return error_type();
    }
    return type;
}

void check_member_is_new(Context& context, std::span<const Member> earlier, const Identifier& name) {
    for (const Member& member : earlier) {
        if (member.name.id == name.id) {
            context.report(repeated_member, name.span, name.text).note(member.name.span, "the earlier one is here");
            return;
        }
    }
}

}  // namespace

ArrayLength check_array_length(Context& context, const Expression* size) {
    const ArrayLength stand_in = {.kind = LengthKind::Literal, .is_faulty = true, .value = 1};
    if (size->is_error() || !check_read(context, size)) {
        return stand_in;
    }
    if (!size->type->is_scalar() || !is_integer(size->type->scalar)) {
        context.report(length_not_integer, size->span, context.spell(size->type));
        return stand_in;
    }
    if (size->constness == Constness::Runtime) {
        context.report(length_not_constant, size->span);
        return stand_in;
    }
    int64_t value = default_value(context, *size).components[0].as_signed();
    // Defaults are often placeholders, so what is computed from them says nothing of the length that the host sets.
    // A division by a default of zero gives about INT32_MAX.
    if (is_computed_from_specialization(*size) && (value <= 0 || value > INT32_MAX / 2)) {
        value = 1;
    }
    if (value <= 0 || value > INT32_MAX) {
        context.report(length_out_of_range, size->span, INT32_MAX, value);
        return stand_in;
    }
    if (size->constness == Constness::Specialization) {
        return {.kind = LengthKind::Specialization, .value = static_cast<uint32_t>(value), .expression = size};
    }
    return {.kind = LengthKind::Literal, .value = static_cast<uint32_t>(value)};
}

bool check_type_size(Context& context, const Type* type, Span span) {
    const SafetyLimits& limits = context.safety_limits;
    if (nesting_depth(type) > limits.type_depth) {
        context.report(type_too_deep, span, limits.type_depth);
        return false;
    }
    if (scalar_count(type) > limits.type_components) {
        context.report(type_too_large, span, context.spell(type), limits.type_components);
        return false;
    }
    return true;
}

const Type* apply_dimensions(Context& context, const Type* element, std::span<const ArrayLength> dimensions,
                             Span span) {
    if (dimensions.empty() || element->is_error()) {
        return element;
    }
    if (element->is_void()) {
        context.report(array_of_void, span);
        return error_type();
    }
    if (context.language.is_sksl() && !sksl::check_array(context, element, dimensions, span)) {
        return error_type();
    }
    if (dimensions.size() > 1 || element->is_array()) {
        context.require(arrays_of_arrays_gate, span, "an array of arrays");
    }
    const Type* type = element;
    for (size_t count = dimensions.size(); count > 0; --count) {
        if (dimensions[count - 1].is_faulty) {
            return error_type();
        }
        type = array_type(context.arena, type, dimensions[count - 1]);
    }
    return check_type_size(context, type, span) ? type : error_type();
}

std::span<Member> make_members(Context& context, std::span<const Declarator> declarators, bool allow_reserved_names) {
    const std::span<Member> members = context.arena.make_array<Member>(declarators.size());
    if (declarators.size() > most_members) {
        context.report(too_many_members, declarators[most_members].name.span, most_members);
    }
    for (size_t index = 0; index < declarators.size(); ++index) {
        const Declarator& declarator = declarators[index];
        if (!allow_reserved_names) {
            check_declared_name(context, declarator.name);
        }
        if (index < most_members) {
            check_member_is_new(context, members.first(index), declarator.name);
        }
        Member& member = members[index];
        member.name = declarator.name;
        member.type = check_member_type(context, declarator);
        if (context.language.is_webgl()) {
            check_webgl_member(context, member);
        }
        member.qualifiers.modifiers = declarator.qualifiers.modifiers;
        member.qualifiers.spirv =
            restrict_spirv_qualifiers(context, declarator.qualifiers, {SpirvUse::Decoration}, "a member");
        member.qualifiers.precision =
            resolve_precision(context, declarator.qualifiers.precision, member.type, declarator.type_span);
    }
    return members;
}

const Type* declare_struct(Context& context, const Identifier& name, std::span<const Declarator> members) {
    const std::span<Member> checked = make_members(context, members, false);
    for (size_t index = 0; index < members.size(); ++index) {
        const bool shares_qualifiers =
            index > 0 && members[index - 1].type_span.begin == members[index].type_span.begin;
        DeclaredQualifiers declared = members[index].qualifiers;
        if (sksl::is_pipeline(context.language)) {
            sksl::check_member_layout(context, checked[index], declared);
            declared.layout = {};
        }
        if (!shares_qualifiers) {
            restrict_qualifiers(context, declared, {Modifier::Precise}, "a member of a struct");
        }
        if (checked[index].type->is_unsized_array()) {
            context.report(unsized_member, checked[index].name.span, checked[index].name.text, "every");
            checked[index].type = error_type();
        }
    }
    const Type* type = context.unit.make_struct(context.arena, name, checked, false);
    const bool is_sksl = context.language.is_sksl();
    if (is_sksl ? !sksl::check_struct(context, type) : !check_type_size(context, type, name.span)) {
        type = error_type();
    }
    type = context.file == 0 ? type : share_struct(context, type);
    if (name.id) {
        declare(context, {.kind = SymbolKind::Struct, .name = name, .type = type});
    }
    return type;
}

}  // namespace sheen::front
