#pragma once

#include "spirv/binary/annotations.h"
#include "spirv/binary/module_view.h"
#include "spirv/binary/outline.h"

namespace sheen::spirv {

/// A module with the indexes that both the validator and the lifter need, so that they are made once.
struct IndexedModule {
    IndexedModule(Arena& arena, const ModuleView& given)
        : view(given), annotations(arena, view), outline(arena, view) {}
    IndexedModule(const IndexedModule&) = delete;
    IndexedModule& operator=(const IndexedModule&) = delete;

    /// Reads the operands too. Reports a malformed module, and returns null. The result lives in the arena.
    static IndexedModule* read(Arena& arena, diag::Diagnostics& diagnostics, std::span<const uint32_t> words) {
        const std::optional<ModuleView> view = ModuleView::read(arena, diagnostics, words, ReadDepth::Operands);
        return view ? new (arena.allocate(sizeof(IndexedModule))) IndexedModule(arena, *view) : nullptr;
    }

    const ModuleView view;
    const Annotations annotations;
    Outline outline;
};

}  // namespace sheen::spirv
