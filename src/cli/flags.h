#pragma once

#include <charconv>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/console.h"

namespace sheen::cli {

using Arguments = std::span<const std::string>;

/// How a flag is written, and what `--help` says of it.
struct FlagSyntax {
    std::string_view name;
    /// What the value is called; empty for a flag without one. A value may be the next argument, or be attached:
    /// directly to a flag of one letter (`-Ifolder`), and with `=` to a longer one.
    std::string_view value;
    std::string_view help;  ///< Empty for a flag that `--help` does not list.
};

class ArgumentReader;

/// One row of a verb's table of flags.
template <typename Settings>
struct Flag {
    FlagSyntax syntax;
    Problem (*apply)(Settings& settings, std::string_view value) = nullptr;
    /// In place of `apply`, for a flag that may take further arguments after its value.
    Problem (*read)(Settings& settings, std::string_view value, ArgumentReader& rest) = nullptr;
};

/// Flags of the tool that a verb mirrors, which sheen cannot honour. Each is refused by name.
struct RefusedFlags {
    std::string_view names;  ///< With spaces between them. One that ends in `*` stands for all that start so.
    std::string_view reason;
};

/// Whether `name` is in a list like `RefusedFlags::names`.
bool is_listed(std::string_view name, std::string_view list);

/// Walks over a verb's arguments.
class ArgumentReader {
public:
    explicit ArgumentReader(Arguments arguments) : rest_(arguments) {}

    /// Moves to the next argument, and returns whether there is one.
    bool advance();

    std::string_view current() const {
        return current_;
    }

    /// The argument after the current one. Empty if there is none.
    std::string_view peek() const {
        return rest_.empty() ? std::string_view() : rest_.front();
    }

    /// The same, and moves on to it.
    std::string_view take() {
        return advance() ? current_ : std::string_view();
    }

    /// Whether the current argument is a flag, and not a file.
    bool is_flag() const;

    bool matches(const FlagSyntax& flag) const;

    /// Gets the value of `flag`, which must match, and moves on if that is the next argument.
    Problem take_value(const FlagSyntax& flag, std::string_view& value);

private:
    Arguments rest_;
    std::string_view current_;
    bool has_only_files_left_ = false;
};

/// Why `argument`, which is in no row of the table, is not taken.
std::string refuse_flag(std::string_view argument, std::span<const RefusedFlags> refused, std::string_view verb);

/// The message for a flag whose row has found a problem.
std::string refuse_use(const FlagSyntax& flag, std::string_view value, std::string_view problem);

/// The lines of `--help` for one flag.
std::string describe_flag(const FlagSyntax& flag);

/// A verb's command line, as tables.
template <typename Settings>
struct CommandLine {
    std::span<const Flag<Settings>> flags;
    std::span<const RefusedFlags> refused;
    void (*add_file)(Settings& settings, std::string_view path);

    Problem parse(std::string_view verb, Arguments arguments, Settings& settings) const {
        ArgumentReader reader(arguments);
        while (reader.advance()) {
            if (!reader.is_flag()) {
                add_file(settings, reader.current());
            } else if (Problem problem = apply_flag(verb, reader, settings)) {
                return problem;
            }
        }
        return std::nullopt;
    }

    std::string describe() const {
        std::string text;
        for (const Flag<Settings>& flag : flags) {
            text += describe_flag(flag.syntax);
        }
        return text;
    }

private:
    Problem apply_flag(std::string_view verb, ArgumentReader& reader, Settings& settings) const {
        for (const Flag<Settings>& flag : flags) {
            if (!reader.matches(flag.syntax)) {
                continue;
            }
            std::string_view value;
            if (Problem problem = reader.take_value(flag.syntax, value)) {
                return problem;
            }
            if (const Problem problem =
                    flag.apply != nullptr ? flag.apply(settings, value) : flag.read(settings, value, reader)) {
                return refuse_use(flag.syntax, value, *problem);
            }
            return std::nullopt;
        }
        return refuse_flag(reader.current(), refused, verb);
    }
};

/// Removes the first word from `text`, where any of `separators` ends one. Empty when there is none.
std::string_view take_word(std::string_view& text, std::string_view separators = " \t\r\n");

/// Adds each item between the commas of `text`, the empty ones too.
void split_at_commas(std::string_view text, std::vector<std::string>& items);

/// Reads all of `digits` as a decimal number.
template <typename Number>
Problem parse_number(std::string_view digits, Number& number) {
    const char* const end = digits.data() + digits.size();
    const std::from_chars_result parsed = std::from_chars(digits.data(), end, number);
    if (parsed.ec == std::errc() && parsed.ptr == end) {
        return std::nullopt;
    }
    return concat({"use a whole number from ", std::to_string(std::numeric_limits<Number>::min()), " to ",
                   std::to_string(std::numeric_limits<Number>::max())});
}

/// For a row of a table: `return set(settings.links, true);`.
template <typename Target, typename Value>
Problem set(Target& target, const Value& value) {
    target = value;
    return std::nullopt;
}

/// For a flag that asks for what sheen always does.
template <typename Settings>
Problem keep_as_is(Settings& /*settings*/, std::string_view /*value*/) {
    return std::nullopt;
}

/// For a flag that only sets a `bool` among the settings' `options`.
template <auto Switch, typename Settings>
Problem turn_on_option(Settings& settings, std::string_view /*value*/) {
    return set(settings.options.*Switch, true);
}

/// One of the words that a flag's value may be.
template <typename Value>
struct Choice {
    std::string_view word;
    Value value;
};

/// Sets `target` to the value that `word` stands for, or lists the words that there are.
template <typename Value, size_t Count, typename Target>
Problem choose(const Choice<Value> (&choices)[Count], std::string_view word, Target& target) {
    for (const Choice<Value>& choice : choices) {
        if (choice.word == word) {
            target = choice.value;
            return std::nullopt;
        }
    }
    std::string words;
    for (const Choice<Value>& choice : choices) {
        words += concat({words.empty() ? "" : ", ", choice.word});
    }
    return "use one of " + words;
}

}  // namespace sheen::cli
