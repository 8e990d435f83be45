// The format for people.

#include <algorithm>

#include "base/encoding.h"
#include "diag/snippet.h"
#include "pipeline/shader.h"
#include "report/report.h"
#include "report/target_resources.h"

namespace sheen::report {
namespace {

using namespace reflection;
using Row = std::vector<std::string>;
using std::to_string;

/// A longer cell pushes the rest of its row aside, and does not widen its column.
constexpr size_t widest_column = 48;

/// What a terminal would obey is spelled out, tabs included.
std::string printable(std::string_view name) {
    std::string text;
    for (size_t tab = name.find('\t'); tab != std::string_view::npos; tab = name.find('\t')) {
        diag::append_printable(text, name.substr(0, tab));
        text += "<U+0009>";
        name.remove_prefix(tab + 1);
    }
    diag::append_printable(text, name);
    return text;
}

size_t width_of(std::string_view text) {
    size_t width = 0;
    while (!text.empty()) {
        const CodePoint code = first_code_point(text);
        width += display_width(code.value);
        text.remove_prefix(code.length);
    }
    return width;
}

std::string stages(uint32_t stage_flags) {
    std::string words;
    for (const std::string_view name : stage_names(stage_flags)) {
        add_word(words, name);
    }
    return words;
}

std::string use(Access access) {
    std::string words;
    add_word(words, "read", access.read);
    add_word(words, "written", access.written);
    return words.empty() ? std::string(access.used ? "queried" : "unused") : words;
}

std::string indented(std::string_view name, size_t depth) {
    return std::string(2 * depth, ' ').append(name.empty() ? "-" : name);
}

std::string value_of(ScalarType type, uint64_t bits) {
    std::string spelling = constant_value(type, bits).spelling;
    std::erase(spelling, '"');
    return spelling;
}

std::string variable_details(const InterfaceVariable& variable) {
    std::string words;
    add_word(words, built_in_name(variable.built_in.value_or(0)), variable.built_in.has_value());
    add_word(words, "component " + to_string(variable.component), variable.component != 0);
    add_word(words, "index " + to_string(variable.index), variable.index != 0);
    add_word(words, name_of(variable.interpolation), variable.interpolation != Interpolation::Smooth);
    add_word(words, name_of(variable.sampling), variable.sampling != Sampling::Center);
    add_word(words, "patch", variable.is_patch);
    add_word(words, "per primitive", variable.is_per_primitive);
    add_word(words, "invariant", variable.is_invariant);
    add_word(words, variable.semantic, !variable.semantic.empty());
    return words;
}

std::string binding_details(const DescriptorBinding& binding) {
    std::string words;
    if (const std::optional<Image>& image = binding.image) {
        add_word(words, name_of(image->dimension));
        add_word(words, name_of(image->sampled_type), image->sampled_type != ScalarType::None);
        add_word(words, name_of(image->format), image->format != Format::Undefined);
        add_word(words, "depth", image->is_depth);
        add_word(words, "arrayed", image->is_arrayed);
        add_word(words, "multisampled", image->is_multisampled);
    }
    if (binding.input_attachment_index) {
        add_word(words, "attachment " + to_string(*binding.input_attachment_index));
    }
    return words;
}

void add_variables(std::vector<Row>& rows, const char* direction, std::span<const InterfaceVariable> variables,
                   size_t depth) {
    for (const InterfaceVariable& variable : variables) {
        const bool has_format = variable.location && variable.format != Format::Undefined;
        rows.push_back({direction, variable.location ? to_string(*variable.location) : "",
                        indented(variable.name, depth), pipeline::spell_type(variable.type),
                        std::string(has_format ? name_of(variable.format) : ""), variable_details(variable)});
        add_variables(rows, "", variable.members, depth + 1);
    }
}

void add_members(std::vector<Row>& rows, std::span<const Member> members, size_t depth) {
    for (const Member& member : members) {
        std::string layout;
        for (const ArrayDimension& dimension : member.type.array) {
            add_word(layout, "stride " + to_string(dimension.stride));
        }
        add_word(layout, "matrix stride " + to_string(member.matrix_stride), member.type.kind == TypeKind::Matrix);
        add_word(layout, "row major", member.type.kind == TypeKind::Matrix && member.is_row_major);
        rows.push_back({to_string(member.offset), to_string(member.size), indented(member.name, depth),
                        pipeline::spell_type(member.type), use(member.access), layout});
        add_members(rows, member.members, depth + 1);
    }
}

class Page {
public:
    std::string print(const Pipeline& pipeline) {
        for (const PipelineModule& module : pipeline.modules) {
            if (module.gl_interface) {
                add_title("GL interface of " + module.name);
                add_table(tabulate_gl_interface(*module.gl_interface));
            }
            if (module.target_resources) {
                add_title("Resources of the translation of " + module.name);
                add_table(tabulate_target_resources(*module.target_resources));
            }
            if (module.runtime_effect) {
                const RuntimeEffect& effect = *module.runtime_effect;
                add_title("Runtime effect " + module.name + ": " + std::string(spell(effect.kind)) + ", " +
                          std::to_string(effect.uniform_size) + " bytes of uniforms in Skia");
                add_table(tabulate_runtime_effect(effect));
            }
        }
        for (const PipelineModule& module : pipeline.modules) {
            for (const EntryPoint& entry : module.module.entry_points) {
                add_entry_point(module, entry);
            }
        }
        add_bindings(list_bindings(pipeline));
        add_push_constants(pipeline);
        for (const PipelineModule& module : pipeline.modules) {
            for (const BufferReference& reference : module.module.buffer_references) {
                add_block("Buffer reference " + pipeline::spell_type(reference.type), reference.size,
                          reference.members);
            }
        }
        add_constants(pipeline);
        return std::move(text_);
    }

private:
    void add_title(const std::string& title) {
        text_.append(text_.empty() ? "" : "\n").append(printable(title)).append("\n");
    }

