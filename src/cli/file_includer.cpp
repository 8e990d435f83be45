#include "cli/file_includer.h"

#include <algorithm>

#include "cli/input_file.h"
#include "cli/paths.h"

namespace sheen::cli {
namespace {

std::string describe_search(const std::string& path, const std::vector<std::string>& folders) {
    if (!root_of(path).empty()) {
        return "there is no such file";
    }
    if (folders.empty()) {
        return "a name in angle brackets is looked for only in -I folders, and none was given";
    }
    std::string list;
    for (const std::string& folder : folders) {
        list += concat({list.empty() ? "'" : ", '", folder.empty() ? "." : folder, "'"});
    }
    return "there is no such file in " + list;
}

}  // namespace

void FileIncluder::add_source(const std::string& path) {
    new_sources_.push_back(path);
}

/// Most sources include nothing, so the disk is asked about them only when it matters.
void FileIncluder::identify_sources() {
    for (const std::string& path : new_sources_) {
        if (const std::optional<FileIdentity> identity = identify_operand(path)) {
            remember(path, *identity);
        }
    }
    new_sources_.clear();
}

std::vector<std::string> FileIncluder::files() {
    identify_sources();
    std::vector<std::string> names;
    names.reserve(known_files_.size());
    for (const KnownFile& file : known_files_) {
        names.push_back(file.name);
    }
    return names;
}

IncludeResult FileIncluder::include(const IncludeRequest& request) {
    identify_sources();
    if (is_confined_) {
        return include_confined(request);
    }
    std::string written(request.path);
    std::replace(written.begin(), written.end(), '\\', '/');
    const std::vector<std::string> folders = folders_to_search(request);
    for (const std::string& folder : folders) {
        if (const FoundFile* file = finder_.find(join_paths(folder, written))) {
            return load(*file);
        }
    }
    return {.error = describe_search(written, folders)};
}

IncludeResult FileIncluder::include_confined(const IncludeRequest& request) {
    if (!confined_) {
        confined_ = include_within(search_folders_);
    }
    IncludeResult result = confined_(request);
    if (const std::optional<FileIdentity> identity = result.name.empty() ? std::nullopt : identify_file(result.name)) {
        result.name = remember(result.name, *identity);
    }
    return result;
}

std::vector<std::string> FileIncluder::folders_to_search(const IncludeRequest& request) const {
    std::vector<std::string> folders;
    if (!request.is_angled || !root_of(request.path).empty()) {
        const auto includer = std::find_if(known_files_.begin(), known_files_.end(),
                                           [&](const KnownFile& file) { return file.name == request.includer; });
        folders.push_back(includer == known_files_.end() ? "" : includer->folder);
    }
    folders.insert(folders.end(), search_folders_.begin(), search_folders_.end());
    return folders;
}

IncludeResult FileIncluder::load(const FoundFile& file) {
    if (file.problem) {
        return {.error = *file.problem};
    }
    return {remember(file.path, file.identity), std::string(file.bytes)};
}

const std::string& FileIncluder::remember(const std::string& path, FileIdentity identity) {
    auto file = std::find_if(known_files_.begin(), known_files_.end(),
                             [&](const KnownFile& known) { return known.identity == identity; });
    if (file == known_files_.end()) {
        file = known_files_.insert(file, {identity, path});
    }
    file->folder = folder_of(path);
    return file->name;
}

}  // namespace sheen::cli
