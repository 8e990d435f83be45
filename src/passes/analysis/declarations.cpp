#include "passes/analysis/declarations.h"

#include <algorithm>

namespace sheen::passes {

using ir::TypeKind;
using ir::ValueId;
using spirv::Decoration;

const ir::Decoration* find_decoration(std::span<const ir::Decoration> decorations, Decoration kind) {
    for (const ir::Decoration& decoration : decorations) {
        if (decoration.kind == kind) {
            return &decoration;
        }
    }
    return nullptr;
}

std::span<const ir::Decoration> decorations_on(const ir::Module& module, ValueId value) {
    const ir::Declaration* declaration = module.declaration(value);
    return declaration != nullptr ? declaration->decorations : std::span<const ir::Decoration>();
}

bool is_decorated(const ir::Module& module, ValueId value, Decoration kind) {
    return find_decoration(decorations_on(module, value), kind) != nullptr;
}

OptionalNumber decoration_number(std::span<const ir::Decoration> decorations, Decoration kind) {
    const ir::Decoration* decoration = find_decoration(decorations, kind);
    return decoration != nullptr ? decoration->value : OptionalNumber();
}

OptionalNumber decoration_number(const ir::Module& module, ValueId value, Decoration kind) {
    return decoration_number(decorations_on(module, value), kind);
}

bool has_decoration(const ir::Declaration* declaration, spirv::Decoration kind) {
    return declaration != nullptr && find_decoration(declaration->decorations, kind) != nullptr;
}

OptionalNumber decoration_value(const ir::Declaration* declaration, spirv::Decoration kind) {
    return declaration != nullptr ? decoration_number(declaration->decorations, kind) : OptionalNumber();
}

const ir::Struct* interface_block_of(const ir::Module& module, ValueId variable) {
    const ir::Struct* structure = module.types[module.types.innermost_element(pointee_of(module, variable))].structure;
    return structure != nullptr && structure->role != ir::StructRole::Plain ? structure : nullptr;
}

bool is_handle(const ir::Type& type) {
    return type.kind == TypeKind::Image || type.kind == TypeKind::SampledImage || type.kind == TypeKind::Sampler ||
           type.kind == TypeKind::AccelerationStructure;
}

}  // namespace sheen::passes
