#include "ir/module.h"

#include <algorithm>

#include "base/hash.h"

namespace sheen::ir {

Module::Module() {
    clear();
}

void Module::clear() {
    memory_model = spirv::MemoryModel::GLSL450;
    debug = {};
    arena.reset();
    types.clear();
    source = {};
    entry_points.clear();
    capabilities.clear();
    extensions.clear();
    texts.clear();
    inline_decorations.clear();
    has_inline_types = false;
    has_unset_locals = false;
    value_count_ = 0;
    room_ = 0;
    make_room();
    blocks_.clear();
    functions_.clear();
    declarations_.clear();
    interned_.clear();
    opcodes_ = {};
    globals = add_block();
}

/// The values count towards the arena's limit, though they lie outside it.
[[gnu::cold, gnu::noinline]] void Module::make_room() {
    constexpr uint32_t step = 128;
    arena.check_limit(size_t{room_} * sizeof(Instruction));
    room_ += step;
    if (room_ > instructions_.size()) {
        instructions_.resize(room_);
        spans_.resize(room_);
    }
}

/// There is always room for one more.
[[gnu::always_inline]] inline ValueId Module::make(const Instruction& instruction, Span span) {
    const uint32_t index = value_count_;
    instructions_[index] = instruction;
    spans_[index] = span;
    opcodes_.add(instruction.opcode);
    if (index + 1 == room_) {
        make_room();
    }
    value_count_ = index + 1;
    return ValueId(index);
}

ValueId Module::add(Opcode opcode, TypeId type, Operands operands, Span span) {
    return make({.opcode = opcode, .type = type, .operands = arena.copy(operands)}, span);
}

ValueId Module::append(Opcode opcode, TypeId type, std::span<Operand> operands, Span span, BlockId block) {
    Block& list = blocks_[block.index()];
    const ValueId previous = list.last;
    list.last = ValueId(value_count_);
    (previous ? (*this)[previous].next : list.first) = list.last;
    return make({.opcode = opcode, .type = type, .block = block, .previous = previous, .operands = operands}, span);
}

ValueId Module::intern(Opcode opcode, TypeId type, Operands operands) {
    uint64_t hash = mix_hash(0, (uint64_t{opcode.code()} << 32U) | type.index());
    for (const Operand& operand : operands) {
        hash = mix_hash(hash, operand.word);
    }
    const auto matches = [&](ValueId id) {
        const Instruction& other = (*this)[id];
        return other.opcode == opcode && other.type == type &&
               std::equal(operands.begin(), operands.end(), other.operands.begin(), other.operands.end());
    };
    return interned_.intern(hash, matches, [&] { return add(opcode, type, operands, {}); });
}

BlockId Module::add_block() {
    blocks_.emplace_back();
    return BlockId(block_count() - 1);
}

FunctionId Module::add_function(std::string_view name, TypeId result) {
    functions_.push_back({.name = arena.copy(name), .result = result, .variables = add_block(), .body = add_block()});
    return FunctionId(function_count() - 1);
}

void Module::insert(ValueId id, BlockId block, ValueId before) {
    Block& list = blocks_[block.index()];
    Instruction& instruction = (*this)[id];
    assert(!instruction.block);
    ValueId& link_back = before ? (*this)[before].previous : list.last;
    ValueId& link_forward = link_back ? (*this)[link_back].next : list.first;
    instruction.block = block;
    instruction.previous = link_back;
    instruction.next = before;
    link_forward = id;
    link_back = id;
}

void Module::remove(ValueId id) {
    Instruction& instruction = (*this)[id];
    Block& list = blocks_[instruction.block.index()];
    ValueId& link_forward = instruction.previous ? (*this)[instruction.previous].next : list.first;
    ValueId& link_back = instruction.next ? (*this)[instruction.next].previous : list.last;
    link_forward = instruction.next;
    link_back = instruction.previous;
    instruction.block = {};
}

void Module::replace(ValueId id, ValueId replacement) {
    change_opcode(id, Native::Alias);
    (*this)[id].operands = {arena.make(Operand(replacement)), 1};
}

void Module::declare(ValueId id, std::string_view name, std::span<const Decoration> decorations) {
    adopt_declaration(id, {arena.copy(name), arena.copy(decorations)});
}

void Module::adopt_declaration(ValueId id, const Declaration& declaration) {
    (*this)[id].declaration = static_cast<uint32_t>(declarations_.size());
    declarations_.push_back(declaration);
}

Operand Module::add_text(std::string_view text) {
    Operand operand = literal(texts.size());
    operand.kind = OperandKind::Text;
    texts.push_back(arena.copy(text));
    return operand;
}

void Module::require(spirv::Capability capability) {
    if (std::find(capabilities.begin(), capabilities.end(), capability) == capabilities.end()) {
        capabilities.push_back(capability);
    }
}

void Module::require_extension(std::string_view name) {
    if (std::find(extensions.begin(), extensions.end(), name) == extensions.end()) {
        extensions.push_back(arena.copy(name));
    }
}

}  // namespace sheen::ir
