#include "write/spirv/source_files.h"

#include "base/encoding.h"

namespace sheen::write {
namespace {

using spirv::Op;

/// What is left of an instruction beside OpSource's other operands and the text's closing zero.
constexpr size_t longest_piece = 4 * (Section::longest_instruction - 5);

}  // namespace

SourceFiles::SourceFiles(Output& output, const diag::Sources& sources) : output_(output), sources_(sources) {
    for (uint32_t index = 0; index < sources.file_count(); ++index) {
        const diag::FileText file = sources.file(index);
        if (file.name != diag::command_line_name) {
            add_file(file.name, file.text, false);
        }
    }
}

uint32_t SourceFiles::add_file(std::string_view name, std::string_view text, bool is_renumbered) {
    name.remove_prefix(name.starts_with(output_.debug_root) ? output_.debug_root.size() : 0);
    const auto [entry, is_new] = file_numbers_.try_emplace({name, is_renumbered}, static_cast<uint32_t>(files_.size()));
    if (is_new) {
        files_.push_back({name, text});
    }
    return entry->second;
}

SourceFiles::Place SourceFiles::find(Location location) {
    if (location == 0) {
        return {};
    }
    const diag::Position position = sources_.position(location);
    return {add_file(position.file, {}, position.is_renumbered), position.line, position.column};
}

uint32_t SourceFiles::string_id(std::string_view text) {
    if (const auto known = string_ids_.find(text); known != string_ids_.end()) {
        return known->second;
    }
    const uint32_t id = write_string(output_, split_text(text).front());
    string_ids_.emplace(text, id);
    return id;
}

void SourceFiles::write_sources() {
    Section& strings = output_.memory.strings;
    for (const File& file : files_) {
        if (file.text.empty()) {
            continue;
        }
        const uint32_t name = string_id(file.name);
        output_.has_written_source = true;
        bool is_first = true;
        for (const std::string& piece : split_text(file.text)) {
            strings.begin(is_first ? Op::Source : Op::SourceContinued);
            if (is_first) {
                strings.add(output_.module.source.language);
                strings.add(output_.module.source.version);
                strings.add(name);
            }
            strings.add_text(piece);
            strings.end();
            is_first = false;
        }
    }
}

std::vector<std::string> SourceFiles::split_text(std::string_view text) {
    std::vector<std::string> pieces(1);
    while (!text.empty()) {
        const CodePoint character = first_code_point(text);
        if (pieces.back().size() + character.length > longest_piece) {
            pieces.emplace_back();
        }
        // A comment may hold any bytes. One byte in the place of each keeps the columns.
        pieces.back() += character.is_valid && character.value != 0 ? text.substr(0, character.length) : "?";
        text.remove_prefix(character.length);
    }
    return pieces;
}

}  // namespace sheen::write
