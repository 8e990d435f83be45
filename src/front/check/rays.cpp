#include "front/check/rays.h"

#include <cstdint>
#include <optional>

#include "front/check/names.h"
#include "front/check/nodes.h"
#include "front/interface/ray_data.h"

namespace sheen::front {
namespace {

constexpr diag::Error ray_query_storage{"ray-query-storage",
                                        "the ray query '{}' cannot be '{}'; it is a plain local or global variable"};
constexpr diag::Error ray_query_initializer{
    "ray-query-initializer", "the ray query '{}' cannot have an initializer; call 'rayQueryInitializeEXT'"};
constexpr diag::Error acceleration_structure_address{
    "acceleration-structure-address",
    "an 'accelerationStructureEXT' is constructed from one 'uint64_t' or one 'uvec2'"};
constexpr diag::Error ray_argument_specialized{"ray-argument-specialized",
                                               "{} cannot depend on a specialization constant"};

bool resolve_location(Context& context, Storage outgoing, const Expression*& argument, const Type*& type) {
    const std::optional<int64_t> location = integer_value(argument);
    if (!location) {
        context.report(ray_argument_specialized, argument->span, "the location of the data to pass");
        return false;
    }
    Variable* variable = find_ray_data(context, outgoing, *location, argument->span);
    if (variable == nullptr) {
        return false;
    }
    variable->is_read = true;
    variable->is_written = true;
    argument = make_variable_use(context, *variable, argument->span);
    type = variable->type;
    return true;
}

}  // namespace

bool check_ray_query_variable(Context& context, const Declarator& declarator, Storage storage, bool is_initialized) {
    const Identifier& name = declarator.name;
    if (storage != Storage::Local && storage != Storage::Global) {
        context.report(ray_query_storage, name.span, name.text, spell(storage));
        return false;
    }
    if (is_initialized) {
        context.report(ray_query_initializer, name.span, name.text);
    }
    return !is_initialized;
}

const Expression* construct_acceleration_structure(Context& context, Expressions arguments, Span span) {
    const Type* address = arguments.size() == 1 ? arguments[0]->type : nullptr;
    if (address != numeric_type(ScalarKind::Uint64) && address != numeric_type(ScalarKind::Uint32, 2)) {
        context.report(acceleration_structure_address, span);
        return make_error(context, span);
    }
    auto* node = make_node<ConstructorExpression>(context, non_numeric_type(TypeKind::AccelerationStructure), span);
    node->arguments = arguments;
    add_operand(*node, *arguments[0]);
    node->constness = Constness::Runtime;
    return finish_node(context, node);
}

bool resolve_ray_arguments(Context& context, Intrinsic intrinsic, std::span<const Expression*> arguments,
                           std::span<const Type*> types) {
    if (intrinsic == Intrinsic::TraceRay || intrinsic == Intrinsic::ExecuteCallable) {
        const Storage outgoing = intrinsic == Intrinsic::TraceRay ? Storage::RayPayload : Storage::CallableData;
        return resolve_location(context, outgoing, arguments.back(), types.back());
    }
    const bool names_intersection = types.size() > 1 && types[1] == numeric_type(ScalarKind::Bool);
    if (names_intersection && arguments[1]->kind != ExpressionKind::Constant) {
        context.report(ray_argument_specialized, arguments[1]->span, "the argument 'committed'");
        return false;
    }
    return true;
}

}  // namespace sheen::front
