#include <string>

#include "base/arena_vector.h"
#include "lift/declarations.h"
#include "spirv/binary/opcode_kinds.h"
#include "spirv/grammar/generated/extended_enums.h"

// What a module says of its source: the language, the files and the lines.

namespace sheen::lift {
namespace {

using spirv::ExtendedSet;
using spirv::Instruction;
using spirv::Op;
using DebugOp = spirv::ShaderDebugInfo100;

bool is_shader_debug_set(const Context& context, ResultId import) {
    const std::optional<ExtendedSet> set = context.view.extended_set(import);
    return set == ExtendedSet::ShaderDebugInfo100 || set == ExtendedSet::ShaderDebugInfo;
}

/// The first `OpSource` that names a language counts. Returns whether none has before this one.
bool read_language(ir::Source& source, const Instruction& instruction) {
    if (source.language != spirv::SourceLanguage::Unknown) {
        return false;
    }
    source.language = instruction.word_as<spirv::SourceLanguage>(1);
    source.version = instruction.word(2);
    return true;
}

class LineReader {
public:
    LineReader(Context& context, diag::Sources& sources) : context_(context), view_(context.view), sources_(sources) {}

    void run() {
        for (const Instruction& instruction : view_.instructions()) {
            read(instruction);
            if (current_ != 0) {
                context_.spans[instruction.index] = {current_, current_};
                current_ = spirv::is_terminator(instruction.op) ? 0 : current_;
            }
        }
        end_file();
        context_.module.source.extensions = extensions_.span();
        context_.module.source.processes = processes_.span();
        place_spans();
    }

private:
    void read(const Instruction& instruction) {
        Arena& arena = context_.module.arena;
        switch (instruction.op) {
            case Op::Source:
                return read_source(instruction);
            case Op::SourceContinued:
                text_ += instruction.text(1);
                return;
            case Op::SourceExtension:
                return extensions_.push_back(arena, arena.copy(instruction.text(1)));
            case Op::ModuleProcessed:
                return processes_.push_back(arena, arena.copy(instruction.text(1)));
            case Op::Line:
                return move_to(instruction.word(1), instruction.word(2), instruction.word(3));
            case Op::NoLine:
                current_ = 0;
                return;
            case Op::ExtInstImport:
                if (is_debug_set(context_, instruction.result)) {
                    context_.result.dropped = diag::format_text(
                        context_.arena, "the types, variables and scopes of '{}'", instruction.text(2));
                }
                return;
            case Op::ExtInst:
                return read_extended(instruction);
            default:
                return;
        }
    }

    std::string_view string(ResultId id) const {
        const Instruction& definition = view_.definition(id);
        return definition.op == Op::String ? definition.text(2) : std::string_view();
    }

    uint32_t number(ResultId id) const {
        const Instruction& definition = view_.definition(id);
        return definition.op == Op::Constant ? definition.word(3) : 0;
    }

    void read_source(const Instruction& instruction) {
        if (read_language(context_.module.source, instruction)) {
            context_.module.source.file = context_.module.arena.copy(string(instruction.word(3)));
        }
        begin_file(instruction.word(3), instruction.text(4));
    }

    void read_extended(const Instruction& instruction) {
        const auto op = instruction.word_as<DebugOp>(4);
        const bool is_of_lines = op == DebugOp::DebugLine || op == DebugOp::DebugNoLine || op == DebugOp::DebugSource ||
                                 op == DebugOp::DebugSourceContinued;
        if (!is_of_lines || !is_shader_debug_set(context_, instruction.word(3))) {
            return;
        }
        if (op == DebugOp::DebugLine) {
            const ResultId file = view_.definition(instruction.word(5)).word(5);
            move_to(file, number(instruction.word(6)), number(instruction.word(8)));
        } else if (op == DebugOp::DebugSource) {
            begin_file(instruction.word(5), string(instruction.word(6)));
        } else if (op == DebugOp::DebugSourceContinued) {
            text_ += string(instruction.word(5));
        } else {
            current_ = 0;
        }
    }

    void begin_file(ResultId name, std::string_view text) {
        end_file();
        name_ = string(name);
        text_ = text;
    }

    void end_file() {
        if (!text_.empty()) {
            sources_.add_file(name_, context_.arena.copy(std::string_view(text_)));
            context_.result.has_lines = true;
        }
    }

    /// Until `place_spans`, a span holds the number of its position, from one.
    void move_to(ResultId file, uint32_t line, uint32_t column) {
        if (context_.spans.empty()) {
            context_.spans = context_.arena.make_array<Span>(view_.instructions().size());
        }
        positions_.push_back(context_.arena, {.file = string(file), .line = line, .column = column});
        current_ = positions_.size();
    }

    void place_spans() {
        const Location first = positions_.empty() ? 0 : sources_.add_positions(positions_.span());
        if (first == 0) {
            context_.spans = {};
            return;
        }
        context_.result.has_lines = true;
        for (Span& span : context_.spans) {
            if (span) {
                span = {first + span.begin - 1, first + span.begin - 1};
            }
        }
    }

    Context& context_;
    const spirv::ModuleView& view_;
    diag::Sources& sources_;
    ArenaVector<std::string_view> extensions_;
    ArenaVector<std::string_view> processes_;
    ArenaVector<diag::Position> positions_;
    uint32_t current_ = 0;
    std::string_view name_;  ///< Of the file whose text is being gathered.
    std::string text_;
};

}  // namespace

bool is_debug_set(const Context& context, ResultId import) {
    const std::optional<ExtendedSet> set = context.view.extended_set(import);
    return set == ExtendedSet::DebugInfo || set == ExtendedSet::OpenClDebugInfo || is_shader_debug_set(context, import);
}

void lift_lines(Context& context, diag::Sources& sources) {
    if (!context.options.is_for_text) {
        LineReader(context, sources).run();
        return;
    }
    for (const Instruction& instruction : context.view.all(Op::Source)) {
        read_language(context.module.source, instruction);
    }
}

}  // namespace sheen::lift
