#include "cli/compile_settings.h"

#include <algorithm>

#include "cli/input_file.h"
#include "cli/pass_flags.h"
#include "cli/paths.h"

namespace sheen::cli {
namespace {

using Settings = CompileSettings;

constexpr Choice<Stage> stages[] = {
    {"vertex", Stage::Vertex},
    {"vert", Stage::Vertex},
    {"tesscontrol", Stage::TessellationControl},
    {"tesc", Stage::TessellationControl},
    {"tesseval", Stage::TessellationEvaluation},
    {"tese", Stage::TessellationEvaluation},
    {"geometry", Stage::Geometry},
    {"geom", Stage::Geometry},
    {"fragment", Stage::Fragment},
    {"frag", Stage::Fragment},
    {"compute", Stage::Compute},
    {"comp", Stage::Compute},
    {"task", Stage::Task},
    {"mesh", Stage::Mesh},
    {"rgen", Stage::RayGeneration},
    {"rint", Stage::Intersection},
    {"rahit", Stage::AnyHit},
    {"rchit", Stage::ClosestHit},
    {"rmiss", Stage::Miss},
    {"rcall", Stage::Callable},
};

constexpr Choice<TargetEnvironment> environments[] = {
    {"vulkan", TargetEnvironment::Vulkan10},    {"vulkan1.0", TargetEnvironment::Vulkan10},
    {"vulkan1.1", TargetEnvironment::Vulkan11}, {"vulkan1.2", TargetEnvironment::Vulkan12},
    {"vulkan1.3", TargetEnvironment::Vulkan13}, {"vulkan1.4", TargetEnvironment::Vulkan14},
    {"opengl", TargetEnvironment::OpenGl45},    {"opengl4.5", TargetEnvironment::OpenGl45},
};

constexpr Choice<SpirvVersion> spirv_versions[] = {
    {"spv1.0", SpirvVersion::Spirv10}, {"spv1.1", SpirvVersion::Spirv11}, {"spv1.2", SpirvVersion::Spirv12},
    {"spv1.3", SpirvVersion::Spirv13}, {"spv1.4", SpirvVersion::Spirv14}, {"spv1.5", SpirvVersion::Spirv15},
    {"spv1.6", SpirvVersion::Spirv16},
};

constexpr Choice<Api> apis[] = {
    {"vulkan", Api::Vulkan},
    {"gl", Api::OpenGl},
    {"webgl1", Api::WebGl1},
    {"webgl2", Api::WebGl2},
};

constexpr Choice<Target> targets[] = {
    {"spirv", Target::Spirv},     {"glsl330", Target::Glsl330}, {"glsl400", Target::Glsl400},
    {"glsl410", Target::Glsl410}, {"glsl420", Target::Glsl420}, {"glsl430", Target::Glsl430},
    {"glsl440", Target::Glsl440}, {"glsl450", Target::Glsl450}, {"glsl460", Target::Glsl460},
    {"essl100", Target::Essl100}, {"essl300", Target::Essl300}, {"essl310", Target::Essl310},
    {"essl320", Target::Essl320}, {"hlsl", Target::Hlsl},       {"msl", Target::Msl},
    {"wgsl", Target::Wgsl},       {"sksl", Target::Sksl},       {"agsl", Target::Agsl},
};

constexpr Choice<SkslKind> sksl_kinds[] = {
    {"shader", SkslKind::Shader},     {"colorfilter", SkslKind::ColorFilter}, {"blender", SkslKind::Blender},
    {"fragment", SkslKind::Fragment}, {"vertex", SkslKind::Vertex},           {"compute", SkslKind::Compute},
};

constexpr Choice<std::optional<bool>> color_choices[] = {{"auto", std::nullopt}, {"always", true}, {"never", false}};

Problem accept_only(std::string_view supported, std::string_view value) {
    return value == supported ? Problem() : concat({"only '", supported, "' is supported"});
}

Problem add_extension(Settings& settings, std::string_view name) {
    settings.options.extensions.emplace_back(name);
    return std::nullopt;
}

Problem add_host_constant(std::vector<HostConstant>& constants, std::string_view setting) {
    const size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
        return "it takes NAME=VALUE";
    }
    constants.push_back({std::string(setting.substr(0, equals)), std::string(setting.substr(equals + 1))});
    return std::nullopt;
}

Problem add_safety_limit(Settings& settings, std::string_view setting) {
    const size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
        return "it takes NAME=N";
    }
    settings.options.safety_limits.push_back({std::string(setting.substr(0, equals))});
    return parse_number(setting.substr(equals + 1), settings.options.safety_limits.back().value);
}

