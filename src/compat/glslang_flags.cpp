#include <algorithm>

#include "cli/input_file.h"
#include "cli/paths.h"
#include "compat/glslang_limits.h"
#include "compat/glslang_settings.h"

namespace sheen::compat {
namespace {

using cli::ArgumentReader;
using cli::Choice;
using cli::Problem;
using cli::set;
using cli::turn_on_option;
using Settings = GlslangSettings;

struct Synonyms {
    std::string_view flag;
    std::string_view others;  ///< With spaces between them.
};

constexpr Synonyms synonyms[] = {
    {"-V", "-V100"},
    {"-G", "-G100"},
    {"--D", "--define-macro"},
    {"-U", "--U --undef-macro"},
    {"-P", "--P --preamble-text"},
    {"-e", "--entry-point"},
    {"--sep", "--source-entrypoint"},
    {"--vn", "--variable-name"},
    {"-w", "--suppress-warnings"},
    {"-gVS", "-gV"},
    {"--iy", "--invert-y"},
    {"--amb", "--auto-map-binding --auto-map-bindings"},
    {"--aml", "--auto-map-locations"},
    {"--rsb", "--resource-set-binding --resource-set-bindings"},
    {"--sdub", "--set-default-uniform-block"},
    {"--sacb", "--set-atomic-counter-block"},
    {"--ssb", "--shift-sampler-binding --shift-sampler-bindings"},
    {"--stb", "--shift-texture-binding --shift-texture-bindings"},
    {"--scsb", "--shift-combined-sampler-binding --shift-combined-sampler-bindings"},
    {"--sib", "--shift-image-binding --shift-image-bindings"},
    {"--sub", "--shift-ubo-binding --shift-ubo-bindings --shift-cbuffer-binding --shift-cbuffer-bindings --scb"},
    {"--sbb", "--shift-ssbo-binding --shift-ssbo-bindings"},
    {"--sab", "--shift-as-binding --shift-as-bindings"},
    {"-dumpversion", "-dumpfullversion"},
    {"--version", "-v"},
    {"--help", "-h"},
};

constexpr cli::RefusedFlags refused_flags[] = {
    {"-D -fhlsl* --hlsl* --shift-uav* --suavb --flatten-uniform-array* --fua", "sheen does not read HLSL"},
    {"-q --reflect*", "'sheen reflect' says what a shader needs"},
    {"-i -m --dump-builtin-symbols", "sheen has none of glslang's inner workings to show"},
    {"-r --relaxed-errors --relax-set-binding-limits", "sheen has no such mode"},
    {"--no-link --keep-uncalled --ku --lto", "sheen writes one whole stage, with the functions that it reaches"},
    {"-u* --uniform-base --set-block-backing --no-storage-format --nsf --discard-is-terminate "
     "--bindings-per-resource-type",
     "sheen does not have it"},
};

constexpr Choice<TargetEnvironment> environments[] = {
    {"vulkan1.0", TargetEnvironment::Vulkan10}, {"vulkan1.1", TargetEnvironment::Vulkan11},
    {"vulkan1.2", TargetEnvironment::Vulkan12}, {"vulkan1.3", TargetEnvironment::Vulkan13},
    {"vulkan1.4", TargetEnvironment::Vulkan14}, {"opengl", TargetEnvironment::OpenGl45},
};

constexpr Choice<SpirvVersion> spirv_versions[] = {
    {"spirv1.0", SpirvVersion::Spirv10}, {"spirv1.1", SpirvVersion::Spirv11}, {"spirv1.2", SpirvVersion::Spirv12},
    {"spirv1.3", SpirvVersion::Spirv13}, {"spirv1.4", SpirvVersion::Spirv14}, {"spirv1.5", SpirvVersion::Spirv15},
    {"spirv1.6", SpirvVersion::Spirv16},
};

template <auto Switch>
Problem turn_on(Settings& settings, std::string_view /*value*/) {
    return set(settings.*Switch, true);
}

/// A row's function that `sheen compile` has too.
template <auto Apply>
Problem as_in_compile(Settings& settings, std::string_view value) {
    return Apply(settings, value);
}

Problem set_client(Settings& settings, bool is_opengl) {
    if (settings.has_client && settings.is_for_opengl != is_opengl) {
        return "the other client has been named";
    }
    settings.has_client = true;
    settings.generates = true;
    return set(settings.is_for_opengl, is_opengl);
}

template <bool IsOpenGl>
Problem choose_client(Settings& settings, std::string_view /*value*/) {
    return set_client(settings, IsOpenGl);
}

Problem name_client(Settings& settings, std::string_view word) {
    constexpr Choice<bool> clients[] = {{"vulkan100", false}, {"opengl100", true}};
    bool is_opengl = false;
    const Problem problem = cli::choose(clients, word, is_opengl);
    return problem ? problem : set_client(settings, is_opengl);
}

Problem add_environment(Settings& settings, std::string_view word) {
    if (word.starts_with("spirv")) {
        return cli::choose(spirv_versions, word, settings.options.spirv_version);
    }
    const Problem problem = cli::choose(environments, word, settings.environment);
    return problem ? problem : set_client(settings, word == "opengl");
}

Problem print_assembly(Settings& settings, std::string_view /*value*/) {
    settings.generates = true;
    return set(settings.prints_assembly, true);
}

/// Of these flags and `-g0`, the last one counts.
template <DebugInformation Kind>
Problem add_debug_information(Settings& settings, std::string_view /*value*/) {
    settings.options.strip = false;
    return set(settings.options.debug_information, std::max(settings.options.debug_information, Kind));
}

Problem require_main(Settings& /*settings*/, std::string_view name) {
    return name == "main" ? Problem() : "GLSL's entry point is 'main'";
}

Problem add_preamble(Settings& settings, std::string_view text) {
    settings.options.preamble += cli::concat({text, "\n"});
    return std::nullopt;
}

Problem read_uniform_block(Settings& settings, std::string_view name, ArgumentReader& rest) {
    RelaxedRules& rules = settings.relaxed_rules;
    rules.uniform_block = name;
    const Problem problem = cli::parse_number(rest.take(), rules.uniform_set);
    return problem ? problem : cli::parse_number(rest.take(), rules.uniform_binding.emplace());
}

Problem read_counter_block(Settings& settings, std::string_view name, ArgumentReader& rest) {
    settings.relaxed_rules.counter_block = name;
    settings.names_counter_set = true;
    return cli::parse_number(rest.take(), settings.relaxed_rules.counter_set);
}

Problem read_default_set(Settings& settings, std::string_view value, ArgumentReader& rest) {
    std::optional<Stage> stage;
    if (!cli::choose_stage(value, stage)) {
        value = rest.take();
    }
    uint32_t number = 0;
    if (cli::parse_number(value, number)) {
        return "give one set; a list of registers is for HLSL, which sheen does not read";
    }
    settings.default_sets.push_back({stage, number});
    return std::nullopt;
}

/// A number alone is for every set. Pairs of a number and a set are for those sets.
template <ResourceKind Kind>
Problem read_shifts(Settings& settings, std::string_view value, ArgumentReader& rest) {
    BindingShift shift = {Kind};
    if (!cli::choose_stage(value, shift.stage)) {
        value = rest.take();
    }
    if (Problem problem = cli::parse_number(value, shift.base)) {
        return problem;
    }
    const auto take_number = [&](uint32_t& number) {
        return !cli::parse_number(rest.peek(), number) && !rest.take().empty();
    };
    uint32_t set_number = 0;
    if (!take_number(set_number)) {
        settings.options.binding_shifts.push_back(shift);
        return std::nullopt;
    }
    for (;;) {
        shift.set = set_number;
        settings.options.binding_shifts.push_back(shift);
        if (!take_number(shift.base)) {
            return std::nullopt;
        }
        if (!take_number(set_number)) {
            return "the last number lacks its set";
        }
    }
}

constexpr cli::Flag<Settings> flags[] = {
    {{"-V", "", "Make SPIR-V under the rules of Vulkan; the output is STAGE.spv"}, choose_client<false>},
    {{"-G", "", "Make SPIR-V under the rules of OpenGL"}, choose_client<true>},
    {{"--client", "CLIENT", "vulkan100 or opengl100: the same as -V or -G"}, name_client},
    {{"--target-env", "NAME", "vulkan1.0 to vulkan1.4 or opengl, which imply -V or -G; or spirv1.0 to spirv1.6"},
     add_environment},
    {{"-R", "", "Allow OpenGL's loose uniforms, atomic counters, gl_VertexID and gl_InstanceID"},
     turn_on<&Settings::is_relaxed>},
    {{"--sdub", "NAME SET BINDING", "The block that -R gathers uniforms in"}, nullptr, read_uniform_block},
    {{"--sacb", "NAME SET", "The blocks that -R gathers atomic counters in"}, nullptr, read_counter_block},
    {{"-l", "", "Link the inputs; several may be of one stage. -V and -G imply it"}, turn_on<&Settings::links>},
    {{"-S", "STAGE", "The stage of all inputs: vert, tesc, tese, geom, frag, comp, ..."},
     [](Settings& settings, std::string_view value) {
         return cli::choose_stage(value, settings.options.stage);
     }},
    {{"-o", "FILE", "Write the module to FILE"}, as_in_compile<cli::set_output>},
    {{"-e", "NAME", "The name of the module's entry point"},
     [](Settings& settings, std::string_view value) {
         return set(settings.options.output_entry_point, value);
     }},
    {{"--sep", "NAME", "The source's entry point, which must be main"}, require_main},
    {{"--D", "NAME[=VALUE]", "Define a macro; also -DNAME"}, as_in_compile<cli::define_macro>},
    {{"-U", "NAME", "Undefine a macro"}, as_in_compile<cli::undefine_macro>},
    {{"-I", "FOLDER", "Look for includes in FOLDER"}, as_in_compile<cli::add_include_folder>},
    {{"-P", "TEXT", "Read TEXT right after #version"}, add_preamble},
    {{"-E", "", "Only preprocess, and print the result"},
     [](Settings& settings, std::string_view) {
         return set(settings.product, cli::Product::PreprocessedSource);
     }},
    {{"-H", "", "Also print the assembly, as spirv-dis does; implies -V, unless there is -G"}, print_assembly},
    {{"--spirv-dis", "", "Also print the assembly"}, turn_on<&Settings::prints_assembly>},
    {{"--spirv-val", "", "Validate the module"}, turn_on<&Settings::validates>},
    {{"--validate-io", "", "Check the stages against each other"}, turn_on<&Settings::validates_interfaces>},
    {{"-x", "", "Write the module as hexadecimal words"}, turn_on<&Settings::writes_hexadecimal>},
    {{"--vn", "NAME", "Write the module as a C array of that name"},
     [](Settings& settings, std::string_view value) {
         return set(settings.variable_name, value);
     }},
    {{"--depfile", "FILE", "Write the rules for make to FILE"},
     [](Settings& settings, std::string_view value) {
         return set(settings.dependency_file, cli::with_forward_slashes(value));
     }},
    {{"--stdin", "", "Read standard input; needs -S"}, turn_on<&Settings::reads_standard_input>},
    {{"--quiet", "", "Do not print the names of the inputs"}, turn_on<&Settings::is_quiet>},
    {{"-s", "", "Print no errors either"}, turn_on<&Settings::is_silent>},
    {{"-w", "", "Show no warnings"},
     [](Settings& settings, std::string_view) {
         return set(settings.options.diagnostics.warnings, Warnings::None);
     }},
    {{"--error-column", "", "Give the column of each error"}, turn_on<&Settings::shows_columns>},
    {{"--absolute-path", "", "Give absolute paths in errors"}, turn_on<&Settings::shows_absolute_paths>},
    {{"-d", "", "A source without #version is GLSL 1.10, and not ESSL 1.00"},
     turn_on<&Settings::is_desktop_by_default>},
    {{"--glsl-version", "VERSION", "Override #version: 450, 310es"},
     [](Settings& settings, std::string_view value) {
         return set(settings.options.language_version, value);
     }},
    {{"-g", "", "Add the sources and lines"}, add_debug_information<DebugInformation::Lines>},
    {{"-gVS", "", "Add scopes, variables and types too; also -gV"}, add_debug_information<DebugInformation::Variables>},
    {{"-g0", "", "Leave out names and debug information"}, turn_on_option<&CompileOptions::strip>},
    {{"-O", "", "Optimise for speed"},
     [](Settings& settings, std::string_view) {
         return set(settings.options.optimization, Optimization::Speed);
     }},
    {{"-Os", "", "Optimise for size"},
     [](Settings& settings, std::string_view) {
         return set(settings.options.optimization, Optimization::Size);
     }},
    {{"-Od", "", "Do not optimise (the default)"},
     [](Settings& settings, std::string_view) {
         return set(settings.options.optimization, Optimization::None);
     }},
    {{"--nan-clamp", "", "Make min, max and clamp prefer the operand that is not a NaN"},
     turn_on_option<&CompileOptions::nan_clamp>},
    {{"--iy", "", "Negate the y of a vertex's position"}, turn_on_option<&CompileOptions::flip_y>},
    {{"--amb", "", "Give a binding to each resource that has none"},
     turn_on_option<&CompileOptions::auto_bind_uniforms>},
    {{"--aml", "", "Give a location to each variable that has none"},
     turn_on_option<&CompileOptions::auto_map_locations>},
    {{"--auto-sampled-textures", "", "Remove the samplers, and make each texture a combined sampler"},
     turn_on_option<&CompileOptions::combine_textures>},
    {{"--rsb", "[STAGE] SET", "The set of the descriptors that name none"}, nullptr, read_default_set},
    {{"--ssb", "[STAGE] N [SET]...", "Shift the bindings of samplers"}, nullptr, read_shifts<ResourceKind::Sampler>},
    {{"--stb", "[STAGE] N [SET]...", "Shift the bindings of textures"}, nullptr, read_shifts<ResourceKind::Texture>},
    {{"--scsb", "[STAGE] N [SET]...", "Shift the bindings of combined samplers"},
     nullptr,
     read_shifts<ResourceKind::CombinedSampler>},
    {{"--sib", "[STAGE] N [SET]...", "Shift the bindings of images"}, nullptr, read_shifts<ResourceKind::Image>},
    {{"--sub", "[STAGE] N [SET]...", "Shift the bindings of uniform buffers"},
     nullptr,
     read_shifts<ResourceKind::UniformBuffer>},
    {{"--sbb", "[STAGE] N [SET]...", "Shift the bindings of storage buffers"},
     nullptr,
     read_shifts<ResourceKind::StorageBuffer>},
    {{"--sab", "[STAGE] N [SET]...", "Shift the bindings of acceleration structures"},
     nullptr,
     read_shifts<ResourceKind::AccelerationStructure>},
    {{"-C", "", ""}, cli::keep_as_is<Settings>},
    {{"-t", "", ""}, cli::keep_as_is<Settings>},
    {{"--enhanced-msgs", "", ""}, cli::keep_as_is<Settings>},
    {{"-c", "", "Print the limits, in the form of a .conf file"}, turn_on<&Settings::wants_configuration>},
    {{"-dumpversion", "", ""}, turn_on<&Settings::wants_bare_version>},
    {{"--version", "", "Print the version"}, turn_on<&Settings::wants_version>},
    {{"--help", "", "Print this help"}, turn_on<&Settings::wants_help>},
};

void add_input(Settings& settings, std::string_view path) {
    settings.inputs.push_back({cli::with_forward_slashes(path)});
}

constexpr cli::CommandLine<Settings> command_line{flags, refused_flags, add_input};

/// `-D` by itself asks for HLSL, so a macro must be attached to it.
std::vector<std::string> normalize(cli::Arguments arguments) {
    std::vector<std::string> words;
    for (const std::string& argument : arguments) {
        std::string word = argument;
        // Long flags are read in any case.
        if (word.starts_with("--") && word.size() > 3 && word.find('=') == std::string::npos) {
            std::ranges::transform(word, word.begin(), [](char each) {
                return each >= 'A' && each <= 'Z' ? static_cast<char>(each - 'A' + 'a') : each;
            });
        }
        const auto* row =
            std::ranges::find_if(synonyms, [&](const Synonyms& each) { return cli::is_listed(word, each.others); });
        if (word.starts_with("-D") && word.size() > 2) {
            word = "--D=" + word.substr(2);
        }
        words.push_back(row != std::end(synonyms) ? std::string(row->flag) : word);
    }
    return words;
}

Problem read_configurations(Settings& settings) {
    const auto is_configuration = [](const cli::Input& input) {
        return input.path.ends_with(".conf");
    };
    for (const cli::Input& input : settings.inputs) {
        if (!is_configuration(input)) {
            continue;
        }
        std::string text;
        Problem problem = cli::read_input(input.path, text);
        problem = problem ? problem : add_configuration(settings.options, text);
        if (problem) {
            return problem;
        }
    }
    std::erase_if(settings.inputs, is_configuration);
    return std::nullopt;
}

Problem check_flags(const Settings& settings) {
    const CompileOptions& options = settings.options;
    if (settings.product == cli::Product::PreprocessedSource && settings.links) {
        return "-E does not go with -l, -V or -G";
    }
    if (settings.reads_standard_input && !options.stage) {
        return "--stdin needs -S STAGE";
    }
    const bool needs_module = !settings.output.empty() || options.spirv_version || settings.is_relaxed ||
                              options.debug_information != DebugInformation::None;
    if (needs_module && !settings.generates) {
        return "-o, -g, -R and a version of SPIR-V need -V or -G";
    }
    return settings.is_relaxed && settings.is_for_opengl ? "-R is for Vulkan" : Problem();
}

void settle_options(Settings& settings) {
    CompileOptions& options = settings.options;
    settings.links = settings.links || settings.generates;
    options.api = settings.generates ? Api::Vulkan : Api::OpenGl;
    options.target_environment = settings.environment.value_or(settings.is_for_opengl ? TargetEnvironment::OpenGl45
                                                                                      : TargetEnvironment::Vulkan10);
    if (!settings.generates) {
        options.default_language_version = settings.is_desktop_by_default ? "110" : "100";
    }
    if (settings.is_relaxed) {
        options.relaxed_rules = settings.relaxed_rules;
    }
    cli::set_debug_root(options);
    if (settings.reads_standard_input) {
        settings.inputs = {{"-"}};
    }
}

}  // namespace

Problem parse_glslang_flags(cli::Arguments arguments, GlslangSettings& settings) {
    add_glslang_limits(settings.options);
    Problem problem = command_line.parse("", normalize(arguments), settings);
    problem = problem ? problem : read_configurations(settings);
    settle_options(settings);
    return problem ? problem : check_flags(settings);
}

std::string describe_glslang_flags() {
    return command_line.describe();
}

}  // namespace sheen::compat
