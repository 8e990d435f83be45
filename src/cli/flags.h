#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "cli/console.h"

namespace sheen::cli {

using Arguments = std::span<const char* const>;

/// How a flag is written, and what `--help` says of it.
struct FlagSyntax {
    std::string_view name;
    /// What the value is called; empty for a flag without one. A value may be the next argument, or be attached:
    /// directly to a flag of one letter (`-Ifolder`), and with `=` to a longer one.
    std::string_view value;
    std::string_view help;  ///< Empty for a flag that `--help` does not list.
};

/// One row of a verb's table of flags.
template <typename Settings>
struct Flag {
    FlagSyntax syntax;
    Problem (*apply)(Settings& settings, std::string_view value);
};

/// Flags of the tool that a verb mirrors, which sheen cannot honour. Each is refused by name.
struct RefusedFlags {
    std::string_view names;  ///< With spaces between them. One that ends in `*` stands for all that start so.
    std::string_view reason;
};

/// Walks over a verb's arguments.
class ArgumentReader {
public:
    explicit ArgumentReader(Arguments arguments) : rest_(arguments) {}

    /// Moves to the next argument, and returns whether there is one.
    bool advance();

    std::string_view current() const {
        return current_;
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
            if (const Problem problem = flag.apply(settings, value)) {
                return concat({"'", flag.syntax.name, "' cannot take '", value, "': ", *problem});
            }
            return std::nullopt;
        }
        return refuse_flag(reader.current(), refused, verb);
    }
};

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
