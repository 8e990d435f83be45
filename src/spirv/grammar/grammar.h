#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "spirv/grammar/generated/enums.h"
#include "spirv/grammar/generated/table_enums.h"
#include "spirv/grammar/result_sort.h"

// What Khronos's grammar says of every instruction, operand and enumerant. The records hold offsets instead of
// pointers, so that loading relocates nothing. tools/generate_grammar.py writes their fields in the order given here.

namespace sheen::spirv {

struct Text;
struct Operand;
struct Availability;
struct InstructionInfo;
struct EnumerantInfo;

namespace tables {
extern const char characters[];
extern const Text aliases[];
extern const Operand operands[];
extern const Capability capabilities[];
extern const SpirvExtension extensions[];
extern const Availability availabilities[];
extern const InstructionInfo instructions[];
extern const EnumerantInfo enumerants[];
}  // namespace tables

struct Text {
    uint32_t offset : 24;
    uint32_t length : 8;

    std::string_view view() const {
        return {tables::characters + offset, length};
    }
};

/// A run of the rows of `Table`.
template <typename Row, const Row* Table>
struct Slice {
    uint16_t first;
    uint16_t count;

    const Row* begin() const {
        return Table + first;
    }

    const Row* end() const {
        return begin() + count;
    }

    size_t size() const {
        return count;
    }

    bool empty() const {
        return count == 0;
    }

    const Row& operator[](size_t index) const {
        return begin()[index];
    }
};

enum class Quantifier : uint8_t { One, Optional, Any };

struct Operand {
    Text name;  ///< As the specification calls it; may be empty.
    OperandKind kind;
    Quantifier quantifier;
};

using OperandList = Slice<Operand, tables::operands>;
using AliasList = Slice<Text, tables::aliases>;

/// Versions are encoded as in a module's header: 0x10300 is 1.3. This one is later than all of them.
constexpr uint32_t no_version = UINT32_MAX;

struct Availability {
    /// Any one of them enables the token. For a capability itself, the ones that declaring it also declares.
    Slice<Capability, tables::capabilities> capabilities;
    /// Any one of them enables the token before `first_version`.
    Slice<SpirvExtension, tables::extensions> extensions;
    uint32_t first_version;  ///< `no_version` if no core version has it.
    uint32_t last_version;   ///< `no_version` unless it was removed.

    bool is_core_in(uint32_t version) const {
        return first_version <= version && version <= last_version;
    }
};

/// The first rows of `availabilities` are core in every version, and need no capability that `Shader` does not imply.
constexpr uint16_t shader_baseline_rows = 3;

/// A core instruction or an extended one.
struct InstructionInfo {
    Text name;  ///< As assembly spells it: "OpLoad", "Sqrt".
    AliasList aliases;
    uint32_t opcode;
    OperandList operands;  ///< A core instruction's result type and result come first.
    uint16_t availability_index;
    InstructionClass instruction_class;
    bool has_type;
    bool has_result;
    /// With this many words, its operands are all `IdRef`s, after the type and the result. The range may be empty.
    uint8_t fewest_plain_words;
    uint8_t most_plain_words;
    ResultSort result_sort;

    const Availability& availability() const {
        return tables::availabilities[availability_index];
    }

    bool is_in_every_shader() const {
        return availability_index < shader_baseline_rows;
    }
};

/// No `most_plain_words` is larger.
constexpr size_t longest_plain_instruction = 32;

struct EnumerantInfo {
    Text name;
    AliasList aliases;
    uint32_t value;          ///< In a mask, the bit itself and not its position.
    OperandList parameters;  ///< The operands that follow it.
    uint16_t availability_index;

    const Availability& availability() const {
        return tables::availabilities[availability_index];
    }

    bool is_in_every_shader() const {
        return availability_index < shader_baseline_rows;
    }
};

enum class OperandCategory : uint8_t { Id, Literal, Value, Mask, Pair };

struct OperandKindInfo {
    Text name;
    OperandCategory category;
    Slice<EnumerantInfo, tables::enumerants> enumerants;  ///< Of a `Value` or a `Mask`, by rising value.
    OperandList parts;                                    ///< The two halves of a `Pair`.
};

struct ExtendedSetInfo {
    Text name;  ///< What `OpExtInstImport` says. If it ends in a dot, a version follows it there.
    Slice<InstructionInfo, tables::instructions> instructions;  ///< By rising opcode.
};

/// A registered tool, named by the high half of a module's generator word.
struct GeneratorInfo {
    uint32_t id;
    Text vendor;
    Text tool;  ///< May be empty.
};

// A `find` function takes any input, and gives null or nothing for what the grammar lacks. Aliases count as names.

/// The core instructions, by rising opcode.
std::span<const InstructionInfo> all_instructions();
const InstructionInfo& instruction_info(Op op);
const InstructionInfo* find_instruction(uint32_t opcode);
const InstructionInfo* find_instruction(std::string_view name);

const OperandKindInfo& operand_kind_info(OperandKind kind);
const EnumerantInfo* find_enumerant(OperandKind kind, uint32_t value);
const EnumerantInfo* find_enumerant(OperandKind kind, std::string_view name);

const ExtendedSetInfo& extended_set_info(ExtendedSet set);
std::optional<ExtendedSet> find_extended_set(std::string_view import_name);
const InstructionInfo* find_extended_instruction(ExtendedSet set, uint32_t opcode);
const InstructionInfo* find_extended_instruction(ExtendedSet set, std::string_view name);

/// What `OpExtension` says: "SPV_KHR_multiview".
std::string_view extension_name(SpirvExtension extension);
std::optional<SpirvExtension> find_extension(std::string_view name);

const GeneratorInfo* find_generator(uint32_t id);

}  // namespace sheen::spirv
