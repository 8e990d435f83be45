#include "spirv/binary/module_view.h"

#include <bit>
#include <cstring>
#include <utility>

#include "base/hash.h"
#include "spirv/binary/operand_reader.h"
#include "spirv/grammar/grammar.h"

namespace sheen::spirv {
namespace {

static_assert(std::endian::native == std::endian::little, "literal strings are read in place");

constexpr diag::Error not_spirv{"not-spirv", "this is not a SPIR-V module: {}"};
constexpr diag::Error malformed_instruction{"malformed-instruction", "word {}: {}"};

constexpr uint32_t swap_bytes(uint32_t word) {
    return (word << 24U) | ((word & 0xFF00U) << 8U) | ((word >> 8U) & 0xFF00U) | (word >> 24U);
}

}  // namespace

/// Fills in a `ModuleView`.
class ModuleReader {
public:
    ModuleReader(Arena& arena, diag::Diagnostics& diagnostics, ReadDepth depth)
        : arena_(arena), diagnostics_(diagnostics), depth_(depth), operand_reader_(arena, view_) {}

    std::optional<ModuleView> read(std::span<const uint32_t> words) {
        if (!read_header(words) || !count_instructions()) {
            return std::nullopt;
        }
        const size_t dense_count = view_.header_.bound < words.size() ? view_.header_.bound : words.size();
        view_.dense_ids_ = arena_.make_array(dense_count, &ModuleView::nothing);
        view_.chain_ends_ = arena_.make_array<uint32_t>(InstructionsWith::chain_count);
        const std::span<Instruction> instructions = view_.instructions_;
        uint32_t* const chain_ends = view_.chain_ends_.data();
        const uint32_t* next = view_.words_.data() + header_words;
        for (uint32_t index = 0; index < instructions.size(); ++index) {
            const auto op = static_cast<Op>(*next & 0xFFFFU);
            const auto length = static_cast<uint16_t>(*next >> 16U);
            const uint32_t end =
                std::exchange(chain_ends[static_cast<size_t>(op) % InstructionsWith::chain_count], index + 1);
            const uint32_t first = end == 0 ? index : std::exchange(instructions[end - 1].next_alike, index);
            Instruction& instruction = *new (&instructions[index]) Instruction{
                .words = next, .index = index, .next_alike = first, .op = op, .word_count = length};
            next += length;
            if (!read_instruction(instruction)) {
                return std::nullopt;
            }
        }
        return view_;
    }

private:
    template <typename... Arguments>
    [[gnu::cold]] bool fail(const Instruction& instruction, const char* format, const Arguments&... arguments) {
        diagnostics_.report(malformed_instruction, {}, view_.offset_of(instruction),
                            diag::format_text(arena_, format, arguments...));
        return false;
    }

    bool read_header(std::span<const uint32_t> words) {
        if (!words.empty() && words[0] != magic_number && words[0] != swap_bytes(magic_number)) {
            diagnostics_.report(not_spirv, {}, "it does not start with the magic number 0x07230203");
            return false;
        }
        if (words.size() < header_words) {
            diagnostics_.report(not_spirv, {}, words.empty() ? "it is empty" : "it ends inside its header of 5 words");
            return false;
        }
        if (words[0] != magic_number) {
            const std::span<uint32_t> swapped = arena_.copy(words);
            for (uint32_t& word : swapped) {
                word = swap_bytes(word);
            }
            words = swapped;
        }
        view_.words_ = words;
        view_.header_ = {words[1], words[2], words[3], words[4]};
        return true;
    }

    bool count_instructions() {
        const std::span<const uint32_t> words = view_.words_;
        size_t count = 0;
        for (size_t at = header_words; at < words.size(); ++count) {
            const size_t length = words[at] >> 16U;
            if (length == 0 || length > words.size() - at) {
                const std::string_view problem = diag::format_text(
                    arena_, "the instruction claims {} words, and needs from 1 to the {} that are left", length,
                    words.size() - at);
                diagnostics_.report(malformed_instruction, {}, at, problem);
                return false;
            }
            at += length;
        }
        view_.instructions_ = {static_cast<Instruction*>(arena_.allocate(count * sizeof(Instruction))), count};
        return true;
    }

