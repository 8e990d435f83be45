#include "write/spirv/inline_spirv.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "base/hash.h"

namespace sheen::write {
namespace {

using ir::OperandKind;
using spirv::Op;

constexpr Limit extended_sets = {256, "extended instruction sets"};

uint32_t import_set(Output& output, std::string_view name) {
    if (name == "GLSL.std.450") {
        output.glsl_set = output.glsl_set != 0 ? output.glsl_set : output.new_id();
        return output.glsl_set;
    }
    std::vector<Import>& imports = output.memory.imports;
    for (const Import& known : imports) {
        if (known.name == name) {
            return known.id;
        }
    }
    output.check(extended_sets, imports.size() + 1);
    if (output.has_failed) {
        return 0;
    }
    if (name.starts_with("NonSemantic.") && output.version < 0x10600) {
        output.memory.requirements.add_extension("SPV_KHR_non_semantic_info");
    }
    imports.push_back({name, output.new_id()});
    return imports.back().id;
}

/// Zero for a value or a type that the module has no use for.
uint32_t target_id(const Output& output, ir::Operand target) {
    if (target.kind == OperandKind::Function) {
        return output.memory.function_ids[target.word];
    }
    return target.is_value() ? output.memory.value_ids[target.word] : output.memory.type_ids[target.word];
}

struct Spelled {
    Op op = Op::ExtInst;
    std::vector<uint32_t> words;  ///< Those after the result.
};

/// Writes whatever the operands name, since that may go into the same section as the instruction.
Spelled spell_out(Output& output, ir::Operands operands) {
    Spelled spelled;
    if (operands[0].kind == OperandKind::Text) {
        spelled.words.push_back(import_set(output, output.module.texts[operands[0].word]));
    } else {
        spelled.op = static_cast<Op>(operands[0].word);
    }
    for (const ir::Operand& operand : operands.subspan(1)) {
        if (operand.kind == OperandKind::Text) {
            spelled.words.push_back(write_string(output, output.module.texts[operand.word]));
        } else if (operand.kind == OperandKind::Type) {
            spelled.words.push_back(id_of(output, ir::TypeId(operand.word)));
        } else {
            spelled.words.push_back(word_of(output, operand));
        }
    }
    return spelled;
}

void finish(Output& output, Section& section, const Spelled& spelled) {
    for (const uint32_t word : spelled.words) {
        section.add(word);
    }
    output.check(instruction_words, section.end());
}

/// Like every extended instruction, it has a result type.
uint32_t write_extended_type(Output& output, const Spelled& spelled) {
    Section& globals = output.memory.globals;
    const size_t start = globals.size();
    globals.emit(Op::TypeVoid, output.new_id());
    const uint32_t void_type = merge_repeated_type(output, start);
    const uint32_t id = output.new_id();
    globals.begin(Op::ExtInst);
    globals.add(void_type);
    globals.add(id);
    finish(output, globals, spelled);
    return id;
}

Op opcode_of(const ir::InlineDecoration& decoration) {
    const OperandKind kind = decoration.operands.empty() ? OperandKind::Literal : decoration.operands[0].kind;
    if (kind == OperandKind::Text) {
        return decoration.member ? Op::MemberDecorateString : Op::DecorateString;
    }
    if (kind == OperandKind::Value) {
        return Op::DecorateId;
    }
    return decoration.member ? Op::MemberDecorate : Op::Decorate;
}

/// Whether a flag of the target has put this decoration there already. No id may have it twice.
bool repeats_flag(const ir::Module& module, const ir::InlineDecoration& decoration) {
    const ir::Flags flags = decoration.target.is_value() ? module[decoration.target.value()].flags : ir::Flags();
    const auto kind = static_cast<spirv::Decoration>(decoration.number);
    return (kind == spirv::Decoration::RelaxedPrecision && flags.has(ir::Flag::Relaxed)) ||
           (kind == spirv::Decoration::NoContraction && flags.has(ir::Flag::Precise)) ||
           (kind == spirv::Decoration::NonUniform && flags.has(ir::Flag::NonUniform));
}

void write_inline_decoration(Output& output, const ir::InlineDecoration& decoration, uint32_t target) {
    Section& decorations = output.memory.decorations;
    const Op op = opcode_of(decoration);
    output.span = decoration.span;
    output.memory.requirements.add_for(op);
    decorations.begin(op);
    decorations.add(target);
    if (decoration.member) {
        decorations.add(*decoration.member);
    }
    decorations.add(decoration.number);
    for (const ir::Operand& operand : decoration.operands) {
        if (operand.kind == OperandKind::Text) {
            decorations.add_text(output.module.texts[operand.word]);
        } else {
            decorations.add(word_of(output, operand));
        }
    }
    output.check(instruction_words, decorations.end());
}

}  // namespace

bool write_inline_instruction(Output& output, ir::ValueId value) {
    const ir::Instruction& instruction = output.module[value];
    output.span = output.module.span(value);
    const Spelled spelled = spell_out(output, instruction.operands);
    Section& code = output.memory.code;
    code.begin(spelled.op);
    if (instruction.type) {
        code.add(id_of(output, instruction.type));
        code.add(define(output, value));
    }
    finish(output, code, spelled);
    return spirv::find_instruction(static_cast<uint32_t>(spelled.op)) != nullptr &&
           ir::effects_of(spelled.op).has(ir::Effect::Terminates);
}

uint32_t write_inline_type(Output& output, const ir::InlineType& type) {
    const Spelled spelled = spell_out(output, type.operands);
    Section& globals = output.memory.globals;
    if (type.operands[0].kind == OperandKind::Text) {
        return write_extended_type(output, spelled);
    }
    const size_t start = globals.size();
    globals.begin(spelled.op);
    globals.add(output.new_id());
    finish(output, globals, spelled);
    return merge_repeated_type(output, start);
}

uint32_t merge_repeated_type(Output& output, size_t start) {
    Section& globals = output.memory.globals;
    const std::span<const uint32_t> words = globals.words().subspan(start);
    const auto op = static_cast<Op>(words[0] & 0xFFFFU);
    if (op == Op::TypeArray || op == Op::TypeRuntimeArray || op == Op::TypeStruct || op == Op::TypePointer ||
        output.has_failed) {
        return words[1];
    }
    uint64_t hash = mix_hash(0, words[0]);
    for (const uint32_t word : words.subspan(2)) {
        hash = mix_hash(hash, word);
    }
    const auto matches = [&](Signature known) {
        const std::span<const uint32_t> other = globals.words().subspan(known.index());
        return other[0] == words[0] && std::equal(words.begin() + 2, words.end(), other.begin() + 2);
    };
    const Signature first =
        output.memory.signatures.intern(hash, matches, [&] { return Signature(static_cast<uint32_t>(start)); });
    if (first.index() != start) {
        globals.truncate(start);
    }
    return globals[first.index() + 1];
}

void write_decoration_constants(Output& output) {
    for (const ir::InlineDecoration& decoration : output.module.inline_decorations) {
        for (const ir::Operand& operand : decoration.operands) {
            if (operand.is_value() && output.module.is_constant(operand.value())) {
                id_of(output, operand.value());
            }
        }
    }
}

void write_inline_decorations(Output& output) {
    for (const ir::InlineDecoration& decoration : output.module.inline_decorations) {
        const uint32_t target = target_id(output, decoration.target);
        if (target != 0 && !repeats_flag(output.module, decoration)) {
            write_inline_decoration(output, decoration, target);
        }
    }
}

}  // namespace sheen::write
