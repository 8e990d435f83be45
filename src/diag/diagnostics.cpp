#include "diag/diagnostics.h"

#include <fmt/format.h>

#include <cassert>

namespace sheen::diag {
namespace {

constexpr Error too_many_errors{"too-many-errors", "too many errors: stopping at the limit of {}"};
constexpr Warning too_many_warnings{"too-many-warnings", "too many warnings: only the first {} are shown"};

constexpr size_t most_arguments = 12;

/// A diagnostic quotes the source, where a name can be of any length.
constexpr size_t longest_quotation = 400;

fmt::format_args::format_arg to_fmt(const Argument& argument, std::string_view text) {
    const auto signed_number = static_cast<int64_t>(argument.number);
    switch (argument.kind) {
        case Argument::Kind::Signed:
            return fmt::format_args(fmt::make_format_args(signed_number)).get(0);
        case Argument::Kind::Unsigned:
            return fmt::format_args(fmt::make_format_args(argument.number)).get(0);
        case Argument::Kind::Text:
            break;
    }
    return fmt::format_args(fmt::make_format_args(text)).get(0);
}

std::string_view fill(Arena& arena, const char* format, std::initializer_list<Argument> arguments, size_t longest) {
    assert(arguments.size() <= most_arguments);
    fmt::format_args::format_arg converted[most_arguments];
    int count = 0;
    for (const Argument& argument : arguments) {
        const bool is_cut = argument.text.size() > longest;
        const std::string_view text =
            is_cut ? format_text(arena, "{}...", argument.text.substr(0, longest)) : argument.text;
        converted[count++] = to_fmt(argument, text);
    }
    fmt::memory_buffer buffer;
    fmt::vformat_to(fmt::appender(buffer), format, fmt::format_args(converted, count));
    return arena.copy(std::string_view(buffer.data(), buffer.size()));
}

}  // namespace

std::string_view format_arguments(Arena& arena, const char* format, std::initializer_list<Argument> arguments) {
    return fill(arena, format, arguments, SIZE_MAX);
}

Report Report::highlight(Span span) const {
    if (record_ != nullptr && span) {
        record_->highlights.push_back(*arena_, span);
    }
    return *this;
}

Report Report::suggest(std::string_view word) const {
    if (record_ != nullptr && !word.empty()) {
        record_->message = fill(*arena_, "{}; did you mean '{}'?", {Argument(record_->message), Argument(word)},
                                4 * longest_quotation);
    }
    return *this;
}

Report Report::add_note(Span span, const char* format, std::initializer_list<Argument> arguments) const {
    if (record_ != nullptr) {
        record_->notes.push_back(*arena_, {span, fill(*arena_, format, arguments, longest_quotation)});
    }
    return *this;
}

Report Diagnostics::add(Error kind, Span span, std::initializer_list<Argument> arguments) {
    if (is_stopped_) {
        return {arena_, nullptr};
    }
    const Report added = append(Level::Error, kind.name, kind.format, span, arguments);
    if (++error_count_ == policy_.error_limit) {
        append(Level::Error, too_many_errors.name, too_many_errors.format, {}, {Argument(policy_.error_limit)});
        stop();
    }
    return added;
}

Report Diagnostics::add(Warning kind, Span span, std::initializer_list<Argument> arguments) {
    if (is_stopped_ || !policy_.warnings) {
        return {arena_, nullptr};
    }
    if (policy_.warnings_are_errors) {
        return add(Error{kind.name, kind.format}, span, arguments);
    }
    ++warning_count_;
    if (policy_.error_limit == 0 || warning_count_ <= policy_.error_limit) {
        return append(Level::Warning, kind.name, kind.format, span, arguments);
    }
    if (warning_count_ - 1 == policy_.error_limit) {
        append(Level::Warning, too_many_warnings.name, too_many_warnings.format, {}, {Argument(policy_.error_limit)});
    }
    return {arena_, nullptr};
}

Report Diagnostics::add(Lint kind, Span span, std::initializer_list<Argument> arguments) {
    return policy_.lints ? add(Warning{kind.name, kind.format}, span, arguments) : Report(arena_, nullptr);
}

Report Diagnostics::append(Level level, const char* name, const char* format, Span span,
                           std::initializer_list<Argument> arguments) {
    const std::string_view message = fill(arena_, format, arguments, longest_quotation);
    Record* record = arena_.make(Record{.level = level, .name = name, .message = message, .span = span});
    records_.push_back(arena_, record);
    return {arena_, record};
}

}  // namespace sheen::diag
