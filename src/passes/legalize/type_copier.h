#pragma once

#include <span>

#include "ir/module.h"
#include "layout/layout.h"

// Types of one stage of a program, as another stage needs them. They are numbers, and arrays and structs of those.

namespace sheen::passes {

/// Makes the types of one module in another, which may be the same.
class TypeCopier {
public:
    enum class Layout : uint8_t { None, Std140 };

    TypeCopier(const ir::Module& source, ir::Module& target, Layout layout);

    ir::TypeId copy(ir::TypeId type) {
        return copy_with_extent(type).type;
    }

    /// With a layout, the member gets the next place of `placer`.
    ir::Member copy_member(const ir::Member& member, layout::StructPlacer& placer);

private:
    struct Copy {
        ir::TypeId type;
        layout::Extent extent;
        uint32_t matrix_stride = 0;
    };

    Copy copy_with_extent(ir::TypeId id);
    Copy copy_numeric(const ir::Type& type);
    Copy copy_array(ir::TypeId id);
    Copy copy_struct(const ir::Struct& structure);

    const ir::Module* source_;
    ir::Module* target_;
    bool is_laid_out_;
    std::span<Copy> copies_;  ///< By type of the source.
};

/// Names do not count.
bool have_same_shape(const ir::Module& module, ir::TypeId type, const ir::Module& other_module, ir::TypeId other_type);

}  // namespace sheen::passes
