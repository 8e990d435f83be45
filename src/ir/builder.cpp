#include "ir/builder.h"

#include "eval/convert.h"

namespace sheen::ir {
namespace {

using spirv::Op;

ScalarKind unsigned_kind(ScalarKind kind) {
    return is_signed_integer(kind) ? static_cast<ScalarKind>(static_cast<unsigned>(kind) + 1) : kind;
}

Op equality_of(ScalarKind kind) {
    if (kind == ScalarKind::Bool) {
        return Op::LogicalEqual;
    }
    return is_float(kind) ? Op::FOrdEqual : Op::IEqual;
}

Op inequality_of(ScalarKind kind) {
    if (kind == ScalarKind::Bool) {
        return Op::LogicalNotEqual;
    }
    return is_float(kind) ? Op::FUnordNotEqual : Op::INotEqual;
}

bool is_scalar_or_vector(const Type& type) {
    return type.kind == TypeKind::Scalar || type.kind == TypeKind::Vector;
}

}  // namespace

ValueId Builder::emit(Opcode opcode, TypeId type, Operands operands) {
    if (!position.before && !is_global()) {
        return module.append(opcode, type, module.arena.copy(operands), span, position.block);
    }
    // Equal operations are one value, so that arrays whose lengths are written alike have one type. An equal one may
    // stand anywhere in the block, so this holds only at its end.
    const bool is_shared = !position.before;
    const ValueId id = is_shared ? module.intern(opcode, type, operands) : module.add(opcode, type, operands, span);
    if (!module[id].block) {
        module.insert(id, position.block, position.before);
    }
    return id;
}

bool Builder::is_terminated() const {
    const ValueId last = module[position.block].last;
    return last && effects_of(module[last].opcode).has(Effect::Terminates);
}

ValueId Builder::constant(ScalarKind kind, Scalar value) {
    const Operand halves[] = {literal(value.bits), literal(value.bits >> 32U)};
    return module.intern(Native::Constant, types.numeric(kind), halves);
}

ValueId Builder::bool_constant(bool value) {
    return constant(ScalarKind::Bool, Scalar::from_bool(value));
}

ValueId Builder::int_constant(int32_t value) {
    return constant(ScalarKind::Int32, Scalar::from_signed(value));
}

ValueId Builder::uint_constant(uint32_t value) {
    return constant(ScalarKind::Uint32, {value});
}

ValueId Builder::float_constant(float value) {
    return constant(ScalarKind::Float32, Scalar::from_float(value));
}

ValueId Builder::zero(TypeId type) {
    const Type shape = types[type];
    return splat(constant(shape.scalar, {}), shape.count);
}

ValueId Builder::one(TypeId type) {
    const Type shape = types[type];
    return splat(constant(shape.scalar, eval::one(shape.scalar)), shape.count);
}

ValueId Builder::composite(TypeId type, Operands parts) {
    bool is_constant = types[type].kind != TypeKind::Vector || types[type].count == parts.size();
    for (const Operand& part : parts) {
        is_constant = is_constant && module.is_constant(part.value());
    }
    return is_constant ? module.intern(Native::ConstantComposite, type, parts)
                       : emit(Op::CompositeConstruct, type, parts);
}

ValueId Builder::splat(ValueId value, unsigned count) {
    if (module.type_of(value).count == count) {
        return value;
    }
    const Operand parts[] = {value, value, value, value};
    return composite(types.numeric(module.type_of(value).scalar, count), Operands(parts, count));
}

ValueId Builder::extract(ValueId value, uint32_t index) {
    if (module[value].opcode == Native::ConstantComposite) {
        // A cooperative matrix has one operand for all of its components.
        return module[value].operands[module.type_of(value).kind == TypeKind::CooperativeMatrix ? 0 : index].value();
    }
    return emit(Op::CompositeExtract, types.part(type_of(value), index), {value, literal(index)});
}

ValueId Builder::swizzle(ValueId value, std::span<const uint8_t> components) {
    const Type from = module.type_of(value);
    const auto count = static_cast<unsigned>(components.size());
    if (from.kind == TypeKind::Scalar) {
        return splat(value, count);
    }
    if (count == 1) {
        return extract(value, components[0]);
    }
    if (module.is_constant(value)) {
        Operand parts[4];
        for (unsigned index = 0; index < count; ++index) {
            parts[index] = extract(value, components[index]);
        }
        return composite(types.numeric(from.scalar, count), Operands(parts, count));
    }
    Operand operands[6] = {value, value};
    bool is_identity = count == from.count;
    for (unsigned index = 0; index < count; ++index) {
        operands[2 + index] = literal(components[index]);
        is_identity = is_identity && components[index] == index;
    }
    return is_identity ? value
                       : emit(Op::VectorShuffle, types.numeric(from.scalar, count), Operands(operands, 2 + count));
}

ValueId Builder::convert(ValueId value, ScalarKind to) {
    const ScalarKind from = module.type_of(value).scalar;
    if (from == to) {
        return value;
    }
    if (module.is_constant(value)) {
        return convert_constant(value, to);
    }
    const TypeId type = types.with_scalar(type_of(value), to);
    if (from == ScalarKind::Bool) {
        return emit(Op::Select, type, {value, one(type), zero(type)});
    }
    if (to == ScalarKind::Bool) {
        return emit(inequality_of(from), type, {value, zero(type_of(value))});
    }
    if (is_float(from) && is_float(to)) {
        return emit(Op::FConvert, type, {value});
    }
    if (is_float(from)) {
        return emit(is_signed_integer(to) ? Op::ConvertFToS : Op::ConvertFToU, type, {value});
    }
    if (is_float(to)) {
        return emit(is_signed_integer(from) ? Op::ConvertSToF : Op::ConvertUToF, type, {value});
    }
    return convert_integer(value, to);
}

ValueId Builder::convert_constant(ValueId value, ScalarKind to) {
    const Type from = module.type_of(value);
    if (from.kind == TypeKind::Scalar) {
        return constant(to, eval::convert(from.scalar, to, module.scalar(value)));
    }
    Operand parts[4];
    for (unsigned index = 0; index < from.count; ++index) {
        parts[index] = convert_constant(extract(value, index), to);
    }
    return composite(types.numeric(to, from.count), Operands(parts, from.count));
}

ValueId Builder::convert_integer(ValueId value, ScalarKind to) {
    const Type from = module.type_of(value);
    const TypeId type = types.numeric(to, from.count);
    const unsigned width = bit_width(from.scalar);
    if (width == bit_width(to)) {
        return is_global() ? emit(Op::IAdd, type, {value, zero(type)}) : emit(Op::Bitcast, type, {value});
    }
    if (is_signed_integer(from.scalar) || width > bit_width(to)) {
        return emit(Op::SConvert, type, {value});
    }
    if (is_global()) {
        // OpSpecConstantOp has UConvert only from SPIR-V 1.4.
        const ValueId mask = splat(constant(to, {(uint64_t{1} << width) - 1}), from.count);
        return emit(Op::BitwiseAnd, type, {emit(Op::SConvert, type, {value}), mask});
    }
    return convert(emit(Op::UConvert, types.numeric(unsigned_kind(to), from.count), {value}), to);
}

ValueId Builder::select(ValueId condition, ValueId if_true, ValueId if_false) {
    const ValueId conditions = splat(condition, module.type_of(if_true).count);
    return emit(Op::Select, type_of(if_true), {conditions, if_true, if_false});
}

ValueId Builder::equal(ValueId left, ValueId right) {
    const Type type = module.type_of(left);
    if (!is_scalar_or_vector(type)) {
        return emit(Native::Equal, types.numeric(ScalarKind::Bool), {left, right});
    }
    const ValueId bools = emit(equality_of(type.scalar), types.numeric(ScalarKind::Bool, type.count), {left, right});
    return reduce(bools, Op::All, Op::LogicalAnd);
}

ValueId Builder::not_equal(ValueId left, ValueId right) {
    const Type type = module.type_of(left);
    if (!is_scalar_or_vector(type)) {
        return emit(Op::LogicalNot, types.numeric(ScalarKind::Bool), {equal(left, right)});
    }
    const ValueId bools = emit(inequality_of(type.scalar), types.numeric(ScalarKind::Bool, type.count), {left, right});
    return reduce(bools, Op::Any, Op::LogicalOr);
}

ValueId Builder::reduce(ValueId bools, Op whole, Op pairwise) {
    const unsigned count = module.type_of(bools).count;
    const TypeId type = types.numeric(ScalarKind::Bool);
    if (count == 1) {
        return bools;
    }
    if (!is_global()) {
        return emit(whole, type, {bools});
    }
    ValueId result = extract(bools, 0);
    for (unsigned index = 1; index < count; ++index) {
        result = emit(pairwise, type, {result, extract(bools, index)});
    }
    return result;
}

ValueId Builder::local_variable(TypeId type, std::string_view name) {
    const ValueId id = module.add(Native::Variable, types.pointer(spirv::StorageClass::Function, type), {}, span);
    module.insert(id, module[function].variables);
    if (!name.empty()) {
        module.declare(id, name);
    }
    return id;
}

ValueId Builder::access(ValueId pointer, ValueId index) {
    const Type type = module.type_of(pointer);
    const bool is_member = types[type.element].kind == TypeKind::Struct;
    const TypeId part = types.part(type.element, is_member ? static_cast<uint32_t>(module.scalar(index).bits) : 0);
    const ValueId chain = emit(Op::AccessChain, types.pointer(type.storage, part), {pointer, index});
    // Vulkan reads the mark only on the very pointer that is accessed.
    if (module[pointer].opcode == Op::AccessChain && module[pointer].flags.has(Flag::NonUniform)) {
        module[chain].flags.add(Flag::NonUniform);
    }
    return chain;
}

ValueId Builder::load(ValueId pointer) {
    return emit(Op::Load, module.type_of(pointer).element, {pointer});
}

void Builder::store(ValueId pointer, ValueId value) {
    emit(Op::Store, {}, {pointer, value});
}

TypeId Builder::pair_type(TypeId first, TypeId second) {
    for (const TypeId known : pairs_.span()) {
        if (types.part(known, 0) == first && types.part(known, 1) == second) {
            return known;
        }
    }
    const Member members[] = {{.type = first}, {.type = second}};
    const TypeId pair = types.structure(module.arena.make(Struct{"ResType", module.arena.copy(std::span(members))}));
    pairs_.push_back(module.arena, pair);
    return pair;
}

}  // namespace sheen::ir
