#include "front/builtins/function_table.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "base/hash.h"
#include "base/word_index.h"
#include "front/builtins/compatibility_table.h"
#include "front/builtins/older_sksl_rows.h"
#include "front/builtins/signature_notation.h"
#include "front/builtins/texture_parts.h"
#include "front/dialects/promoted.h"
#include "front/dialects/ray_gates.h"
#include "front/dialects/sized_types.h"
#include "front/dialects/sksl_gates.h"

// The C++ compiler turns the rows into the table in several steps, because it limits the work of each.

namespace sheen::front {
namespace {

using notation::group;
using notation::Line;
using notation::ParameterName;
using notation::ParsedParameter;
using notation::ParsedRow;
using notation::row;
using enum Intrinsic;

// The kinds of component that groups of rows exist for.
constexpr ScalarKinds below_double = {ScalarKind::Float16, ScalarKind::Float32};
constexpr ScalarKinds every_width = {ScalarKind::Float16, ScalarKind::Float32, ScalarKind::Float64, ScalarKind::Int8,
                                     ScalarKind::Uint8,   ScalarKind::Int16,   ScalarKind::Uint16,  ScalarKind::Int32,
                                     ScalarKind::Uint32,  ScalarKind::Int64,   ScalarKind::Uint64};
constexpr ScalarKinds and_doubles = {ScalarKind::Float64};
constexpr ScalarKinds texels = {ScalarKind::Float32, ScalarKind::Int32, ScalarKind::Uint32};
constexpr ScalarKinds long_integers = {ScalarKind::Int64, ScalarKind::Uint64};
constexpr ScalarKinds image_texels = texels | long_integers;
constexpr ScalarKinds numbers_and_bools = every_width | ScalarKinds{ScalarKind::Bool};
constexpr ScalarKinds integers_and_bools =
    numbers_and_bools - ScalarKinds{ScalarKind::Float16, ScalarKind::Float32, ScalarKind::Float64};
// The extensions that an atomic operation needs for its kind are asked for once it is chosen.
constexpr ScalarKinds atomic_integers = ScalarKinds{ScalarKind::Int32, ScalarKind::Uint32} | long_integers;
constexpr ScalarKinds atomic_numbers = image_texels | ScalarKinds{ScalarKind::Float16, ScalarKind::Float64};

constexpr Gate on_desktop(Gate gate) {
    gate.es_version = never;
    return gate;
}

constexpr Gate or_gpu_shader5(const Gate& gate) {
    return gate.or_with(Extension::ARB_gpu_shader5);
}

constexpr Gate or_packing(const Gate& gate) {
    return gate.or_with(Extension::ARB_shading_language_packing);
}

constexpr Gate or_compute(const Gate& gate) {
    return gate.or_with(Extension::ARB_compute_shader);
}

// The core profile kept the old lookups, as deprecated, up to GLSL 4.10.
constexpr Gate old_lookups = always.removed_in(420, 300).under(gl_rules);
constexpr Gate old_vertex_levels = old_lookups.in({ShaderStage::Vertex});
constexpr Gate old_later_levels = since(130, never)
                                      .or_with(Extension::ARB_shader_texture_lod)
                                      .removed_in(420, 300)
                                      .under(gl_rules)
                                      .in(StageSet::all() - old_vertex_levels.stages);

constexpr Line math_lines[] = {
#include "front/builtins/function_rows_math.def"
};

constexpr Line texture_lines[] = {
#include "front/builtins/function_rows_texture.def"
};

constexpr Line sparse_lines[] = {
#include "front/builtins/function_rows_sparse.def"
};

constexpr Line clamp_lines[] = {
#include "front/builtins/function_rows_clamp.def"
};

constexpr Line memory_lines[] = {
#include "front/builtins/function_rows_memory.def"
};

constexpr Line stage_lines[] = {
#include "front/builtins/function_rows_stage.def"
};

constexpr Line sized_lines[] = {
#include "front/builtins/function_rows_sized.def"
};

constexpr Line subgroup_lines[] = {
#include "front/builtins/function_rows_subgroup.def"
};

constexpr Line atomic_lines[] = {
#include "front/builtins/function_rows_atomic.def"
};

constexpr Line ray_lines[] = {
#include "front/builtins/function_rows_ray.def"
};

constexpr Line pipeline_lines[] = {
#include "front/builtins/function_rows_pipeline.def"
};

constexpr Line compatibility_lines[] = {
#include "front/builtins/function_rows_compatibility.def"
};

constexpr Line sksl_pipeline_lines[] = {
#include "front/builtins/function_rows_sksl_pipeline.def"
};

constexpr Line sksl_math_lines[] = {
#include "front/builtins/function_rows_sksl_math.def"
};

constexpr size_t count_rows(std::span<const Line> lines) {
    size_t count = 0;
    for (const Line& line : lines) {
        count += line.prototype != nullptr ? 1 : 0;
    }
    return count;
}

template <const auto& Lines>
constexpr auto parse_rows() {
    std::array<ParsedRow, count_rows(Lines)> rows = {};
    const Line* heading = &Lines[0];
    size_t count = 0;
    for (const Line& line : Lines) {
        if (line.prototype == nullptr) {
            heading = &line;
        } else {
            notation::RowParser(*heading, line, rows[count++]).parse();
        }
    }
    return rows;
}

template <const auto& Lines>
constexpr auto parsed_rows = parse_rows<Lines>();

/// The rows that SkSL takes from GLSL's `Lines`.
template <const auto& Lines>
constexpr auto derived_rows = [] {
    std::array<ParsedRow, notation::derive_sksl_rows(parsed_rows<Lines>, nullptr)> rows = {};
    notation::derive_sksl_rows(parsed_rows<Lines>, rows.data());
    return rows;
}();

template <const auto&... Sections>
constexpr auto list_sections() {
    std::array<const ParsedRow*, (Sections.size() + ...)> rows = {};
    size_t count = 0;
    for (const std::span<const ParsedRow> section : {std::span<const ParsedRow>(Sections)...}) {
        for (const ParsedRow& parsed : section) {
            rows[count++] = &parsed;
        }
    }
    return rows;
}

template <const auto&... Lines>
constexpr auto list_rows() {
    return list_sections<parsed_rows<Lines>...>();
}

constexpr auto glsl_rows =
    list_rows<math_lines, texture_lines, memory_lines, stage_lines, sized_lines, subgroup_lines, atomic_lines,
              ray_lines, pipeline_lines, sparse_lines, clamp_lines, compatibility_lines>();
constexpr auto sksl_rows =
    list_sections<parsed_rows<sksl_math_lines>, derived_rows<texture_lines>, derived_rows<memory_lines>,
                  derived_rows<compatibility_lines>, parsed_rows<sksl_pipeline_lines>>();
constexpr size_t row_count = glsl_rows.size() + sksl_rows.size();

constexpr std::array<const ParsedRow*, row_count> join_rows() {
    std::array<const ParsedRow*, row_count> rows = {};
    for (size_t index = 0; index < row_count; ++index) {
        rows[index] = index < glsl_rows.size() ? glsl_rows[index] : sksl_rows[index - glsl_rows.size()];
    }
    return rows;
}

constexpr auto all_rows = join_rows();

constexpr std::string_view name_of(size_t index) {
    return {all_rows[index]->name, all_rows[index]->name_length};
}

/// Which function each row belongs to. The rows of one function may lie in different groups.
struct Census {
    uint16_t function_of_row[row_count] = {};
    uint16_t rows_of_function[row_count] = {};
    uint16_t function_count = 0;
    uint16_t name_bytes = 0;
};

constexpr Census take_census() {
    constexpr size_t slot_count = std::bit_ceil(2 * row_count);
    size_t row_after[slot_count] = {};
    Census result;
    for (size_t index = 0; index < row_count; ++index) {
        size_t slot = hash_text(name_of(index)) % slot_count;
        while (row_after[slot] != 0 && name_of(row_after[slot] - 1) != name_of(index)) {
            slot = (slot + 1) % slot_count;
        }
        const bool is_new = row_after[slot] == 0;
        const uint16_t function = is_new ? result.function_count++ : result.function_of_row[row_after[slot] - 1];
        row_after[slot] = index + 1;
        result.function_of_row[index] = function;
        ++result.rows_of_function[function];
        result.name_bytes += is_new ? all_rows[index]->name_length : 0;
    }
    return result;
}

constexpr Census census = take_census();

constexpr std::span<const ParsedParameter> parameters_in(size_t row) {
    return {all_rows[row]->parameters, all_rows[row]->signature.parameter_count};
}

/// Rows that have the same parameters, as most do, share them.
struct Sharing {
    uint16_t first_parameter[row_count] = {};
    uint16_t parameter_count = 0;
};

constexpr auto parameter_hashes = [] {
    std::array<uint64_t, row_count> hashes = {};
    for (size_t row = 0; row < row_count; ++row) {
        for (const ParsedParameter& parameter : parameters_in(row)) {
            const TypePattern& type = parameter.type;
            const uint8_t facts[] = {static_cast<uint8_t>(type.kind),
                                     static_cast<uint8_t>(type.scalar),
                                     static_cast<uint8_t>(type.rows),
                                     static_cast<uint8_t>(type.image.dimension),
                                     type.image.is_arrayed,
                                     type.image.is_shadow,
                                     static_cast<uint8_t>(type.flavor),
                                     static_cast<uint8_t>(parameter.spelling.view().size())};
            hashes[row] = mix_hash(hashes[row], std::bit_cast<uint64_t>(facts));
        }
    }
    return hashes;
}();

constexpr Sharing share_parameters() {
    constexpr size_t slot_count = std::bit_ceil(2 * row_count);
    size_t row_after[slot_count] = {};
    Sharing result;
    for (size_t row = 0; row < row_count; ++row) {
        const auto is_same = [row](size_t other) {
            return parameter_hashes[other] == parameter_hashes[row] &&
                   std::ranges::equal(parameters_in(other), parameters_in(row));
        };
        size_t slot = parameter_hashes[row] % slot_count;
        while (row_after[slot] != 0 && !is_same(row_after[slot] - 1)) {
            slot = (slot + 1) % slot_count;
        }
        if (row_after[slot] == 0) {
            row_after[slot] = row + 1;
            result.first_parameter[row] = result.parameter_count;
            result.parameter_count += all_rows[row]->signature.parameter_count;
        } else {
            result.first_parameter[row] = result.first_parameter[row_after[slot] - 1];
        }
    }
    return result;
}

constexpr Sharing sharing = share_parameters();

/// The shared parameters, and each of their names once.
struct ParameterList {
    static constexpr size_t most_names = 256;