    /// The first row is the heading. A column with nothing under it is left out.
    void add_table(std::vector<Row> rows) {
        std::vector<size_t> widths(rows.front().size());
        for (size_t column = 0; column < widths.size(); ++column) {
            if (std::all_of(rows.begin() + 1, rows.end(), [&](const Row& row) { return row[column].empty(); })) {
                continue;
            }
            for (Row& row : rows) {
                row[column] = printable(row[column]);
                widths[column] = std::max(widths[column], std::min(width_of(row[column]), widest_column));
            }
        }
        for (const Row& row : std::span(rows).first(rows.size() > 1 ? rows.size() : 0)) {
            for (size_t column = 0; column < widths.size(); ++column) {
                if (widths[column] != 0) {
                    text_.append("  ").append(row[column]);
                    text_.append(widths[column] - std::min(widths[column], width_of(row[column])), ' ');
                }
            }
            text_.erase(text_.find_last_not_of(' ') + 1).append("\n");
        }
    }

    void add_entry_point(const PipelineModule& module, const EntryPoint& entry) {
        std::string facts = stages(static_cast<uint32_t>(entry.stage));
        if (const auto& size = entry.local_size) {
            add_word(facts, "workgroup " + to_string((*size)[0]) + " x " + to_string((*size)[1]) + " x " +
                                to_string((*size)[2]));
        }
        for (const ExecutionMode& mode : entry.execution_modes) {
            std::string words(execution_mode_name(mode.mode));
            for (const uint32_t operand : mode.operands) {
                words.append(" ").append(to_string(operand));
            }
            add_word(facts, words, !words.starts_with("LocalSize ") && !words.starts_with("LocalSizeId "));
        }
        add_title("Entry point " + std::string(entry.name) + " of " + module.name + ": " + facts);
        std::vector<Row> rows = {{" ", "location", "name", "type", "format", "details"}};
        add_variables(rows, "in", entry.input_variables, 0);
        add_variables(rows, "out", entry.output_variables, 0);
        add_table(std::move(rows));
    }

    void add_block(const std::string& title, uint64_t size, std::span<const Member> members) {
        add_title(title + ": " + to_string(size) + " bytes");
        std::vector<Row> rows = {{"offset", "size", "name", "type", "use", "layout"}};
        add_members(rows, members, 0);
        add_table(std::move(rows));
    }

    void add_bindings(const std::vector<PipelineBinding>& bindings) {
        std::vector<Row> rows = {{"set", "binding", "name", "type", "count", "use", "stages", "details"}};
        for (const PipelineBinding& binding : bindings) {
            rows.push_back({to_string(binding.set), to_string(binding.binding),
                            indented(pipeline::name_of_binding(binding), 0),
                            std::string(name_of(binding.descriptor_type)),
                            binding.count == 0 ? "unsized" : to_string(binding.count), use(binding.access),
                            stages(binding.stage_flags), binding_details(binding)});
        }
        add_section("Descriptor bindings", std::move(rows));
        for (const PipelineBinding& binding : bindings) {
            if (binding.block) {
                add_block("Block " + indented(binding.block->name, 0) + " at set " + to_string(binding.set) +
                              ", binding " + to_string(binding.binding),
                          binding.block->size, binding.block->members);
            }
        }
    }

    void add_push_constants(const Pipeline& pipeline) {
        std::vector<Row> rows = {{"offset", "size", "stages"}};
        for (const PushConstantRange& range : pipeline.push_constant_ranges) {
            rows.push_back({to_string(range.offset), to_string(range.size), stages(range.stage_flags)});
        }
        add_section("Push constant ranges", std::move(rows));
        for (const Staged<PushConstantBlock>& staged : list_push_constants(pipeline)) {
            const PushConstantBlock& block = *staged.declaration;
            add_block("Push constants " + indented(block.name, 0) + " (" + indented(block.type_name, 0) + ") of " +
                          pipeline.modules[staged.module_index].name,
                      block.size, block.members);
        }
    }

    void add_constants(const Pipeline& pipeline) {
        std::vector<Row> rows = {{"id", "name", "type", "default", "value", "stages"}};
        for (const Staged<SpecializationConstant>& staged : list_constants(pipeline)) {
            const SpecializationConstant& constant = *staged.declaration;
            rows.push_back({to_string(constant.constant_id), indented(constant.name, 0),
                            std::string(name_of(constant.type)), value_of(constant.type, constant.default_bits),
                            value_of(constant.type, constant.bits), stages(staged.stage_flags)});
        }
        add_section("Specialization constants", std::move(rows));
    }

    void add_section(const std::string& title, std::vector<Row> rows) {
        if (rows.size() > 1) {
            add_title(title);
            add_table(std::move(rows));
        }
    }

    std::string text_;
};

}  // namespace

void add_word(std::string& words, std::string_view word, bool is_wanted) {
    if (is_wanted) {
        words.append(words.empty() ? "" : ", ").append(word);
    }
}

std::string print_table(const Pipeline& pipeline) {
    return Page().print(pipeline);
}

}  // namespace sheen::report
