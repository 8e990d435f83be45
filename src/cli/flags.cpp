#include "cli/flags.h"

#include <algorithm>

namespace sheen::cli {
namespace {

constexpr size_t help_column = 29;

bool is_one_letter(const FlagSyntax& flag) {
    return flag.name.size() == 2;
}

}  // namespace

bool is_listed(std::string_view name, std::string_view list) {
    for (size_t start = 0; start < list.size();) {
        const std::string_view entry = list.substr(start, list.find(' ', start) - start);
        start += entry.size() + 1;
        if (entry.ends_with('*') ? name.starts_with(entry.substr(0, entry.size() - 1)) : name == entry) {
            return true;
        }
    }
    return false;
}

bool ArgumentReader::advance() {
    if (!has_only_files_left_ && !rest_.empty() && std::string_view(rest_.front()) == "--") {
        has_only_files_left_ = true;
        rest_ = rest_.subspan(1);
    }
    if (rest_.empty()) {
        return false;
    }
    current_ = rest_.front();
    rest_ = rest_.subspan(1);
    return true;
}

bool ArgumentReader::is_flag() const {
    return !has_only_files_left_ && current_.size() > 1 && current_.front() == '-';
}

bool ArgumentReader::matches(const FlagSyntax& flag) const {
    if (!current_.starts_with(flag.name)) {
        return false;
    }
    const std::string_view attached = current_.substr(flag.name.size());
    return attached.empty() || (!flag.value.empty() && (is_one_letter(flag) || attached.front() == '='));
}

Problem ArgumentReader::take_value(const FlagSyntax& flag, std::string_view& value) {
    if (flag.value.empty()) {
        return std::nullopt;
    }
    if (current_.size() > flag.name.size()) {
        value = current_.substr(flag.name.size() + (is_one_letter(flag) ? 0 : 1));
    } else if (advance()) {
        value = current_;
    }
    if (value.empty()) {
        return concat({"'", flag.name, "' needs a value: ", flag.name, " ", flag.value});
    }
    return std::nullopt;
}

std::string refuse_flag(std::string_view argument, std::span<const RefusedFlags> refused, std::string_view verb) {
    const std::string_view name = argument.substr(0, argument.find('='));
    for (const RefusedFlags& group : refused) {
        if (is_listed(name, group.names)) {
            return concat({"'", name, "' is not supported: ", group.reason});
        }
    }
    const bool has_verbs = program_name() == "sheen";
    return concat({"unknown flag '", argument, "'; '", program_name(), has_verbs ? " " : "", has_verbs ? verb : "",
                   " --help' lists the flags"});
}

std::string refuse_use(const FlagSyntax& flag, std::string_view value, std::string_view problem) {
    if (flag.value.empty()) {
        return concat({"'", flag.name, "' cannot be used: ", problem});
    }
    return concat({"'", flag.name, "' cannot take '", value, "': ", problem});
}

void split_at_commas(std::string_view text, std::vector<std::string>& items) {
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(',', start), text.size());
        items.emplace_back(text.substr(start, end - start));
        start = end + 1;
    }
}

std::string_view take_word(std::string_view& text, std::string_view separators) {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(word.size());
    return word;
}

std::string describe_flag(const FlagSyntax& flag) {
    if (flag.help.empty()) {
        return {};
    }
    const std::string_view separator = is_one_letter(flag) ? " " : "=";
    std::string line = concat({"  ", flag.name, flag.value.empty() ? "" : separator, flag.value, "  "});
    if (line.size() < help_column) {
        line.resize(help_column, ' ');
    }
    return concat({line, flag.help, "\n"});
}

}  // namespace sheen::cli
