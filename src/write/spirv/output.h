#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "diag/diagnostics.h"
#include "ir/intern_table.h"
#include "ir/module.h"
#include "write/spirv/requirements.h"
#include "write/spirv/section.h"

// What the parts of the SPIR-V writer share. An id of zero is one that has not been given yet.

namespace sheen::write {

using TargetId = Id<struct TargetTag>;

/// A block that can be branched to.
struct Target {
    uint32_t label = 0;
    ir::ValueId receiver;  ///< The first instruction there, which takes a value if it is a `Parameter` or a `Result`.
    TargetId next;         ///< In the block after a region: where the region's `Next` goes at present.
    OptionalNumber last_edge;  ///< Of those that pass values.
    bool is_linked = false;    ///< A branch to it has been written.
};

/// A branch that passes values, which become operands of phis.
struct Edge {
    uint32_t from = 0;
    ir::Operands values;
    OptionalNumber previous;  ///< To the same target.
};

/// The place of an OpTypeFunction, or of another type that must be unique, in its section.
using Signature = Id<struct SignatureTag>;

/// An extended instruction set that the source names.
struct Import {
    std::string_view name;
    uint32_t id = 0;
};

struct SpirvMemory {
    Arena scratch;  ///< For the legalising passes.
    Section preamble;
    Section strings;
    Section names;
    Section decorations;
    Section globals;
    Section code;
    Requirements requirements;
    std::vector<uint32_t> type_ids;
    std::vector<uint32_t> value_ids;  ///< For a region, the `TargetId` of the block after it.
    std::vector<uint32_t> function_ids;
    ir::InternTable<Signature> signatures;
    std::vector<uint32_t> signature;
    std::vector<ir::TypeId> forward_references;  ///< Declared, and waiting to be defined.
    std::vector<Target> targets;
    std::vector<Edge> edges;
    std::vector<Import> imports;
};

/// One of the universal limits (SPIR-V 1.6, section 2.17).
struct Limit {
    size_t most;
    const char* what;
};

constexpr Limit instruction_words = {Section::longest_instruction, "words in one instruction"};

class DebugWriter;

struct Output {
    const ir::Module& module;
    uint32_t version;
    diag::Diagnostics& diagnostics;
    SpirvMemory& memory;
    ir::ValueId zero;           ///< The selector of a switch that has only a default.
    bool saves_blocks = false;  ///< Jumps and the parts of a loop share a block where they can.
    std::string_view debug_root;
    uint32_t bound = 1;
    uint32_t glsl_set = 0;
    uint32_t debug_set = 0;
    DebugWriter* debug = nullptr;  ///< Null without debug information.
    bool has_written_source = false;
    bool has_references = false;  ///< The type of one has been written.
    Span span;                    ///< Of what is being written.
    bool has_failed = false;
    bool has_storage_buffer_extension = false;

    uint32_t new_id() {
        return bound++;
    }

    void check(const Limit& limit, size_t count) {
        if (count > limit.most) {
            report(limit, count);
        }
    }

    [[gnu::cold]] void report(const Limit& limit, size_t count);
};

/// Types and constants are written when they are first asked for, so the module has only those that it uses.
uint32_t write_type(Output& output, ir::TypeId type);
uint32_t write_constant(Output& output, ir::ValueId constant);

inline uint32_t id_of(Output& output, ir::TypeId type) {
    const uint32_t id = output.memory.type_ids[type.index()];
    return id != 0 ? id : write_type(output, type);
}

/// Of a constant, or of another value that has been written.
inline uint32_t id_of(Output& output, ir::ValueId value) {
    const uint32_t id = output.memory.value_ids[value.index()];
    return id != 0 ? id : write_constant(output, value);
}

/// The word of any operand but a block.
inline uint32_t word_of(Output& output, ir::Operand operand) {
    if (operand.is_value()) {
        return id_of(output, operand.value());
    }
    if (operand.kind == ir::OperandKind::Literal) {
        return operand.word;
    }
    return operand.kind == ir::OperandKind::Type ? id_of(output, ir::TypeId(operand.word))
                                                 : output.memory.function_ids[operand.function().index()];
}

/// Gives a value its id, with its name and its decorations.
uint32_t define(Output& output, ir::ValueId value);

/// Says of a variable or a function's parameter that holds references whether they may alias, as SPIR-V demands.
void write_aliasing(Output& output, ir::ValueId value);

/// Returns the id of a new OpString.
uint32_t write_string(Output& output, std::string_view text);

void write_name(Output& output, uint32_t id, std::string_view name);
void write_flags(Output& output, uint32_t id, ir::Flags flags);
void write_decoration(Output& output, uint32_t id, const ir::Decoration& decoration);
void write_member_annotations(Output& output, uint32_t id, uint32_t index, const ir::Member& member);

/// Before SPIR-V 1.3, a buffer is a BufferBlock in Uniform storage, unless the module asks for the extension.
inline bool has_storage_buffers(const Output& output) {
    return output.version >= 0x10300 || output.has_storage_buffer_extension;
}

/// From SPIR-V 1.6, a sampled image of a buffer is not allowed, and the image stands for it.
bool is_bare_buffer(const Output& output, const ir::Type& type);

spirv::StorageClass storage_class_of(const Output& output, ir::TypeId pointer);
uint32_t write_function_type(Output& output, const ir::Function& function);
void write_globals(Output& output);
void write_function(Output& output, ir::FunctionId function);

}  // namespace sheen::write