Problem read_limits(Settings& settings, std::string_view path) {
    std::string text;
    const Problem problem = read_input(std::string(path), text);
    return problem ? problem : add_limits(settings.options, text);
}

/// The flag takes a number, or a stage and then a number.
template <ResourceKind Kind>
Problem read_binding_base(Settings& settings, std::string_view value, ArgumentReader& rest) {
    BindingShift shift = {Kind};
    if (!choose_stage(value, shift.stage)) {
        value = rest.take();
    }
    Problem problem = parse_number(value, shift.base);
    settings.options.binding_shifts.push_back(shift);
    return problem;
}

/// `-g` beside `-gVS` takes nothing away, in either order.
Problem add_debug_information(Settings& settings, DebugInformation kind) {
    return set(settings.options.debug_information, std::max(settings.options.debug_information, kind));
}

/// As in other compilers, `-w` wins wherever it stands.
Problem show_all_warnings(Settings& settings, std::string_view /*value*/) {
    Warnings& warnings = settings.options.diagnostics.warnings;
    return set(warnings, warnings == Warnings::None ? Warnings::None : Warnings::All);
}

void add_input(Settings& settings, std::string_view path) {
    settings.inputs.push_back({with_forward_slashes(path), settings.options.stage});
}

Problem add_slot(Settings& settings, std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string_view::npos) {
        return "write NAME=SLOT or NAME=GROUP:SLOT";
    }
    SlotChoice& choice = settings.options.slots.emplace_back();
    choice.name = text.substr(0, equals);
    const std::string_view place = text.substr(equals + 1);
    const size_t colon = place.find(':');
    const Problem problem =
        colon == std::string_view::npos ? Problem() : parse_number(place.substr(0, colon), choice.group.emplace());
    return problem ? problem : parse_number(place.substr(colon + 1), choice.slot);
}

Problem set_shader_model(Settings& settings, std::string_view text) {
    const bool is_sixth = text.size() == 3 && text.starts_with("6.") && text[2] >= '0' && text[2] <= '9';
    if (!is_sixth && text != "5.1") {
        return "use 5.1, or 6.0 to 6.9";
    }
    return set(settings.options.shader_model, static_cast<uint32_t>(10 * (text[0] - '0') + text[2] - '0'));
}

