#pragma once

#include <cassert>
#include <cstddef>
#include <span>

#include "lower/context.h"

namespace sheen::lower {

/// The decorations of one declaration.
class DecorationList {
public:
    void add(spirv::Decoration kind, OptionalNumber value = {}) {
        assert(size_ < capacity);
        items_[size_] = {kind, value};
        ++size_;
    }

    /// Adds nothing if there is no value.
    void add_number(spirv::Decoration kind, OptionalNumber value) {
        if (value) {
            add(kind, value);
        }
    }

    std::span<const ir::Decoration> view() const {
        return {items_, size_};
    }

private:
    static constexpr size_t capacity = 24;
    ir::Decoration items_[capacity];
    size_t size_ = 0;
};

void decorate_global(Context& context, const front::Variable& variable, DecorationList& decorations);
void decorate_member(Context& context, const front::Member& member, bool is_in_block, DecorationList& decorations);
void decorate_memory(const Context& context, front::Modifiers modifiers, DecorationList& decorations);

/// Whether SPIR-V's RelaxedPrecision applies to something of this type and precision.
bool is_relaxed(const front::Type* type, front::Precision precision);

}  // namespace sheen::lower
