// The C API's specialization values and changes to modules.

#include <new>

#include "api/c_handles.h"

namespace {

template <typename Value>
sheen_status add_value(sheen_options* options, const char* constant, const Value& value) {
    if (options == nullptr || constant == nullptr) {
        return SHEEN_INVALID_OPTIONS;
    }
    try {
        options->values.emplace_back(constant, value);
        return SHEEN_SUCCESS;
    } catch (const std::bad_alloc&) {
        return SHEEN_OUT_OF_MEMORY;
    }
}

sheen_status set_switch(sheen_options* options, bool sheen_options::*which, int enabled) {
    if (options == nullptr) {
        return SHEEN_INVALID_OPTIONS;
    }
    options->*which = enabled != 0;
    return SHEEN_SUCCESS;
}

sheen::DiagnosticOptions diagnostics_of(const sheen_options* options) {
    return options == nullptr ? sheen::DiagnosticOptions() : options->options.diagnostics;
}

}  // namespace

sheen_status sheen_options_set_constant(sheen_options* options, const char* constant, const char* value) {
    return value == nullptr ? SHEEN_INVALID_OPTIONS : add_value(options, constant, value);
}

sheen_status sheen_options_set_constant_int(sheen_options* options, const char* constant, int64_t value) {
    return add_value(options, constant, value);
}

sheen_status sheen_options_set_constant_uint(sheen_options* options, const char* constant, uint64_t value) {
    return add_value(options, constant, value);
}

sheen_status sheen_options_set_constant_float(sheen_options* options, const char* constant, double value) {
    return add_value(options, constant, value);
}

sheen_status sheen_options_set_allow_unknown_constants(sheen_options* options, int enabled) {
    return set_switch(options, &sheen_options::allow_unknown_constants, enabled);
}

sheen_status sheen_options_set_freeze_all(sheen_options* options, int enabled) {
    return set_switch(options, &sheen_options::freeze_all, enabled);
}

sheen_result* sheen_specialize(sheen_compiler* compiler, const char* name, const uint32_t* words, size_t word_count,
                               const sheen_options* options) {
    return sheen::api::run_c_job(compiler, name, words, word_count, [&] {
        sheen::SpecializeOptions settings;
        if (options != nullptr) {
            settings = {options->values, options->freeze_all, diagnostics_of(options)};
        }
        return compiler->editor.specialize({name, {words, word_count}}, settings);
    });
}

sheen_result* sheen_change_binding(sheen_compiler* compiler, const char* name, const uint32_t* words, size_t word_count,
                                   uint32_t spirv_id, uint32_t set, uint32_t binding, const sheen_options* options) {
    return sheen::api::run_c_job(compiler, name, words, word_count, [&] {
        return compiler->editor.remap({name, {words, word_count}},
                                      {.bindings = {{spirv_id, set, binding}}, .diagnostics = diagnostics_of(options)});
    });
}

sheen_result* sheen_change_location(sheen_compiler* compiler, const char* name, const uint32_t* words,
                                    size_t word_count, uint32_t spirv_id, uint32_t location,
                                    const sheen_options* options) {
    return sheen::api::run_c_job(compiler, name, words, word_count, [&] {
        return compiler->editor.remap({name, {words, word_count}},
                                      {.locations = {{spirv_id, location}}, .diagnostics = diagnostics_of(options)});
    });
}

sheen_result* sheen_make_specialization_info(sheen_compiler* compiler, const char* name, const uint32_t* words,
                                             size_t word_count, const sheen_options* options) {
    std::vector<sheen_specialization_map_entry> entries;
    std::vector<std::byte> data;
    sheen_result* result = sheen::api::run_c_job(compiler, name, words, word_count, [&] {
        sheen::SpecializationInfoOptions settings;
        if (options != nullptr) {
            settings = {options->values, options->allow_unknown_constants, diagnostics_of(options)};
        }
        sheen::SpecializationInfo info =
            compiler->editor.make_specialization_info({name, {words, word_count}}, settings);
        entries.reserve(info.map_entries.size());
        for (const sheen::SpecializationMapEntry& entry : info.map_entries) {
            entries.push_back({entry.constant_id, entry.offset, entry.size});
        }
        data = std::move(info.data);
        return sheen::Result(std::move(static_cast<sheen::Result&>(info)));
    });
    if (result != nullptr) {
        result->map_entries = std::move(entries);
        result->specialization_data = std::move(data);
    }
    return result;
}

uint32_t sheen_result_map_entry_count(const sheen_result* result) {
    return result == nullptr ? 0 : static_cast<uint32_t>(result->map_entries.size());
}

const sheen_specialization_map_entry* sheen_result_map_entries(const sheen_result* result) {
    return result == nullptr ? nullptr : result->map_entries.data();
}

size_t sheen_result_specialization_data_size(const sheen_result* result) {
    return result == nullptr ? 0 : result->specialization_data.size();
}

const void* sheen_result_specialization_data(const sheen_result* result) {
    return result == nullptr ? nullptr : result->specialization_data.data();
}
