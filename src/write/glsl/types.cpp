#include "write/glsl/types.h"

#include <array>

#include "base/fixed_text.h"
#include "eval/scalar_words.h"
#include "passes/legalize/rewriting.h"
#include "write/glsl/bodies.h"
#include "write/glsl/features.h"
#include "write/glsl/spelling.h"
#include "write/glsl/state.h"

namespace sheen::write::glsl {
namespace {

using ir::TypeId;
using ir::TypeKind;
using spirv::Decoration;
using spirv::Dim;

/// By `ScalarKind`.
constexpr Feature scalar_features[scalar_kind_count] = {
    Feature::Always,  Feature::Int8,     Feature::Int8,    Feature::Int16, Feature::Int16,
    Feature::Always,  Feature::Unsigned, Feature::Int64,   Feature::Int64, Feature::Always,
    Feature::Float16, Feature::Always,   Feature::Float64,
};

struct DimensionRow {
    FixedText<7> name;
    Feature feature = Feature::Always;
};

/// By `Dim`.
constexpr DimensionRow dimension_rows[] = {
    {"1D", Feature::Textures1D},
    {"2D"},
    {"3D", Feature::Textures3D},
    {"Cube"},
    {"2DRect", Feature::RectangleTextures},
    {"Buffer", Feature::BufferTextures},
};

struct QualifierRow {
    Decoration decoration;
    FixedText<10> word;
};

constexpr QualifierRow memory_rows[] = {
    {Decoration::Coherent, "coherent "},     {Decoration::Volatile, "volatile "},
    {Decoration::Restrict, "restrict "},     {Decoration::NonWritable, "readonly "},
    {Decoration::NonReadable, "writeonly "},
};

/// By `ScalarKind`: what the name of a vector or a matrix starts with, and the name of the scalar.
constexpr auto stems = [] {
    std::array<std::array<FixedText<15>, 2>, scalar_kind_count> table = {};
    for (size_t index = 0; index < table.size(); ++index) {
        table[index] = {FixedText<15>(scalar_words[index].prefix.view()),
                        FixedText<15>(scalar_words[index].scalar.view())};
    }
    return table;
}();

/// What follows the stem, by the count of a type and that of its element.
constexpr FixedText<7> shapes[4][4] = {
    {"", "", "", ""},
    {"vec2", "mat2", "mat2x3", "mat2x4"},
    {"vec3", "mat3x2", "mat3", "mat3x4"},
    {"vec4", "mat4x2", "mat4x3", "mat4"},
};

void write_numeric(Context& context, TypeId id) {
    const ir::Type& type = context.module.types[id];
    require_components(context, type);
    const TypeId elements[] = {type.element, id};
    const size_t is_scalar = type.kind == TypeKind::Scalar ? 1 : 0;
    context.out << stems[static_cast<size_t>(type.scalar)][is_scalar]
                << shapes[type.count - 1][context.module.types[elements[is_scalar]].count - 1];
}

void require_opaque(Context& context, const ir::Type& type) {
    const ir::ImageType& image = type.image;
    const auto require_if = [&](bool is_needed, Feature feature) {
        require(context, is_needed ? feature : Feature::Always);
    };
    const bool is_old_rectangle = image.dimension == Dim::Rect && is_essl100(context.target);
    require(context, is_old_rectangle ? Feature::RectangleTextures100
                                      : dimension_rows[static_cast<size_t>(image.dimension)].feature);
    require_if(type.scalar != ScalarKind::Float32, Feature::IntegerTextures);
    require_if(image.is_arrayed, image.dimension == Dim::Cube ? Feature::CubeArrays : Feature::ArrayTextures);
    require_if(image.is_multisampled, image.is_arrayed ? Feature::MultisampleArrays : Feature::MultisampleTextures);
    require_if(image.is_depth, image.dimension == Dim::D2 ? Feature::ShadowSamplers : Feature::CubeShadowSamplers);
    require_if(image.is_storage, Feature::Images);
    require_if(image.is_storage && image.is_multisampled, Feature::MultisampleImages);
    if (bit_width(type.scalar) != 32) {
        refuse(context, "textures and images whose texels do not have 32 bits");
    }
}

void write_opaque(Context& context, const ir::Type& type) {
    const ir::ImageType& image = type.image;
    if (static_cast<size_t>(image.dimension) >= std::size(dimension_rows) ||
        (type.kind == TypeKind::Image && !image.is_storage)) {
        refuse(context, "textures without a sampler in this place");
        return;
    }
    if (image.is_external) {
        require(context, is_essl100(context.target) ? Feature::ExternalTextures100 : Feature::ExternalTextures);
        context.out << "samplerExternalOES";
        return;
    }
    require_opaque(context, type);
    context.out << words_of(type.scalar).prefix.view() << (image.is_storage ? "image" : "sampler")
                << dimension_rows[static_cast<size_t>(image.dimension)].name.view()
                << (image.is_multisampled ? "MS" : "") << (image.is_arrayed ? "Array" : "")
                << (image.is_depth && !image.is_storage ? "Shadow" : "");
}

void write_element_type(Context& context, TypeId id) {
    const ir::Type& type = context.module.types[id];
    switch (type.kind) {
        case TypeKind::Void:
            context.out << "void";
            break;
        case TypeKind::Scalar:
        case TypeKind::Vector:
        case TypeKind::Matrix:
            write_numeric(context, id);
            break;
        case TypeKind::Struct:
            if (type.structure->role != ir::StructRole::Plain) {
                refuse(context, "whole blocks as values");
            }
            context.out << context.state.structs[id.index()].name;
            break;
        case TypeKind::Image:
        case TypeKind::SampledImage:
            write_opaque(context, type);
            break;
        default:
            refuse(context, type.kind == TypeKind::Sampler ? "samplers without a texture in this place" : "pointers");
            break;
    }
}

/// The header makes `highp` the default for numbers. Opaque types have a lower default, or none.
void write_precision(Context& context, const ir::Type& type, bool is_relaxed) {
    if (!context.target.is_es) {
        return;
    }
    const bool is_opaque = type.kind == TypeKind::Image || type.kind == TypeKind::SampledImage;
    const bool is_number = type.count != 0 && type.scalar != ScalarKind::Bool && bit_width(type.scalar) == 32;
    if (is_opaque || (is_number && is_relaxed)) {
        context.out << (is_relaxed ? "mediump " : "highp ");
    }
}

void declare_struct(Context& context, TypeId id, const ir::Struct& structure) {
    const StructNames& names = context.state.structs[id.index()];
    context.out.separate();
    context.out << "struct " << names.name;
    context.out.open_brace();
    for (size_t index = 0; index < structure.members.size(); ++index) {
        const ir::Member& member = structure.members[index];
        context.out.begin_line();
        write_typed_name(context, member.type, names.members[index], is_relaxed(member));
        context.out << ";\n";
    }
    context.out.close_brace() << ";\n\n";
}

}  // namespace

bool has_components(const Context& context, const ir::Type& type) {
    return is_core(context.target, scalar_features[static_cast<size_t>(type.scalar)]) &&
           is_core(context.target, Feature::NonSquareMatrices);
}

void require_components(Context& context, const ir::Type& type) {
    if (has_components(context, type) || type.count == 0) [[likely]] {
        return;
    }
    require(context, scalar_features[static_cast<size_t>(type.scalar)]);
    if (type.kind == TypeKind::Matrix && context.module.types[type.element].count != type.count) {
        require(context, Feature::NonSquareMatrices);
    }
}

void write_dimensions(Context& context, TypeId type) {
    const ir::Module& module = context.module;
    for (; module.types[type].kind == TypeKind::Array; type = module.types[type].element) {
        if (module.types[module.types[type].element].kind == TypeKind::Array) {
            require(context, Feature::ArraysOfArrays);
        }
        const ir::ValueId length = module.types[type].length;
        context.out << '[';
        if (length && module.is_constant(length)) {
            context.out << module.scalar(length).bits;
        } else if (length) {
            write_value(context, length);
        }
        context.out << ']';
    }
}

void write_type(Context& context, TypeId type) {
    if (context.module.types[type].kind != TypeKind::Array) {
        write_element_type(context, type);
        return;
    }
    require(context, Feature::ArrayValues);
    write_element_type(context, context.module.types.innermost_element(type));
    write_dimensions(context, type);
}

void write_typed_name(Context& context, TypeId type, std::string_view name, bool is_relaxed) {
    const TypeId element = context.module.types.innermost_element(type);
    write_precision(context, context.module.types[element], is_relaxed);
    if (name.empty()) {
        write_type(context, type);
        return;
    }
    write_element_type(context, element);
    context.out << ' ' << name;
    write_dimensions(context, type);
}

void write_declarator(Context& context, TypeId type, std::string_view name, ir::Flags flags, ir::ValueId value) {
    const ir::Type& shape = context.module.types[type];
    if (shape.kind == TypeKind::Pointer) {
        context.out << "atomic_uint " << name;
        write_dimensions(context, shape.element);
        return;
    }
    if (flags.has(ir::Flag::Precise)) {
        require(context, Feature::Precise);
        context.out << "precise ";
    }
    if (value && context.module.types[context.module.types.innermost_element(type)].kind == TypeKind::Image) {
        write_memory_qualifiers(context, context.module.declaration(value));
    }
    write_typed_name(context, type, name, flags.has(ir::Flag::Relaxed));
}

void write_memory_qualifiers(Context& context, const ir::Declaration* declaration, const ir::Declaration* inherited) {
    if (declaration == nullptr) {
        return;
    }
    for (const QualifierRow& row : memory_rows) {
        if (passes::has_decoration(declaration, row.decoration) && !passes::has_decoration(inherited, row.decoration)) {
            context.out << row.word.view();
        }
    }
}

void declare_structs(Context& context, TypeId type) {
    const ir::Types& types = context.module.types;
    while (types[type].kind == TypeKind::Array || types[type].kind == TypeKind::Pointer) {
        type = types[type].element;
    }
    if (types[type].kind != TypeKind::Struct || context.state.structs[type.index()].is_declared) {
        return;
    }
    context.state.structs[type.index()].is_declared = true;
    const ir::Struct& structure = *types[type].structure;
    for (const ir::Member& member : structure.members) {
        declare_structs(context, member.type);
    }
    if (structure.role == ir::StructRole::Plain) {
        declare_struct(context, type, structure);
    }
}

bool is_relaxed(const ir::Member& member) {
    return passes::has_decoration(&member.declaration, Decoration::RelaxedPrecision);
}

}  // namespace sheen::write::glsl
