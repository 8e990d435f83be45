// The tree that docs/reflection.schema.json describes.

#include "pipeline/shader.h"
#include "report/report.h"
#include "report/target_resources.h"

namespace sheen::report {
namespace {

using namespace reflection;

constexpr uint64_t format_version = 1;

Node stages(uint32_t stage_flags) {
    return list_of(stage_names(stage_flags), text);
}

/// A value that is newer than sheen's tables is shown by its number.
Node name_or_number(std::string_view name, uint32_t value) {
    return text(name.empty() ? std::to_string(value) : std::string(name));
}

void set_access(Node& node, Access access) {
    node.set("accessed", boolean(access.used));
    node.set("read", boolean(access.read));
    node.set("written", boolean(access.written));
}

Node describe_dimension(const ArrayDimension& dimension) {
    Node node = object();
    node.set("length", number(dimension.length));
    node.set("stride", number(dimension.stride));
    node.set("specialized", boolean(dimension.is_specialized));
    return node;
}

void set_array(Node& node, std::span<const ArrayDimension> array) {
    if (!array.empty()) {
        node.set("array", list_of(array, describe_dimension));
    }
}

Node describe_resource_use(const ResourceUse& use, uint32_t spirv_id) {
    Node node = object();
    node.set("spirv_id", number(spirv_id));
    node.set("read", boolean(use.access.read));
    node.set("written", boolean(use.access.written));
    return node;
}

Node describe_mode(const ExecutionMode& mode) {
    Node node = object();
    node.set("mode", name_or_number(execution_mode_name(mode.mode), mode.mode));
    node.set("operands", list_of(mode.operands, number));
    return node;
}

Node describe_image(const Image& image) {
    Node node = object();
    node.set("dim", name_or_number(name_of(image.dimension), static_cast<uint32_t>(image.dimension)));
    node.set("sampled_type", image.sampled_type == ScalarType::None ? null() : text(name_of(image.sampled_type)));
    node.set("format", text(name_of(image.format)));
    node.set("depth", boolean(image.is_depth));
    node.set("arrayed", boolean(image.is_arrayed));
    node.set("multisampled", boolean(image.is_multisampled));
    return node;
}

Node describe_range(const PushConstantRange& range) {
    Node node = object();
    node.set("stages", stages(range.stage_flags));
    node.set("offset", number(range.offset));
    node.set("size", number(range.size));
    return node;
}

/// Describes what one module of the pipeline declares.
class Describer {
public:
    Describer(const Pipeline& pipeline, uint32_t module_index)
        : module_(pipeline.modules[module_index].module), module_index_(module_index) {}

    Node entry_point(const EntryPoint& entry) const {
        Node node = declaration(entry.spirv_id, entry.name);
        node.set("stage", entry.stage == ShaderStage::None ? null() : text(name_of(entry.stage)));
        if (entry.local_size) {
            node.set("local_size", list_of(*entry.local_size, number));
        }
        node.set("execution_modes", list_of(entry.execution_modes, describe_mode));
        node.set("input_variables", variables(entry.input_variables));
        node.set("output_variables", variables(entry.output_variables));
        node.set("descriptor_bindings", list_of(entry.descriptor_bindings, [&](const ResourceUse& use) {
                     const DescriptorBinding& used = module_.descriptor_bindings[use.index];
                     Node item = describe_resource_use(use, used.spirv_id);
                     item.set("name", text(used.name));
                     item.set("set", number(used.set));
                     item.set("binding", number(used.binding));
                     return item;
                 }));
        node.set("push_constant_blocks", list_of(entry.push_constant_blocks, [&](const ResourceUse& use) {
                     return describe_resource_use(use, module_.push_constant_blocks[use.index].spirv_id);
                 }));
        return node;
    }

    Node binding(const PipelineBinding& binding) const {
        Node node = declaration(binding.spirv_id, binding.name);
        node.set("set", number(binding.set));
        node.set("binding", number(binding.binding));
        node.set("descriptor_type", text(name_of(binding.descriptor_type)));
        node.set("count", number(binding.count));
        set_array(node, binding.array);
        node.set("stages", stages(binding.stage_flags));
        set_access(node, binding.access);
        node.set("read_only", boolean(binding.is_read_only));
        node.set("write_only", boolean(binding.is_write_only));
        if (binding.image) {
            node.set("image", describe_image(*binding.image));
        }
        if (binding.input_attachment_index) {
            node.set("input_attachment_index", number(*binding.input_attachment_index));
        }
        if (binding.counter_spirv_id != 0) {
            node.set("uav_counter_id", number(binding.counter_spirv_id));
        }
        if (!binding.user_type.empty()) {
            node.set("user_type", text(binding.user_type));
        }
        node.set("block", binding.block ? block(*binding.block) : null());
        return node;
    }

    Node push_constants(const PushConstantBlock& block, uint32_t stage_flags) const {
        Node node = declaration(block.spirv_id, block.name);
        node.set("type_name", text(block.type_name));
        node.set("offset", number(block.offset));
        node.set("size", number(block.size));
        node.set("stages", stages(stage_flags));
        set_access(node, block.access);
        node.set("members", members(block.members));
        return node;
    }

    Node constant(const SpecializationConstant& constant, uint32_t stage_flags) const {
        Node node = declaration(constant.spirv_id, constant.name);
        node.set("constant_id", number(constant.constant_id));
        node.set("type", text(name_of(constant.type)));
        node.set("size", number(constant.size));
        node.set("default_value", constant_value(constant.type, constant.default_bits));
        node.set("value", constant_value(constant.type, constant.bits));
        node.set("stages", stages(stage_flags));
        return node;
    }

