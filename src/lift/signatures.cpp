#include "lift/declarations.h"
#include "lift/decorations.h"

// Functions but for their bodies.

namespace sheen::lift {
namespace {

using spirv::FunctionView;
using spirv::Instruction;
using spirv::Op;

/// Takes away the functions that nothing calls, again and again. What is left is called from a cycle.
bool has_recursion(const spirv::Outline& outline) {
    const std::span<const FunctionView> functions = outline.functions();
    std::vector<uint32_t> callers(functions.size());
    for (const FunctionView& function : functions) {
        for (const FunctionView* callee : function.callees) {
            ++callers[callee->index];
        }
    }
    std::vector<const FunctionView*> taken;
    for (const FunctionView& function : functions) {
        if (callers[function.index] == 0) {
            taken.push_back(&function);
        }
    }
    for (size_t index = 0; index < taken.size(); ++index) {
        for (const FunctionView* callee : taken[index]->callees) {
            if (--callers[callee->index] == 0) {
                taken.push_back(callee);
            }
        }
    }
    return taken.size() != functions.size();
}

void lift_parameter(Context& context, const Instruction& instruction, ir::FunctionId function) {
    ir::Module& module = context.module;
    const ir::TypeId type = context.type(instruction.type);
    if (!type) {
        context.refuse("a function as a parameter");
        return;
    }
    const bool is_local = module.types[type].storage == spirv::StorageClass::Function;
    if (context.options.is_for_text && is_local &&
        context.annotations.has(instruction.result, spirv::Decoration::Aliased)) {
        context.refuse("parameters that alias each other");
    }
    const ir::ValueId parameter = module.add(ir::Native::Parameter, type, {}, context.span_of(instruction));
    module.insert(parameter, module[function].body);
    context.bind(instruction.result, parameter);
    annotate(context, instruction.result, parameter);
}

void lift_signature(Context& context, const FunctionView& view) {
    ir::Module& module = context.module;
    const Instruction& declaration = view.declaration();
    const ir::TypeId result = context.type(declaration.type);
    if (!result || (module.types[result].kind == ir::TypeKind::Pointer && !module.types[result].is_address())) {
        context.refuse("variable pointers");
        return;
    }
    std::string_view name = context.annotations.name(declaration.result);
    if (context.options.is_for_text) {
        // glslang appends the types of the parameters.
        name = name.substr(0, name.find('('));
    }
    const ir::FunctionId function = module.add_function(name, result);
    module[function].control = declaration.word_as<spirv::FunctionControl>(3);
    context.bind(declaration.result, function);
    annotate_function(context, declaration.result, function);
    // The type's first three words are its opcode, its id and its result.
    size_t parameters_left = context.view.definition(declaration.word(4)).word_count - 3U;
    for (const Instruction& instruction : view.instructions) {
        if (instruction.op == Op::Label) {
            if (parameters_left != 0) {
                context.refuse("a function that declares fewer parameters than its type has");
            }
            return;
        }
        if (instruction.op == Op::FunctionParameter) {
            lift_parameter(context, instruction, function);
            --parameters_left;
        }
    }
    context.refuse("a function without a body");
}

}  // namespace

void lift_functions(Context& context, const spirv::Outline& outline) {
    if (context.view.has(Op::FunctionCall) && has_recursion(outline)) {
        context.refuse("recursion");
    }
    for (const FunctionView& view : outline.functions()) {
        if (!context.has_failed() && !context.facts(view.declaration().result).is_left_out) {
            lift_signature(context, view);
        }
    }
    for (const FunctionView& view : outline.functions()) {
        const ir::FunctionId function = context.function(view.declaration().result);
        if (function && !context.has_failed()) {
            context.builder.function = function;
            context.builder.position = {context.module[function].body};
            lift_function_body(context, view);
        }
    }
}

}  // namespace sheen::lift
