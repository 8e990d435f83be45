#include "report/tree.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/encoding.h"

namespace sheen::report {
namespace {

constexpr size_t indent_step = 2;

Node scalar(std::string spelling) {
    return {.spelling = std::move(spelling)};
}

/// YAML refuses these in a file, or takes them for line breaks.
bool needs_escape(uint32_t code) {
    const bool is_control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
    return is_control || code == 0x2028 || code == 0x2029 || code == 0xFEFF || code == 0xFFFE || code == 0xFFFF;
}

void append_escape(std::string& out, uint32_t code) {
    out += "\\u";
    for (const unsigned shift : {12U, 8U, 4U, 0U}) {
        out += "0123456789abcdef"[(code >> shift) & 0xFU];
    }
}

/// The shortest digits that give the same double, always with a point; or else nan, inf or -inf.
std::string spell_real(double value) {
    if (std::isnan(value)) {
        return "nan";
    }
    char buffer[32];
    std::string digits(buffer, std::to_chars(std::begin(buffer), std::end(buffer), value).ptr);
    // YAML 1.1 reads 1e+30 as text, and 1.0e+30 as a number.
    if (std::isfinite(value) && digits.find('.') == std::string::npos) {
        digits.insert(std::min(digits.find('e'), digits.size()), ".0");
    }
    return digits;
}

bool is_scalar(const Node& node) {
    return node.kind == Node::Kind::Scalar;
}

/// Scalars, lists of scalars and empty objects stand on one line, which is the same in both formats.
bool fits_on_a_line(const Node& node) {
    return node.kind == Node::Kind::Object ? node.children.empty() : std::ranges::all_of(node.children, is_scalar);
}

void append_on_a_line(std::string& out, const Node& node) {
    if (node.kind != Node::Kind::List) {
        out += is_scalar(node) ? node.spelling : "{}";
        return;
    }
    out += '[';
    for (const Node& child : node.children) {
        out.append(&child == node.children.data() ? "" : ", ").append(child.spelling);
    }
    out += ']';
}

void append_json(std::string& out, const Node& node, size_t indent) {
    if (fits_on_a_line(node)) {
        append_on_a_line(out, node);
        return;
    }
    const bool is_object = node.kind == Node::Kind::Object;
    out += is_object ? '{' : '[';
    for (const Node& child : node.children) {
        out.append(&child == node.children.data() ? "\n" : ",\n").append(indent + indent_step, ' ');
        if (is_object) {
            out.append("\"").append(child.key).append("\": ");
        }
        append_json(out, child, indent + indent_step);
    }
    out.append("\n").append(indent, ' ').append(is_object ? "}" : "]");
}

/// The first line has its indentation already.
void append_yaml(std::string& out, const Node& node, size_t indent) {
    const bool is_object = node.kind == Node::Kind::Object;
    for (const Node& child : node.children) {
        out.append(&child == node.children.data() ? 0 : indent, ' ');
        out.append(child.key).append(is_object ? ":" : "-");
        if (fits_on_a_line(child)) {
            out += ' ';
            append_on_a_line(out, child);
            out += '\n';
            continue;
        }
        out.append(is_object ? "\n" : " ").append(is_object ? indent + indent_step : 0, ' ');
        append_yaml(out, child, indent + indent_step);
    }
}

}  // namespace

void Node::set(std::string_view name, Node value) {
    value.key = name;
    children.push_back(std::move(value));
}

Node text(std::string_view bytes) {
    constexpr uint32_t replacement_character = 0xFFFD;
    std::string quoted = "\"";
    while (!bytes.empty()) {
        const CodePoint code = first_code_point(bytes);
        if (!code.is_valid || needs_escape(code.value)) {
            append_escape(quoted, code.is_valid ? code.value : replacement_character);
        } else {
            quoted.append(code.value == '"' || code.value == '\\' ? "\\" : "").append(bytes.substr(0, code.length));
        }
        bytes.remove_prefix(code.length);
    }
    return scalar(quoted + '"');
}

Node number(uint64_t value) {
    return scalar(std::to_string(value));
}

Node number_or_null(std::optional<uint32_t> value) {
    return value ? number(*value) : null();
}

Node signed_number(int64_t value) {
    return scalar(std::to_string(value));
}

Node boolean(bool value) {
    return scalar(value ? "true" : "false");
}

Node null() {
    return scalar("null");
}

Node list() {
    return {.kind = Node::Kind::List};
}

Node object() {
    return {.kind = Node::Kind::Object};
}

Node real(double value) {
    return std::isfinite(value) ? scalar(spell_real(value)) : text(spell_real(value));
}

std::string print_json(const Node& root) {
    std::string out;
    append_json(out, root, 0);
    out += '\n';
    return out;
}

std::string print_yaml(const Node& root) {
    std::string out;
    append_yaml(out, root, 0);
    return out;
}

}  // namespace sheen::report
