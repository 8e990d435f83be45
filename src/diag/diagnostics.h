#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <type_traits>

#include "base/arena.h"
#include "base/arena_vector.h"
#include "diag/span.h"

namespace sheen::diag {

// Each diagnostic is declared once, as a constant in the file that reports it:
//
//     constexpr diag::Error undeclared_name{"undeclared-name", "'{}' is not declared"};
//
// The name is stable, is printed after the message, and must appear in the expected output of some test.

struct Error {
    const char* name;
    const char* format;
};

/// A warning that the language demands. It is shown unless warnings are off.
struct Warning {
    const char* name;
    const char* format;
};

/// A warning that only `-Wall` shows.
struct Lint {
    const char* name;
    const char* format;
};

/// What fills one `{}` of a message: text or an integer.
struct Argument {
    enum class Kind : uint8_t { Text, Signed, Unsigned };

    template <typename T>
    explicit Argument(const T& value) {
        if constexpr (std::is_integral_v<T>) {
            kind = std::is_signed_v<T> ? Kind::Signed : Kind::Unsigned;
            number = static_cast<uint64_t>(value);
        } else {
            text = value;
        }
    }

    Kind kind = Kind::Text;
    uint64_t number = 0;
    std::string_view text;
};

std::string_view format_arguments(Arena& arena, const char* format, std::initializer_list<Argument> arguments);

/// Fills each `{}` of `format`. The text lives in `arena`.
template <typename... Arguments>
std::string_view format_text(Arena& arena, const char* format, const Arguments&... arguments) {
    return format_arguments(arena, format, {Argument(arguments)...});
}

enum class Level : uint8_t { Warning, Error };

struct Note {
    Span span;  ///< May be nowhere.
    std::string_view message;
};

struct Record {
    Level level = Level::Error;
    std::string_view name;
    std::string_view message;
    Span span;                     ///< The caret stands at its start. May be nowhere.
    ArenaVector<Span> highlights;  ///< Underlined as well, where they are on the caret's line.
    ArenaVector<Note> notes;
};

/// Adds to a diagnostic that was just reported. It does nothing when that diagnostic is not shown.
class Report {
public:
    Report(Arena& arena, Record* record) : arena_(&arena), record_(record) {}

    template <typename... Arguments>
    Report note(Span span, const char* format, const Arguments&... arguments) const {
        return add_note(span, format, {Argument(arguments)...});
    }

    Report highlight(Span span) const;

    /// Ends the message with "; did you mean 'word'?", unless `word` is empty.
    Report suggest(std::string_view word) const;

private:
    [[gnu::cold]] Report add_note(Span span, const char* format, std::initializer_list<Argument> arguments) const;

    Arena* arena_;
    Record* record_;
};

struct Policy {
    bool warnings = true;
    bool lints = false;
    bool warnings_are_errors = false;
    uint32_t error_limit = 50;  ///< Bounds the warnings that are shown, too. Zero is no limit.
};

/// Collects the diagnostics of one job, in its arena.
class Diagnostics {
public:
    Diagnostics(Arena& arena, const Policy& policy) : arena_(arena), policy_(policy) {}

    const Policy& policy() const {
        return policy_;
    }

    void set_policy(const Policy& policy) {
        policy_ = policy;
    }

    /// `kind` is an `Error`, a `Warning` or a `Lint`.
    template <typename Kind, typename... Arguments>
    Report report(Kind kind, Span span, const Arguments&... arguments) {
        return add(kind, span, {Argument(arguments)...});
    }

    /// Ends the job after an error that nothing can follow: later reports are dropped.
    void stop() {
        is_stopped_ = true;
    }

    /// Whether `stop` was called or the error limit was reached. Every phase then winds up at once.
    bool is_stopped() const {
        return is_stopped_;
    }

    uint32_t error_count() const {
        return error_count_;
    }

    bool has_errors() const {
        return error_count_ != 0;
    }

    bool wants_lints() const {
        return policy_.warnings && policy_.lints;
    }

    std::span<Record* const> records() const {
        return records_.span();
    }

private:
    // Code that reports is moved out of the way of the code that does not.
    [[gnu::cold]] Report add(Error kind, Span span, std::initializer_list<Argument> arguments);
    [[gnu::cold]] Report add(Warning kind, Span span, std::initializer_list<Argument> arguments);
    [[gnu::cold]] Report add(Lint kind, Span span, std::initializer_list<Argument> arguments);
    Report append(Level level, const char* name, const char* format, Span span,
                  std::initializer_list<Argument> arguments);

    Arena& arena_;
    Policy policy_;
    ArenaVector<Record*> records_;
    uint32_t error_count_ = 0;
    uint32_t warning_count_ = 0;
    bool is_stopped_ = false;
};

}  // namespace sheen::diag
