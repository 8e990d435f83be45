#include "spirv/disassemble/disassemble.h"

#include <optional>
#include <utility>

#include "base/arena_vector.h"
#include "spirv/binary/opcode_kinds.h"
#include "spirv/disassemble/id_map.h"
#include "spirv/disassemble/instruction_printer.h"
#include "spirv/disassemble/nesting.h"
#include "spirv/grammar/grammar.h"

namespace sheen::spirv {
namespace {

constexpr size_t opcode_column = 15;
constexpr size_t first_comment_column = 50;
/// One long line moves the comments of the lines after it no further than this.
constexpr size_t last_comment_column = 256;
/// More than most modules need, so that the text is seldom moved. Memory that is never written costs nothing.
constexpr size_t expected_characters_per_word = 20;

/// The length of a text without its colour codes.
size_t visible_length(std::string_view text) {
    size_t length = 0;
    bool is_in_code = false;
    for (const char character : text) {
        is_in_code = is_in_code || character == '\x1b';
        length += is_in_code ? 0 : 1;
        is_in_code = is_in_code && character != 'm';
    }
    return length;
}

/// Lays out a module's instructions, one to a line.
class Listing {
public:
    Listing(Arena& arena, const ModuleView& module, const FriendlyNames* names, const ListingStyle& style)
        : arena_(arena),
          module_(module),
          style_(style),
          margin_(style.indent ? opcode_column : 0),
          lines_(arena),
          printer_(lines_, module, names, style.colour) {
        if (style.nested_indent) {
            nesting_ = find_nesting(arena, module);
        }
        if (style.comments) {
            decorations_.emplace(arena, module);
        }
    }

    void write(std::string& text) {
        text.reserve(text.size() + module_.words().size() * expected_characters_per_word);
        if (style_.header) {
            print_header();
        }
        constexpr size_t batch_size = 4096;
        for (const Instruction& instruction : module_.instructions()) {
            print_instruction(instruction);
            if (lines_.size() > batch_size) {
                text += lines_.view();
                lines_.clear();
            }
        }
        text += lines_.view();
    }

private:
    using Decorations = ArenaVector<const Instruction*>;

    void print_header() {
        const Header& header = module_.header();
        lines_.append("; SPIR-V\n; Version: ");
        lines_.append_number((header.version >> 16U) & 0xFFU);
        lines_.append('.');
        lines_.append_number((header.version >> 8U) & 0xFFU);
        lines_.append("\n; Generator: ");
        print_generator(header.generator >> 16U);
        lines_.append("; ");
        lines_.append_number(header.generator & 0xFFFFU);
        lines_.append("\n; Bound: ");
        lines_.append_number(header.bound);
        lines_.append("\n; Schema: ");
        lines_.append_number(header.schema);
        lines_.append('\n');
    }

    void print_generator(uint32_t id) {
        if (const GeneratorInfo* generator = find_generator(id)) {
            lines_.append(generator->vendor.view());
            lines_.append(generator->tool.view().empty() ? "" : " ");
            lines_.append(generator->tool.view());
        } else {
            lines_.append("Unknown(");
            lines_.append_number(id);
            lines_.append(')');
        }
    }

    void print_instruction(const Instruction& instruction) {
        if (style_.comments) {
            print_section_titles(instruction);
            remember_decoration(instruction);
        }
        if (style_.nested_indent && instruction.op == Op::Label) {
            lines_.append('\n');
        }
        line_start_ = lines_.size();
        printer_.print_result(instruction, margin_);
        if (style_.nested_indent) {
            lines_.append_spaces(size_t{2} * nesting_[instruction.index]);
        }
        printer_.print_operation(instruction);
        if (style_.comments || style_.offsets) {
            print_comments(instruction);
        }
        lines_.append('\n');
    }

    void print_section_titles(const Instruction& instruction) {
        const InstructionClass kind = instruction_info(instruction.op).instruction_class;
        if (instruction.op == Op::Function) {
            lines_.append(style_.nested_indent ? "\n" : "");
            start_title("Function ");
            printer_.print_name(instruction.result);
        } else if (kind == InstructionClass::Annotation && instruction.op != Op::DecorationGroup &&
                   !std::exchange(has_annotations_title_, true)) {
            start_title("Annotations");
        } else if (kind == InstructionClass::Debug && !std::exchange(has_debug_title_, true)) {
            start_title("Debug Information");
        } else if (is_type_declaration(instruction.op) && !std::exchange(has_types_title_, true)) {
            start_title("Types, variables and constants");
        } else {
            return;
        }
        lines_.append('\n');
    }

    void start_title(std::string_view title) {
        lines_.append('\n');
        lines_.append_spaces(margin_);
        lines_.append("; ");
        lines_.append(title);
    }

    void remember_decoration(const Instruction& instruction) {
        if (instruction.op == Op::Decorate && decorations_) {
            Decorations list = decorations_->get(instruction.word(1));
            list.push_back(arena_, &instruction);
            decorations_->set(instruction.word(1), list);
        }
    }

    void print_comments(const Instruction& instruction) {
        has_comment_ = false;
        if (style_.offsets) {
            start_comment();
            printer_.set_colour(colours::offset);
            lines_.append("0x");
            lines_.append_hex(module_.offset_of(instruction) * sizeof(uint32_t), 8);
            printer_.set_colour(colours::plain);
        }
        if (style_.comments && instruction.op == Op::Name) {
            start_comment();
            lines_.append("id %");
            lines_.append_number(instruction.word(1));
        }
        if (decorations_ && instruction.result != 0) {
            for (const Instruction* decoration : decorations_->get(instruction.result)) {
                print_decoration(*decoration);
            }
        }
        if (!has_comment_) {
            comment_column_ = 0;
        }
    }

    void print_decoration(const Instruction& decoration) {
        start_comment();
        for (const OperandPlace& place : decoration.operands().subspan(1)) {
            lines_.append(place.offset == 2 ? "" : " ");
            printer_.print_operand(decoration, place);
        }
    }

    /// Comments on adjacent lines stand in one column, which moves right in steps of four when a line needs it.
    void start_comment() {
        if (std::exchange(has_comment_, true)) {
            lines_.append(", ");
            return;
        }
        const std::string_view line = lines_.view().substr(line_start_);
        const size_t length = style_.colour ? visible_length(line) : line.size();
        const size_t column = (std::max({length + 2, comment_column_, first_comment_column}) + 3) / 4 * 4;
        comment_column_ = std::min(column, last_comment_column);
        lines_.append_spaces(column - length);
        lines_.append("; ");
    }

    Arena& arena_;
    const ModuleView& module_;
    ListingStyle style_;
    size_t margin_;
    TextBuffer lines_;
    InstructionPrinter printer_;
    std::span<const uint16_t> nesting_;
    std::optional<IdMap<Decorations>> decorations_;
    size_t line_start_ = 0;
    size_t comment_column_ = 0;
    bool has_comment_ = false;
    bool has_debug_title_ = false;
    bool has_annotations_title_ = false;
    bool has_types_title_ = false;
};

}  // namespace

bool disassemble(Arena& arena, diag::Diagnostics& diagnostics, std::span<const uint32_t> words,
                 const ListingStyle& style, std::string& text) {
    const std::optional<ModuleView> module = ModuleView::read(arena, diagnostics, words, ReadDepth::Operands);
    if (!module) {
        return false;
    }
    const FriendlyNames* names = style.friendly_names ? arena.make(FriendlyNames(arena, *module)) : nullptr;
    Listing(arena, *module, names, style).write(text);
    return true;
}

}  // namespace sheen::spirv
