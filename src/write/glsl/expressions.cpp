#include "write/glsl/expressions.h"

#include <algorithm>

#include "passes/analysis/uses.h"
#include "passes/analysis/walk.h"
#include "write/glsl/spelling.h"
#include "write/text/operators.h"
#include "write/text/plan.h"

// Names, places, the parts of composites, constructors and calls.

namespace sheen::write::glsl {
namespace {

using ir::Native;
using ir::TypeKind;
using ir::ValueId;
using spirv::Op;
using text::Precedence;

ValueId operand(const Context& context, ValueId id, size_t index) {
    return context.module[id].operands[index].value();
}

bool is_negative(const ir::Module& module, ValueId constant) {
    if (module[constant].opcode != Native::Constant) {
        return false;
    }
    const ScalarKind kind = module.type_of(constant).scalar;
    return (is_float(kind) || is_signed_integer(kind)) && (module.scalar(constant).bits >> (bit_width(kind) - 1)) != 0;
}

void write_components(Context& context, ir::Operands components) {
    context.out << '.';
    for (const ir::Operand& component : components) {
        context.out << "xyzw"[component.word];
    }
}

/// Writes one step into a composite of `type`, and returns the type that it leads to. `index` is a literal or a value.
ir::TypeId write_step(Context& context, ir::TypeId type, ir::Operand index, bool follows_text) {
    const ir::Module& module = context.module;
    const bool is_known = !index.is_value() || module[index.value()].opcode == Native::Constant;
    const uint64_t number = !index.is_value() ? index.word : is_known ? module.scalar(index.value()).bits : 0;
    const ir::Type& whole = module.types[type];
    if (whole.kind == TypeKind::Struct) {
        const ir::TypeId member = module.types.part(type, static_cast<uint32_t>(number));
        context.out << (follows_text ? "." : "") << member_name(context, type, static_cast<uint32_t>(number));
        return member;
    }
    const ir::TypeId element = whole.element;
    if (is_known && whole.kind == TypeKind::Vector) {
        context.out << '.' << "xyzw"[std::min<uint64_t>(number, whole.count - 1U)];
        return element;
    }
    context.out << '[';
    if (index.is_value()) {
        write_value(context, index.value());
    } else {
        context.out << index.word;
    }
    context.out << ']';
    return element;
}

/// `base`, which may be a pointer, and the steps into it. A block without an instance name writes no text.
void write_path(Context& context, ValueId base, ir::Operands steps) {
    const size_t start = context.out.size();
    write_value(context, base, Precedence::Postfix);
    const ir::Type& base_type = context.module.type_of(base);
    ir::TypeId type = base_type.kind == TypeKind::Pointer ? base_type.element : context.module[base].type;
    for (const ir::Operand& step : steps) {
        type = write_step(context, type, step, context.out.size() != start);
    }
}

void write_length(Context& context, ValueId length) {
    write_path(context, operand(context, length, 0), context.module[length].operands.subspan(1));
    context.out << ".length()";
}

bool is_length_as_int(const Context& context, ValueId id) {
    return context.module[id].opcode == Op::Bitcast && context.module.type_of(id).scalar == ScalarKind::Int32 &&
           context.module[operand(context, id, 0)].opcode == Op::ArrayLength &&
           is_open(context, operand(context, id, 0));
}

/// A constructor of a scalar, a vector or a matrix converts its arguments.
void write_constructor(Context& context, ValueId id, ir::Operands arguments) {
    const bool converts = !context.module.type_of(id).is_aggregate();
    write_type(context, context.module[id].type);
    context.out << '(';
    for (const ir::Operand& argument : arguments) {
        context.out << (&argument == arguments.data() ? "" : ", ");
        const ValueId value = argument.value();
        const bool is_implied =
            converts && is_open(context, value) && !is_length_as_int(context, value) &&
            context.module.type_of(value).scalar == context.module.type_of(id).scalar &&
            converted_value(context, value) &&
            context.module.type_of(converted_value(context, value)).count == context.module.type_of(value).count;
        write_value(context, is_implied ? converted_value(context, value) : value);
    }
    context.out << ')';
}

void write_load(Context& context, ValueId id) {
    write_value(context, operand(context, id, 0));
    if (const ValueId sum = context.plan != nullptr ? (*context.plan)[id].increment : ValueId()) {
        const ir::Opcode opcode = context.module[sum].opcode;
        context.out << (opcode == Op::IAdd || opcode == Op::FAdd ? "++" : "--");
    }
}

bool write_native(Context& context, ValueId id, Precedence needed) {
    const ir::Operands operands = context.module[id].operands;
    switch (context.module[id].opcode.as_native()) {
        case Native::Alias:
        case Native::Relayout:
        case Native::SpecializationConstant:
            write_value(context, operands[0].value(), needed);
            return true;
        case Native::Variable:
            return true;
        case Native::Construct:
            write_constructor(context, id, operands);
            return true;
        case Native::StoreSwizzle:
            write_value(context, operands[0].value());
            write_components(context, operands.subspan(2));
            write_assignment(context, id);
            return true;
        default:
            return false;
    }
}

bool write_access(Context& context, ValueId id, Precedence needed) {
    const ir::Operands operands = context.module[id].operands;
    switch (context.module[id].opcode.as_spirv()) {
        case Op::Load:
            write_load(context, id);
            return true;
        case Op::Store:
            write_value(context, operands[0].value());
            write_assignment(context, id);
            return true;
        case Op::AccessChain:
        case Op::InBoundsAccessChain:
        case Op::CompositeExtract:
        case Op::VectorExtractDynamic:
            write_path(context, operands[0].value(), operands.subspan(1));
            return true;
        case Op::VectorShuffle:
            write_value(context, operands[0].value(), Precedence::Postfix);
            write_components(context, operands.subspan(2));
            return true;
        case Op::CompositeConstruct:
            write_constructor(context, id, passes::splatted_scalar(context.module, id) ? operands.first(1) : operands);
            return true;
        case Op::CopyObject:
        case Op::CopyLogical:
            write_value(context, operands[0].value(), needed);
            return true;
        case Op::ArrayLength:
            context.out << "uint(";
            write_length(context, id);
            context.out << ')';
            return true;
        default:
            return false;
    }
}

bool write_jump(Context& context, ValueId id) {
    switch (context.module[id].opcode.as_spirv()) {
        case Op::Return:
            context.out << "return";
            return true;
        case Op::ReturnValue:
            context.out << "return ";
            write_value(context, operand(context, id, 0));
            return true;
        case Op::Kill:
        case Op::TerminateInvocation:
            context.out << "discard";
            return true;
        default:
            return false;
    }
}

}  // namespace

bool is_open(const Context& context, ValueId value) {
    return context.names[value].empty() && !context.module.is_constant(value);
}

ValueId converted_value(const Context& context, ValueId id) {
    const ir::Module& module = context.module;
    const text::Operation operation = text::operation_of(module[id]);
    if (operation.opcode == Op::Select) {
        const bool converts = module.type_of(id).scalar != ScalarKind::Bool &&
                              text::is_one(module, operand(context, id, 1)) &&
                              text::is_zero(module, operand(context, id, 2));
        return converts ? operand(context, id, 0) : ValueId();
    }
    if (operation.opcode == Op::Bitcast) {
        const ir::Type& from = module.type_of(operand(context, id, 0));
        const ir::Type& to = module.type_of(id);
        return is_integer(from.scalar) && is_integer(to.scalar) && from.count == to.count ? operand(context, id, 0)
                                                                                          : ValueId();
    }
    const bool converts = operation.opcode >= Op::ConvertFToU && operation.opcode <= Op::FConvert;
    return converts ? operation.operands[0].value() : ValueId();
}

void write_arguments(Context& context, ir::Operands arguments) {
    context.out << '(';
    for (const ir::Operand& argument : arguments) {
        context.out << (&argument == arguments.data() ? "" : ", ");
        write_value(context, argument.value());
    }
    context.out << ')';
}

void write_operation(Context& context, ValueId id, Precedence needed) {
    const ir::Module& module = context.module;
    const Span outer = context.span;
    context.span = module.span(id) ? module.span(id) : outer;
    if (module.is_constant(id) || module[id].opcode == Op::ConstantNull) {
        const Precedence own = is_negative(module, id) ? Precedence::Unary : Precedence::Postfix;
        const text::Parentheses parentheses(context.out, own, needed);
        write_constant(context, id);
    } else if (module[id].opcode == Native::Call) {
        context.out << context.function_names[module[id].operands[0].word];
        write_arguments(context, module[id].operands.subspan(1));
    } else if (is_length_as_int(context, id)) {
        write_length(context, operand(context, id, 0));
    } else if (const ValueId converted = converted_value(context, id)) {
        write_type(context, module[id].type);
        context.out << '(';
        write_value(context, converted);
        context.out << ')';
    } else if (!write_access(context, id, needed) && !write_native(context, id, needed) &&
               !write_operator(context, id, needed) && !write_jump(context, id)) {
        write_builtin_call(context, id);
    }
    context.span = outer;
}

void write_value(Context& context, ValueId value, Precedence needed) {
    const std::string_view name = context.names[value];
    if (name.empty()) {
        write_operation(context, value, needed);
    } else {
        context.out << name;
    }
}

void write_definition(Context& context, ValueId value) {
    write_operation(context, value, Precedence::Assignment);
}

ValueId without_splat(const Context& context, ValueId value) {
    const ValueId scalar = passes::splatted_scalar(context.module, value);
    return scalar && context.names[value].empty() ? scalar : value;
}

}  // namespace sheen::write::glsl
