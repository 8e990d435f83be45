#include "front/interface/spirv_variables.h"

#include <cstdint>
#include <optional>
#include <string_view>

#include "front/check/nodes.h"
#include "front/interface/layout_table.h"
#include "front/interface/varyings.h"

namespace sheen::front {
namespace {

constexpr diag::Error spirv_variable_layout{
    "spirv-variable-layout", "only 'location', 'set' and 'binding', each with a constant from 0 to {}, apply here"};
constexpr diag::Error spirv_storage_class_not_global{"spirv-storage-class-not-global",
                                                     "no global variable can have the storage class {}"};

/// SPIR-V 1.6, section 3.7.
enum class StorageClass : uint32_t {
    Uniform = 2,
    Function = 7,
    Generic = 8,
    PushConstant = 9,
    StorageBuffer = 12,
    ShaderRecordBuffer = 5343,
    PhysicalStorageBuffer = 5349,
};

OptionalNumber* find_number(Layout& layout, std::string_view name) {
    if (name == "location") {
        return &layout.location;
    }
    if (name == "set") {
        return &layout.set;
    }
    return name == "binding" ? &layout.binding : nullptr;
}

void read_numbers(Context& context, Layout& layout, const DeclaredQualifiers& declared) {
    for (const LayoutItem& item : declared.layout) {
        OptionalNumber* number = find_number(layout, item.name.text);
        const std::optional<int64_t> value = item.value != nullptr ? integer_value(item.value) : std::nullopt;
        if (number != nullptr && value && *value >= 0 && *value <= last_written_location) {
            *number = static_cast<uint32_t>(*value);
        } else if (item.value == nullptr || !item.value->is_error()) {
            context.report(spirv_variable_layout, item.name.span, last_written_location);
        }
    }
    if (layout.binding) {
        layout.set = layout.set.value_or(0);
    }
}

}  // namespace

bool has_spirv_interface(const Qualifiers& qualifiers) {
    return spirv_storage_class(qualifiers) != nullptr ||
           (is_varying(qualifiers.storage) && has_decoration(qualifiers.spirv, SpirvDecoration::BuiltIn));
}

void check_spirv_variable(Context& context, Variable& variable, const DeclaredQualifiers& declared) {
    Qualifiers& qualifiers = variable.qualifiers;
    read_numbers(context, qualifiers.layout, declared);
    const SpirvClause* clause = spirv_storage_class(qualifiers);
    if (clause == nullptr) {
        check_varying_modifiers(context, qualifiers, declared.span);
        return;
    }
    restrict_modifiers(context, qualifiers.modifiers, memory_modifiers | Modifiers{Modifier::Precise}, declared.span,
                       "a variable with a 'spirv_storage_class'");
    const auto storage = static_cast<StorageClass>(clause->number);
    if (storage == StorageClass::Function || storage == StorageClass::Generic ||
        storage == StorageClass::PhysicalStorageBuffer) {
        context.report(spirv_storage_class_not_global, clause->span, clause->number);
    }
}

bool is_laid_out_class(const SpirvClause& storage_class) {
    const auto storage = static_cast<StorageClass>(storage_class.number);
    return storage == StorageClass::Uniform || storage == StorageClass::PushConstant ||
           storage == StorageClass::StorageBuffer || storage == StorageClass::ShaderRecordBuffer;
}

}  // namespace sheen::front
