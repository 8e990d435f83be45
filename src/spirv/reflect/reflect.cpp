#include "spirv/reflect/reflect.h"

#include <algorithm>

#include "base/sort.h"
#include "spirv/reflect/entry_points.h"

namespace sheen::spirv {
namespace {

using reflection::SpecializationConstant;

SpecializationConstant describe_constant(reflect::Context& context, const SpecializableConstant& constant) {
    const ResultId type_id = context.module.definition(constant.spirv_id).type;
    const reflection::ScalarType type = reflect::scalar_type_of(context.module.definition(type_id));
    const uint64_t mask = UINT64_MAX >> (64 - bit_width(constant.kind));
    return {
        .spirv_id = constant.spirv_id,
        .constant_id = constant.constant_id,
        .name = context.keep(constant.name),
        .type = type,
        .size = reflect::size_of(type),
        .default_bits = constant.default_value.bits & mask,
        .bits = constant.value.bits & mask,
    };
}

/// Of several constants with one `constant_id`, the first that has a name stands for all.
std::span<const SpecializationConstant> describe_constants(reflect::Context& context) {
    const std::span<SpecializableConstant> sorted = context.scratch.copy(context.constants.specializable());
    sort(sorted, [](const auto& left, const auto& right) {
        return std::pair(left.constant_id, left.name.empty()) < std::pair(right.constant_id, right.name.empty());
    });
    const auto end = std::unique(sorted.begin(), sorted.end(), [](const auto& left, const auto& right) {
        return left.constant_id == right.constant_id;
    });
    const auto described = context.make_array<SpecializationConstant>(static_cast<size_t>(end - sorted.begin()));
    for (size_t index = 0; index < described.size(); ++index) {
        described[index] = describe_constant(context, sorted[index]);
    }
    return described;
}

reflection::Module describe_module(reflect::Context& context) {
    Outline outline(context.scratch, context.module);
    reflect::Types types(context);
    reflect::Blocks blocks(context, types);
    reflect::Flow flow(context, blocks);
    reflect::Resources resources(context, types, blocks, flow);
    reflect::Usage usage(context, outline, flow);

    reflection::Module result = {.spirv_version = context.module.header().version};
    result.entry_points = describe_entry_points(context, types, outline, usage, resources);
    result.specialization_constants = describe_constants(context);
    resources.finish(result);
    return result;
}

}  // namespace

reflection::Module reflect_module(Arena& scratch, Arena& storage, diag::Diagnostics& diagnostics,
                                  std::span<const uint32_t> words, const ReflectOptions& options) {
    const std::optional<ModuleView> module = ModuleView::read(scratch, diagnostics, words, ReadDepth::Instructions);
    if (!module) {
        return {};
    }
    const Annotations annotations(scratch, *module);
    const Constants constants(scratch, diagnostics, *module, annotations, options.values);
    if (!options.allow_unknown_constants) {
        report_unknown_constants(scratch, diagnostics, options.values, constants.specializable());
    }
    if (diagnostics.has_errors()) {
        return {};
    }
    reflect::Context context(scratch, storage, diagnostics, *module, annotations, constants);
    return describe_module(context);
}

}  // namespace sheen::spirv
