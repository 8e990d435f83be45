#include "diag/sources.h"

#include <algorithm>
#include <cassert>

namespace sheen::diag {
namespace {

struct Renumbering {
    Location begin;
    uint32_t line;
    std::string_view name;
};

/// The last of `entries`, which are sorted, that begins at or before `location`; null if there is none.
template <typename Entry>
const Entry* entry_before(const ArenaVector<Entry>& entries, Location location) {
    const Entry* after = std::partition_point(entries.begin(), entries.end(),
                                              [location](const Entry& entry) { return entry.begin <= location; });
    return after == entries.begin() ? nullptr : after - 1;
}

}  // namespace

struct Sources::File {
    std::string_view name;
    std::string_view text;
    Location begin = 0;
    Location included_at = 0;
    ArenaVector<Renumbering> renumberings;
    ArenaVector<Location> line_starts;    ///< Empty until a position is asked for.
    std::span<const Position> positions;  ///< If there are any, they stand in the place of a text.

    void count_lines(Arena& arena) {
        line_starts.push_back(arena, begin);
        for (size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
            line_starts.push_back(arena, begin + static_cast<uint32_t>(at) + 1);
        }
    }

    uint32_t line_index(Location location) const {
        const Location* after = std::upper_bound(line_starts.begin(), line_starts.end(), location);
        return static_cast<uint32_t>(after - line_starts.begin() - 1);
    }

    std::string_view line_text(uint32_t index) const {
        const size_t start = line_starts[index] - begin;
        const size_t end = index + 1 < line_starts.size() ? line_starts[index + 1] - begin - 1 : text.size();
        const std::string_view line = text.substr(start, end - start);
        return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
    }
};

Location Sources::add_file(std::string_view name, std::string_view text, Location included_at) {
    if (text.size() >= first_macro_location - next_in_files_) {
        return 0;
    }
    const Location begin = next_in_files_;
    next_in_files_ += static_cast<uint32_t>(text.size()) + 1;
    files_.push_back(arena_, {begin, arena_.make(File{name, text, begin, included_at})});
    return begin;
}

Location Sources::add_positions(std::span<const Position> positions) {
    if (positions.size() >= first_macro_location - next_in_files_) {
        return 0;
    }
    const Location begin = next_in_files_;
    next_in_files_ += static_cast<uint32_t>(positions.size()) + 1;
    files_.push_back(arena_, {begin, arena_.make(File{.begin = begin, .positions = positions})});
    return begin;
}

Location Sources::add_expansion(const std::string_view* macro, Span definition, Span site) {
    const uint32_t size = definition.end - definition.begin;
    if (size >= UINT32_MAX - next_in_macros_) {
        return 0;
    }
    const Location begin = next_in_macros_;
    next_in_macros_ += size + 1;
    expansions_.push_back(arena_, {begin, definition.begin, site, macro});
    return begin;
}

void Sources::renumber(Location line_start, uint32_t line, std::string_view name) {
    File& file = file_at(line_start);
    const std::string_view current_name = file.renumberings.empty() ? file.name : file.renumberings.back().name;
    file.renumberings.push_back(arena_, {line_start, line, name.empty() ? current_name : name});
}

Expansion Sources::expansion_at(Span span) const {
    const ExpansionEntry& entry = entry_at(span.begin);
    const bool ends_inside = span.end > span.begin && &entry_at(span.end - 1) == &entry;
    const Location spelling = entry.definition + (span.begin - entry.begin);
    return {*entry.macro, entry.site, {spelling, spelling + (ends_inside ? span.end - span.begin : 0)}};
}

Location Sources::file_location(Location location) const {
    while (is_in_macro(location)) {
        location = entry_at(location).site.begin;
    }
    return location;
}

Span Sources::file_span(Span span) const {
    const Location begin = file_location(span.begin);
    Location end = span.end;
    while (end != 0 && is_in_macro(end - 1)) {
        end = entry_at(end - 1).site.end;
    }
    const bool is_one_stretch = begin != 0 && end > begin && &file_at(end - 1) == &file_at(begin);
    return {begin, is_one_stretch ? end : begin};
}

Position Sources::position(Location location) const {
    if (location == 0) {
        return {};
    }
    location = file_location(location);
    File& file = file_at(location);
    if (location - file.begin < file.positions.size()) {
        return file.positions[location - file.begin];
    }
    if (file.line_starts.empty()) {
        file.count_lines(arena_);
    }
    const uint32_t index = file.line_index(location);
    Position found{file.name, index + 1, location - file.line_starts[index] + 1, file.line_text(index),
                   file.included_at};
    if (const Renumbering* renumbering = entry_before(file.renumberings, location)) {
        found.file = renumbering->name;
        found.line = renumbering->line + (index - file.line_index(renumbering->begin));
        found.is_renumbered = found.file != file.name || found.line != index + 1;
    }
    return found;
}

FileText Sources::file(uint32_t index) const {
    return {files_[index].file->name, files_[index].file->text};
}

Sources::File& Sources::file_at(Location location) const {
    assert(location != 0 && !files_.empty());
    return *entry_before(files_, location)->file;
}

const Sources::ExpansionEntry& Sources::entry_at(Location location) const {
    assert(is_in_macro(location) && !expansions_.empty());
    return *entry_before(expansions_, location);
}

}  // namespace sheen::diag
