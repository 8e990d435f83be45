#pragma once

#include <span>

#include "spirv/binary/opcode_kinds.h"
#include "spirv/validate/validator.h"

// What many rules ask about a module's types and variables.

namespace sheen::spirv::validate {

/// The instructions before the first function.
inline std::span<const Instruction> global_instructions(const Validator& validator) {
    const std::span<const Instruction> all = validator.module.instructions();
    const std::span<const FunctionView> functions = validator.outline.functions();
    return functions.empty() ? all : all.first(functions.front().declaration().index);
}

/// A fact for each of `Validator::declarations`. Whatever else is looked up shares one spare entry.
template <typename Fact>
class GlobalTable {
public:
    explicit GlobalTable(const Validator& validator)
        : module_(validator.module),
          first_(validator.declarations().empty() ? 0 : validator.declarations().front().index),
          facts_(validator.arena.make_array<Fact>(validator.declarations().size() + 1)) {}

    Fact& operator[](ResultId id) const {
        const Instruction& definition = module_.definition(id);
        return definition && definition.index - first_ < facts_.size() ? facts_[definition.index - first_]
                                                                       : facts_.back();
    }

private:
    const ModuleView& module_;
    uint32_t first_;
    std::span<Fact> facts_;
};

/// A fact for each type. Whatever else is looked up shares one spare entry.
template <typename Fact>
class TypeMap {
public:
    explicit TypeMap(const Validator& validator)
        : validator_(validator), facts_(validator.arena.make_array<Fact>(validator.types().size() + 1)) {}

    Fact& operator[](const TypeFacts& type) const {
        return facts_[type.ordinal];
    }

    Fact& operator[](ResultId id) const {
        return (*this)[validator_.type(id)];
    }

private:
    const Validator& validator_;
    std::span<Fact> facts_;
};

/// The operands that follow the result type and the result.
inline std::span<const OperandPlace> input_operands(const Instruction& instruction) {
    return instruction.operands().subspan((instruction.type != 0 ? 1 : 0) + (instruction.result != 0 ? 1 : 0));
}

inline StorageClass variable_storage(const Instruction& variable) {
    return variable.word_as<StorageClass>(3);
}

inline bool is_input_or_output(StorageClass storage) {
    return storage == StorageClass::Input || storage == StorageClass::Output;
}

/// The type of what a variable, or another pointer, points to. None for an untyped pointer that does not say.
inline const TypeFacts& stored_type(const Validator& validator, const Instruction& pointer) {
    return validator.type(pointer.op == Op::UntypedVariableKHR ? pointer.word(4)
                                                               : validator.type(pointer.type).element);
}

inline const TypeFacts& without_outer_array(const Validator& validator, const TypeFacts& type) {
    return type.is_array() ? validator.type(type.element) : type;
}

/// Nothing for a run-time array, or one that is sized by specialization.
inline std::optional<uint64_t> fixed_length(const Validator& validator, const TypeFacts& array) {
    return array.op == Op::TypeArray ? validator.constant_value(array.declaration->word(3)) : std::nullopt;
}

/// Whether two numbers are both known, and are not the same.
inline bool are_known_to_differ(std::optional<uint64_t> first, std::optional<uint64_t> second) {
    return first && second && *first != *second;
}

inline bool is_block_type(const Validator& validator, ResultId type) {
    return validator.annotations.has(type, Decoration::Block) ||
           validator.annotations.has(type, Decoration::BufferBlock);
}

/// Either all members of a struct are built-ins or none is, so the first tells.
inline bool has_built_in_members(const Validator& validator, const TypeFacts& type) {
    return type.op == Op::TypeStruct && validator.annotations.has(type.id, Decoration::BuiltIn, 0);
}

/// The models of the entry points whose code names `id`.
inline ModelSet models_using(Validator& validator, ResultId id) {
    ModelSet models;
    for (const Use& use : validator.uses(id)) {
        models |= validator.models_reaching(*use.user);
    }
    return models;
}

}  // namespace sheen::spirv::validate