    Parameter parameters[sharing.parameter_count];
    ParameterName names[most_names];
    size_t name_count = 0;
};

constexpr ParameterList list_parameters() {
    constexpr size_t slot_count = 2 * ParameterList::most_names;
    size_t name_after[slot_count] = {};
    ParameterList list;
    size_t count = 0;
    for (size_t row = 0; row < row_count; ++row) {
        if (sharing.first_parameter[row] != count) {
            continue;
        }
        for (const ParsedParameter& parsed : parameters_in(row)) {
            size_t slot = hash_text(parsed.spelling.view()) % slot_count;
            while (name_after[slot] != 0 && list.names[name_after[slot] - 1] != parsed.spelling) {
                slot = (slot + 1) % slot_count;
            }
            if (name_after[slot] == 0) {
                list.names[list.name_count++] = parsed.spelling;
                name_after[slot] = list.name_count;
            }
            list.parameters[count] = static_cast<const Parameter&>(parsed);
            list.parameters[count++].name_index = static_cast<uint8_t>(name_after[slot] - 1);
        }
    }
    return list;
}

constexpr ParameterList parameter_list = list_parameters();

struct GateList {
    static constexpr size_t capacity = 512;

    Gate gates[capacity];
    uint16_t count = 0;
    uint16_t gate_of_row[row_count] = {};
};

/// The rows of a group are neighbours and have one gate, so only the first of them needs a search.
constexpr GateList list_gates() {
    GateList list;
    for (size_t row = 0; row < row_count; ++row) {
        const Gate& gate = all_rows[row]->gate;
        if (row != 0 && gate == all_rows[row - 1]->gate) {
            list.gate_of_row[row] = list.gate_of_row[row - 1];
            continue;
        }
        const Gate* const known = std::find(list.gates, list.gates + list.count, gate);
        list.gate_of_row[row] = static_cast<uint16_t>(known - list.gates);
        if (list.gate_of_row[row] == list.count) {
            list.gates[list.count++] = gate;
        }
    }
    return list;
}

constexpr GateList gate_list = list_gates();

struct Table {
    char names[census.name_bytes] = {};
    BuiltinFunction functions[census.function_count];
    Gate gates[gate_list.count];
    Signature signatures[row_count];
    Parameter parameters[sharing.parameter_count];
    ParameterName parameter_names[parameter_list.name_count];
};

constexpr Table make_table() {
    Table result;
    uint16_t next_signature = 0;
    for (size_t function = 0; function < census.function_count; ++function) {
        result.functions[function].first_signature = next_signature;
        next_signature += census.rows_of_function[function];
    }
    std::copy_n(gate_list.gates, gate_list.count, result.gates);
    std::copy_n(parameter_list.parameters, sharing.parameter_count, result.parameters);
    std::copy_n(parameter_list.names, parameter_list.name_count, result.parameter_names);
    uint16_t next_name = 0;
    for (size_t index = 0; index < row_count; ++index) {
        BuiltinFunction& function = result.functions[census.function_of_row[index]];
        const unsigned earlier_count = function.signature_count + function.sksl_signature_count;
        if (earlier_count == 0) {
            function.name = {next_name, static_cast<uint16_t>(name_of(index).size())};
            for (const char character : name_of(index)) {
                result.names[next_name++] = character;
            }
        }
        Signature& signature = result.signatures[function.first_signature + earlier_count];
        ++(index < glsl_rows.size() ? function.signature_count : function.sksl_signature_count);
        signature = all_rows[index]->signature;
        signature.gate_index = gate_list.gate_of_row[index];
        signature.first_parameter = sharing.first_parameter[index];
    }
    return result;
}

constexpr Table table = make_table();

/// `BuiltinName::view` cannot be called during compilation.
constexpr auto function_index = []() consteval {
    struct Named {
        FixedText<80> name;
    };
    std::array<Named, census.function_count> functions = {};
    for (size_t index = 0; index < functions.size(); ++index) {
        const BuiltinName name = table.functions[index].name;
        functions[index].name = FixedText<80>(std::string_view(table.names + name.start, name.length));
    }
    return WordIndex<census.function_count>(functions);
}
();

/// No level can say this: a pipeline program has no working color space, and is free to use these names.
bool is_for_effects(const Signature& signature) {
    return signature.intrinsic == ToLinearSrgb || signature.intrinsic == FromLinearSrgb;
}

}  // namespace

std::string_view BuiltinName::view() const {
    return {table.names + start, length};
}

std::string_view Parameter::name() const {
    return table.parameter_names[name_index].view();
}

const Gate& Signature::gate() const {
    return table.gates[gate_index];
}

std::span<const BuiltinFunction> builtin_functions() {
    return table.functions;
}

std::span<const Signature> signatures_of(const BuiltinFunction& function) {
    return {table.signatures + function.first_signature, function.signature_count};
}

std::span<const Signature> signatures_of(const Language& language, const BuiltinFunction& function) {
    if (!language.is_sksl()) {
        return signatures_of(function);
    }
    const std::span<const Signature> signatures(table.signatures + function.first_signature + function.signature_count,
                                                function.sksl_signature_count);
    const bool is_hidden = !language.is_runtime_effect() && !signatures.empty() && is_for_effects(signatures[0]);
    return is_hidden ? std::span<const Signature>() : signatures;
}

std::span<const Signature> find_signatures(const Language& language, std::string_view name, uint32_t hash) {
    const BuiltinFunction* function = function_index.find(table.functions, name, hash);
    return function != nullptr ? signatures_of(language, *function) : std::span<const Signature>();
}

std::span<const Parameter> parameters_of(const Signature& signature) {
    return {table.parameters + signature.first_parameter, signature.parameter_count};
}

}  // namespace sheen::front
