#include "write/glsl/naming.h"

#include <algorithm>

#include "passes/legalize/rewriting.h"
#include "write/glsl/builtin_variables.h"
#include "write/glsl/features.h"
#include "write/glsl/reserved_words.h"
#include "write/glsl/specialization.h"
#include "write/glsl/spelling.h"
#include "write/glsl/state.h"

namespace sheen::write::glsl {
namespace {

using ir::TypeId;
using ir::TypeKind;
using ir::ValueId;
using spirv::Decoration;
using spirv::StorageClass;

constexpr diag::Error hidden_builtin{"hidden-builtin",
                                     "the output must call the built-in function '{}' here, but an interface item of "
                                     "that name hides it; rename that item"};

std::string_view take_interface_name(Context& context, std::string_view wish) {
    const InterfaceName name = interface_name(context.arena, context.target, wish);
    if (!context.names.take(name.text)) {
        return context.names.invent(name.text);
    }
    if (name.hides_function) {
        context.state.hidden_functions.push_back(context.arena, name.text);
    }
    return name.text;
}

/// Where a module has no names, stages must still arrive at the same one.
std::string_view fallback_name(Context& context, ValueId id) {
    const ir::Declaration* declaration = context.module.declaration(id);
    const StorageClass storage = context.module.type_of(id).storage;
    const uint32_t location = passes::decoration_value(declaration, Decoration::Location).value_or(0);
    if (storage == StorageClass::Input || storage == StorageClass::Output) {
        const bool is_input = storage == StorageClass::Input;
        const spirv::ExecutionModel model = context.state.model;
        const bool is_outermost = model == (is_input ? spirv::ExecutionModel::Vertex : spirv::ExecutionModel::Fragment);
        const char* outer = is_input ? "attribute" : "color";
        return diag::format_text(context.arena, "{}{}", is_outermost ? outer : "varying", location);
    }
    const OptionalNumber binding = passes::decoration_value(declaration, Decoration::Binding);
    const ir::Type& content = context.module.types[passes::innermost_content(context.module, id)];
    const char* kind = content.kind == TypeKind::SampledImage ? "sampler" : "uniform";
    if (content.kind == TypeKind::Image || storage == StorageClass::StorageBuffer) {
        kind = content.kind == TypeKind::Image ? "image" : "buffer";
    }
    return diag::format_text(context.arena, "{}{}", kind, binding.value_or(location));
}

void name_members(Context& context, TypeId id, bool are_global) {
    const ir::Struct& structure = *context.module.types[id].structure;
    const std::span<std::string_view> names = context.arena.make_array<std::string_view>(structure.members.size());
    text::Names& taken = context.member_names;
    const uint32_t scope = taken.open_scope();
    for (size_t index = 0; index < names.size(); ++index) {
        std::string_view name = structure.members[index].declaration.name;
        if (name.empty()) {
            name = diag::format_text(context.arena, "member{}", index);
        }
        if (are_global) {
            names[index] = take_interface_name(context, name);
        } else {
            name = glsl_member_name(context.arena, context.target, name);
            names[index] = taken.take(name) ? name : taken.invent(name);
        }
    }
    taken.close_scope(scope);
    context.state.structs[id.index()].members = names;
}

/// Names the structs in a type. That of an interface item must be called the same in each stage.
void name_structs(Context& context, TypeId id, bool is_interface) {
    const ir::Types& types = context.module.types;
    while (types[id].kind == TypeKind::Array || types[id].kind == TypeKind::Pointer) {
        id = types[id].element;
    }
    if (types[id].kind != TypeKind::Struct || !context.state.structs[id.index()].name.empty()) {
        return;
    }
    const ir::Struct& structure = *types[id].structure;
    const std::string_view wish = structure.name.empty() ? "Struct" : structure.name;
    context.state.structs[id.index()].name =
        is_interface ? take_interface_name(context, wish) : context.names.invent(wish);
    name_members(context, id, false);
    for (const ir::Member& member : structure.members) {
        name_structs(context, member.type, is_interface);
    }
}

/// Blocks of different storage may share a name, which nothing else may have.
std::string_view block_name(Context& context, ValueId variable, std::string_view wish) {
    const StorageClass storage = context.module.type_of(variable).storage;
    const std::string_view name = glsl_interface_name(context.arena, context.target, wish);
    const auto namesake = context.state.block_storages.find(name);
    const bool is_shared = namesake != context.state.block_storages.end() && namesake->second != storage;
    const std::string_view given = is_shared || context.names.take(name) ? name : context.names.invent(name);
    context.state.block_storages[given] = storage;
    return given;
}

void name_block(Context& context, ValueId variable, TypeId type) {
    const ir::Module& module = context.module;
    const ir::Struct& block = *module.types[type].structure;
    StructNames& names = context.state.structs[type.index()];
    if (!names.name.empty()) {
        refuse(context, "two blocks of one type");
        return;
    }
    const std::string_view wish = block.name.empty()
                                      ? diag::format_text(context.arena, "Block_{}", fallback_name(context, variable))
                                      : block.name;
    names.name = block_name(context, variable, wish);
    std::string_view instance = passes::declared_name(module, variable);
    const bool has_named_members = !block.members[0].declaration.name.empty();
    if (instance.empty() && (module.type_of(variable).element != type || !has_named_members)) {
        instance = fallback_name(context, variable);
    }
    name_members(context, type, instance.empty());
    // Only a mark that the block has an instance, whose name no one else sees and is chosen later.
    context.names.bind(variable, instance);
    for (const ir::Member& member : block.members) {
        name_structs(context, member.type, true);
    }
}

bool is_block(const ir::Type& type) {
    return type.kind == TypeKind::Struct && type.structure->role != ir::StructRole::Plain;
}

void name_interface_item(Context& context, ValueId id) {
    const ir::Module& module = context.module;
    const TypeId content = passes::innermost_content(module, id);
    if (is_block(module.types[content])) {
        name_block(context, id, content);
        return;
    }
    const std::string_view name = passes::declared_name(module, id);
    context.names.bind(id, take_interface_name(context, name.empty() ? fallback_name(context, id) : name));
    name_structs(context, content, true);
}

bool is_interface(const ir::Module& module, ValueId id) {
    const StorageClass storage = module.type_of(id).storage;
    return storage != StorageClass::Private && storage != StorageClass::Workgroup;
}

void name_private_item(Context& context, ValueId id) {
    const ir::Module& module = context.module;
    if (!is_interface(module, id)) {
        const std::string_view name = passes::declared_name(module, id);
        context.names.bind(id, context.names.invent(name.empty() ? "table" : name));
    } else if (is_block(module.types[passes::innermost_content(module, id)]) && !context.names[id].empty()) {
        context.names.bind(id, context.names.invent(context.names[id]));
    }
}

}  // namespace

void name_declarations(Context& context) {
    const ir::Module& module = context.module;
    context.state.structs = context.arena.make_array<StructNames>(module.types.size());
    context.names.take("main");
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        context.span = module.span(id);
        if (module[id].opcode != ir::Native::Variable || !is_interface(module, id)) {
            continue;
        }
        context.state.usage[id.index()].is_builtin = name_builtin(context, id);
        if (!context.state.usage[id.index()].is_builtin) {
            name_interface_item(context, id);
        }
    }
    name_specialization_constants(context);
    for (const ValueId id : ir::InstructionsOf(module, module.globals)) {
        if (module[id].opcode == ir::Native::Variable && !context.state.usage[id.index()].is_builtin) {
            name_private_item(context, id);
        }
    }
    for (const ValueId id : context.state.first_of_types) {
        name_structs(context, module[id].type, false);
    }
}

std::string_view member_name(Context& context, TypeId structure, uint32_t index) {
    const ir::Struct& definition = *context.module.types[structure].structure;
    if (passes::is_builtin_block(definition)) {
        return builtin_member_name(context, definition.members[index]);
    }
    return context.state.structs[structure.index()].members[index];
}

void write_function_name(Context& context, std::string_view name) {
    const ArenaVector<std::string_view>& hidden = context.state.hidden_functions;
    if (std::find(hidden.begin(), hidden.end(), name) != hidden.end()) {
        context.diagnostics.report(hidden_builtin, context.span, name);
    }
    context.out << name;
}

}  // namespace sheen::write::glsl
