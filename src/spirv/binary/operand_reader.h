#pragma once

#include <optional>
#include <string_view>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "spirv/binary/module_view.h"
#include "spirv/grammar/grammar.h"

namespace sheen::spirv {

/// Splits instructions into operands, by the grammar. The view must hold the definitions of all earlier instructions,
/// since the width of a literal comes from its type.
class OperandReader {
public:
    OperandReader(Arena& arena, const ModuleView& view) : arena_(arena), view_(view) {}

    /// Sets the instruction's operands. Returns what is wrong with them, as a phrase that follows its name.
    std::string_view read(const InstructionInfo& info, Instruction& instruction);

private:
    bool read_list(const Operand* first, const Operand* last);
    bool read_operand(OperandKind kind);
    bool read_enumerant(OperandKind kind);
    bool read_parameters(const EnumerantInfo& enumerant);
    bool read_mask(OperandKind kind);
    bool read_pair(OperandKind kind);
    bool read_string();
    bool read_number(ResultId type);
    bool read_extended_instruction();
    bool read_specialization_operation();
    bool take(OperandKind kind, size_t word_count);
    void add_place(OperandKind kind, size_t word_count);

    template <typename... Arguments>
    [[gnu::cold]] bool fail(const char* format, const Arguments&... arguments) {
        problem_ = diag::format_text(arena_, format, arguments...);
        return false;
    }

    Arena& arena_;
    const ModuleView& view_;
    Instruction* instruction_ = nullptr;
    size_t at_ = 0;
    bool names_ids_ = false;
    std::string_view problem_;
    OperandPlace* next_place_ = nullptr;
    ResultId last_import_ = 0;
    std::optional<ExtendedSet> last_set_;
};

}  // namespace sheen::spirv
