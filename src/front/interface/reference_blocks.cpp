#include "front/interface/reference_blocks.h"

#include <algorithm>

#include "front/check/declarations.h"
#include "front/interface/instances.h"

namespace sheen::front {
namespace {

constexpr diag::Error block_without_members{
    "block-without-members", "the block '{}' needs members; only a 'buffer_reference' can be declared ahead"};

constexpr uint32_t default_alignment = 16;

/// The block of the reference type that has this name already, or null.
Struct* find_referent(const Context& context, const Identifier& name) {
    const Symbol* symbol = context.scopes.find(name.id);
    const bool is_reference = symbol != nullptr && symbol->kind == SymbolKind::Struct && symbol->type->is_reference();
    return is_reference ? symbol->type->element->structure : nullptr;
}

Struct* declare_referent(Context& context, const Identifier& name) {
    const Type* block = context.unit.make_struct(context.arena, name, {}, true);
    const Type* reference =
        context.arena.make(Type{.kind = TypeKind::Reference, .scalar = ScalarKind::Uint64, .element = block});
    declare(context, {.kind = SymbolKind::Struct, .name = name, .type = reference});
    block->structure->reference_alignment = default_alignment;
    return block->structure;
}

}  // namespace

bool has_buffer_reference(const DeclaredQualifiers& declared) {
    return std::any_of(declared.layout.begin(), declared.layout.end(),
                       [](const LayoutItem& item) { return item.name.text == "buffer_reference"; });
}

void declare_reference_ahead(Context& context, const DeclaredQualifiers& declared, const Identifier& name) {
    if (read_layout(context, declared, LayoutPlace::BufferBlock).lacks(LayoutKey::BufferReference)) {
        context.report(block_without_members, name.span, name.text);
    }
    if (find_referent(context, name) == nullptr) {
        declare_referent(context, name);
    }
}

void define_reference(Context& context, const Variable& instance, const LayoutSettings& settings) {
    const Struct& block = *block_of(instance);
    Struct* referent = find_referent(context, block.name);
    if (referent == nullptr || !referent->members.empty()) {
        referent = declare_referent(context, block.name);
    }
    // The two share their members, and with them their index and their layout.
    *referent = block;
    referent->is_read_only_reference = instance.qualifiers.has(Modifier::ReadOnly);
    const LayoutSetting* alignment = settings.find(LayoutKey::BufferReferenceAlign);
    referent->reference_alignment = alignment != nullptr ? alignment->value : default_alignment;
}

}  // namespace sheen::front
