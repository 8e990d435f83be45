#include "write/spirv/output.h"

// Names and decorations.

namespace sheen::write {
namespace {

using spirv::Decoration;
using spirv::Op;

void write_member_decoration(Output& output, uint32_t id, uint32_t index, const ir::Decoration& decoration) {
    output.memory.requirements.add_for(decoration);
    if (decoration.value) {
        output.memory.decorations.emit(Op::MemberDecorate, id, index, decoration.kind, *decoration.value);
    } else {
        output.memory.decorations.emit(Op::MemberDecorate, id, index, decoration.kind);
    }
}

}  // namespace

uint32_t define(Output& output, ir::ValueId value) {
    const ir::Instruction& instruction = output.module[value];
    const uint32_t id = output.new_id();
    output.memory.value_ids[value.index()] = id;
    if (const ir::Declaration* declaration = output.module.declaration(value)) {
        // Reflection tells a block without an instance name by its empty name.
        if (!declaration->name.empty() || instruction.opcode == ir::Native::Variable) {
            write_name(output, id, declaration->name);
        }
        for (const ir::Decoration& decoration : declaration->decorations) {
            write_decoration(output, id, decoration);
        }
    }
    if (!instruction.flags.empty()) {
        write_flags(output, id, instruction.flags);
    }
    return id;
}

void write_aliasing(Output& output, ir::ValueId value) {
    if (!output.has_references) {
        return;
    }
    const ir::Types& types = output.module.types;
    const ir::Instruction& instruction = output.module[value];
    const ir::Type& type = types[instruction.type];
    const bool is_indirect = type.kind == ir::TypeKind::Pointer && !type.is_address();
    if (!types[types.innermost_element(is_indirect ? type.element : instruction.type)].is_address()) {
        return;
    }
    const bool is_restricted = instruction.flags.has(ir::Flag::Restrict);
    const Decoration of_value = is_restricted ? Decoration::Restrict : Decoration::Aliased;
    const Decoration of_variable = is_restricted ? Decoration::RestrictPointer : Decoration::AliasedPointer;
    write_decoration(output, id_of(output, value), {is_indirect ? of_variable : of_value});
}

uint32_t write_string(Output& output, std::string_view text) {
    Section& strings = output.memory.strings;
    const uint32_t id = output.new_id();
    strings.begin(Op::String);
    strings.add(id);
    strings.add_text(text);
    output.check(instruction_words, strings.end());
    return id;
}

void write_name(Output& output, uint32_t id, std::string_view name) {
    Section& names = output.memory.names;
    names.begin(Op::Name);
    names.add(id);
    names.add_text(name);
    output.check(instruction_words, names.end());
}

void write_flags(Output& output, uint32_t id, ir::Flags flags) {
    if (flags.has(ir::Flag::Relaxed)) {
        write_decoration(output, id, {Decoration::RelaxedPrecision});
    }
    if (flags.has(ir::Flag::Precise)) {
        write_decoration(output, id, {Decoration::NoContraction});
    }
    if (flags.has(ir::Flag::NonUniform)) {
        write_decoration(output, id, {Decoration::NonUniform});
    }
}

void write_decoration(Output& output, uint32_t id, const ir::Decoration& decoration) {
    output.memory.requirements.add_for(decoration);
    if (decoration.value) {
        output.memory.decorations.emit(Op::Decorate, id, decoration.kind, *decoration.value);
    } else {
        output.memory.decorations.emit(Op::Decorate, id, decoration.kind);
    }
}

void write_member_annotations(Output& output, uint32_t id, uint32_t index, const ir::Member& member) {
    if (!member.declaration.name.empty()) {
        Section& names = output.memory.names;
        names.begin(Op::MemberName);
        names.add(id);
        names.add(index);
        names.add_text(member.declaration.name);
        output.check(instruction_words, names.end());
    }
    if (member.offset) {
        write_member_decoration(output, id, index, {Decoration::Offset, member.offset});
    }
    if (member.matrix_stride != 0) {
        write_member_decoration(output, id, index, {member.is_row_major ? Decoration::RowMajor : Decoration::ColMajor});
        write_member_decoration(output, id, index, {Decoration::MatrixStride, member.matrix_stride});
    }
    for (const ir::Decoration& decoration : member.declaration.decorations) {
        write_member_decoration(output, id, index, decoration);
    }
}

}  // namespace sheen::write
