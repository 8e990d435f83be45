#include "spirv/reflect/constant_settings.h"

#include <algorithm>
#include <numeric>
#include <string>

#include "base/numbers.h"
#include "base/sort.h"
#include "base/spelling.h"
#include "eval/convert.h"
#include "sheen/specialization.h"
#include "spirv/reflect/constant_text.h"

namespace sheen::spirv {
namespace {

constexpr diag::Error unknown_constant{"unknown-specialization-constant", "no specialization constant has the {} '{}'"};
constexpr diag::Error unfit_value{"unfit-specialization-value", "'{}' cannot be '{}': {}"};

/// The id that a value's `constant` spells, if it is all digits.
std::optional<uint64_t> spelt_id(std::string_view text) {
    const ParsedInteger parsed = parse_integer(text, 10);
    if (text.empty() || parsed.length != text.size()) {
        return std::nullopt;
    }
    return parsed.overflows ? UINT64_MAX : parsed.value;
}

/// The places of a list's constants, in the order of one of their members.
template <typename Key>
class Order {
public:
    Order(Arena& arena, std::span<const SpecializableConstant> constants, Key SpecializableConstant::*key)
        : constants_(constants), key_(key), places_(arena.make_array<uint32_t>(constants.size())) {
        std::iota(places_.begin(), places_.end(), 0U);
        sort(places_, [this](uint32_t left, uint32_t right) {
            return key_at(left) != key_at(right) ? key_at(left) < key_at(right) : left < right;
        });
    }

    template <typename Wanted>
    std::span<const uint32_t> find(Wanted wanted) const {
        const auto first =
            std::partition_point(places_.begin(), places_.end(), [&](uint32_t at) { return key_at(at) < wanted; });
        return {first, std::partition_point(first, places_.end(), [&](uint32_t at) { return key_at(at) == wanted; })};
    }

private:
    Key key_at(uint32_t place) const {
        return constants_[place].*key_;
    }

    std::span<const SpecializableConstant> constants_;
    Key SpecializableConstant::*key_;
    std::span<uint32_t> places_;
};

struct ConstantIndex {
    ConstantIndex(Arena& arena, std::span<const SpecializableConstant> constants)
        : by_id(arena, constants, &SpecializableConstant::constant_id),
          by_name(arena, constants, &SpecializableConstant::name) {}

    std::span<const uint32_t> find(std::string_view text) const {
        if (const std::optional<uint64_t> id = spelt_id(text)) {
            return by_id.find(*id);
        }
        return text.empty() ? std::span<const uint32_t>() : by_name.find(text);
    }

    Order<uint32_t> by_id;
    Order<std::string_view> by_name;
};

/// Sets the constants of one id. A host gives them all the same bytes, so those of the size of `kind` share the bits
/// that `text` has as a `kind`. Returns the kind that `text` does not fit, if there is one.
std::optional<ScalarKind> set_together(std::span<SpecializableConstant> constants, std::span<const uint32_t> places,
                                       ScalarKind kind, std::string_view text) {
    for (const uint32_t place : places) {
        SpecializableConstant& constant = constants[place];
        const ScalarKind read_as = bit_width(constant.kind) == bit_width(kind) ? kind : constant.kind;
        const std::optional<Scalar> value = parse_constant(read_as, text);
        if (!value) {
            return read_as;
        }
        constant.value = decode_scalar(constant.kind, value->bits);
        constant.is_set = true;
    }
    return std::nullopt;
}

/// Returns the kind that the value does not fit, if there is one.
std::optional<ScalarKind> apply_value(const ConstantIndex& index, const SpecializationValue& given,
                                      std::span<SpecializableConstant> constants) {
    const std::span<const uint32_t> named = index.find(given.constant);
    if (!named.empty() && spelt_id(given.constant)) {
        const auto fitting = std::find_if(named.begin(), named.end(), [&](uint32_t place) {
            return parse_constant(constants[place].kind, given.value).has_value();
        });
        return set_together(constants, named, constants[fitting == named.end() ? named[0] : *fitting].kind,
                            given.value);
    }
    const uint32_t* last_set = nullptr;
    for (const uint32_t& place : named) {
        const SpecializableConstant& constant = constants[place];
        if (last_set != nullptr && constants[*last_set].constant_id == constant.constant_id) {
            continue;
        }
        last_set = &place;
        if (const auto unfit =
                set_together(constants, index.by_id.find(constant.constant_id), constant.kind, given.value)) {
            return unfit;
        }
    }
    return std::nullopt;
}

std::string list_constants(const ConstantIndex& index, std::span<const SpecializableConstant> known) {
    constexpr size_t longest_list = 2000;
    std::string list;
    for (const SpecializableConstant& constant : known) {
        const SpecializableConstant& first = known[index.by_id.find(constant.constant_id).front()];
        if (&first != &constant && (constant.name.empty() || constant.name == first.name)) {
            continue;
        }
        if (list.size() > longest_list) {
            return list + " and more";
        }
        const std::string id = "id " + std::to_string(constant.constant_id);
        list += list.empty() ? "" : ", ";
        list += constant.name.empty() ? id : "'" + std::string(constant.name) + "' (" + id + ")";
    }
    return list;
}

}  // namespace

Scalar decode_scalar(ScalarKind kind, uint64_t bits) {
    const uint64_t own_bits = eval::encoding(kind, {bits});
    if (kind == ScalarKind::Bool) {
        return Scalar::from_bool(own_bits != 0);
    }
    return eval::wrap_integer(kind, own_bits);
}

void apply_values(Arena& arena, diag::Diagnostics& diagnostics, std::span<const SpecializationValue> values,
                  std::span<SpecializableConstant> constants) {
    const ConstantIndex index(arena, constants);
    for (size_t place = 0; place < constants.size(); ++place) {
        constants[place].is_first_of_id = index.by_id.find(constants[place].constant_id).front() == place;
    }
    for (const SpecializationValue& given : values) {
        if (const std::optional<ScalarKind> unfit = apply_value(index, given, constants)) {
            diagnostics.report(unfit_value, {}, given.constant, given.value, describe_values(*unfit));
        }
    }
}

void report_unknown_constants(Arena& arena, diag::Diagnostics& diagnostics, std::span<const SpecializationValue> values,
                              std::span<const SpecializableConstant> known) {
    if (values.empty()) {
        return;
    }
    const ConstantIndex index(arena, known);
    for (const SpecializationValue& given : values) {
        if (diagnostics.is_stopped() || !index.find(given.constant).empty()) {
            continue;
        }
        const bool is_id = spelt_id(given.constant).has_value();
        SpellingSuggester suggester(given.constant);
        for (const SpecializableConstant& constant : known) {
            suggester.consider(constant.name);
        }
        diagnostics.report(unknown_constant, {}, is_id ? "id" : "name", given.constant)
            .suggest(is_id ? "" : suggester.best())
            .note({}, "the specialization constants are: {}", known.empty() ? "none" : list_constants(index, known));
    }
}

}  // namespace sheen::spirv
