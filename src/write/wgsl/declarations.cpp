// What stands outside WGSL's functions.

#include <algorithm>

#include "base/fixed_text.h"
#include "passes/legalize/rewriting.h"
#include "write/text/expressions.h"
#include "write/wgsl/emitter.h"

namespace sheen::write::wgsl {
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

/// A combined sampler's second half lies this far after its texture.
constexpr uint32_t sampler_offset = 256;
/// In group 0.
constexpr uint32_t push_constant_binding = 255;
constexpr uint32_t host_block_binding = 254;
constexpr uint32_t last_override_id = 65535;

/// By `spirv::ImageFormat`.
constexpr FixedText<13> formats[] = {
    "",           "rgba32float",   "rgba16float", "r32float",    "rgba8unorm",   "rgba8snorm", "rg32float",
    "rg16float",  "rg11b10ufloat", "r16float",    "rgba16unorm", "rgb10a2unorm", "rg16unorm",  "rg8unorm",
    "r16unorm",   "r8unorm",       "rgba16snorm", "rg16snorm",   "rg8snorm",     "r16snorm",   "r8snorm",
    "rgba32sint", "rgba16sint",    "rgba8sint",   "r32sint",     "rg32sint",     "rg16sint",   "rg8sint",
    "r16sint",    "r8sint",        "rgba32uint",  "rgba16uint",  "rgba8uint",    "r32uint",    "rgb10a2uint",
    "rg32uint",   "rg16uint",      "rg8uint",     "r16uint",     "r8uint"};
static_assert(std::size(formats) == static_cast<size_t>(spirv::ImageFormat::R8ui) + 1);

std::string_view builtin_name(BuiltIn builtin) {
    switch (builtin) {
        case BuiltIn::Position:
        case BuiltIn::FragCoord:
            return "position";
        case BuiltIn::VertexIndex:
            return "vertex_index";
        case BuiltIn::InstanceIndex:
            return "instance_index";
        case BuiltIn::ClipDistance:
            return "clip_distances";
        case BuiltIn::FrontFacing:
            return "front_facing";
        case BuiltIn::FragDepth:
            return "frag_depth";
        case BuiltIn::SampleId:
            return "sample_index";
        case BuiltIn::SampleMask:
            return "sample_mask";
        case BuiltIn::PrimitiveId:
            return "primitive_index";
        case BuiltIn::LocalInvocationId:
            return "local_invocation_id";
        case BuiltIn::LocalInvocationIndex:
            return "local_invocation_index";
        case BuiltIn::GlobalInvocationId:
            return "global_invocation_id";
        case BuiltIn::WorkgroupId:
            return "workgroup_id";
        case BuiltIn::NumWorkgroups:
            return "num_workgroups";
        case BuiltIn::SubgroupSize:
            return "subgroup_size";
        case BuiltIn::SubgroupLocalInvocationId:
            return "subgroup_invocation_id";
        case BuiltIn::SubgroupId:
            return "subgroup_id";
        case BuiltIn::NumSubgroups:
            return "num_subgroups";
        default:
            return {};
    }
}

EnumSet<Directive, uint16_t> directives_for(BuiltIn builtin) {
    switch (builtin) {
        case BuiltIn::ClipDistance:
            return {Directive::ClipDistances};
        case BuiltIn::PrimitiveId:
            return {Directive::PrimitiveIndex};
        case BuiltIn::SubgroupSize:
        case BuiltIn::SubgroupLocalInvocationId:
            return {Directive::Subgroups};
        case BuiltIn::SubgroupId:
        case BuiltIn::NumSubgroups:
            return {Directive::Subgroups, Directive::SubgroupIds};
        default:
            return {};
    }
}

}  // namespace

text::SlotWish Emitter::wish_of(const text::Resource& resource) {
    if (!resource.binding) {
        const bool is_pushed = module.type_of(resource.variable).storage == StorageClass::PushConstant;
        return {.slot = is_pushed ? push_constant_binding : host_block_binding};
    }
    const bool is_half = resource.kind == ResourceKind::Sampler && samplings[resource.variable.index()].is_added;
    return {.group = *resource.set, .slot = *resource.binding + (is_half ? sampler_offset : 0)};
}

void Emitter::write_interpolation(const Varying& varying) {
    std::string_view where = varying.is_at_centroid ? ", centroid" : "";
    where = varying.is_at_sample ? ", sample" : where;
    if (varying.is_flat) {
        out << "@interpolate(flat) ";
    } else if (varying.passes_between_stages && (varying.is_linear || !where.empty())) {
        out << "@interpolate(" << (varying.is_linear ? "linear" : "perspective") << where << ") ";
    }
}

void Emitter::write_attributes(const Varying& varying) {
    span = module.span(varying.variable);
    if (const std::optional<BuiltIn> builtin = varying.builtin) {
        const bool is_misplaced = builtin == BuiltIn::ClipDistance && stage() != ExecutionModel::Vertex;
        if (builtin_name(*builtin).empty() || is_misplaced) {
            refuse_builtin(*builtin);
        } else if (directives_for(*builtin).has(Directive::Subgroups) && stage() == ExecutionModel::Vertex) {
            refuse("subgroups in a vertex shader");
        }
        directives |= directives_for(*builtin);
        const bool is_invariant = builtin == BuiltIn::Position && varying.is_invariant;
        out << "@builtin(" << builtin_name(*builtin) << (is_invariant ? ") @invariant " : ") ");
        return;
    }
    out << "@location(" << varying.location.value_or(0) << ") ";
    if (directives.has(Directive::DualSources) && !varying.is_input) {
        out << "@blend_src(" << varying.index << ") ";
    }
    write_interpolation(varying);
}

