#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "front/preprocess/context.h"
#include "front/preprocess/input.h"
#include "front/preprocess/lexer.h"

namespace sheen::front {

/// What is remembered about a file from one `#include` to the next.
struct SourceFile {
    std::string_view name;
    std::string_view text;
    bool is_once = false;  ///< `#pragma once`.
    Name guard;            ///< The macro of an `#ifndef` around all of it.
};

/// One reading of a file.
struct OpenFile {
    SourceFile* file = nullptr;
    uint32_t string_number = 0;  ///< `__FILE__`.
    uint32_t outer_conditionals = 0;
    Name guard;              ///< Of an `#ifndef` that opens the file, and has no other branch.
    Location guard_end = 0;  ///< Where its `#endif` ends.
};

/// The files being read, each included by the one before, and all those found so far.
class FileStack {
public:
    FileStack(PreprocessorContext& context, Includer* includer);

    Lexer& lexer() {
        return lexer_;
    }

    OpenFile& current() {
        return current_;
    }

    /// Each of these returns null or false after an error that stops the job.
    bool open_main(std::string_view name, std::string_view bytes);
    bool enter_preamble(std::string_view bytes);
    SourceFile* find_include(std::string_view name, bool is_system, Span span);
    bool enter(SourceFile& file, Span span, uint32_t outer_conditionals);

    /// At the end of a file, returns to its includer. False at the end of the main file.
    bool leave();

    std::span<const std::string_view> included_names() const {
        return included_names_.span();
    }

private:
    struct Suspended {
        OpenFile open;
        Lexer lexer;
    };

    SourceFile* load(std::string_view name, std::string_view bytes, Span span);
    SourceFile* ask_includer(const IncludeRequest& request, Span span);
    bool start_reading(SourceFile& file, Span span);
    void exceed_size_limit(Span span) const;

    Lexer lexer_;
    PreprocessorContext& context_;
    Includer* includer_;
    OpenFile current_;
    ArenaVector<Suspended> suspended_;
    NameMap<SourceFile*> files_;  ///< By resolved name, and by request.
    ArenaVector<std::string_view> included_names_;
    uint32_t include_count_ = 0;
    size_t bytes_read_ = 0;
};

}  // namespace sheen::front
