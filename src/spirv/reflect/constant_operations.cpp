#include "spirv/reflect/constant_operations.h"

#include <algorithm>

#include "eval/convert.h"
#include "spirv/grammar/scalar_operations.h"
#include "spirv/reflect/constant_settings.h"

namespace sheen::spirv {
namespace {

using Form = ConstantValue::Form;

constexpr size_t operation_word = 3;
constexpr size_t first_operand_word = 4;
constexpr uint32_t undefined_component = UINT32_MAX;
constexpr uint64_t parts_for_any_module = uint64_t{1} << 20U;
constexpr uint64_t parts_for_each_word = 8;

bool is_scalar(const ConstantValue* value) {
    return value != nullptr && value->form == Form::Scalar;
}

}  // namespace

ConstantOperations::ConstantOperations(Arena& arena, const ModuleView& module, const Constants& constants)
    : arena_(arena),
      module_(module),
      constants_(constants),
      parts_left_(parts_for_any_module + parts_for_each_word * module.words().size()) {}

const ConstantValue* ConstantOperations::evaluate(const Instruction& instruction) {
    switch (instruction.word_as<Op>(operation_word)) {
        case Op::Select:
            return select(instruction);
        case Op::VectorShuffle:
            return shuffle(instruction);
        case Op::Bitcast:
            return bitcast(instruction);
        case Op::CompositeExtract:
            return extract(instruction);
        case Op::CompositeInsert:
            return insert(instruction);
        default:
            return componentwise(instruction);
    }
}

ConstantValue ConstantOperations::null_value(ResultId type) const {
    const std::optional<ScalarKind> kind = scalar_kind_of(module_.definition(type));
    return {.form = kind ? Form::Scalar : Form::Null, .kind = kind.value_or(ScalarKind::Bool), .type = type};
}

const ConstantValue* ConstantOperations::operand(const Instruction& instruction, size_t index) const {
    const ConstantValue& value = constants_.value(instruction.word(first_operand_word + index));
    return value.type == 0 ? nullptr : &value;
}

const ConstantValue* ConstantOperations::componentwise(const Instruction& instruction) {
    const Op op = instruction.word_as<Op>(operation_word);
    const bool is_unary = instruction.word_count == first_operand_word + 1;
    ConstantValue result = null_value(component_type(instruction.type));
    const Parts components = allocate_components(instruction.type);
    for (uint32_t index = 0; index < components.size(); ++index) {
        const Value left = component(operand(instruction, 0), index);
        const Value right = is_unary ? left : component(operand(instruction, 1), index);
        if (!is_scalar(&result) || !is_scalar(left) || !is_scalar(right)) {
            return nullptr;
        }
        const std::optional<Scalar> scalar =
            is_unary ? apply_unary(op, result.kind, {left->kind, left->scalar})
                     : apply_binary(op, result.kind, {left->kind, left->scalar}, {right->kind, right->scalar});
        if (!scalar) {
            return nullptr;
        }
        result.scalar = *scalar;
        components[index] = arena_.make(result);
    }
    return join(instruction.type, components);
}

const ConstantValue* ConstantOperations::select(const Instruction& instruction) {
    const Value condition = operand(instruction, 0);
    if (is_scalar(condition)) {
        return operand(instruction, condition->scalar.as_bool() ? 1 : 2);
    }
    const Parts components = allocate_components(instruction.type);
    for (uint32_t index = 0; index < components.size(); ++index) {
        const Value choice = element(condition, index);
        if (!is_scalar(choice)) {
            return nullptr;
        }
        components[index] = element(operand(instruction, choice->scalar.as_bool() ? 1 : 2), index);
    }
    return join(instruction.type, components);
}

const ConstantValue* ConstantOperations::shuffle(const Instruction& instruction) {
    const Value first = operand(instruction, 0);
    const std::span<const uint32_t> choices = instruction.words_from(first_operand_word + 2);
    const Parts components = allocate_components(instruction.type);
    if (first == nullptr || components.size() != choices.size()) {
        return nullptr;
    }
    const uint64_t first_count = element_count(first->type).value_or(0);
    for (size_t index = 0; index < choices.size(); ++index) {
        const uint32_t choice = choices[index];
        if (choice == undefined_component) {
            components[index] = arena_.make(null_value(component_type(instruction.type)));
        } else if (choice < first_count) {
            components[index] = element(first, choice);
        } else {
            components[index] = element(operand(instruction, 1), static_cast<uint32_t>(choice - first_count));
        }
    }
    return join(instruction.type, components);
}

/// The first component holds the lowest bits.
const ConstantValue* ConstantOperations::bitcast(const Instruction& instruction) {
    const Value source = operand(instruction, 0);
    const Value first = component(source, 0);
    ConstantValue result = null_value(component_type(instruction.type));
    if (!is_scalar(first) || !is_scalar(&result)) {
        return nullptr;
    }
    const unsigned source_width = bit_width(first->kind);
    const unsigned width = bit_width(result.kind);
    const Parts components = allocate_components(instruction.type);
    for (uint32_t index = 0; index < components.size(); ++index) {
        uint64_t bits = 0;
        for (unsigned filled = 0; filled < width; filled += source_width) {
            const uint32_t bit = index * width + filled;
            const Value piece = component(source, bit / source_width);
            if (!is_scalar(piece)) {
                return nullptr;
            }
            bits |= (eval::encoding(piece->kind, piece->scalar) >> (bit % source_width)) << filled;
        }
        result.scalar = decode_scalar(result.kind, bits);
        components[index] = arena_.make(result);
    }
    return join(instruction.type, components);
}

const ConstantValue* ConstantOperations::extract(const Instruction& instruction) {
    Value value = operand(instruction, 0);
    for (const uint32_t index : instruction.words_from(first_operand_word + 1)) {
        value = element(value, index);
    }
    return value;
}

const ConstantValue* ConstantOperations::insert(const Instruction& instruction) {
    Value result = operand(instruction, 1);
    Value* slot = &result;
    for (const uint32_t index : instruction.words_from(first_operand_word + 2)) {
        const Value old = *slot;
        const Parts parts = allocate_parts(old == nullptr ? 0 : element_count(old->type).value_or(0));
        if (index >= parts.size()) {
            return nullptr;
        }
        for (uint32_t at = 0; at < parts.size(); ++at) {
            const bool repeats = at != 0 && old->form == Form::Null && element_type(old->type, at) == parts[0]->type;
            parts[at] = repeats ? parts[0] : element(old, at);
            if (parts[at] == nullptr) {
                return nullptr;
            }
        }
        *slot = make_composite(old->type, parts);
        slot = &parts[index];
    }
    *slot = operand(instruction, 0);
    return *slot == nullptr ? nullptr : result;
}

const ConstantValue* ConstantOperations::element(Value composite, uint32_t index) {
    if (composite == nullptr || index >= element_count(composite->type).value_or(0)) {
        return nullptr;
    }
    switch (composite->form) {
        case Form::Null:
            return arena_.make(null_value(element_type(composite->type, index)));
        case Form::Composite:
            return index < composite->parts.size() ? composite->parts[index] : nullptr;
        case Form::Replicated:
            return composite->parts[0];
        default:
            return nullptr;
    }
}

const ConstantValue* ConstantOperations::component(Value value, uint32_t index) {
    return is_scalar(value) && index == 0 ? value : element(value, index);
}

std::optional<uint64_t> ConstantOperations::element_count(ResultId type) const {
    const Instruction& definition = module_.definition(type);
    switch (definition.op) {
        case Op::TypeVector:
        case Op::TypeMatrix:
            return definition.word(3);
        case Op::TypeStruct:
            return definition.words_from(2).size();
        case Op::TypeArray:
            return std::max<int64_t>(constants_.integer(definition.word(3)).value_or(0), 0);
        default:
            return std::nullopt;
    }
}

ResultId ConstantOperations::element_type(ResultId type, uint32_t index) const {
    const Instruction& definition = module_.definition(type);
    return definition.word(definition.op == Op::TypeStruct ? 2 + size_t{index} : 2);
}

ResultId ConstantOperations::component_type(ResultId type) const {
    return module_.definition(type).op == Op::TypeVector ? element_type(type, 0) : type;
}

ConstantOperations::Parts ConstantOperations::allocate_components(ResultId type) {
    const Instruction& definition = module_.definition(type);
    return definition.op == Op::TypeVector ? allocate_parts(definition.word(3)) : arena_.make_array<Value>(1);
}

ConstantOperations::Parts ConstantOperations::allocate_parts(uint64_t count) {
    if (count == 0 || count > parts_left_) {
        return {};
    }
    parts_left_ -= count;
    return arena_.make_array<Value>(count);
}

const ConstantValue* ConstantOperations::make_composite(ResultId type, Parts parts) {
    return arena_.make(ConstantValue{.form = Form::Composite, .type = type, .parts = parts});
}

const ConstantValue* ConstantOperations::join(ResultId type, Parts components) {
    if (components.empty() || std::find(components.begin(), components.end(), nullptr) != components.end()) {
        return nullptr;
    }
    return module_.definition(type).op == Op::TypeVector ? make_composite(type, components) : components[0];
}

}  // namespace sheen::spirv
