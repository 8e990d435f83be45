#include "front/interface/ray_data.h"

#include <span>
#include <string_view>

#include "front/dialects/ray_gates.h"
#include "front/interface/layout_table.h"
#include "front/interface/state.h"
#include "front/interface/varyings.h"

namespace sheen::front {

/// The variables of one kind. Incoming and outgoing ones share their locations.
struct RayDataKind {
    ArenaVector<Variable*> by_location;
    const Variable* incoming = nullptr;
    bool has_errors = false;  ///< A declaration was refused, and its location may be missing.
};

struct RayData {
    RayDataKind payloads;
    RayDataKind callable_data;
    RayDataKind hit_attributes;
};

namespace {

constexpr diag::Error ray_data_type{"ray-data-type", "'{}' cannot be '{}': it is or holds {}"};
constexpr diag::Error ray_data_repeated{"ray-data-repeated", "a shader can have only one '{}' variable or block"};
constexpr diag::Error ray_location_reused{"ray-location-reused", "'{}' has the location {}, as '{}' has"};
constexpr diag::Error ray_data_missing{"ray-data-missing", "no '{}' with 'layout(location = {})' has been declared"};
constexpr diag::Error shader_record_descriptor{"shader-record-descriptor", "a shader record has no '{}'"};
constexpr diag::Error shader_record_array{"shader-record-array", "a shader record block cannot be an array"};
constexpr diag::Error shader_record_unsized{"shader-record-unsized",
                                            "'{}' needs a size: Vulkan allows no run-time array in a shader record"};

RayDataKind& kind_of(Context& context, Storage storage) {
    RayData*& data = context.interface_state->ray_data;
    if (data == nullptr) {
        data = context.arena.make(RayData());
    }
    if (storage == Storage::HitAttribute) {
        return data->hit_attributes;
    }
    const bool is_payload = storage == Storage::RayPayload || storage == Storage::IncomingRayPayload;
    return is_payload ? data->payloads : data->callable_data;
}

StageSet stages_with(Storage storage) {
    switch (storage) {
        case Storage::RayPayload:
            return tracing_stages;
        case Storage::IncomingRayPayload:
            return hit_stages | StageSet{ShaderStage::Miss};
        case Storage::CallableData:
            return calling_stages;
        case Storage::IncomingCallableData:
            return {ShaderStage::Callable};
        default:
            return primitive_stages;
    }
}

bool check_type(Context& context, const Variable& variable) {
    const Contents contents = contents_of(variable.type);
    if (!contents.has_any({Content::Opaque, Content::UnsizedArray})) {
        return true;
    }
    const Identifier& name = display_name(variable);
    context.report(ray_data_type, name.span, name.text, spell(variable.qualifiers.storage),
                   contents.has(Content::Opaque) ? "an opaque type" : "an array without a size");
    return false;
}

/// Makes `variable` the only one of its storage.
void claim_only(Context& context, const Variable*& first, const Variable& variable) {
    if (first == nullptr) {
        first = &variable;
        return;
    }
    context.report(ray_data_repeated, display_name(variable).span, spell(variable.qualifiers.storage))
        .note(display_name(*first).span, "the first one is here");
}

bool claim_location(Context& context, RayDataKind& kind, Variable& variable, uint32_t location) {
    while (kind.by_location.size() <= location) {
        kind.by_location.push_back(context.arena, nullptr);
    }
    Variable*& owner = kind.by_location[location];
    if (owner == nullptr) {
        owner = &variable;
        return true;
    }
    const Identifier& name = display_name(variable);
    const Identifier& earlier = display_name(*owner);
    context.report(ray_location_reused, name.span, name.text, location, earlier.text)
        .note(earlier.span, "'{}' is declared here", earlier.text);
    return false;
}

}  // namespace

// The location only links a call to its variable, so it is not kept in the variable's layout. Like glslc, this lets
// a variable that no call names do without one.
void check_ray_data(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    const Storage storage = variable.qualifiers.storage;
    RayDataKind& kind = kind_of(context, storage);
    const std::string_view word = diag::format_text(context.arena, "'{}'", spell(storage));
    if (!context.require(always.in(stages_with(storage)), declared.span, word) || !check_type(context, variable)) {
        kind.has_errors = true;
        return;
    }
    const LayoutPlace place = storage == Storage::HitAttribute ? LayoutPlace::HitAttribute : LayoutPlace::RayData;
    restrict_modifiers(context, variable.qualifiers.modifiers, {Modifier::Precise}, declared.span, describe(place));
    const LayoutSettings settings = read_layout(context, declared, place);
    kind.has_errors = kind.has_errors || settings.has_errors();
    const LayoutSetting* location = settings.find(LayoutKey::Location);
    if (location != nullptr && !claim_location(context, kind, variable, location->value)) {
        return;
    }
    if (storage != Storage::RayPayload && storage != Storage::CallableData) {
        claim_only(context, kind.incoming, variable);
    }
}

void check_ray_data_block(Context& context, Variable& variable, const DeclaredBlock& block) {
    check_ray_data(context, variable, block.qualifiers);
    const std::span<Member> members = block_of(variable)->members;
    for (size_t index = 0; index < members.size(); ++index) {
        const DeclaredQualifiers& declared = block.members[index].qualifiers;
        Modifiers& modifiers = members[index].qualifiers.modifiers;
        restrict_modifiers(context, modifiers, {Modifier::Precise}, declared.span,
                           describe(LayoutPlace::RayDataMember));
        modifiers |= variable.qualifiers.modifiers;
        read_layout(context, declared, LayoutPlace::RayDataMember);
    }
}

Variable* find_ray_data(Context& context, Storage outgoing, int64_t location, Span span) {
    const RayDataKind& kind = kind_of(context, outgoing);
    const bool is_in_range = location >= 0 && location < int64_t{kind.by_location.size()};
    Variable* variable = is_in_range ? kind.by_location[static_cast<uint32_t>(location)] : nullptr;
    if (variable == nullptr && !kind.has_errors) {
        context.report(ray_data_missing, span, spell(outgoing), location);
    }
    return variable;
}

void make_shader_record(Context& context, Variable& variable, const LayoutSettings& settings) {
    variable.qualifiers.storage = Storage::ShaderRecord;
    for (const LayoutKey key : {LayoutKey::Set, LayoutKey::Binding}) {
        if (const LayoutSetting* setting = settings.find(key)) {
            context.report(shader_record_descriptor, setting->word.span, setting->word.text);
            break;
        }
    }
    if (variable.type->is_array()) {
        context.report(shader_record_array, variable.name.span);
    }
    for (const Member& member : block_of(variable)->members) {
        if (member.type->is_array() && member.type->length->kind == LengthKind::Runtime) {
            context.report(shader_record_unsized, member.name.span, member.name.text);
        }
    }
    claim_only(context, context.interface_state->shader_record, variable);
}

bool declare_primitive_culling(Context& context, const DeclaredQualifiers& declared) {
    bool is_named = false;
    for (const LayoutItem& item : declared.layout) {
        is_named = is_named || item.name.text == "primitive_culling";
    }
    if (!is_named || declared.storage != Storage::Local) {
        return false;
    }
    read_layout(context, declared, LayoutPlace::Alone);
    context.unit.stage_layout.primitive_culling = true;
    return true;
}

}  // namespace sheen::front
