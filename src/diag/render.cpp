#include "diag/render.h"

#include <vector>

#include "diag/snippet.h"

namespace sheen::diag {
namespace {

struct Label {
    std::string_view word;
    std::string_view style;
};

constexpr Label error_label{"error: ", "\x1b[1;31m"};
constexpr Label warning_label{"warning: ", "\x1b[1;35m"};
constexpr Label note_label{"note: ", "\x1b[1;36m"};
constexpr std::string_view bold = "\x1b[1m";
constexpr std::string_view green = "\x1b[1;32m";
constexpr std::string_view plain = "\x1b[0m";

/// Of a long chain of macros or includes, this many links are shown at each end.
constexpr size_t links_at_each_end = 2;
constexpr size_t longest_name = 400;
constexpr size_t gutter_width = 5;

class Renderer {
public:
    Renderer(std::string& text, const Sources& sources, const RenderOptions& options)
        : text_(text), sources_(sources), options_(options) {}

    void write(const Record& record) {
        write_heading(record.span, record.level == Level::Error ? error_label : warning_label);
        set_style(bold);
        append_printable(text_, record.message);
        set_style(plain);
        text_.append(" [").append(record.name).append("]\n");
        write_snippet(record.span, record.highlights.span());
        write_macro_chain(record.span);
        write_include_chain(record.span);
        for (const Note& note : record.notes) {
            // A note about no place of its own continues its record.
            write_note(note.span ? note.span : record.span, note.message);
            write_snippet(note.span, {});
        }
    }

private:
    void set_style(std::string_view style) {
        if (options_.colour) {
            text_ += style;
        }
    }

    void write_heading(Span span, Label label) {
        set_style(bold);
        if (span) {
            const Position position = sources_.position(span.begin);
            append_printable(text_, position.file.substr(0, longest_name));
            text_ += ':' + std::to_string(position.line) + ':' + std::to_string(position.column);
        } else {
            append_printable(text_, options_.origin);
        }
        text_ += ": ";
        set_style(label.style);
        text_ += label.word;
        set_style(plain);
    }

    void write_note(Span span, std::string_view message) {
        write_heading(span, note_label);
        append_printable(text_, message);
        text_ += '\n';
    }

    void write_snippet(Span span, std::span<const Span> highlights) {
        if (!span) {
            return;
        }
        const Span in_file = sources_.file_span(span);
        const Position position = sources_.position(in_file.begin);
        const Location line_start = in_file.begin - (position.column - 1);
        std::vector<ByteRange> ranges = {{in_file.begin - line_start, in_file.end - line_start}};
        for (const Span highlight : highlights) {
            const Span marked = sources_.file_span(highlight);
            if (marked.end > line_start) {
                ranges.push_back({marked.begin > line_start ? marked.begin - line_start : 0, marked.end - line_start});
            }
        }
        const Snippet snippet = make_snippet(position.line_text, position.column - 1, ranges);
        std::string gutter = std::to_string(position.line);
        gutter.insert(0, gutter.size() < gutter_width ? gutter_width - gutter.size() : 0, ' ');
        text_.append(gutter).append(snippet.text.empty() ? " |" : " | ").append(snippet.text).append("\n");
        text_.append(gutter.size(), ' ').append(" | ");
        set_style(green);
        text_ += snippet.marks;
        set_style(plain);
        text_ += '\n';
    }

    /// Whether link `index` of `count` is shown. In place of the first one that is not, says how many are left out.
    bool shows_link(size_t index, size_t count, Span span, std::string_view things) {
        if (count <= 2 * links_at_each_end + 1 || index < links_at_each_end || index >= count - links_at_each_end) {
            return true;
        }
        if (index == links_at_each_end) {
            write_note(span, std::to_string(count - 2 * links_at_each_end).append(things).append(" are not shown"));
        }
        return false;
    }

    /// From the macro that the file uses, inwards to the one that holds the text.
    void write_macro_chain(Span span) {
        std::vector<Expansion> chain;
        for (; Sources::is_in_macro(span.begin); span = chain.back().site) {
            chain.push_back(sources_.expansion_at(span));
        }
        for (size_t index = 0; index < chain.size(); ++index) {
            const Expansion& link = chain[chain.size() - 1 - index];
            if (shows_link(index, chain.size(), link.spelling, " more macros")) {
                const std::string_view name = link.macro.substr(0, longest_name);
                write_note(link.spelling, std::string("expanded from macro '").append(name).append("'"));
                write_snippet(link.spelling, {});
            }
        }
    }

    /// Left out when the record before had the same one.
    void write_include_chain(Span span) {
        const Location innermost = sources_.position(span.begin).included_at;
        if (innermost == last_include_) {
            return;
        }
        last_include_ = innermost;
        std::vector<Span> chain;
        for (Location at = innermost; at != 0; at = sources_.position(at).included_at) {
            chain.push_back({at, at});
        }
        for (size_t index = 0; index < chain.size(); ++index) {
            if (shows_link(index, chain.size(), chain[index], " more includes")) {
                write_note(chain[index], "in the file included from here");
            }
        }
    }

    std::string& text_;
    const Sources& sources_;
    const RenderOptions& options_;
    Location last_include_ = 0;
};

}  // namespace

std::string render(std::span<Record* const> records, const Sources& sources, const RenderOptions& options) {
    std::string text;
    Renderer renderer(text, sources, options);
    for (const Record* record : records) {
        renderer.write(*record);
    }
    return text;
}

}  // namespace sheen::diag
