#include "spirv/grammar/grammar.h"

#include <algorithm>
#include <cassert>
#include <iterator>

#include "base/hash.h"

namespace sheen::spirv {

namespace tables {

/// One hash table holds every name. A scope says which list the name belongs to.
struct NameEntry {
    Text name;
    uint16_t scope;
    uint16_t position;  ///< Within the scope's list.
};

#include "spirv/grammar/generated/tables.inc"

}  // namespace tables

namespace {

constexpr unsigned instruction_scope = 0;
constexpr unsigned extension_scope = 1;
constexpr unsigned first_set_scope = 2;
constexpr unsigned first_kind_scope = 64;
static_assert(first_set_scope + extended_set_count <= first_kind_scope);

const tables::NameEntry* find_name(unsigned scope, std::string_view name) {
    constexpr size_t slot_count = std::size(tables::name_slots);
    size_t slot = mix_hash(hash_text(name), scope) % slot_count;
    for (; tables::name_slots[slot] != 0; slot = (slot + 1) % slot_count) {
        const tables::NameEntry& entry = tables::names[tables::name_slots[slot] - 1];
        if (entry.scope == scope && entry.name.view() == name) {
            return &entry;
        }
    }
    return nullptr;
}

template <typename Row>
const Row* find_named_row(const Row* rows, unsigned scope, std::string_view name) {
    const tables::NameEntry* entry = find_name(scope, name);
    return entry == nullptr ? nullptr : rows + entry->position;
}

/// `rows` rise by `key`. Most lists start with few gaps, so the row is first sought where it would be without any, and
/// then as far before that place as the row there is too high.
template <typename Row>
const Row* find_numbered_row(std::span<const Row> rows, uint32_t Row::*key, uint32_t number) {
    if (rows.empty()) {
        return nullptr;
    }
    if (const uint32_t guess = number - rows.front().*key; guess < rows.size()) {
        const uint32_t place = guess - (rows[guess].*key - number);
        if (place < rows.size() && rows[place].*key == number) {
            return &rows[place];
        }
    }
    const auto found =
        std::partition_point(rows.begin(), rows.end(), [&](const Row& row) { return row.*key < number; });
    return found != rows.end() && (*found).*key == number ? &*found : nullptr;
}

}  // namespace

std::span<const InstructionInfo> all_instructions() {
    return {tables::instructions, tables::core_instruction_count};
}

const InstructionInfo& instruction_info(Op op) {
    const InstructionInfo* info = find_instruction(static_cast<uint32_t>(op));
    assert(info != nullptr);
    return *info;
}

const InstructionInfo* find_instruction(uint32_t opcode) {
    if (opcode >= std::size(tables::opcode_rows) || tables::opcode_rows[opcode] == 0) {
        return nullptr;
    }
    return &tables::instructions[tables::opcode_rows[opcode] - 1];
}

const InstructionInfo* find_instruction(std::string_view name) {
    return find_named_row(tables::instructions, instruction_scope, name);
}

const OperandKindInfo& operand_kind_info(OperandKind kind) {
    return tables::operand_kinds[static_cast<unsigned>(kind)];
}

const EnumerantInfo* find_enumerant(OperandKind kind, uint32_t value) {
    return find_numbered_row<EnumerantInfo>(operand_kind_info(kind).enumerants, &EnumerantInfo::value, value);
}

const EnumerantInfo* find_enumerant(OperandKind kind, std::string_view name) {
    const unsigned scope = first_kind_scope + static_cast<unsigned>(kind);
    return find_named_row(operand_kind_info(kind).enumerants.begin(), scope, name);
}

const ExtendedSetInfo& extended_set_info(ExtendedSet set) {
    return tables::extended_sets[static_cast<unsigned>(set)];
}

std::optional<ExtendedSet> find_extended_set(std::string_view import_name) {
    for (unsigned index = 0; index < extended_set_count; ++index) {
        const std::string_view name = tables::extended_sets[index].name.view();
        if (name.ends_with('.') ? import_name.starts_with(name) : import_name == name) {
            return static_cast<ExtendedSet>(index);
        }
    }
    return std::nullopt;
}

const InstructionInfo* find_extended_instruction(ExtendedSet set, uint32_t opcode) {
    return find_numbered_row<InstructionInfo>(extended_set_info(set).instructions, &InstructionInfo::opcode, opcode);
}

const InstructionInfo* find_extended_instruction(ExtendedSet set, std::string_view name) {
    const unsigned scope = first_set_scope + static_cast<unsigned>(set);
    return find_named_row(extended_set_info(set).instructions.begin(), scope, name);
}

std::string_view extension_name(SpirvExtension extension) {
    return tables::extension_names[static_cast<unsigned>(extension)].view();
}

std::optional<SpirvExtension> find_extension(std::string_view name) {
    const tables::NameEntry* entry = find_name(extension_scope, name);
    if (entry == nullptr) {
        return std::nullopt;
    }
    return static_cast<SpirvExtension>(entry->position);
}

const GeneratorInfo* find_generator(uint32_t id) {
    return find_numbered_row<GeneratorInfo>(tables::generators, &GeneratorInfo::id, id);
}

}  // namespace sheen::spirv
