// What stands outside HLSL's functions.

#include <algorithm>

#include "base/sort.h"
#include "passes/legalize/rewriting.h"
#include "write/hlsl/emitter.h"
#include "write/text/expressions.h"
#include "write/text/memory_qualifiers.h"

namespace sheen::write::hlsl {
namespace {

using ir::Native;
using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::BuiltIn;
using spirv::Decoration;
using spirv::ExecutionModel;
using spirv::StorageClass;
using text::ResourceKind;

/// Of the push constants, at b0, and of the built-ins that the host gives, at b1.
constexpr uint32_t own_space = 15;

enum Table : uint8_t { ConstantBuffers, ShaderResources, UnorderedAccesses, Samplers };

Table table_of(const text::Resource& resource) {
    if (resource.kind == ResourceKind::UniformBuffer || resource.kind == ResourceKind::Sampler) {
        return resource.kind == ResourceKind::Sampler ? Samplers : ConstantBuffers;
    }
    return resource.is_writable || resource.kind == ResourceKind::Image ? UnorderedAccesses : ShaderResources;
}

std::string_view semantic_of(BuiltIn builtin) {
    switch (builtin) {
        case BuiltIn::Position:
        case BuiltIn::FragCoord:
            return "SV_Position";
        case BuiltIn::VertexIndex:
            return "SV_VertexID";
        case BuiltIn::InstanceIndex:
            return "SV_InstanceID";
        case BuiltIn::ClipDistance:
            return "SV_ClipDistance0";
        case BuiltIn::CullDistance:
            return "SV_CullDistance0";
        case BuiltIn::Layer:
            return "SV_RenderTargetArrayIndex";
        case BuiltIn::ViewportIndex:
            return "SV_ViewportArrayIndex";
        case BuiltIn::ViewIndex:
            return "SV_ViewID";
        case BuiltIn::FrontFacing:
            return "SV_IsFrontFace";
        case BuiltIn::FragDepth:
            return "SV_Depth";
        case BuiltIn::FragStencilRefEXT:
            return "SV_StencilRef";
        case BuiltIn::SampleId:
            return "SV_SampleIndex";
        case BuiltIn::SampleMask:
            return "SV_Coverage";
        case BuiltIn::PrimitiveId:
            return "SV_PrimitiveID";
        case BuiltIn::LocalInvocationId:
            return "SV_GroupThreadID";
        case BuiltIn::LocalInvocationIndex:
            return "SV_GroupIndex";
        case BuiltIn::GlobalInvocationId:
            return "SV_DispatchThreadID";
        case BuiltIn::WorkgroupId:
            return "SV_GroupID";
        default:
            return {};
    }
}

std::string_view shape_of(spirv::Dim dimension) {
    switch (dimension) {
        case spirv::Dim::D1:
            return "Texture1D";
        case spirv::Dim::D2:
            return "Texture2D";
        case spirv::Dim::D3:
            return "Texture3D";
        case spirv::Dim::Cube:
            return "TextureCube";
        case spirv::Dim::Buffer:
            return "Buffer";
        default:
            return {};
    }
}

/// Direct3D leaves a load undefined unless the texel's type says how the format is normalized.
std::string_view normalization_of(const ir::ImageType& image) {
    using enum spirv::ImageFormat;
    const spirv::ImageFormat format = image.is_storage ? image.format : Unknown;
    if (format == Rgba8 || (format >= Rgba16 && format <= R8)) {
        return "unorm ";
    }
    return format == Rgba8Snorm || (format >= Rgba16Snorm && format <= R8Snorm) ? "snorm " : "";
}

bool is_coherent(const ir::Module& module, ValueId variable) {
    return text::has_memory_qualifier(module, variable, Decoration::Coherent) ||
           text::has_memory_qualifier(module, variable, Decoration::Volatile);
}

}  // namespace

text::SlotWish Emitter::wish_of(const text::Resource& resource) {
    const bool is_pushed = module.type_of(resource.variable).storage == StorageClass::PushConstant;
    return {table_of(resource), resource.set.value_or(own_space), resource.binding.value_or(is_pushed ? 0 : 1)};
}

/// A column of the source is a row here, so that indices and constructors stay as they are.
void Emitter::write_member(TypeId type, std::string_view name) {
    out.begin_line();
    if (module.types[module.types.innermost_element(type)].kind == TypeKind::Matrix) {
        out << "row_major ";
    }
    write_typed_name(type, name);
}

void Emitter::mark_storage_blocks() {
    is_storage_block_ = arena.make_array<bool>(module.types.size());
    for (const text::Resource& resource : resources) {
        if (resource.kind == ResourceKind::StorageBuffer) {
            is_storage_block_[passes::innermost_content(module, resource.variable).index()] = true;
        }
    }
}

void Emitter::write_struct(TypeId structure) {
    const ir::Struct& definition = *module.types[structure].structure;
    if (is_storage_block_[structure.index()]) {
        return;
    }
    begin_struct(struct_name(structure));
    for (uint32_t index = 0; index < definition.members.size(); ++index) {
        write_member(definition.members[index].type, spell_member(structure, index));
        end_member();
    }
    end_struct();
}

void Emitter::write_modifiers(const Varying& varying) {
    if (varying.is_flat) {
        out << "nointerpolation ";
    } else if (varying.passes_between_stages && (varying.is_linear || varying.is_at_centroid || varying.is_at_sample)) {
        out << (varying.is_linear ? "noperspective " : "") << (varying.is_at_centroid ? "centroid " : "")
            << (varying.is_at_sample ? "sample " : "");
    } else if (varying.is_at_sample && varying.builtin == BuiltIn::FragCoord) {
        out << "noperspective sample ";
    } else if (varying.is_invariant && varying.builtin == BuiltIn::Position) {
        out << "precise ";
    }
}

void Emitter::write_varying(const Varying& varying) {
    const TypeId type = passes::pointee_of(module, varying.variable);
    const std::optional<BuiltIn> builtin = varying.builtin;
    span = module.span(varying.variable);
    write_modifiers(varying);
    write_typed_name(type, varying.name);
    if (!builtin) {
        const bool is_color = stage() == ExecutionModel::Fragment && !varying.passes_between_stages;
        static constexpr FixedText<12> color = " : SV_Target";
        static constexpr FixedText<12> other = " : TEXCOORD";
        out << (is_color ? color : other) << varying.location.value_or(0) + varying.index;
    } else if (semantic_of(*builtin).empty()) {
        refuse_builtin(*builtin);
    } else if (module.types[type].kind == TypeKind::Array) {
        give_up("more than four clip or cull distances");
    } else {
        require_model(builtin == BuiltIn::ViewIndex ? 61 : 0, "multiview");
        out << " : " << semantic_of(*builtin);
    }
}

void Emitter::write_register(const text::Resource& resource) {
    out << " : register("
        << "btus"[table_of(resource)] << resource.slot << ", space" << resource.group << ')';
}

void Emitter::write_constant_buffer(const text::Resource& resource, const ConstantBuffer& buffer) {
    out.separate();
    out << "cbuffer " << resource.name;
    write_register(resource);
    out.open_brace();
    for (size_t index = 0; index < buffer.members.size(); ++index) {
        const ir::Member& member = buffer.members[index];
        const uint32_t words = member.offset.value_or(0) / 4;
        if (!passes::is_padding(member)) {
            write_member(member.type, names[buffer.variables[index]]);
            out << " : packoffset(c" << words / 4
                << std::string_view("  .y.z.w").substr(size_t{2} * (words % 4), words % 4 == 0 ? 0 : 2) << ");\n";
        }
    }
    out.close_brace() << ";\n\n";
}

void Emitter::write_resource_type(const text::Resource& resource) {
    const TypeId content = passes::innermost_content(module, resource.variable);
    const ir::ImageType& image = module.types[content].image;
    if (table_of(resource) == UnorderedAccesses) {
        out << (is_coherent(module, resource.variable) ? "globallycoherent RW" : "RW");
    }
    if (resource.kind == ResourceKind::UniformBuffer) {
        out << "ConstantBuffer<" << struct_name(content) << '>';
    } else if (resource.kind == ResourceKind::StorageBuffer) {
        out << "ByteAddressBuffer";
    } else if (resource.kind == ResourceKind::Sampler) {
        const passes::Sampling& sampling = samplings[resource.variable.index()];
        if (sampling.compares && sampling.filters) {
            refuse("samplers that both compare and filter");
        }
        out << (sampling.compares ? "SamplerComparisonState" : "SamplerState");
    } else {
        out << shape_of(image.dimension) << (image.is_multisampled ? "MS" : "") << (image.is_arrayed ? "Array<" : "<")
            << normalization_of(image)
            << numeric_name(module.types[content].scalar, has_scalar_texels(image) ? 1 : 4, 1) << '>';
    }
}

void Emitter::write_resource(const text::Resource& resource) {
    span = module.span(resource.variable);
    const ConstantBuffer* buffer = std::ranges::find(constant_buffers_, resource.variable, &ConstantBuffer::block);
    if (buffer != constant_buffers_.end()) {
        write_constant_buffer(resource, *buffer);
        return;
    }
    write_resource_type(resource);
    out << ' ' << resource.name;
    write_dimensions(passes::pointee_of(module, resource.variable));
    write_register(resource);
    out << ";\n";
}

void Emitter::write_specialization(ValueId id) {
    const std::string_view type = name_of_numeric(module[id].type);
    const uint32_t number = number_on(id, Decoration::SpecId);
    out << "#ifdef CONSTANT_" << number << "\nstatic const " << type << ' ' << names[id] << " = CONSTANT_" << number
        << ";\n#else\n";
    out << "static const " << type << ' ' << names[id] << " = ";
    text::write_definition(*this, id);
    out << ";\n#endif\n";
}

void Emitter::write_global(ValueId id) {
    span = module.span(id);
    if (module[id].opcode == Native::SpecializationConstant && is_decorated(id, Decoration::SpecId)) {
        write_specialization(id);
        return;
    }
    if (module[id].opcode != Native::Variable) {
        out << "static const ";
        write_typed_name(module[id].type, names[id]);
        out << " = ";
        text::write_definition(*this, id);
        out << ";\n";
        return;
    }
    const StorageClass storage = module.type_of(id).storage;
    if (storage != StorageClass::Private && storage != StorageClass::Workgroup) {
        return;
    }
    out << (storage == StorageClass::Workgroup ? "groupshared " : "static ") << (is_table(id) ? "const " : "");
    write_typed_name(passes::pointee_of(module, id), names[id]);
    write_initializer(id);
}

void Emitter::write_other_globals() {
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (!names[id].empty()) {
            write_global(id);
        }
    }
}

void Emitter::write_declarations() {
    mark_storage_blocks();
    write_structs();
    write_varyings(input_type, inputs.span());
    write_varyings(output_type, outputs.span());
    for (const text::Resource& resource : resources) {
        write_resource(resource);
    }
    out.separate();
    sort_by(named_constants_, &ValueId::index);
    for (const ValueId constant : named_constants_) {
        write_global(constant);
    }
    if (has_other_globals) {
        write_other_globals();
    }
    if (!outputs.empty()) {
        out << "static " << output_type << ' ' << output_name << ";\n";
    }
}

}  // namespace sheen::write::hlsl
