#include <algorithm>

#include "base/spelling.h"
#include "spirv/assemble/assembler.h"

namespace sheen::spirv::assembly {
namespace {

constexpr diag::Error expected_instruction{"expected-instruction", "expected an opcode or '%name =', but found '{}'"};
constexpr diag::Error expected_opcode{"expected-opcode", "expected an opcode after '{} ='"};
constexpr diag::Error expected_equals{"expected-equals", "expected '=', with a space on each side, after '{}'"};
constexpr diag::Error unknown_opcode{"unknown-opcode", "there is no opcode '{}'"};
constexpr diag::Error opcode_too_new{"opcode-too-new", "'{}' needs SPIR-V {}.{}, and the target is {}.{}"};
constexpr diag::Error missing_result{"missing-result-id", "'{0}' has a result; write '%name = {0}'"};
constexpr diag::Error unwanted_result{"unwanted-result-id", "'{}' has no result to give to '{}'"};
constexpr diag::Error extra_operand{"extra-operand", "'{}' takes no more operands, but '{}' follows"};
constexpr diag::Error instruction_too_long{"instruction-too-long", "'{}' has {} words, and the most is 65535"};

constexpr uint32_t major_of(uint32_t version) {
    return version >> 16U;
}

constexpr uint32_t minor_of(uint32_t version) {
    return (version >> 8U) & 0xFFU;
}

/// What a capability or an extension may enable is left for the validator to judge.
bool is_too_new(const Availability& availability, uint32_t version) {
    return version < availability.first_version && availability.first_version != no_version &&
           availability.capabilities.empty() && availability.extensions.empty();
}

std::string_view nearest_opcode(std::string_view word) {
    SpellingSuggester suggester(word);
    for (const InstructionInfo& info : all_instructions()) {
        if (info.name.view().substr(2) == word) {
            return info.name.view();
        }
        suggester.consider(info.name.view());
        for (const Text alias : info.aliases) {
            suggester.consider(alias.view());
        }
    }
    return suggester.best();
}

}  // namespace

uint32_t Assembler::run() {
    while (token().kind != TokenKind::End && !diagnostics_.is_stopped()) {
        const char* const start = token().begin;
        if (!read_instruction()) {
            recover(start);
        }
    }
    return ids_.bound();
}

/// Skips to the next line that starts an instruction, so that one mistake gives one error.
void Assembler::recover(const char* start) {
    if (!current_.result_name.empty()) {
        ids_[ids_.find_or_add(current_.result_name)].is_broken = true;
    }
    if (token().begin == start || token().begin == current_.name.data()) {
        lexer_.advance();
    }
    while (token().kind != TokenKind::End) {
        const bool may_start = token().ends_instruction() || token().kind == TokenKind::MalformedId;
        if (may_start && lexer_.is_first_on_line()) {
            break;
        }
        lexer_.advance();
    }
}

bool Assembler::read_instruction() {
    current_ = {};
    current_.start = words_.size();
    if (token().kind == TokenKind::Result) {
        current_.result_name = token().text();
        lexer_.advance();
    } else if (token().kind == TokenKind::RawWord) {
        return read_raw_operands();
    }
    if (token().kind != TokenKind::Opcode) {
        return reject_start();
    }
    current_.name = token().text();
    current_.info = opcodes_.find(token().text(), [&] { return find_instruction(current_.name); });
    if (current_.info != nullptr) {
        return read_known_instruction();
    }
    if (current_.name == "OpUnknown") {
        return read_unknown_instruction();
    }
    diagnostics_.report(unknown_opcode, span_of(current_.name), quoted_token()).suggest(nearest_opcode(current_.name));
    return false;
}

bool Assembler::reject_start() {
    const std::string_view text = token().text();
    const std::string_view suggestion = token().kind == TokenKind::Word ? nearest_opcode(text) : "";
    if (!current_.result_name.empty()) {
        const Span span = token().ends_instruction() ? span_of(current_.result_name) : span_of(text);
        diagnostics_.report(expected_opcode, span, current_.result_name).suggest(suggestion);
    } else if (token().kind == TokenKind::Id ||
               (token().kind == TokenKind::MalformedId && text.find('=') != std::string_view::npos)) {
        const std::string_view id = text.substr(0, text.find('='));
        diagnostics_.report(expected_equals, span_of(id), id);
    } else if (check_token()) {
        diagnostics_.report(expected_instruction, span_of(text), quoted_token()).suggest(suggestion);
    }
    return false;
}

bool Assembler::check_opcode() {
    const InstructionInfo& info = *current_.info;
    if (info.has_result && current_.result_name.empty()) {
        return fail(missing_result, span_of(current_.name), current_.name);
    }
    if (!info.has_result && !current_.result_name.empty()) {
        return fail(unwanted_result, span_of(current_.result_name), current_.name, current_.result_name);
    }
    if (is_too_new(info.availability(), input_.version)) {
        const uint32_t needed = info.availability().first_version;
        return fail(opcode_too_new, span_of(current_.name), current_.name, major_of(needed), minor_of(needed),
                    major_of(input_.version), minor_of(input_.version));
    }
    return true;
}

bool Assembler::read_known_instruction() {
    if (!check_opcode()) {
        return false;
    }
    const InstructionInfo& info = *current_.info;
    write_and_advance(info.opcode);
    if (!read_operands(info.operands.begin(), info.operands.end()) || !check_end()) {
        return false;
    }
    const size_t word_count = words_.size() - current_.start;
    if (word_count > UINT16_MAX) {
        return fail(instruction_too_long, span_of(current_.name), current_.name, word_count);
    }
    words_[current_.start] |= static_cast<uint32_t>(word_count) << 16U;
    return !info.has_result || record_definition();
}

/// What is left on the same line is an operand too many. What starts another line is a bad instruction.
bool Assembler::check_end() {
    if (token().ends_instruction() || token().kind == TokenKind::RawWord || lexer_.is_first_on_line()) {
        return true;
    }
    return fail(extra_operand, span_of(token().text()), current_.name, quoted_token());
}

std::string_view Assembler::quoted_token() const {
    constexpr size_t longest = 80;
    const std::string_view text = token().text();
    const size_t length = std::min(text.find_first_of("\r\n"), longest);
    return length < text.size() ? diag::format_text(arena_, "{}...", text.substr(0, length)) : text;
}

}  // namespace sheen::spirv::assembly
