#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "diag/diagnostics.h"
#include "spirv/assemble/id_table.h"
#include "spirv/assemble/lexer.h"
#include "spirv/assemble/literals.h"
#include "spirv/assemble/recent_names.h"
#include "spirv/grammar/grammar.h"

namespace sheen::spirv::assembly {

struct Input {
    std::string_view text;
    Location start = 0;
    uint32_t version = 0;
    bool preserve_numeric_ids = false;
};

/// Appends the words of a text's instructions, in one pass that the grammar drives.
///
/// A function that returns false has reported why. The rest of that instruction is then skipped.
class Assembler {
public:
    Assembler(Arena& arena, diag::Diagnostics& diagnostics, const Input& input, std::vector<uint32_t>& words)
        : arena_(arena),
          diagnostics_(diagnostics),
          input_(input),
          words_(words),
          lexer_(input.text),
          ids_(arena, input.text, input.preserve_numeric_ids),
          opcodes_(arena, input.text) {}

    /// Returns the id bound.
    uint32_t run();

private:
    /// The instruction that is being read.
    struct Current {
        const InstructionInfo* info = nullptr;
        std::string_view name;  ///< The opcode as written, or the operation that it was given.
        std::string_view result_name;
        size_t start = 0;
        IdIndex result;
        IdIndex type;
        IdIndex first_id;  ///< A switch's selector, or an extended instruction's set.
        std::string_view first_id_name;
        std::string_view type_name;
        bool is_complete = false;  ///< Whatever else the grammar lists for it is not read.
    };

    // instructions.cpp
    bool read_instruction();
    bool read_known_instruction();
    bool check_opcode();
    bool check_end();
    [[gnu::cold]] bool reject_start();
    void recover(const char* start);

    // definitions.cpp
    bool record_definition();
    bool record_integer_type(IdRecord& record);
    bool record_float_type(IdRecord& record);
    bool record_import(std::string_view name, Span span);

    // operands.cpp
    bool read_operands(const Operand* first, const Operand* last);
    bool read_operand(const Operand& operand);
    bool read_other_operand(const Operand& operand);
    bool read_enumerant(OperandKind kind);
    bool read_mask(OperandKind kind);
    bool read_switch_case(const Operand& operand);
    bool read_extended_instruction();
    bool read_specialization_operation();
    [[gnu::cold]] bool reject_operand(const Operand& operand);
    [[gnu::cold]] bool reject_enumerant(OperandKind kind, std::string_view name);
    [[gnu::cold]] bool reject_operation();
    void write_result();

    // literal_operands.cpp
    bool read_constant();
    bool read_number(NumberType type);
    bool read_string();
    /// Refuses a token that is wrong wherever it stands.
    bool check_token();

    // raw_words.cpp
    bool read_raw_operands();
    bool read_raw_token();
    bool read_unknown_instruction();
    bool expect_punctuation(std::string_view punctuation);
    std::optional<uint32_t> read_half_word(uint32_t least);

    const Token& token() const {
        return lexer_.token();
    }

    /// Takes the current token, an id.
    IdIndex read_id() {
        const IdIndex id = ids_.find_or_add(token().text());
        write_and_advance(ids_[id].number);
        return id;
    }

    void write_and_advance(uint32_t word) {
        words_.push_back(word);
        lexer_.advance();
    }

    /// `part` lies in the text.
    Span span_of(std::string_view part) const {
        const Location begin = input_.start + static_cast<Location>(part.data() - input_.text.data());
        return {begin, begin + static_cast<Location>(part.size())};
    }

    /// The empty place after the last token that was taken.
    Span gap() const {
        const Location place = input_.start + static_cast<Location>(lexer_.previous_end() - input_.text.data());
        return {place, place};
    }

    /// The current token, cut to a length that suits a message.
    std::string_view quoted_token() const;

    template <typename... Arguments>
    bool fail(diag::Error error, Span span, const Arguments&... arguments) {
        diagnostics_.report(error, span, arguments...);
        return false;
    }

    Arena& arena_;
    diag::Diagnostics& diagnostics_;
    Input input_;
    std::vector<uint32_t>& words_;
    Lexer lexer_;
    IdTable ids_;
    RecentNames<const InstructionInfo*> opcodes_;
    Current current_;
};

}  // namespace sheen::spirv::assembly
