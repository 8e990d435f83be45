#include "report/diagnostics.h"

#include <utility>

#include "sheen/compiler.h"

namespace sheen::report {
namespace {

constexpr uint64_t format_version = 1;

Node object_with(std::string_view key, Node value) {
    Node node = object();
    node.set(key, std::move(value));
    return node;
}

Node list_with(Node item) {
    Node node = list();
    node.children.push_back(std::move(item));
    return node;
}

Node level_of(const Diagnostic& diagnostic) {
    return text(diagnostic.severity == Severity::Error ? "error" : "warning");
}

Node describe_remark(const std::string& message, const Position& position) {
    Node node = object_with("message", text(message));
    node.set("file", position.file.empty() ? null() : text(position.file));
    node.set("line", position.line == 0 ? null() : number(position.line));
    node.set("column", position.column == 0 ? null() : number(position.column));
    return node;
}

Node describe_diagnostic(const Diagnostic& diagnostic) {
    Node node = describe_remark(diagnostic.message, diagnostic.position);
    node.set("severity", level_of(diagnostic));
    node.set("name", text(diagnostic.name));
    node.set("notes",
             list_of(diagnostic.notes, [](const Note& note) { return describe_remark(note.message, note.position); }));
    return node;
}

/// RFC 3986. A relative path stays a relative reference.
std::string to_uri(std::string_view path) {
    constexpr std::string_view unreserved = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
    constexpr std::string_view digits = "0123456789ABCDEF";
    const bool has_drive = path.size() > 2 && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    std::string uri = path.starts_with('/') ? "file://" : "";
    if (has_drive) {
        uri = "file:///" + std::string(path.substr(0, 2));
        path.remove_prefix(2);
    }
    for (const char character : path) {
        const auto byte = static_cast<unsigned char>(character);
        if (has_drive && character == '\\') {
            uri += '/';
        } else if (unreserved.find(character) != std::string_view::npos) {
            uri += character;
        } else {
            uri += {'%', digits[byte >> 4U], digits[byte & 0xFU]};
        }
    }
    return uri;
}

Node sarif_location(const Position& position) {
    Node location = object();
    if (position.file.empty()) {
        return location;
    }
    Node physical = object_with("artifactLocation", object_with("uri", text(to_uri(position.file))));
    if (position.line != 0) {
        Node region = object_with("startLine", number(position.line));
        if (position.column != 0) {
            region.set("startColumn", number(position.column));
        }
        physical.set("region", std::move(region));
    }
    location.set("physicalLocation", std::move(physical));
    return location;
}

Node sarif_result(const Diagnostic& diagnostic) {
    Node result = object_with("ruleId", text(diagnostic.name));
    result.set("level", level_of(diagnostic));
    result.set("message", object_with("text", text(diagnostic.message)));
    result.set("locations", diagnostic.position.file.empty() ? list() : list_with(sarif_location(diagnostic.position)));
    Node related = list();
    for (const Note& note : diagnostic.notes) {
        Node location = sarif_location(note.position);
        // The items must differ, and two notes may not.
        location.set("id", number(related.children.size()));
        location.set("message", object_with("text", text(note.message)));
        related.children.push_back(std::move(location));
    }
    result.set("relatedLocations", std::move(related));
    return result;
}

}  // namespace

Node describe_diagnostics(std::span<const Diagnostic> diagnostics) {
    Node root = object_with("format_version", number(format_version));
    root.set("diagnostics", list_of(diagnostics, describe_diagnostic));
    return root;
}

Node describe_as_sarif(std::span<const Diagnostic> diagnostics) {
    Node driver = object_with("name", text("sheen"));
    driver.set("version", text(version()));
    Node run = object_with("tool", object_with("driver", std::move(driver)));
    run.set("results", list_of(diagnostics, sarif_result));
    Node root = object_with("version", text("2.1.0"));
    root.set("runs", list_with(std::move(run)));
    return root;
}

}  // namespace sheen::report
