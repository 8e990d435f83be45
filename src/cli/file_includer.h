#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/file_cache.h"
#include "sheen/options.h"

namespace sheen::cli {

/// Finds the includes of one source on disk: `"path"` beside the file that names it and then in the `-I` folders,
/// `<path>` only in those folders. However a file is reached, it keeps one name, as `#pragma once` needs.
class FileIncluder {
public:
    FileIncluder(std::span<const std::string> search_folders, bool is_confined, FileFinder& finder)
        : search_folders_(search_folders), is_confined_(is_confined), finder_(finder) {}

    /// Names a file that is compiled, and not included.
    void add_source(const std::string& path);

    /// The sources that are files, and then what they have included.
    std::vector<std::string> files();

    IncludeResult include(const IncludeRequest& request);

private:
    struct KnownFile {
        FileIdentity identity;
        std::string name;
        std::string folder;  ///< The one that it was last reached through, where its own includes are looked for.
    };

    void identify_sources();
    std::vector<std::string> folders_to_search(const IncludeRequest& request) const;
    IncludeResult include_confined(const IncludeRequest& request);
    IncludeResult load(const FoundFile& file);
    const std::string& remember(const std::string& path, FileIdentity identity);

    std::span<const std::string> search_folders_;
    bool is_confined_;          ///< To the search folders.
    IncludeCallback confined_;  ///< Made for the first include.
    FileFinder& finder_;
    std::vector<std::string> new_sources_;
    std::vector<KnownFile> known_files_;
};

}  // namespace sheen::cli
