// The GL interface, in the tree that docs/reflection.schema.json describes.

#include "report/report.h"

namespace sheen::report {
namespace {

using namespace reflection;

Node describe_enum(uint32_t value) {
    Node node = object();
    node.set("name", text(gl_enum_name(value)));
    node.set("value", number(value));
    return node;
}

Node describe_variable(const GlVariable& variable) {
    Node node = describe_names(variable.name, variable.output_name);
    node.set("type", describe_enum(variable.type));
    node.set("precision", describe_enum(variable.precision));
    node.set("array_sizes", list_of(variable.array_sizes, number));
    node.set("static_use", boolean(variable.is_statically_used));
    node.set("interpolation", text(name_of(variable.interpolation)));
    node.set("sampling", text(name_of(variable.sampling)));
    node.set("invariant", boolean(variable.is_invariant));
    node.set("patch", boolean(variable.is_patch));
    node.set("row_major", boolean(variable.is_row_major));
    node.set("location", number_or_null(variable.location));
    if (variable.location) {
        node.set("component", number(variable.component));
        node.set("index", number(variable.index));
    }
    node.set("binding", number_or_null(variable.binding));
    node.set("offset", number_or_null(variable.offset));
    if (variable.offset) {
        node.set("array_stride", number(variable.array_stride));
        node.set("matrix_stride", number(variable.matrix_stride));
    }
    if (!variable.fields.empty()) {
        node.set("struct_name", text(variable.struct_name));
        node.set("fields", list_of(variable.fields, describe_variable));
    }
    return node;
}

Node describe_block(const GlBlock& block) {
    Node node = describe_names(block.name, block.output_name);
    node.set("instance_name", text(block.instance_name));
    node.set("kind", text(spell(block.kind)));
    node.set("layout", block.layout == GlBlockLayout::None ? null() : text(spell(block.layout)));
    node.set("array_sizes", list_of(block.array_sizes, number));
    node.set("static_use", boolean(block.is_statically_used));
    node.set("location", number_or_null(block.location));
    node.set("binding", number_or_null(block.binding));
    node.set("size", number_or_null(block.size));
    node.set("fields", list_of(block.fields, describe_variable));
    return node;
}

}  // namespace

Node describe_names(std::string_view name, std::string_view output_name) {
    Node node = object();
    node.set("name", text(name));
    if (!output_name.empty()) {
        node.set("output_name", text(output_name));
    }
    return node;
}

std::string_view spell(GlBlockKind kind) {
    static constexpr char words[][8] = {"uniform", "buffer", "in", "out"};
    return words[static_cast<size_t>(kind)];
}

std::string_view spell(GlBlockLayout layout) {
    static constexpr char words[][8] = {"", "shared", "packed", "std140", "std430", "scalar"};
    return words[static_cast<size_t>(layout)];
}

Node describe_gl_interface(const GlInterface& described) {
    Node node = object();
    node.set("stage", described.stage == ShaderStage::None ? null() : text(name_of(described.stage)));
    node.set("attributes", list_of(described.attributes, describe_variable));
    node.set("uniforms", list_of(described.uniforms, describe_variable));
    node.set("input_varyings", list_of(described.input_varyings, describe_variable));
    node.set("output_varyings", list_of(described.output_varyings, describe_variable));
    node.set("outputs", list_of(described.outputs, describe_variable));
    node.set("subroutine_uniforms", list_of(described.subroutine_uniforms, describe_variable));
    node.set("blocks", list_of(described.blocks, describe_block));
    return node;
}

}  // namespace sheen::report