    Node reference(const BufferReference& reference) const {
        Node node = declaration(reference.spirv_id, reference.type.name);
        set_type(node, reference.type);
        node.set("size", number(reference.size));
        node.set("stride", number(reference.stride));
        set_access(node, reference.access);
        node.set("members", members(reference.members));
        return node;
    }

private:
    Node declaration(uint32_t spirv_id, std::string_view name) const {
        Node node = object();
        node.set("name", text(name));
        node.set("module", number(module_index_));
        node.set("spirv_id", number(spirv_id));
        return node;
    }

    void set_type(Node& node, const Type& type) const {
        node.set("type", text(pipeline::spell_element(type)));
        if (type.scalar != ScalarType::None) {
            node.set("scalar_type", text(name_of(type.scalar)));
            node.set("rows", number(type.rows));
            node.set("columns", number(type.columns));
        }
        if (type.kind == TypeKind::Reference && type.reference < module_.buffer_references.size()) {
            node.set("buffer_reference", number(module_.buffer_references[type.reference].spirv_id));
        }
        set_array(node, type.array);
    }

    Node block(const Block& block) const {
        Node node = object();
        node.set("name", text(block.name));
        node.set("size", number(block.size));
        node.set("members", members(block.members));
        return node;
    }

    Node members(std::span<const Member> all) const {
        return list_of(all, [&](const Member& one) { return member(one); });
    }

    Node member(const Member& member) const {
        Node node = object();
        node.set("name", text(member.name));
        set_type(node, member.type);
        node.set("offset", number(member.offset));
        node.set("size", number(member.size));
        if (member.type.kind == TypeKind::Matrix) {
            node.set("matrix_stride", number(member.matrix_stride));
            node.set("row_major", boolean(member.is_row_major));
        }
        set_access(node, member.access);
        if (member.type.kind == TypeKind::Struct) {
            node.set("members", members(member.members));
        }
        return node;
    }

    Node variables(std::span<const InterfaceVariable> all) const {
        return list_of(all, [&](const InterfaceVariable& one) { return variable(one); });
    }

    Node variable(const InterfaceVariable& variable) const {
        Node node = object();
        node.set("name", text(variable.name));
        if (variable.spirv_id != 0) {
            node.set("spirv_id", number(variable.spirv_id));
            set_access(node, variable.access);
        }
        set_type(node, variable.type);
        node.set("location", number_or_null(variable.location));
        node.set("location_count", number(variable.location_count));
        node.set("component", number(variable.component));
        node.set("index", number(variable.index));
        node.set("format", text(name_of(variable.format)));
        node.set("interpolation", text(name_of(variable.interpolation)));
        node.set("sampling", text(name_of(variable.sampling)));
        node.set("patch", boolean(variable.is_patch));
        node.set("per_primitive", boolean(variable.is_per_primitive));
        node.set("invariant", boolean(variable.is_invariant));
        node.set("arrayed", boolean(variable.is_arrayed));
        if (variable.built_in) {
            node.set("built_in", name_or_number(built_in_name(*variable.built_in), *variable.built_in));
        }
        if (!variable.semantic.empty()) {
            node.set("semantic", text(variable.semantic));
        }
        if (variable.type.kind == TypeKind::Struct) {
            node.set("members", variables(variable.members));
        }
        return node;
    }

    const Module& module_;
    uint32_t module_index_;
};

Node describe_module(const PipelineModule& module) {
    const uint32_t version = module.module.spirv_version;
    Node node = object();
    node.set("name", text(module.name));
    const std::string digits = std::to_string(version >> 16U) + "." + std::to_string((version >> 8U) & 0xFFU);
    node.set("spirv_version", text(version == 0 && (module.gl_interface || module.runtime_effect) ? "" : digits));
    if (module.gl_interface) {
        node.set("gl_interface", describe_gl_interface(*module.gl_interface));
    }
    if (module.target_resources) {
        node.set("target_resources", describe_target_resources(*module.target_resources));
    }
    if (module.runtime_effect) {
        node.set("runtime_effect", describe_runtime_effect(*module.runtime_effect));
    }
    return node;
}

}  // namespace

Node make_tree(const Pipeline& pipeline) {
    Node entry_points = list();
    Node references = list();
    for (uint32_t index = 0; index < pipeline.modules.size(); ++index) {
        const Describer describer(pipeline, index);
        for (const EntryPoint& entry : pipeline.modules[index].module.entry_points) {
            entry_points.children.push_back(describer.entry_point(entry));
        }
        for (const BufferReference& reference : pipeline.modules[index].module.buffer_references) {
            references.children.push_back(describer.reference(reference));
        }
    }
    const auto describe_binding = [&](const PipelineBinding& binding) {
        return Describer(pipeline, binding.module_index).binding(binding);
    };
    const auto describe_block = [&](const Staged<PushConstantBlock>& block) {
        return Describer(pipeline, block.module_index).push_constants(*block.declaration, block.stage_flags);
    };
    const auto describe_constant = [&](const Staged<SpecializationConstant>& constant) {
        return Describer(pipeline, constant.module_index).constant(*constant.declaration, constant.stage_flags);
    };
    Node root = object();
    root.set("format_version", number(format_version));
    root.set("modules", list_of(pipeline.modules, describe_module));
    root.set("entry_points", std::move(entry_points));
    root.set("descriptor_bindings", list_of(list_bindings(pipeline), describe_binding));
    root.set("push_constant_blocks", list_of(list_push_constants(pipeline), describe_block));
    root.set("push_constant_ranges", list_of(pipeline.push_constant_ranges, describe_range));
    root.set("specialization_constants", list_of(list_constants(pipeline), describe_constant));
    root.set("buffer_references", std::move(references));
    return root;
}

}  // namespace sheen::report