    bool read_instruction(Instruction& instruction) {
        const auto opcode = static_cast<uint32_t>(instruction.op);
        const InstructionInfo* info = find_instruction(opcode);
        if (info == nullptr) {
            return depth_ == ReadDepth::Instructions || fail(instruction, "there is no opcode {}", opcode);
        }
        if (info->has_type) {
            instruction.type = instruction.word(1);
            instruction.result = instruction.word(2);
        } else if (info->has_result) {
            instruction.result = instruction.word(1);
        }
        if (depth_ == ReadDepth::Operands) {
            if (const std::string_view problem = operand_reader_.read(*info, instruction); !problem.empty()) {
                return fail(instruction, "{} {}", info->name.view(), problem);
            }
        }
        if (!info->has_result) {
            return true;
        }
        if (instruction.result == 0) {
            return fail(instruction, "{} has no result id", info->name.view());
        }
        return define(instruction) || fail(instruction, "%{} is defined a second time", instruction.result);
    }

    bool define(const Instruction& instruction) {
        const ResultId id = instruction.result;
        const Instruction** definition = nullptr;
        if (id < view_.dense_ids_.size()) {
            definition = &view_.dense_ids_[id];
        } else {
            if (view_.sparse_ids_.empty()) {
                view_.sparse_ids_ =
                    arena_.make_array<ModuleView::SparseSlot>(std::bit_ceil(2 * view_.instructions_.size()));
            }
            ModuleView::SparseSlot& slot = view_.sparse_slot(id);
            slot.id = id;
            definition = &slot.definition;
        }
        return std::exchange(*definition, &instruction) == &ModuleView::nothing;
    }

    Arena& arena_;
    diag::Diagnostics& diagnostics_;
    ReadDepth depth_;
    ModuleView view_;
    OperandReader operand_reader_;
};

std::optional<ModuleView> ModuleView::read(Arena& arena, diag::Diagnostics& diagnostics,
                                           std::span<const uint32_t> words, ReadDepth depth) {
    return ModuleReader(arena, diagnostics, depth).read(words);
}

ModuleView::SparseSlot& ModuleView::sparse_slot(ResultId id) const {
    const size_t mask = sparse_ids_.size() - 1;
    size_t at = mix_hash(0, id) & mask;
    while (sparse_ids_[at].id != 0 && sparse_ids_[at].id != id) {
        at = (at + 1) & mask;
    }
    return sparse_ids_[at];
}

const Instruction& ModuleView::find_sparse(ResultId id) const {
    return sparse_ids_.empty() ? nothing : *sparse_slot(id).definition;
}

std::optional<ExtendedSet> ModuleView::extended_set(ResultId import) const {
    const Instruction& instruction = definition(import);
    return instruction.op == Op::ExtInstImport ? find_extended_set(instruction.text(2)) : std::nullopt;
}

std::optional<ExtendedSet> ModuleView::named_set(ResultId import) const {
    const std::optional<ExtendedSet> set = extended_set(import);
    return set == ExtendedSet::DebugPrintf || set == ExtendedSet::DebugBreak ? std::nullopt : set;
}

bool ModuleView::is_non_semantic(ResultId import) const {
    const Instruction& instruction = definition(import);
    return instruction.op == Op::ExtInstImport && instruction.text(2).starts_with("NonSemantic.");
}

std::string_view Instruction::text(size_t at) const {
    const std::span<const uint32_t> rest = words_from(at);
    if (rest.empty()) {
        return {};
    }
    const std::string_view bytes(reinterpret_cast<const char*>(rest.data()), rest.size_bytes());
    return bytes.substr(0, bytes.find('\0'));
}

}  // namespace sheen::spirv
