#include "write/glsl/fixed_function.h"

#include "passes/legalize/rewriting.h"
#include "write/glsl/features.h"
#include "write/glsl/state.h"
#include "write/glsl/types.h"

namespace sheen::write::glsl {
namespace {

using ir::TypeKind;
using ir::ValueId;
using passes::decoration_value;
using passes::has_decoration;
using spirv::Decoration;
using spirv::ExecutionModel;
using spirv::StorageClass;

bool is_color_output(const Context& context, ValueId id) {
    return context.state.model == ExecutionModel::Fragment &&
           passes::is_global_variable(context.module, id, StorageClass::Output) &&
           !has_decoration(context.module.declaration(id), Decoration::BuiltIn);
}

/// Whether the shader needs `gl_FragData`, which it cannot use beside `gl_FragColor`.
bool needs_color_array(const Context& context) {
    const ir::Module& module = context.module;
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (is_color_output(context, id) &&
            (module.types[module.type_of(id).element].kind == TypeKind::Array ||
             decoration_value(module.declaration(id), Decoration::Location).value_or(0) != 0)) {
            return true;
        }
    }
    return false;
}

void name_essl100_color(Context& context, ValueId id) {
    const ir::Module& module = context.module;
    const ir::Type& type = module.types[module.type_of(id).element];
    const ir::Type& element = module.types[passes::innermost_content(module, id)];
    const uint32_t location = decoration_value(module.declaration(id), Decoration::Location).value_or(0);
    const uint32_t component = decoration_value(module.declaration(id), Decoration::Component).value_or(0);
    const bool is_second = decoration_value(module.declaration(id), Decoration::Index).value_or(0) != 0;
    const bool is_array = type.kind == TypeKind::Array;
    const bool has_several =
        location != 0 || (is_array && !(module.is_constant(type.length) && module.scalar(type.length).bits == 1));
    require(context, element.scalar == ScalarKind::Float32 ? Feature::Always : Feature::IntegerVaryings);
    require(context, is_second ? Feature::DualSource : Feature::Always);
    require(context, has_several ? Feature::DrawBuffers : Feature::Always);
    if (is_array && (location != 0 || element.count != 4)) {
        refuse(context, "arrays of color outputs other than one of 'vec4' at location 0");
    }
    std::string_view name = is_second ? "gl_SecondaryFragColorEXT" : "gl_FragColor";
    if (needs_color_array(context)) {
        name = is_second ? "gl_SecondaryFragDataEXT" : "gl_FragData";
        name = is_array ? name : diag::format_text(context.arena, "{}[{}]", name, location);
    }
    if (element.count != 4) {
        name = diag::format_text(context.arena, "{}.{}", name,
                                 std::string_view("xyzw").substr(component % 4, element.count));
    }
    context.names.bind(id, name);
}

/// The struct of a built-in uniform is built in as well.
void adopt_struct(Context& context, ValueId id) {
    const ir::TypeId type = passes::innermost_content(context.module, id);
    const ir::Struct* structure = context.module.types[type].structure;
    if (structure == nullptr) {
        return;
    }
    const std::span<std::string_view> members = context.arena.make_array<std::string_view>(structure->members.size());
    for (size_t index = 0; index < members.size(); ++index) {
        members[index] = structure->members[index].declaration.name;
    }
    context.state.structs[type.index()] = {structure->name, members, true};
}

/// The IR calls an input by the name of the output that feeds it.
std::string_view input_name(Context& context, std::string_view name) {
    const ExecutionModel model = context.state.model;
    if (model != ExecutionModel::Vertex && model != ExecutionModel::Fragment) {
        refuse(context, "fixed-function inputs of several vertices");
    }
    if (name == "gl_FrontColor") {
        return "gl_Color";
    }
    return name == "gl_FrontSecondaryColor" ? "gl_SecondaryColor" : name;
}

}  // namespace

bool name_fixed_function(Context& context, ValueId id) {
    const ir::Module& module = context.module;
    if (is_color_output(context, id)) {
        if (is_essl100(context.target)) {
            name_essl100_color(context, id);
        }
        return is_essl100(context.target);
    }
    std::string_view name = passes::declared_name(module, id);
    if (context.state.source.is_vulkan || !name.starts_with("gl_")) {
        return false;
    }
    const bool is_core_state = name == "gl_DepthRange" || name == "gl_NumSamples";
    if (context.target.is_es && !is_core_state) {
        return false;
    }
    require(context, name == "gl_NumSamples" ? Feature::SampleVariables : Feature::Always, name);
    context.state.needs_compatibility = context.state.needs_compatibility || !is_core_state;
    const StorageClass storage = module.type_of(id).storage;
    if (storage == StorageClass::Output && context.state.model == ExecutionModel::TessellationControl) {
        refuse(context, "fixed-function outputs of several vertices");
    }
    context.names.bind(id, storage == StorageClass::Input ? input_name(context, name) : name);
    adopt_struct(context, id);
    return true;
}

void redeclare_fixed_varying(Context& context, ValueId id) {
    const ir::Module& module = context.module;
    const ir::Declaration* declaration = module.declaration(id);
    const std::string_view name = context.names[id];
    const bool is_flat = has_decoration(declaration, Decoration::Flat);
    const bool is_linear = has_decoration(declaration, Decoration::NoPerspective);
    if (name != "gl_TexCoord" && !(name.ends_with("Color") && (is_flat || is_linear))) {
        return;
    }
    context.out << (is_flat ? "flat " : "") << (is_linear ? "noperspective " : "")
                << (module.type_of(id).storage == StorageClass::Input ? "in " : "out ");
    write_typed_name(context, module.type_of(id).element, name, false);
    context.out << ";\n";
}

}  // namespace sheen::write::glsl
