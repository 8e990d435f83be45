#include "spirv/assemble/assemble.h"

#include "base/encoding.h"
#include "base/scan.h"
#include "spirv/assemble/assembler.h"
#include "spirv/binary/module_view.h"

namespace sheen::spirv {
namespace {

constexpr diag::Error not_assembly{"not-assembly", "this cannot be assembled: it is {}"};

constexpr uint32_t unregistered_generator = 0;
constexpr uint32_t first_version = 0x10000;
constexpr uint32_t newest_minor_version = 6;
constexpr size_t bound_word = 3;

bool is_module(std::string_view bytes) {
    return bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03");
}

/// UTF-8 is read in place, since a carriage return in a string is part of the module.
std::string_view as_utf8(Arena& arena, std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
        bytes.substr(0, 2).find('\0') != std::string_view::npos) {
        return decode_text(arena, bytes);
    }
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    bytes.remove_prefix(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
    // A host may pass a C string with its terminator.
    return bytes.substr(0, bytes.find_last_not_of('\0') + 1);
}

/// The version that a disassembler noted among the comments before the first instruction, or else the newest.
uint32_t version_from_comments(std::string_view text) {
    constexpr std::string_view prefix = "; Version: 1.";
    size_t at = text.find_first_not_of(" \t\r\n");
    while (at < text.size() && text[at] == ';') {
        const std::string_view comment = text.substr(at, text.find_first_of("\r\n", at) - at);
        if (comment.starts_with(prefix) && comment.size() > prefix.size()) {
            const std::string_view rest = comment.substr(prefix.size());
            const auto minor = static_cast<uint32_t>(rest[0] - '0');
            if (minor <= newest_minor_version && (rest.size() == 1 || !is_digit(rest[1]))) {
                return first_version | (minor << 8U);
            }
        }
        at = text.find_first_not_of(" \t\r\n", at + comment.size());
    }
    return first_version | (newest_minor_version << 8U);
}

}  // namespace

bool assemble(Arena& arena, diag::Sources& sources, diag::Diagnostics& diagnostics, std::string_view name,
              std::string_view text, const AssembleOptions& options, std::vector<uint32_t>& words) {
    words.clear();
    if (text.empty()) {
        diagnostics.report(not_assembly, {}, "empty");
        return false;
    }
    assembly::Input input;
    input.text = as_utf8(arena, text);
    // Comments and strings may hold any bytes.
    if (is_module(text) || looks_binary(input.text.substr(0, input.text.find_first_of(";\"")))) {
        diagnostics.report(not_assembly, {}, is_module(text) ? "a binary SPIR-V module already" : "binary data");
        return false;
    }
    input.start = sources.add_file(name, input.text);
    if (input.start == 0) {
        diagnostics.report(not_assembly, {}, "1 GiB or larger");
        return false;
    }
    input.version = options.environment ? options.environment->spirv_version : version_from_comments(input.text);
    input.preserve_numeric_ids = options.preserve_numeric_ids;

    constexpr size_t few_characters_a_word = 4;
    words.reserve(header_words + input.text.size() / few_characters_a_word);
    words.assign({magic_number, input.version, unregistered_generator, 0, 0});
    const uint32_t earlier_errors = diagnostics.error_count();
    const uint32_t bound = assembly::Assembler(arena, diagnostics, input, words).run();
    words[bound_word] = bound;
    if (diagnostics.error_count() != earlier_errors || diagnostics.is_stopped()) {
        words.clear();
    }
    return !words.empty();
}

}  // namespace sheen::spirv
