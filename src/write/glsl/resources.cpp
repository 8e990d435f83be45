#include "write/glsl/resources.h"

#include <algorithm>

#include "base/fixed_text.h"
#include "passes/analysis/walk.h"
#include "passes/legalize/rewriting.h"
#include "write/glsl/bodies.h"
#include "write/glsl/features.h"
#include "write/glsl/layout_list.h"
#include "write/glsl/state.h"
#include "write/glsl/types.h"

namespace sheen::write::glsl {
namespace {

using ir::ValueId;
using passes::decoration_value;
using passes::has_decoration;
using spirv::Decoration;
using spirv::StorageClass;

/// By `spirv::ImageFormat`.
constexpr FixedText<15> format_names[] = {
    "",          "rgba32f",      "rgba16f",
    "r32f",      "rgba8",        "rgba8_snorm",
    "rg32f",     "rg16f",        "r11f_g11f_b10f",
    "r16f",      "rgba16",       "rgb10_a2",
    "rg16",      "rg8",          "r16",
    "r8",        "rgba16_snorm", "rg16_snorm",
    "rg8_snorm", "r16_snorm",    "r8_snorm",
    "rgba32i",   "rgba16i",      "rgba8i",
    "r32i",      "rg32i",        "rg16i",
    "rg8i",      "r16i",         "r8i",
    "rgba32ui",  "rgba16ui",     "rgba8ui",
    "r32ui",     "rgb10_a2ui",   "rg32ui",
    "rg16ui",    "rg8ui",        "r16ui",
    "r8ui",      "r64ui",        "r64i",
};

void add_format(Context& context, LayoutList& layout, const ir::Declaration* declaration, spirv::ImageFormat format) {
    const bool is_write_only = has_decoration(declaration, Decoration::NonReadable);
    if (format == spirv::ImageFormat::Unknown) {
        require(context, Feature::ImagesWithoutFormat);
        require(context, is_write_only || context.target.is_es ? Feature::Always : Feature::LoadsWithoutFormat);
        return;
    }
    const std::string_view name = format_names[static_cast<size_t>(format)].view();
    layout.add(name);
    if (name.starts_with("r32")) {
        return;
    }
    if (!name.starts_with("rgba") || name == "rgba16" || name == "rgba16_snorm") {
        require(context, Feature::AllImageFormats);
    } else if (!is_write_only && !has_decoration(declaration, Decoration::NonWritable)) {
        require(context, Feature::ReadWriteImages);
    }
}

void add_binding(Context& context, LayoutList& layout, const ir::Declaration* declaration) {
    if (is_core(context.target, Feature::Bindings)) {
        layout.add("binding", decoration_value(declaration, Decoration::Binding));
    }
}

void declare_counter(Context& context, ValueId id) {
    const ir::Declaration* declaration = context.module.declaration(id);
    require(context, Feature::AtomicCounters);
    LayoutList layout(context.out);
    layout.add("binding", decoration_value(declaration, Decoration::Binding).value_or(0));
    layout.add("offset", decoration_value(declaration, Decoration::Offset));
    layout.close();
    context.out << "uniform atomic_uint " << context.names[id];
    write_dimensions(context, context.module.type_of(id).element);
    context.out << ";\n";
}

void declare_uniform(Context& context, ValueId id) {
    const ir::Module& module = context.module;
    const ir::Declaration* declaration = module.declaration(id);
    const ir::Type& content = module.types[passes::innermost_content(module, id)];
    LayoutList layout(context.out);
    if (is_core(context.target, Feature::UniformLocations)) {
        layout.add("location", decoration_value(declaration, Decoration::Location));
    }
    if (content.kind == ir::TypeKind::Image || content.kind == ir::TypeKind::SampledImage) {
        add_binding(context, layout, declaration);
    }
    if (content.image.is_storage) {
        add_format(context, layout, declaration, content.image.format);
    }
    layout.close();
    write_memory_qualifiers(context, content.image.is_storage ? declaration : nullptr);
    context.out << "uniform ";
    write_typed_name(context, module.type_of(id).element, context.names[id], module[id].flags.has(ir::Flag::Relaxed));
    if (!module[id].operands.empty()) {
        require(context, Feature::UniformInitializers);
        context.out << " = ";
        write_value(context, module[id].operands[0].value());
    }
    context.out << ";\n";
}

/// The names say which bytes they fill, so they are the same in each stage.
void write_padding(Context& context, std::string_view block, const PlacedMember& placed) {
    for (uint32_t offset = placed.padding_start; offset < placed.padding_end;) {
        const uint32_t vectors = offset % 16 == 0 ? (placed.padding_end - offset) / 16 : 0;
        context.out.begin_line() << (vectors == 0 ? "float " : "vec4 ") << block << "_padding" << offset;
        if (vectors > 1) {
            context.out << '[' << vectors << ']';
        }
        context.out << ";\n";
        offset += vectors == 0 ? 4 : 16 * vectors;
    }
}

/// The decorations that no member states: all have them, the variable has them, or they are forbidden.
ir::Declaration common_decorations(Context& context, const ir::Declaration* variable, const ir::Struct& block,
                                   const ir::Declaration& forbidden) {
    ArenaVector<ir::Decoration> common;
    for (const Decoration kind : {Decoration::Coherent, Decoration::Volatile, Decoration::Restrict,
                                  Decoration::NonWritable, Decoration::NonReadable}) {
        const auto has_it = [&](const ir::Member& member) {
            return has_decoration(&member.declaration, kind);
        };
        if (has_decoration(&forbidden, kind) || has_decoration(variable, kind) ||
            std::all_of(block.members.begin(), block.members.end(), has_it)) {
            common.push_back(context.arena, {kind});
        }
    }
    return {.decorations = common.span()};
}

/// GLSL spells an atomic load or store as a function that both reads and writes, so a buffer with one cannot say these.
ir::Declaration forbidden_decorations(const Usage& buffer) {
    static constexpr ir::Decoration one_way[] = {{Decoration::NonWritable}, {Decoration::NonReadable}};
    return buffer.has_atomic_load_or_store ? ir::Declaration{.decorations = one_way} : ir::Declaration();
}

void declare_block(Context& context, ValueId id) {
    const ir::Module& module = context.module;
    const ir::TypeId type = passes::innermost_content(module, id);
    const ir::Struct& block = *module.types[type].structure;
    const StructNames& names = context.state.structs[type.index()];
    const BlockLayout& placement = *context.state.layouts[id.index()];
    const bool is_storage = module.type_of(id).storage == StorageClass::StorageBuffer;
    const ir::Declaration forbidden = forbidden_decorations(context.state.usage[id.index()]);
    const ir::Declaration common =
        is_storage ? common_decorations(context, module.declaration(id), block, forbidden) : ir::Declaration();
    require(context, is_storage ? Feature::StorageBlocks : Feature::UniformBlocks);
    context.out.separate();
    LayoutList layout(context.out);
    layout.add(placement.is_std430 ? "std430" : "std140");
    add_binding(context, layout, module.declaration(id));
    layout.close();
    write_memory_qualifiers(context, is_storage ? &common : nullptr, &forbidden);
    context.out << (is_storage ? "buffer " : "uniform ") << names.name;
    context.out.open_brace();
    for (const PlacedMember& placed : placement.members) {
        const ir::Member& member = block.members[placed.index];
        write_padding(context, names.name, placed);
        LayoutList member_layout(context.out.begin_line());
        member_layout.add("offset", placed.offset);
        if (placed.is_row_major) {
            member_layout.add("row_major");
        }
        member_layout.close();
        write_memory_qualifiers(context, is_storage ? &member.declaration : nullptr, &common);
        write_typed_name(context, member.type, names.members[placed.index], is_relaxed(member));
        context.out << ";\n";
    }
    context.out.close_brace() << (context.names[id].empty() ? "" : " ") << context.names[id];
    write_dimensions(context, module.type_of(id).element);
    context.out << ";\n\n";
}

}  // namespace

void declare_resource(Context& context, ValueId id) {
    const ir::Type& pointer = context.module.type_of(id);
    const ir::Type& content = context.module.types[pointer.element];
    if (content.kind == ir::TypeKind::Array && !content.length) {
        refuse(context, "arrays of resources without a size");
    }
    if (pointer.storage == StorageClass::AtomicCounter) {
        declare_counter(context, id);
    } else if (pointer.storage == StorageClass::UniformConstant) {
        declare_uniform(context, id);
    } else {
        declare_block(context, id);
    }
}

}  // namespace sheen::write::glsl