constexpr Flag<Settings> flags[] = {
    {{"-o", "FILE", "Write to FILE. With several inputs, or a final '/', it is a folder"}, set_output},
    {{"-c", "", "Without -o, write NAME.spv for the input NAME, and not a.spv"},
     [](Settings& settings, std::string_view) {
         return set(settings.names_outputs_after_inputs, true);
     }},
    {{"-S", "", "Write SPIR-V assembly; without -o, to NAME.spvasm"},
     [](Settings& settings, std::string_view) {
         return set(settings.product, settings.product == Product::Spirv ? Product::Assembly : settings.product);
     }},
    {{"-E", "", "Only preprocess, and print the result"},
     [](Settings& settings, std::string_view) {
         return set(settings.product, Product::PreprocessedSource);
     }},
    {{"-D", "NAME[=VALUE]", "Define a macro; without a value it is empty"}, define_macro},
    {{"-U", "NAME", "Undefine a macro"}, undefine_macro},
    {{"-I", "FOLDER", "Look for includes in FOLDER"}, add_include_folder},
    {{"-std", "VERSION", "Override #version: 450, 450core, 310es"},
     [](Settings& settings, std::string_view version) {
         return set(settings.options.language_version, version);
     }},
    {{"-fshader-stage", "STAGE", "The stage of the inputs that follow: vert, frag, comp, mesh, rgen, ..."},
     [](Settings& settings, std::string_view word) {
         return choose(stages, word, settings.options.stage);
     }},
    {{"--target-env", "ENVIRONMENT", "vulkan1.0 (the default) to vulkan1.4, or opengl"},
     [](Settings& settings, std::string_view word) {
         return choose(environments, word, settings.options.target_environment);
     }},
    {{"--target-spv", "VERSION", "spv1.0 to spv1.6; by default the newest that the environment must support"},
     [](Settings& settings, std::string_view word) {
         return choose(spirv_versions, word, settings.options.spirv_version);
     }},
    {{"-fauto-map-locations", "", "Give a location to each variable that needs one and has none"},
     turn_on_option<&CompileOptions::auto_map_locations>},
    {{"-fauto-bind-uniforms", "", "Give a binding to each resource that has none"},
     turn_on_option<&CompileOptions::auto_bind_uniforms>},
    {{"-fimage-binding-base", "[STAGE] N", "Add N to the bindings of images, and start the automatic ones there"},
     nullptr,
     read_binding_base<ResourceKind::Image>},
    {{"-fsampler-binding-base", "[STAGE] N", "The same for samplers"},
     nullptr,
     read_binding_base<ResourceKind::Sampler>},
    {{"-ftexture-binding-base", "[STAGE] N", "The same for textures"},
     nullptr,
     read_binding_base<ResourceKind::Texture>},
    {{"-fubo-binding-base", "[STAGE] N", "The same for uniform buffers"},
     nullptr,
     read_binding_base<ResourceKind::UniformBuffer>},
    {{"-fcbuffer-binding-base", "[STAGE] N", ""}, nullptr, read_binding_base<ResourceKind::UniformBuffer>},
    {{"-fssbo-binding-base", "[STAGE] N", "The same for storage buffers"},
     nullptr,
     read_binding_base<ResourceKind::StorageBuffer>},
    {{"-fauto-combined-image-sampler", "", "Remove the samplers, and make each texture a combined sampler"},
     turn_on_option<&CompileOptions::combine_textures>},
    {{"-fnan-clamp", "", "Make min, max and clamp prefer the operand that is not a NaN"},
     turn_on_option<&CompileOptions::nan_clamp>},
    {{"-g", "", "Add the text of the sources, and the line of each instruction"},
     [](Settings& settings, std::string_view) {
         return add_debug_information(settings, DebugInformation::Lines);
     }},
    {{"-gVS", "", "Add the scopes, variables and types that RenderDoc and Nsight step through"},
     [](Settings& settings, std::string_view) {
         return add_debug_information(settings, DebugInformation::Variables);
     }},
    {{"-w", "", "Show no warnings"},
     [](Settings& settings, std::string_view) {
         return set(settings.options.diagnostics.warnings, Warnings::None);
     }},
    {{"-Wall", "", "Also warn of what is legal but likely a mistake"}, show_all_warnings},
    {{"-Werror", "", "Treat warnings as errors"},
     [](Settings& settings, std::string_view) {
         return set(settings.options.diagnostics.warnings_as_errors, true);
     }},
    {{"-fdiagnostics-color", "WHEN", "auto (the default), always or never"},
     [](Settings& settings, std::string_view word) {
         return choose(color_choices, word, settings.color);
     }},
    {{"-O", "", "Optimise for speed"},
     [](Settings& settings, std::string_view) {
         return set(settings.options.optimization, Optimization::Speed);
     }},
    {{"-Os", "", "Optimise for size"},
     [](Settings& settings, std::string_view) {
         return set(settings.options.optimization, Optimization::Size);
     }},
    {{"-O0", "", "Do not optimise (the default)"},
     [](Settings& settings, std::string_view) {
         return set(settings.options.optimization, Optimization::None);
     }},
    {{"-fpreserve-bindings", "", "Keep the unused resources that -O drops"},
     turn_on_option<&CompileOptions::preserve_bindings>},
    {{"-ffast-math", "", "Let -O reassociate floating-point arithmetic that is not 'precise'"},
     turn_on_option<&CompileOptions::fast_math>},
    {{"--strip", "", "Leave out names and debug information; text keeps the names that a program links by"},
     turn_on_option<&CompileOptions::strip>},
    {{"-fentry-point", "NAME", "Of a SPIR-V input, keep only this entry point"},
     [](Settings& settings, std::string_view name) {
         return set(settings.options.entry_point, name);
     }},
    {{"-x", "LANGUAGE", "The language of the inputs: glsl"},
     [](Settings&, std::string_view word) {
         return accept_only("glsl", word);
     }},
    {{"--api", "API", "The rules that the source is written to: vulkan (the default), gl, webgl1 or webgl2"},
     [](Settings& settings, std::string_view word) {
         return choose(apis, word, settings.options.api);
     }},
    {{"--to", "TARGET",
      "The output: spirv (the default), glsl330 to glsl460, essl100 to essl320, hlsl, msl, wgsl, sksl or agsl"},
     [](Settings& settings, std::string_view word) {
         return choose(targets, word, settings.options.target);
     }},
    {{"--kind", "KIND", "The source is SkSL: shader, colorfilter, blender, fragment, vertex or compute"},
     [](Settings& settings, std::string_view word) {
         return choose(sksl_kinds, word, settings.options.sksl_kind);
     }},
    {{"--cap", "NAME=VALUE", "Set sk_Caps.NAME in an SkSL pipeline program"},
     [](Settings& settings, std::string_view setting) {
         return add_host_constant(settings.options.caps, setting);
     }},
    {{"--arg", "NAME=VALUE", "Set sk_Args.NAME in an SkSL pipeline program"},
     [](Settings& settings, std::string_view setting) {
         return add_host_constant(settings.options.args, setting);
     }},
    {{"--ext", "GL_NAME", "Make an extension available; under the WebGL rules no other is"}, add_extension},
    {{"-flimit", "SETTINGS", "Change limits of the device: -flimit='MaxDrawBuffers 4 MaxVertexAttribs 8'"},
     [](Settings& settings, std::string_view text) {
         return add_limits(settings.options, text);
     }},
    {{"-flimit-file", "FILE", "Read such settings from FILE"}, read_limits},
    {{"--safety-limit", "NAME=N", "Change a bound on hostile input, such as source_bytes"}, add_safety_limit},
    {{"-ferror-limit", "N", "Stop at N errors; the default is 50, and 0 is no limit"},
     [](Settings& settings, std::string_view digits) {
         return parse_number(digits, settings.options.diagnostics.error_limit);
     }},
    {{"--confine-includes", "", "Read includes only from within the -I folders; without one, from nowhere"},
     [](Settings& settings, std::string_view) {
         return set(settings.confines_includes, true);
     }},
    {{"--link", "", "The inputs are one program: assign locations and bindings across them, by name"},
     [](Settings& settings, std::string_view) {
         return set(settings.links, true);
     }},
    {{"--shadertoy", "", "The source has Shadertoy's mainImage, and uses its uniforms"},
     turn_on_option<&CompileOptions::shadertoy>},
    {{"--max-iterations", "N", "In SkSL, end a loop that has no bound after N iterations"},
     [](Settings& settings, std::string_view digits) {
         return parse_number(digits, settings.options.max_iterations);
     }},
    {{"--slot", "NAME=[GROUP:]SLOT", "Put a resource there in HLSL, MSL or WGSL"}, add_slot},
    {{"--shader-model", "MODEL", "Refuse what HLSL of this model lacks: 5.1, or 6.0 to 6.9"}, set_shader_model},
    {{"--draw-offsets", "", "Make HLSL count vertices and instances from bases that the host gives"},
     turn_on_option<&CompileOptions::draw_offsets>},
    {{"--robust", "", "Clamp dynamic indices and start variables at zero, as the WebGL rules do"},
     turn_on_option<&CompileOptions::robust>},
    {{"--flip-y", "", "Negate the y of the position that a stage writes"}, turn_on_option<&CompileOptions::flip_y>},
    {{"-finvert-y", "", ""}, turn_on_option<&CompileOptions::flip_y>},
    {{"--remap-depth", "", "Change that position's depth from OpenGL's range to Vulkan's, or back"},
     turn_on_option<&CompileOptions::remap_depth>},
    passes_flag<Settings>,
    print_ir_flag<Settings>,
    print_ir_after_flag<Settings>,
    {{"--version", "", "Print the version"},
     [](Settings& settings, std::string_view) {
         return set(settings.wants_version, true);
     }},
    {{"--help", "", "Print this help"},
     [](Settings& settings, std::string_view) {
         return set(settings.wants_help, true);
     }},
    {{"-h", "", ""},
     [](Settings& settings, std::string_view) {
         return set(settings.wants_help, true);
     }},
};

