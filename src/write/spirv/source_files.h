#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diag/sources.h"
#include "write/spirv/output.h"

namespace sheen::write {

/// The files that debug information refers to, and its strings.
class SourceFiles {
public:
    /// Lines that `#line` has renumbered belong to a file of their own, which has no text.
    struct File {
        std::string_view name;
        std::string_view text;
    };

    struct Place {
        uint32_t file = 0;
        uint32_t line = 0;  ///< Zero for nowhere.
        uint32_t column = 0;
    };

    SourceFiles(Output& output, const diag::Sources& sources);

    /// The main file is the first. Finding a place may add another.
    const std::vector<File>& files() const {
        return files_;
    }

    Place find(Location location);

    /// The id of the one OpString of this text.
    uint32_t string_id(std::string_view text);

    /// Writes an OpSource with the text of each file.
    void write_sources();

    /// `text` as valid UTF-8, in pieces that each fit an instruction.
    static std::vector<std::string> split_text(std::string_view text);

private:
    uint32_t add_file(std::string_view name, std::string_view text, bool is_renumbered);

    Output& output_;
    const diag::Sources& sources_;
    std::vector<File> files_;
    std::map<std::pair<std::string_view, bool>, uint32_t> file_numbers_;
    std::map<std::string, uint32_t, std::less<>> string_ids_;
};

}  // namespace sheen::write
