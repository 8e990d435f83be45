// The GL interface, in the format for people.

#include "report/report.h"

namespace sheen::report {
namespace {

using namespace reflection;
using Rows = std::vector<std::vector<std::string>>;
using std::to_string;

std::string dimensions(std::span<const uint32_t> sizes) {
    std::string spelling;
    for (const uint32_t size : sizes) {
        spelling.append("[").append(size == 0 ? "" : to_string(size)).append("]");
    }
    return spelling;
}

std::string enum_name(uint32_t value) {
    return std::string(value == 0 ? "" : gl_enum_name(value));
}

void add_number(std::string& words, const char* label, std::optional<uint32_t> value) {
    add_word(words, std::string(label).append(" ").append(to_string(value.value_or(0))), value.has_value());
}

std::optional<uint32_t> unless_zero(uint32_t value) {
    return value == 0 ? std::nullopt : std::optional(value);
}

std::string details(const GlVariable& variable) {
    std::string words;
    add_number(words, "location", variable.location);
    add_number(words, "component", unless_zero(variable.component));
    add_number(words, "index", unless_zero(variable.index));
    add_number(words, "binding", variable.binding);
    add_number(words, "offset", variable.offset);
    add_number(words, "stride", unless_zero(variable.array_stride));
    add_number(words, "matrix stride", unless_zero(variable.matrix_stride));
    add_word(words, "row major", variable.is_row_major);
    add_word(words, name_of(variable.interpolation), variable.interpolation != Interpolation::Smooth);
    add_word(words, name_of(variable.sampling), variable.sampling != Sampling::Center);
    add_word(words, "patch", variable.is_patch);
    add_word(words, "invariant", variable.is_invariant);
    return words;
}

void add_variables(Rows& rows, const char* kind, std::span<const GlVariable> variables, size_t depth = 0) {
    for (const GlVariable& variable : variables) {
        const std::string name = std::string(2 * depth, ' ').append(variable.name) + dimensions(variable.array_sizes);
        const std::string type =
            variable.fields.empty() ? enum_name(variable.type) : std::string("struct ").append(variable.struct_name);
        rows.push_back({kind, name, type, enum_name(variable.precision),
                        variable.is_statically_used ? "used" : "unused", std::string(variable.output_name),
                        details(variable)});
        add_variables(rows, "", variable.fields, depth + 1);
    }
}

void add_block(Rows& rows, const GlBlock& block) {
    std::string words;
    add_word(words, std::string("instance ").append(block.instance_name), !block.instance_name.empty());
    add_number(words, "location", block.location);
    add_number(words, "binding", block.binding);
    add_number(words, "size", block.size);
    rows.push_back({std::string(spell(block.kind)) + " block", std::string(block.name) + dimensions(block.array_sizes),
                    std::string(spell(block.layout)), "", block.is_statically_used ? "used" : "unused",
                    std::string(block.output_name), words});
    add_variables(rows, "", block.fields, 1);
}

}  // namespace

Rows tabulate_gl_interface(const GlInterface& described) {
    Rows rows = {{" ", "name", "type", "precision", "use", "in the output", "details"}};
    add_variables(rows, "attribute", described.attributes);
    add_variables(rows, "varying in", described.input_varyings);
    add_variables(rows, "varying out", described.output_varyings);
    add_variables(rows, "output", described.outputs);
    add_variables(rows, "uniform", described.uniforms);
    add_variables(rows, "subroutine", described.subroutine_uniforms);
    for (const GlBlock& block : described.blocks) {
        add_block(rows, block);
    }
    return rows;
}

}  // namespace sheen::report
