// An SkSL runtime effect, in the tree that docs/reflection.schema.json describes and in the format for people.

#include "report/report.h"

namespace sheen::report {
namespace {

using namespace reflection;

Node describe_uniform(const EffectUniform& uniform) {
    Node node = describe_names(uniform.name, uniform.output_name);
    node.set("type", text(uniform.type));
    node.set("scalar_type", text(name_of(uniform.scalar)));
    node.set("rows", number(uniform.rows));
    node.set("columns", number(uniform.columns));
    node.set("array_length", number(uniform.array_length));
    node.set("offset", number(uniform.offset));
    node.set("size", number(uniform.size));
    node.set("color", boolean(uniform.is_color));
    return node;
}

Node describe_child(const EffectChild& child) {
    Node node = describe_names(child.name, child.output_name);
    node.set("kind", text(spell(child.kind)));
    return node;
}

}  // namespace

std::string_view spell(EffectKind kind) {
    if (kind == EffectKind::ColorFilter) {
        return "colorfilter";
    }
    return kind == EffectKind::Blender ? "blender" : "shader";
}

Node describe_runtime_effect(const RuntimeEffect& effect) {
    Node node = object();
    node.set("kind", text(spell(effect.kind)));
    node.set("uniform_size", number(effect.uniform_size));
    node.set("uniforms", list_of(effect.uniforms, describe_uniform));
    node.set("children", list_of(effect.children, describe_child));
    return node;
}

std::vector<std::vector<std::string>> tabulate_runtime_effect(const RuntimeEffect& effect) {
    std::vector<std::vector<std::string>> rows = {{" ", "name", "type", "offset", "size", "in the output"}};
    for (const EffectUniform& uniform : effect.uniforms) {
        std::string type(uniform.type);
        if (uniform.array_length != 0) {
            type.append("[").append(std::to_string(uniform.array_length)).append("]");
        }
        rows.push_back({uniform.is_color ? "color" : "uniform", std::string(uniform.name), type,
                        std::to_string(uniform.offset), std::to_string(uniform.size),
                        std::string(uniform.output_name)});
    }
    for (const EffectChild& child : effect.children) {
        rows.push_back(
            {"child", std::string(child.name), std::string(spell(child.kind)), "", "", std::string(child.output_name)});
    }
    return rows;
}

}  // namespace sheen::report
