#include "lower/functions.h"

#include "lower/debug_scope.h"
#include "lower/decorations.h"
#include "lower/expressions.h"
#include "lower/inline_spirv.h"
#include "lower/non_uniform.h"
#include "lower/operand_stack.h"
#include "lower/statements.h"
#include "lower/variables.h"

// Functions and calls (GLSL 4.60, section 6.1.1). An `in` argument is passed as a value, an `out` or `inout` one as a
// pointer to a local variable, and one that is or holds something opaque as a pointer to the uniform.

namespace sheen::lower {

/// An image's format is part of its type in SPIR-V and not in GLSL, so a function is lowered once for each list of
/// argument types that it is called with.
struct FunctionInstance {
    const front::Function* source = nullptr;
    ir::FunctionId id;
    FunctionInstance* next = nullptr;  ///< Of the same function.
};

namespace {

using front::Storage;
using ir::Native;
using spirv::Op;

constexpr uint32_t instance_limit = 256;

constexpr diag::Error too_many_call_signatures{
    "too-many-call-signatures", "'{}' is called with more than {} combinations of image formats and counter arrays"};

bool is_copied_out(const front::Variable& parameter) {
    return parameter.qualifiers.storage != Storage::InParameter;
}

bool is_inline_type(const front::Type* type) {
    return front::innermost_element(type)->kind == front::TypeKind::Spirv;
}

/// GL_EXT_spirv_intrinsics. What is opaque is a pointer anyway.
bool takes_pointer(const front::Variable& parameter) {
    return is_inline_type(parameter.type) || (front::is_by_reference(parameter.qualifiers) &&
                                              !front::contents_of(parameter.type).has(front::Content::Opaque));
}

bool takes(const ir::Module& module, ir::FunctionId function, ir::Operands arguments) {
    ir::ValueId parameter = module[module[function].body].first;
    for (const ir::Operand& argument : arguments) {
        if (!parameter || module[parameter].type != module[argument.value()].type) {
            return false;
        }
        parameter = module[parameter].next;
    }
    return true;
}

ir::FunctionId add_function(Context& context, const front::Function& source) {
    const ir::FunctionId id = context.module.add_function(source.name.text, lower_type(context, source.return_type));
    if (is_relaxed(source.return_type, source.return_qualifiers.precision)) {
        context.module[id].flags.add(ir::Flag::Relaxed);
    }
    if (source.return_qualifiers.spirv != nullptr) {
        decorate_inline(context, id, *source.return_qualifiers.spirv);
    }
    return id;
}

ir::FunctionId instance_for(Context& context, const front::Function& source, ir::Operands arguments, Span span) {
    ir::Module& module = context.module;
    FunctionInstance*& instances = context.instances[source.index];
    uint32_t count = 0;
    for (const FunctionInstance* instance = instances; instance != nullptr; instance = instance->next) {
        if (takes(module, instance->id, arguments)) {
            return instance->id;
        }
        ++count;
    }
    if (count == instance_limit) {
        context.diagnostics.report(too_many_call_signatures, span, source.name.text, instance_limit);
        context.diagnostics.stop();
        return instances->id;
    }
    const ir::FunctionId id = add_function(context, source);
    for (const ir::Operand& argument : arguments) {
        module.insert(module.add(Native::Parameter, module[argument.value()].type, {}, source.name.span),
                      module[id].body);
    }
    instances = context.arena.make(FunctionInstance{&source, id, instances});
    context.all_instances.push_back(context.arena, instances);
    return id;
}

/// A pointer into an array of atomic counters, ray queries or inline types cannot be an argument, so the array and the
/// indices are passed.
void pass_element(Context& context, ir::ValueId pointer, StackedOperands& arguments) {
    if (context.module[pointer].opcode != Op::AccessChain) {
        arguments.add(pointer);
        return;
    }
    const ir::Operands steps = context.module[pointer].operands;
    pass_element(context, steps[0].value(), arguments);
    for (const ir::Operand& index : steps.subspan(1)) {
        arguments.add(context.builder.convert(index.value(), ScalarKind::Int32));
    }
}

void pass_in(Context& context, const front::Expression& argument, const front::Variable& parameter,
             StackedOperands& arguments) {
    if (!front::contents_of(argument.type).has(front::Content::Opaque) || !is_in_memory(context, argument)) {
        arguments.add(lower_value(context, argument));
        return;
    }
    const Place place = lower_place(context, argument);
    if (front::is_ray_query(argument.type)) {
        pass_element(context, place.pointer, arguments);
        return;
    }
    switch (context.module.type_of(place.pointer).storage) {
        case spirv::StorageClass::UniformConstant:
            // Only here is it known which kind of array needs a capability.
            if (parameter.qualifiers.has(front::Modifier::NonUniform) &&
                context.module[place.pointer].opcode == Op::AccessChain) {
                context.module[place.pointer].flags.add(ir::Flag::NonUniform);
            }
            arguments.add(place.pointer);
            break;
        case spirv::StorageClass::AtomicCounter:
            pass_element(context, place.pointer, arguments);
            break;
        default:
            arguments.add(load(context, place));
            break;
    }
}

/// Whether the callee may work on the argument itself: nothing else can see or change it until the call returns.
bool needs_no_copy(Context& context, const front::CallExpression& call, size_t index) {
    const front::Variable& parameter = *call.function->parameters[index];
    const auto* named = call.arguments[index]->get_if<front::VariableExpression>();
    if (named == nullptr || !front::same_type(named->type, parameter.type) ||
        named->variable->qualifiers.precision != parameter.qualifiers.precision ||
        context.module.type_of(binding_of(context, *named->variable)).storage != spirv::StorageClass::Function) {
        return false;
    }
    for (size_t other = 0; other < call.arguments.size(); ++other) {
        const front::Expression* argument = call.arguments[other];
        const bool aliases = other != index && is_copied_out(*call.function->parameters[other]) &&
                             front::root_variable(argument) == named->variable;
        if (aliases || argument->has_side_effects) {
            return false;
        }
    }
    return true;
}

bool is_writable(spirv::StorageClass storage, ShaderStage stage) {
    switch (storage) {
        case spirv::StorageClass::Input:
        case spirv::StorageClass::Uniform:
        case spirv::StorageClass::PushConstant:
        case spirv::StorageClass::UniformConstant:
        case spirv::StorageClass::ShaderRecordBufferKHR:
            return false;
        case spirv::StorageClass::HitAttributeKHR:
            return stage == ShaderStage::Intersection;
        case spirv::StorageClass::TaskPayloadWorkgroupEXT:
            return stage == ShaderStage::Task;
        default:
            return true;
    }
}

/// SPIR-V lets a call take only some pointers (1.6, section 2.16.1). Any other argument is copied in, and out again
/// if the callee may change it.
void pass_pointer(Context& context, const front::Expression& argument, const front::Variable& parameter,
                  StackedOperands& arguments, ArenaVector<CopyOut>& copies) {
    const Place place = lower_place(context, argument);
    const spirv::StorageClass storage = context.module.type_of(place.pointer).storage;
    const bool is_passable = storage == spirv::StorageClass::Function || storage == spirv::StorageClass::Private ||
                             storage == spirv::StorageClass::Workgroup ||
                             storage == spirv::StorageClass::UniformConstant;
    if (is_passable && (is_inline_type(parameter.type) || context.module[place.pointer].opcode != Op::AccessChain)) {
        pass_element(context, place.pointer, arguments);
        return;
    }
    const ir::ValueId temporary = context.builder.local_variable(lower_type(context, parameter.type));
    store(context, {temporary, parameter.type}, load(context, place));
    arguments.add(temporary);
    if (parameter.is_written && is_writable(storage, context.unit.language.stage) &&
        !front::access_modifiers(&argument).has(front::Modifier::ReadOnly)) {
        copies.push_back(context.arena, {place, temporary});
    }
}

uint32_t array_depth(const front::Type* type) {
    return type->is_array() ? 1 + array_depth(type->element) : 0;
}

uint32_t array_depth(const ir::Types& types, ir::TypeId type) {
    return types[type].kind == ir::TypeKind::Array ? 1 + array_depth(types, types[type].element) : 0;
}

/// Undoes `pass_element`. `next` is the parameter after `array`, and is moved past the indices.
ir::ValueId receive_element(Context& context, const front::Variable& parameter, ir::ValueId array, ir::ValueId& next) {
    const uint32_t depth = array_depth(context.types, context.module.type_of(array).element);
    ir::ValueId pointer = array;
    for (uint32_t count = depth - array_depth(parameter.type); count > 0; --count) {
        pointer = context.builder.access(pointer, next);
        next = context.module[next].next;
    }
    return pointer;
}

/// Whether an `in` parameter needs a variable: to be assigned, or so that each dynamic index need not copy it.
bool needs_variable(const front::Variable& parameter) {
    const front::Contents contents = front::contents_of(parameter.type);
    return parameter.is_written || (contents.has(front::Content::Array) && !contents.has(front::Content::Opaque));
}

void receive_arguments(Context& context, const front::Function& source) {
    ir::Builder& builder = context.builder;
    ir::ValueId next = context.module[builder.position.block].first;
    for (const front::Variable* parameter : source.parameters) {
        ir::ValueId value = next;
        next = context.module[next].next;
        const ir::Type type = context.module.type_of(value);
        const bool is_pointer = type.kind == ir::TypeKind::Pointer && !type.is_address();
        DecorationList decorations;
        if (is_pointer && (type.storage == spirv::StorageClass::AtomicCounter || front::is_ray_query(parameter->type) ||
                           is_inline_type(parameter->type))) {
            value = receive_element(context, *parameter, value, next);
        } else if (front::innermost_element(parameter->type)->is_opaque()) {
            decorate_memory(context, is_pointer ? parameter->qualifiers.modifiers : front::Modifiers(), decorations);
        } else if (!is_copied_out(*parameter) && needs_variable(*parameter) && !takes_pointer(*parameter)) {
            bind(context, *parameter, value);
            const ir::ValueId initial = is_pointer ? builder.load(value) : value;
            value = builder.local_variable(builder.type_of(initial));
            builder.store(value, initial);
        }
        bind(context, *parameter, value, decorations.view());
        if (parameter->qualifiers.storage == Storage::OutParameter) {
            context.module[value].flags.add(ir::Flag::Out);
            context.module.has_unset_locals = true;
        }
    }
}

void lower_function(Context& context, const front::Function& source, ir::FunctionId id) {
    ir::Builder& builder = context.builder;
    context.function = &source;
    builder.function = id;
    builder.position = {context.module[id].body};
    builder.span = source.name.span;
    const DebugScope scope(context, source.name.span);
    receive_arguments(context, source);
    describe_function(context);
    if (&source == context.unit.entry_point) {
        run_global_initializers(context);
    }
    lower_statements(context, source.body->statements);
    if (builder.is_terminated()) {
        return;
    }
    builder.span = {source.body->span.end - 1, source.body->span.end};
    if (source.return_type->is_void()) {
        builder.emit(Op::Return, {});
    } else {
        builder.emit(Op::ReturnValue, {}, {builder.emit(Op::Undef, context.module[builder.function].result)});
        context.module.has_unset_locals = true;
    }
}

}  // namespace

ir::FunctionId lower_functions(Context& context) {
    const front::Function& entry_point = *context.unit.entry_point;
    const ir::FunctionId id = add_function(context, entry_point);
    // Only the `main` of a runtime effect has parameters.
    for (const front::Variable* parameter : entry_point.parameters) {
        const ir::TypeId type = lower_type(context, parameter->type);
        context.module.insert(context.module.add(Native::Parameter, type, {}, parameter->name.span),
                              context.module[id].body);
    }
    lower_function(context, entry_point, id);
    // Lowering a body adds its callees to the list.
    for (uint32_t index = 0; index < context.all_instances.size() && !context.diagnostics.is_stopped(); ++index) {
        const FunctionInstance& instance = *context.all_instances[index];
        lower_function(context, *instance.source, instance.id);
    }
    return id;
}

ir::FunctionId lower_callback(Context& context, const front::Function& function) {
    // Only their types matter, so these arguments stand in no block.
    StackedOperands arguments(context);
    for (const front::Variable* parameter : function.parameters) {
        arguments.add(context.module.add(Op::Undef, lower_type(context, parameter->type), {}, {}));
    }
    return instance_for(context, function, arguments.view(), function.name.span);
}

CopyOut pass_through_temporary(Context& context, const front::Expression& argument, const front::Variable& parameter) {
    const Place place = lower_place(context, argument);
    const ir::ValueId temporary = context.builder.local_variable(lower_type(context, parameter.type));
    if (is_relaxed(parameter.type, parameter.qualifiers.precision)) {
        context.module[temporary].flags.add(ir::Flag::Relaxed);
    }
    if (parameter.qualifiers.storage == Storage::InOutParameter) {
        store(context, {temporary, parameter.type}, load(context, place));
    }
    return {place, temporary};
}

void copy_out(Context& context, std::span<const CopyOut> copies) {
    for (const CopyOut& copy : copies) {
        store(context, copy.place, context.builder.load(copy.temporary));
    }
}

ir::ValueId lower_call(Context& context, const front::CallExpression& call) {
    if (front::spirv_instruction(call.function->return_qualifiers) != nullptr) {
        return lower_inline_call(context, call);
    }
    StackedOperands operands(context);
    operands.add(ir::FunctionId());
    ArenaVector<CopyOut> copies;
    for (size_t index = 0; index < call.arguments.size(); ++index) {
        const front::Expression& argument = *call.arguments[index];
        const front::Variable& parameter = *call.function->parameters[index];
        if (takes_pointer(parameter)) {
            pass_pointer(context, argument, parameter, operands, copies);
        } else if (!is_copied_out(parameter)) {
            pass_in(context, argument, parameter, operands);
        } else if (needs_no_copy(context, call, index)) {
            operands.add(lower_pointer(context, argument));
        } else {
            copies.push_back(context.arena, pass_through_temporary(context, argument, parameter));
            operands.add(copies.back().temporary);
        }
    }
    const ir::FunctionId callee = instance_for(context, *call.function, operands.view().subspan(1), call.span);
    const ir::ValueId result = context.builder.emit(Native::Call, context.module[callee].result, operands.view());
    context.module[result].operands[0] = callee;
    copy_out(context, copies.span());
    return finish_call(context, call, result);
}

ir::ValueId finish_call(Context& context, const front::CallExpression& call, ir::ValueId result) {
    if (call.type->is_void()) {
        return {};
    }
    const bool is_marked = call.function->return_qualifiers.has(front::Modifier::NonUniform);
    return is_marked ? mark_non_uniform(context, result, result.index()) : result;
}

}  // namespace sheen::lower
