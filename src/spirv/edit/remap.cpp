#include "spirv/edit/remap.h"

#include <algorithm>

#include "spirv/binary/opcode_kinds.h"
#include "spirv/edit/words.h"

namespace sheen::spirv {
namespace {

constexpr diag::Error cannot_remap{"cannot-remap", "%{} cannot be moved: {}"};

bool has_storage(const Instruction& variable, std::initializer_list<StorageClass> classes) {
    return is_variable(variable.op) &&
           std::find(classes.begin(), classes.end(), variable.word_as<StorageClass>(3)) != classes.end();
}

bool is_input_or_output(const Instruction& variable) {
    return has_storage(variable, {StorageClass::Input, StorageClass::Output});
}

bool follows_annotations(Op op) {
    return is_type_declaration(op) || op == Op::TypeForwardPointer || op == Op::Line || op == Op::NoLine ||
           op == Op::Variable;
}

}  // namespace

Remapper::Remapper(Arena& arena, diag::Diagnostics& diagnostics, const ModuleView& module,
                   const Annotations& annotations)
    : diagnostics_(diagnostics),
      module_(module),
      annotations_(annotations),
      changed_words_(arena.copy(module.words())),
      leaves_(arena.make_array<ResultId>(module.instructions().size())),
      use_counts_(arena.make_array<uint32_t>(module.instructions().size())) {
    for (const Instruction& instruction : module.instructions()) {
        const bool wraps = instruction.op == Op::TypeArray || instruction.op == Op::TypePointer;
        const Instruction& inner = module.definition(instruction.word(instruction.op == Op::TypeArray ? 2 : 3));
        leaves_[instruction.index] = wraps && inner ? leaves_[inner.index] : instruction.result;
        if (is_input_or_output(instruction)) {
            ++use_counts_[module.definition(leaf_type(instruction)).index];
        }
    }
}

ResultId Remapper::leaf_type(const Instruction& variable) const {
    const Instruction& pointer = module_.definition(variable.type);
    return pointer ? leaves_[pointer.index] : 0;
}

void Remapper::set_binding(ResultId variable, uint32_t set_number, uint32_t binding) {
    if (!annotations_.has(variable, Decoration::Binding) &&
        !has_storage(module_.definition(variable),
                     {StorageClass::UniformConstant, StorageClass::Uniform, StorageClass::StorageBuffer})) {
        diagnostics_.report(cannot_remap, {}, variable, "it is not a resource's variable");
        return;
    }
    set(variable, Decoration::DescriptorSet, set_number);
    set(variable, Decoration::Binding, binding);
}

void Remapper::set_location(ResultId variable, uint32_t location) {
    const Instruction& definition = module_.definition(variable);
    const AppliedDecoration* own = annotations_.find(variable, Decoration::Location);
    if (own == nullptr && !is_input_or_output(definition)) {
        diagnostics_.report(cannot_remap, {}, variable, "it is not an input or an output");
        return;
    }
    const ResultId block = leaf_type(definition);
    bool is_built_in = annotations_.has(variable, Decoration::BuiltIn);
    std::vector<const AppliedDecoration*> members;
    uint32_t lowest = UINT32_MAX;
    for (const AppliedDecoration& applied : annotations_.all(block)) {
        is_built_in |= applied.decoration == Decoration::BuiltIn;
        if (applied.decoration == Decoration::Location) {
            members.push_back(&applied);
            lowest = std::min(lowest, applied.parameter());
        }
    }
    if (is_built_in || (!members.empty() && use_counts_[module_.definition(block).index] > 1)) {
        diagnostics_.report(cannot_remap, {}, variable,
                            is_built_in ? "it is a built-in" : "another variable shares its members' locations");
        return;
    }
    for (const AppliedDecoration* member : members) {
        change(variable, *member,
               uint64_t{member->parameter()} + location - (own != nullptr ? own->parameter() : lowest));
    }
    if (own != nullptr || members.empty()) {
        set(variable, Decoration::Location, location);
    }
}

void Remapper::set(ResultId variable, Decoration decoration, uint32_t value) {
    if (const AppliedDecoration* applied = annotations_.find(variable, decoration)) {
        change(variable, *applied, value);
    } else {
        added_[{variable, decoration}] = value;
    }
}

void Remapper::change(ResultId variable, const AppliedDecoration& applied, uint64_t value) {
    if (module_.definition(applied.source->word(1)).op == Op::DecorationGroup) {
        if (value != applied.parameter()) {
            diagnostics_.report(cannot_remap, {}, variable, "its place comes from a decoration group");
        }
    } else if (value > UINT32_MAX) {
        diagnostics_.report(cannot_remap, {}, variable, "a member's location would be out of range");
    } else {
        changed_words_[module_.offset_of(*applied.source) + applied.first_parameter] = static_cast<uint32_t>(value);
    }
}

void Remapper::write(std::vector<uint32_t>& words) const {
    const std::span<const Instruction> instructions = module_.instructions();
    const auto next = std::find_if(instructions.begin(), instructions.end(),
                                   [](const Instruction& instruction) { return follows_annotations(instruction.op); });
    const size_t split = next == instructions.end() ? changed_words_.size() : module_.offset_of(*next);
    const std::span<const uint32_t> head = changed_words_.first(split);
    const std::span<const uint32_t> tail = changed_words_.subspan(split);
    words.assign(head.begin(), head.end());
    for (const auto& [target, value] : added_) {
        append_instruction(words, Op::Decorate, {target.first, static_cast<uint32_t>(target.second), value});
    }
    words.insert(words.end(), tail.begin(), tail.end());
}

}  // namespace sheen::spirv
