#include "front/check/attributes.h"

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/fixed_text.h"
#include "base/spelling.h"
#include "front/check/nodes.h"

namespace sheen::front {
namespace {

constexpr diag::Warning unknown_attribute{"unknown-attribute", "'{}' is not a known attribute, and is ignored"};
constexpr diag::Warning ignored_attribute{"ignored-attribute", "'{}' is ignored here: it {}"};
constexpr diag::Error attribute_argument{"attribute-argument",
                                         "the argument of '{}' must be a constant integer from 1 to 4294967295"};

enum class Target : uint8_t { Selection, Loop, Function };

struct Row {
    FixedText<31> name;
    Target target = Target::Loop;
    Extension extension = Extension::EXT_control_flow_attributes;
    ControlHint hint = ControlHint::None;
    uint32_t LoopAttributes::*number = nullptr;
    bool LoopAttributes::*loop_flag = nullptr;
    bool StageLayout::*stage_flag = nullptr;
};

constexpr Row rows[] = {
    {.name = "flatten", .target = Target::Selection, .hint = ControlHint::Remove},
    {.name = "dont_flatten", .target = Target::Selection, .hint = ControlHint::Keep},
    {.name = "branch", .target = Target::Selection, .hint = ControlHint::Keep},
    {.name = "unroll", .hint = ControlHint::Remove},
    {.name = "dont_unroll", .hint = ControlHint::Keep},
    {.name = "loop", .hint = ControlHint::Keep},
    {.name = "dependency_infinite", .loop_flag = &LoopAttributes::has_no_dependencies},
    {.name = "dependency_length", .number = &LoopAttributes::dependency_length},
    // These are those of GL_EXT_control_flow_attributes2, which glslc does not ask for.
    {.name = "min_iterations", .number = &LoopAttributes::min_iterations},
    {.name = "max_iterations", .number = &LoopAttributes::max_iterations},
    {.name = "iteration_multiple", .number = &LoopAttributes::iteration_multiple},
    {.name = "peel_count", .number = &LoopAttributes::peel_count},
    {.name = "partial_count", .number = &LoopAttributes::partial_count},
    {.name = "subgroup_uniform_control_flow",
     .target = Target::Function,
     .extension = Extension::EXT_subgroup_uniform_control_flow,
     .stage_flag = &StageLayout::has_subgroup_uniform_control_flow},
    {.name = "maximally_reconverges",
     .target = Target::Function,
     .extension = Extension::EXT_maximal_reconvergence,
     .stage_flag = &StageLayout::reconverges_maximally},
};

constexpr Gate any_attribute_gate = with(Extension::EXT_control_flow_attributes)
                                        .or_with(Extension::EXT_subgroup_uniform_control_flow)
                                        .or_with(Extension::EXT_maximal_reconvergence);

const Row* find_row(Context& context, const Identifier& name) {
    for (const Row& row : rows) {
        if (row.name.view() == name.text) {
            return &row;
        }
    }
    if (context.require(any_attribute_gate, name.span, "an attribute")) {
        SpellingSuggester suggester(name.text);
        for (const Row& row : rows) {
            suggester.consider(row.name.view());
        }
        context.report(unknown_attribute, name.span, name.text).suggest(suggester.best());
    }
    return nullptr;
}

std::string_view reason_to_ignore(const Row& row, const Attribute& attribute, Target target) {
    if (row.target != target) {
        return row.target == Target::Loop        ? "applies to a loop"
               : row.target == Target::Selection ? "applies to an 'if' or a 'switch'"
                                                 : "applies to the entry point";
    }
    if (row.number != nullptr) {
        return attribute.argument == nullptr ? "needs an argument" : "";
    }
    return attribute.argument != nullptr ? "takes no argument" : "";
}

/// Null if the attribute has no effect on `target`.
const Row* find_effect(Context& context, const Attribute& attribute, Target target) {
    const Identifier& name = attribute.name;
    const Row* row = find_row(context, name);
    if (row == nullptr) {
        return nullptr;
    }
    const std::string_view subject = diag::format_text(context.arena, "the attribute '{}'", name.text);
    if (!context.require(with(row->extension), name.span, subject)) {
        return nullptr;
    }
    if (const std::string_view reason = reason_to_ignore(*row, attribute, target); !reason.empty()) {
        context.report(ignored_attribute, name.span, name.text, reason);
        return nullptr;
    }
    return row;
}

/// Zero after an error.
uint32_t read_argument(Context& context, const Attribute& attribute) {
    const std::optional<int64_t> value = integer_value(attribute.argument);
    if (value && *value > 0 && *value <= UINT32_MAX) {
        return static_cast<uint32_t>(*value);
    }
    if (!attribute.argument->is_error()) {
        context.report(attribute_argument, attribute.argument->span, attribute.name.text);
    }
    return 0;
}

}  // namespace

ControlHint check_selection_attributes(Context& context, Attributes attributes) {
    ControlHint hint = ControlHint::None;
    for (const Attribute& attribute : attributes) {
        if (const Row* row = find_effect(context, attribute, Target::Selection)) {
            hint = row->hint;
        }
    }
    return hint;
}

ControlHint check_loop_attributes(Context& context, Attributes attributes, LoopAttributes& loop) {
    ControlHint hint = ControlHint::None;
    for (const Attribute& attribute : attributes) {
        const Row* row = find_effect(context, attribute, Target::Loop);
        if (row == nullptr) {
            continue;
        }
        if (row->number != nullptr) {
            loop.*row->number = read_argument(context, attribute);
        } else if (row->loop_flag != nullptr) {
            loop.*row->loop_flag = true;
        } else {
            hint = row->hint;
        }
    }
    return hint;
}

void check_function_attributes(Context& context, Attributes attributes) {
    for (const Attribute& attribute : attributes) {
        if (const Row* row = find_effect(context, attribute, Target::Function)) {
            context.unit.stage_layout.*row->stage_flag = true;
        }
    }
}

}  // namespace sheen::front
