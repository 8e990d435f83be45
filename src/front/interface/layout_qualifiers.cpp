#include "front/interface/layout_qualifiers.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "base/hash.h"
#include "base/spelling.h"
#include "front/check/nodes.h"
#include "front/dialects/promoted.h"
#include "front/interface/gl_varyings.h"
#include "front/interface/layout_table.h"
#include "front/interface/state.h"

namespace sheen::front {
namespace {

constexpr diag::Error unknown_layout{"unknown-layout", "'{}' is not a layout qualifier"};
constexpr diag::Error misplaced_layout{"misplaced-layout", "'{}' does not apply to {}"};
constexpr diag::Error layout_needs_value{"layout-needs-value", "'{}' needs a value, as in '{} = 1'"};
constexpr diag::Error layout_takes_no_value{"layout-takes-no-value", "'{}' takes no value"};
constexpr diag::Error layout_value_not_constant{"layout-value-not-constant",
                                                "the value of '{}' must be a constant integer"};
constexpr diag::Error layout_value_range{"layout-value-range", "'{}' must be from {} to {}, not {}"};
constexpr diag::Error align_not_power_of_two{"align-not-power-of-two", "'{}' must be a power of two, not {}"};
constexpr diag::Error packing_not_in_spirv{"packing-not-in-spirv",
                                           "SPIR-V has no '{}' layout; use 'std140' or 'std430'"};
constexpr diag::Error packing_not_in_webgl{"packing-not-in-webgl", "WebGL has no '{}' layout; use 'std140'"};

constexpr Gate computed_values = promoted::enhanced_layouts;
constexpr Gate repeated_values =
    since(420, 310).or_with(Extension::ARB_enhanced_layouts).or_with(Extension::ARB_shading_language_420pack);

/// GLSL 1.50 says that these words are not case-sensitive, and glslc holds to that even in ESSL.
std::span<const LayoutRow> find_rows(Context& context, const Identifier& word) {
    const std::span<const LayoutRow> rows = find_layout_rows(word.text, context.names.hash(word.id));
    if (!rows.empty() || (context.language.is_es() && !context.language.has_spirv_rules())) {
        return rows;
    }
    const std::span<char> lowered = context.arena.copy(std::span(word.text.data(), word.text.size()));
    for (char& letter : lowered) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    const std::string_view text(lowered.data(), lowered.size());
    return find_layout_rows(text, hash_text(text));
}

void report_unknown(Context& context, const Identifier& word, LayoutPlace place) {
    SpellingSuggester suggester(word.text);
    for (const LayoutRow& row : layout_rows()) {
        if (row.places.has(place) && row.gate.stages.has(context.language.stage)) {
            suggester.consider(row.name.view());
        }
    }
    context.report(unknown_layout, word.span, word.text).suggest(suggester.best());
}

void report_misplaced(Context& context, const Identifier& word, std::span<const LayoutRow> rows, LayoutPlace place) {
    LayoutPlaces places;
    for (const LayoutRow& row : rows) {
        if (row.gate.has_rules_of(context.language)) {
            places |= row.places;
        }
    }
    std::string_view list;
    while (!places.empty()) {
        const LayoutPlace next = places.first();
        places.remove(next);
        const std::string_view separator = places.empty() ? " or " : ", ";
        list = diag::format_text(context.arena, "{}{}{}", list, list.empty() ? "" : separator, describe(next));
    }
    const diag::Report report = context.report(misplaced_layout, word.span, word.text, describe(place));
    if (!list.empty()) {
        report.note({}, "it applies to {}", list);
    }
}

/// The row for the place, the stage and the rules, or else one for the place, whose gate will say what is missing.
const LayoutRow* choose_row(const Context& context, std::span<const LayoutRow> rows, LayoutPlace place) {
    const LayoutRow* chosen = nullptr;
    for (const LayoutRow& row : rows) {
        if (row.places.has(place)) {
            chosen = &row;
            if (row.gate.stages.has(context.language.stage) && row.gate.has_rules_of(context.language)) {
                break;
            }
        }
    }
    return chosen;
}

int64_t highest_value(const Context& context, const LayoutRow& row) {
    // The rows for attributes and fragment outputs are those of one stage.
    if (row.key == LayoutKey::Location && row.gate.stages != StageSet::all() && locations_wait_for_link(context)) {
        return INT32_MAX;
    }
    const LayoutValue& value = row.value;
    if (value.limit == nullptr) {
        return value.most;
    }
    const int64_t limit = context.resource_limits.*value.limit;
    return std::min<int64_t>(value.most, value.is_below_limit ? limit - 1 : limit);
}

std::optional<uint32_t> read_number(Context& context, const LayoutItem& item, const LayoutRow& row) {
    if (item.value == nullptr) {
        context.report(layout_needs_value, item.name.span, item.name.text, item.name.text);
        return std::nullopt;
    }
    if (item.value->is_error()) {
        return std::nullopt;
    }
    const std::optional<int64_t> number = integer_value(item.value);
    if (!number) {
        const diag::Report report = context.report(layout_value_not_constant, item.value->span, item.name.text);
        if (item.value->constness == Constness::Specialization) {
            report.note({}, "a specialization constant has no value until the pipeline is made");
        }
        return std::nullopt;
    }
    const int64_t most = highest_value(context, row);
    if (*number < row.value.least || *number > most) {
        context.report(layout_value_range, item.value->span, item.name.text, row.value.least, most, *number);
        return std::nullopt;
    }
    const bool is_alignment = row.key == LayoutKey::Align || row.key == LayoutKey::BufferReferenceAlign;
    if (is_alignment && !std::has_single_bit(static_cast<uint32_t>(*number))) {
        context.report(align_not_power_of_two, item.value->span, item.name.text, *number);
        return std::nullopt;
    }
    if (!item.is_literal) {
        context.require(computed_values, item.value->span, "an expression in a layout qualifier");
    }
    return static_cast<uint32_t>(*number);
}

std::optional<uint32_t> read_word(Context& context, const LayoutItem& item, const LayoutRow& row) {
    if (item.value != nullptr) {
        context.report(layout_takes_no_value, item.name.span, item.name.text).highlight(item.value->span);
        return std::nullopt;
    }
    if (row.key == LayoutKey::Packing) {
        const auto packing = static_cast<Packing>(row.value.meaning);
        const bool is_left_to_driver = packing == Packing::Shared || packing == Packing::Packed;
        if (is_left_to_driver && context.language.rules != Rules::OpenGl) {
            context.report(context.language.is_webgl() ? packing_not_in_webgl : packing_not_in_spirv, item.name.span,
                           item.name.text);
            return std::nullopt;
        }
    }
    return row.value.meaning;
}

std::optional<LayoutSetting> read_item(Context& context, const LayoutItem& item, LayoutPlace place) {
    const std::span<const LayoutRow> rows = find_rows(context, item.name);
    if (rows.empty()) {
        report_unknown(context, item.name, place);
        return std::nullopt;
    }
    const LayoutRow* row = choose_row(context, rows, place);
    if (row == nullptr) {
        report_misplaced(context, item.name, rows, place);
        return std::nullopt;
    }
    if (!is_plainly_open(context, row->gate)) {
        const std::string_view subject =
            diag::format_text(context.arena, "'{}' on {}", item.name.text, describe(place));
        if (!context.require(row->gate, item.name.span, subject)) {
            return std::nullopt;
        }
    }
    const std::optional<uint32_t> value =
        row->value.is_number ? read_number(context, item, *row) : read_word(context, item, *row);
    if (!value) {
        return std::nullopt;
    }
    return LayoutSetting{row->key, *value, row->value.is_number, item.name};
}

/// The words for a block's packing and order could always override each other. The others could only in later versions.
void check_repetition(Context& context, const LayoutSettings& earlier, const LayoutSetting& setting) {
    const bool may_override = setting.key == LayoutKey::Packing || setting.key == LayoutKey::MatrixOrder;
    if (!may_override && earlier.has(setting.key) && !context.language.has_spirv_rules()) {
        context.require(repeated_values, setting.word.span,
                        diag::format_text(context.arena, "'{}' after '{}' in one declaration", setting.word.text,
                                          earlier.find(setting.key)->word.text));
    }
}

// In the order of `LayoutKey`.
constexpr OptionalNumber Layout::*number_fields[] = {
    &Layout::location,    &Layout::component, &Layout::index,      &Layout::set,
    &Layout::binding,     &Layout::offset,    &Layout::align,      &Layout::input_attachment_index,
    &Layout::constant_id, &Layout::stream,    &Layout::xfb_buffer, &Layout::xfb_offset,
    &Layout::xfb_stride,
};

static_assert(std::size(number_fields) == static_cast<size_t>(LayoutKey::Packing));

}  // namespace

void LayoutSettings::set(Arena& arena, const LayoutSetting& setting) {
    for (LayoutSetting& earlier : settings_) {
        if (earlier.key == setting.key) {
            earlier = setting;
            return;
        }
    }
    keys_.add(setting.key);
    settings_.push_back(arena, setting);
}

const LayoutSetting* LayoutSettings::find(LayoutKey key) const {
    for (const LayoutSetting& setting : settings_) {
        if (setting.key == key) {
            return &setting;
        }
    }
    return nullptr;
}

void LayoutSettings::apply_to(Layout& layout) const {
    for (const LayoutSetting& setting : settings_) {
        if (setting.key < LayoutKey::Packing) {
            layout.*number_fields[static_cast<size_t>(setting.key)] = setting.value;
        } else if (setting.key == LayoutKey::Packing) {
            layout.packing = static_cast<Packing>(setting.value);
        } else if (setting.key == LayoutKey::MatrixOrder) {
            layout.matrix_order = static_cast<MatrixOrder>(setting.value);
        } else if (setting.key == LayoutKey::Format) {
            layout.format = static_cast<ImageFormat>(setting.value);
        }
    }
}

LayoutSettings read_layout(Context& context, const DeclaredQualifiers& declared, LayoutPlace place) {
    if (declared.layout.empty()) {
        return {};
    }
    // The names of one declaration share its qualifiers, whose mistakes are reported once.
    InterfaceState::LatestLayout& latest = context.interface_state->latest_layout;
    const Location start = declared.layout[0].name.span.begin;
    if (latest.start == start && latest.place == place) {
        return latest.settings;
    }
    LayoutSettings settings;
    for (const LayoutItem& item : declared.layout) {
        if (const std::optional<LayoutSetting> setting = read_item(context, item, place)) {
            check_repetition(context, settings, *setting);
            settings.set(context.arena, *setting);
        } else {
            settings.note_error();
        }
    }
    latest = {start, place, settings};
    return settings;
}

}  // namespace sheen::front