constexpr RefusedFlags refused_flags[] = {
    {"-fhlsl* -fresource-set-binding -fuav-binding-base", "sheen does not read HLSL"},
    {"--set", "'sheen specialize' and 'sheen reflect' take it"},
};

constexpr CommandLine<Settings> command_line{flags, refused_flags, add_input};

}  // namespace

Problem choose_stage(std::string_view word, std::optional<Stage>& stage) {
    return choose(stages, word, stage);
}

Problem set_output(CompileSettings& settings, std::string_view path) {
    return set(settings.output, with_forward_slashes(path));
}

Problem undefine_macro(CompileSettings& settings, std::string_view name) {
    settings.options.macros.push_back({std::string(name), std::nullopt});
    return std::nullopt;
}

Problem add_include_folder(CompileSettings& settings, std::string_view folder) {
    settings.include_folders.push_back(with_forward_slashes(folder));
    return std::nullopt;
}

Problem define_macro(CompileSettings& settings, std::string_view definition) {
    const size_t equals = definition.find('=');
    const std::string_view value = equals == std::string_view::npos ? "" : definition.substr(equals + 1);
    settings.options.macros.push_back({std::string(definition.substr(0, equals)), std::string(value)});
    return std::nullopt;
}

Problem add_limits(CompileOptions& options, std::string_view text) {
    constexpr std::string_view separators = " \t\r\n=,";
    for (std::string_view name = take_word(text, separators); !name.empty(); name = take_word(text, separators)) {
        int32_t value = 0;
        if (parse_number(take_word(text, separators), value)) {
            return concat({"'", name, "' must be followed by a whole number"});
        }
        options.limits.push_back({std::string(name), value});
    }
    return std::nullopt;
}

