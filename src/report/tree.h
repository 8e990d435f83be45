#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The tree that JSON and YAML both carry.
//
// It is printed directly. nlohmann-json and yaml-cpp would become dependencies of every program that links the library,
// and they would not spare the delicate part: one writes NaN as null and throws on a name that is not UTF-8, and the
// other leaves a name such as `1e3` unquoted.

namespace sheen::report {

struct Node {
    enum class Kind : uint8_t { Scalar, List, Object };

    Kind kind = Kind::Scalar;
    std::string_view key;  ///< Within an object. It is a plain word.
    std::string spelling;  ///< A scalar's, which means the same in JSON, YAML 1.1 and YAML 1.2.
    std::vector<Node> children;

    /// Adds a key to an object.
    void set(std::string_view name, Node value);
};

Node text(std::string_view bytes);
Node number(uint64_t value);
Node number_or_null(std::optional<uint32_t> value);
Node signed_number(int64_t value);
Node boolean(bool value);
Node null();
Node list();
Node object();

template <typename Items, typename Describe>
Node list_of(const Items& items, const Describe& describe) {
    Node node = list();
    for (const auto& item : items) {
        node.children.push_back(describe(item));
    }
    return node;
}

/// JSON has no number for NaN and the infinities, so they are the texts "nan", "inf" and "-inf".
Node real(double value);

std::string print_json(const Node& root);
std::string print_yaml(const Node& root);

}  // namespace sheen::report
