#include "front/preprocess/files.h"

#include "base/encoding.h"
#include "base/scan.h"

namespace sheen::front {
namespace {

constexpr diag::Error binary_file{"binary-file", "{} is a binary file, not shader source"};
constexpr diag::Error include_not_found{"include-not-found", "cannot include '{}': {}"};

constexpr char no_text[scan_padding] = {};

}  // namespace

FileStack::FileStack(PreprocessorContext& context, Includer* includer)
    : lexer_(context, std::string_view(no_text), 0), context_(context), includer_(includer) {}

bool FileStack::open_main(std::string_view name, std::string_view bytes) {
    SourceFile* file = load(name, bytes, {});
    return file != nullptr && start_reading(*file, {});
}

bool FileStack::enter_preamble(std::string_view bytes) {
    SourceFile* file = load("<preamble>", bytes, {});
    return file != nullptr && enter(*file, {}, 0);
}

SourceFile* FileStack::load(std::string_view name, std::string_view bytes, Span span) {
    if (bytes.size() > context_.limits.source_bytes) {
        exceed_size_limit(span);
        return nullptr;
    }
    const std::string_view text = decode_text(context_.arena, bytes);
    if (looks_binary(text)) {
        context_.diagnostics.report(binary_file, span, span ? diag::format_text(context_.arena, "'{}'", name) : "this");
        context_.diagnostics.stop();
        return nullptr;
    }
    return context_.arena.make(SourceFile{name, text});
}

SourceFile* FileStack::find_include(std::string_view name, bool is_system, Span span) {
    if (++include_count_ > context_.limits.include_count) {
        context_.exceed_limit(span, "includes", context_.limits.include_count, "include_count");
        return nullptr;
    }
    if (include_count_ == 1) {
        files_.set(context_.arena, context_.names.intern(current_.file->name), current_.file);
    }
    const IncludeRequest request{name, is_system, current_.file->name, suspended_.size() + 1};
    // A line break sets a request apart from the name of any file that a directive can give.
    const Name key = context_.names.intern(
        diag::format_text(context_.arena, "{}\n{}{}", request.includer, is_system ? "<" : "\"", name));
    if (files_.get(key) == nullptr) {
        files_.set(context_.arena, key, ask_includer(request, span));
    }
    return files_.get(key);
}

SourceFile* FileStack::ask_includer(const IncludeRequest& request, Span span) {
    const IncludeResult result =
        includer_ != nullptr ? includer_->include(request) : IncludeResult{.error = "includes are not enabled"};
    if (!result.is_found) {
        context_.diagnostics.report(include_not_found, span, request.name,
                                    result.error.empty() ? "it was not found" : result.error);
        context_.diagnostics.stop();
        return nullptr;
    }
    const std::string_view name = context_.arena.copy(result.name);
    const Name key = context_.names.intern(name);
    if (files_.get(key) == nullptr) {
        files_.set(context_.arena, key, load(name, result.bytes, span));
        included_names_.push_back(context_.arena, name);
    }
    return files_.get(key);
}

bool FileStack::enter(SourceFile& file, Span span, uint32_t outer_conditionals) {
    if (suspended_.size() >= context_.limits.include_depth) {
        context_.exceed_limit(span, "includes inside each other", context_.limits.include_depth, "include_depth");
        return false;
    }
    suspended_.push_back(context_.arena, {current_, lexer_});
    current_ = {.string_number = current_.string_number, .outer_conditionals = outer_conditionals};
    return start_reading(file, span);
}

bool FileStack::start_reading(SourceFile& file, Span span) {
    current_.file = &file;
    bytes_read_ += file.text.size();
    const bool fits = bytes_read_ <= context_.limits.source_bytes;
    const Location start = fits ? context_.sources.add_file(file.name, file.text, span.begin) : 0;
    if (start == 0) {
        exceed_size_limit(span);
        return false;
    }
    lexer_ = Lexer(context_, file.text, start);
    return true;
}

bool FileStack::leave() {
    if (suspended_.empty()) {
        return false;
    }
    if (current_.guard_end == lexer_.location()) {
        current_.file->guard = current_.guard;
    }
    current_ = suspended_.back().open;
    lexer_ = suspended_.back().lexer;
    suspended_.pop_back();
    return true;
}

void FileStack::exceed_size_limit(Span span) const {
    context_.exceed_limit(span, "bytes of source", context_.limits.source_bytes, "source_bytes");
}

}  // namespace sheen::front