void set_debug_root(CompileOptions& options) {
    if (options.debug_information != DebugInformation::None) {
        options.debug_root = join_paths(working_folder(), "");
    }
}

Problem parse_compile_flags(std::string_view verb, Arguments arguments, CompileSettings& settings,
                            std::span<const Flag<CompileSettings>> own_flags) {
    std::vector<Flag<Settings>> all_flags(own_flags.begin(), own_flags.end());
    all_flags.insert(all_flags.end(), std::begin(flags), std::end(flags));
    if (Problem problem = CommandLine<Settings>{all_flags, refused_flags, add_input}.parse(verb, arguments, settings)) {
        return problem;
    }
    if (settings.passes.prints()) {
        settings.product = Product::Ir;
    } else if (settings.links && !settings.passes.passes.empty()) {
        return "'--passes' cannot go with '--link'";
    }
    if (settings.options.target != Target::Spirv) {
        if (settings.product == Product::Assembly) {
            return "'-S' writes SPIR-V assembly, so it cannot go with a '--to' that names another language";
        }
        settings.product = settings.product == Product::Spirv ? Product::Translation : settings.product;
    }
    set_debug_root(settings.options);
    // A stage that stands after all the inputs can only be meant for them.
    if (!settings.inputs.empty() && !settings.inputs.back().stage) {
        for (Input& input : settings.inputs) {
            input.stage = settings.options.stage;
        }
    }
    return std::nullopt;
}

std::string describe_compile_flags() {
    return command_line.describe();
}

}  // namespace sheen::cli