void Emitter::write_varying(const Varying& varying) {
    write_attributes(varying);
    write_typed_name(passes::pointee_of(module, varying.variable), varying.name);
}

void Emitter::write_texture_type(const text::Resource& resource) {
    const ir::Type& type = module.types[passes::innermost_content(module, resource.variable)];
    const ir::ImageType& image = type.image;
    const bool is_depth = samplings[resource.variable.index()].compares;
    const bool is_flat_or_cube = image.dimension == spirv::Dim::D2 || image.dimension == spirv::Dim::Cube;
    if (image.dimension == spirv::Dim::Buffer) {
        refuse("texel buffers");
    } else if ((image.is_arrayed && (!is_flat_or_cube || image.is_multisampled)) || (is_depth && !is_flat_or_cube)) {
        refuse("layers and depth in 1D textures, and layers in multisampled ones");
    }
    out << "texture_" << (image.is_storage ? "storage_" : "") << (is_depth ? "depth_" : "")
        << (image.is_multisampled ? "multisampled_" : "") << text::dimension_name(image.dimension)
        << (image.is_arrayed ? "_array" : "");
    if (!image.is_storage) {
        out << (is_depth ? "" : diag::format_text(arena, "<{}>", numeric_name(type.scalar, 1, 1)));
        return;
    }
    const auto format = static_cast<size_t>(image.format);
    if (format == 0 || format >= std::size(formats)) {
        refuse("images without a format");
        return;
    }
    const std::string_view access = is_decorated(resource.variable, Decoration::NonReadable) ? "write" : "read_write";
    out << '<' << formats[format].view() << ", " << (resource.is_writable ? access : "read") << '>';
}

void Emitter::write_resource(const text::Resource& resource) {
    span = module.span(resource.variable);
    if (module.types[passes::pointee_of(module, resource.variable)].kind == TypeKind::Array) {
        refuse("arrays of textures, samplers and buffers");
        return;
    }
    out << "@group(" << resource.group << ") @binding(" << resource.slot << ") var";
    if (resource.kind == ResourceKind::UniformBuffer || resource.kind == ResourceKind::StorageBuffer) {
        const std::string_view storage = resource.is_writable ? "<storage, read_write> " : "<storage, read> ";
        out << (resource.kind == ResourceKind::UniformBuffer ? "<uniform> " : storage) << resource.name << ": ";
        spell_type(passes::pointee_of(module, resource.variable));
    } else if (resource.kind == ResourceKind::Sampler) {
        const passes::Sampling& sampling = samplings[resource.variable.index()];
        if (sampling.compares && sampling.filters) {
            refuse("samplers that both compare and filter");
        }
        out << ' ' << resource.name << (sampling.compares ? ": sampler_comparison" : ": sampler");
    } else {
        out << ' ' << resource.name << ": ";
        write_texture_type(resource);
    }
    out << ";\n";
}

/// An id can have only one declaration, so the others that share it follow that one.
void Emitter::write_override(ValueId id) {
    const bool is_given = module[id].opcode == Native::SpecializationConstant;
    const ValueId leader = is_given ? leader_of(id) : id;
    if (is_given && leader == id && is_decorated(id, Decoration::SpecId)) {
        if (number_on(id, Decoration::SpecId) > last_override_id) {
            refuse("ids of constants above 65535");
        }
        out << "@id(" << number_on(id, Decoration::SpecId) << ") ";
    }
    out << "override " << names[id] << ": " << name_of_numeric(module[id].type) << " = ";
    if (leader == id) {
        text::write_definition(*this, id);
    } else {
        out << name_of_numeric(module[id].type) << '(' << names[leader] << ')';
    }
    out << ";\n";
}

void Emitter::write_global(ValueId id) {
    span = module.span(id);
    if (module[id].opcode != Native::Variable) {
        write_override(id);
        return;
    }
    const StorageClass storage = module.type_of(id).storage;
    if (storage != StorageClass::Private && storage != StorageClass::Workgroup) {
        return;
    }
    const std::string_view variable = storage == StorageClass::Private ? "var<private> " : "var<workgroup> ";
    out << (is_table(id) ? "const " : variable);
    write_typed_name(passes::pointee_of(module, id), names[id]);
    write_initializer(id);
}

void Emitter::check_second_source() {
    for (const Varying& output : outputs) {
        if (output.index == 0) {
            continue;
        }
        directives.add(Directive::DualSources);
        const auto is_color = [](const Varying& each) {
            return !each.builtin;
        };
        if (std::ranges::count_if(outputs, is_color) != 2 ||
            module[outputs[0].variable].type != module[outputs[1].variable].type) {
            span = module.span(output.variable);
            refuse("'index = 1' unless there are two outputs of one type");
        }
    }
}

void Emitter::write_declarations() {
    if (has_mode(spirv::ExecutionMode::EarlyFragmentTests)) {
        point_at_entry();
        refuse("'early_fragment_tests'");
    }
    check_second_source();
    write_structs();
    write_varyings(input_type, inputs.span());
    write_varyings(output_type, outputs.span());
    for (const text::Resource& resource : resources) {
        write_resource(resource);
    }
    out.separate();
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (!names[id].empty()) {
            write_global(id);
        }
    }
    if (!outputs.empty()) {
        out << "var<private> " << output_name << ": " << output_type << ";\n";
    }
}

}  // namespace sheen::write::wgsl
