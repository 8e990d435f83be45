#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "diag/span.h"

namespace sheen::diag {

/// A place in a file, as a person would name it.
struct Position {
    std::string_view file;       ///< After `#line`.
    uint32_t line = 0;           ///< From one, after `#line`.
    uint32_t column = 0;         ///< From one, in bytes; zero for nowhere.
    std::string_view line_text;  ///< Without its line break.
    Location included_at = 0;    ///< The `#include` that read the file; nowhere in the main file.
    bool is_renumbered = false;  ///< `#line` has made `file` or `line` differ from the real ones.
};

struct FileText {
    std::string_view name;
    std::string_view text;
};

/// The name of the file that holds the macros of the options.
constexpr std::string_view command_line_name = "<command line>";

/// One use of a macro, seen from some text in its replacement.
struct Expansion {
    std::string_view macro;
    Span site;      ///< The macro's name and arguments, where it was used.
    Span spelling;  ///< The same text in the macro's definition; just its start, if it ends outside the macro.
};

/// Gives each reading of a file, and each expansion of a macro, a stretch of one 32-bit space of locations.
/// A macro's arguments keep the locations that they had. It lives no longer than the contents of its arena.
class Sources {
public:
    explicit Sources(Arena& arena) : arena_(arena) {}

    /// Returns the location of the first byte of `text`, or nowhere when the space is full. The end of the text has a
    /// location too. Lines end in LF or CRLF. Neither `name` nor `text` is copied.
    Location add_file(std::string_view name, std::string_view text, Location included_at = 0);

    /// For places in files whose text is not at hand. Returns the location of the first, which the others follow, or
    /// nowhere when the space is full. They are not copied.
    Location add_positions(std::span<const Position> positions);

    /// Returns where the text of `definition` starts in this expansion, or nowhere when the space is full.
    /// `macro` is not copied: the string view itself must outlive the sources.
    Location add_expansion(const std::string_view* macro, Span definition, Span site);

    /// `#line`: the line that starts at `line_start` has the number `line`, in the file called `name`.
    /// An empty name keeps the current one. Calls for one file come in the order of their locations.
    void renumber(Location line_start, uint32_t line, std::string_view name);

    static bool is_in_macro(Location location) {
        return location >= first_macro_location;
    }

    /// The innermost expansion around the start of `span`, which must be in a macro.
    Expansion expansion_at(Span span) const;

    /// `location` itself if it lies in a file, and otherwise the start of the outermost use of a macro around it.
    Location file_location(Location location) const;

    /// The text in a file that `span` came from. Ends that lie in macros widen to the whole use of the macro.
    Span file_span(Span span) const;

    /// The position of `file_location(location)`. A file's lines are counted when it is first asked about.
    Position position(Location location) const;

    /// Each reading of a file counts.
    uint32_t file_count() const {
        return files_.size();
    }

    FileText file(uint32_t index) const;

private:
    struct File;

    struct FileEntry {
        Location begin;
        File* file;
    };

    struct ExpansionEntry {
        Location begin;
        Location definition;
        Span site;
        const std::string_view* macro;
    };

    File& file_at(Location location) const;
    const ExpansionEntry& entry_at(Location location) const;

    /// Files take the locations below this one, and expansions the rest.
    static constexpr Location first_macro_location = 1U << 30U;

    Arena& arena_;
    ArenaVector<FileEntry> files_;
    ArenaVector<ExpansionEntry> expansions_;
    Location next_in_files_ = 1;
    Location next_in_macros_ = first_macro_location;
};

}  // namespace sheen::diag
