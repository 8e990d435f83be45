#include "front/check/subgroup_calls.h"

#include <bit>

#include "front/builtins/function_table.h"
#include "front/check/nodes.h"

namespace sheen::front {
namespace {

constexpr diag::Error cluster_size{"cluster-size", "the size of a cluster must be a power of two, not {}"};
constexpr diag::Error variable_broadcast{
    "variable-broadcast",
    "the argument 'id' of '{}' must be a constant expression before SPIR-V 1.5 ('--target-env=vulkan1.2')"};

Extension extended_types_extension(ScalarKind scalar) {
    if (!is_integer(scalar)) {
        return scalar == ScalarKind::Float16 ? Extension::EXT_shader_subgroup_extended_types_float16 : Extension::None;
    }
    switch (bit_width(scalar)) {
        case 8:
            return Extension::EXT_shader_subgroup_extended_types_int8;
        case 16:
            return Extension::EXT_shader_subgroup_extended_types_int16;
        case 64:
            return Extension::EXT_shader_subgroup_extended_types_int64;
        default:
            return Extension::None;
    }
}

bool check_value_type(Context& context, const Identifier& name, const Signature& signature, const Expression& value) {
    const Extension extension = extended_types_extension(value.type->scalar);
    if (extension == Extension::None || signature.smallest_n != 1) {
        return true;
    }
    return context.require(with(extension), name.span,
                           diag::format_text(context.arena, "'{}' of '{}'", name.text, context.spell(value.type)));
}

bool check_cluster_size(Context& context, const Expression* size) {
    // A specialization constant's value is not known yet.
    const int64_t value = integer_value(size).value_or(1);
    if (value > 0 && std::has_single_bit(static_cast<uint64_t>(value))) {
        return true;
    }
    context.report(cluster_size, size->span, value);
    return false;
}

bool check_broadcast(Context& context, const Identifier& name, const Expression& id) {
    if (id.constness != Constness::Runtime || context.language.spirv_version >= 0x10500) {
        return true;
    }
    context.report(variable_broadcast, id.span, name.text);
    return false;
}

}  // namespace

bool check_subgroup_call(Context& context, const Identifier& name, const Signature& signature, Expressions arguments) {
    if (arguments.empty()) {
        return true;
    }
    if (!check_value_type(context, name, signature, *arguments[0])) {
        return false;
    }
    switch (signature.intrinsic) {
        case Intrinsic::SubgroupBroadcast:
        case Intrinsic::SubgroupQuadBroadcast:
            return check_broadcast(context, name, *arguments[1]);
        case Intrinsic::SubgroupQuadAll:
        case Intrinsic::SubgroupQuadAny:
            return context.require(with(Extension::KHR_shader_subgroup_vote), name.span,
                                   diag::format_text(context.arena, "'{}'", name.text));
        default:
            return !parameters_of(signature).back().must_be_constant || check_cluster_size(context, arguments.back());
    }
}

}  // namespace sheen::front
