#include "write/glsl/features.h"

#include <algorithm>
#include <array>

#include "write/glsl/state.h"

namespace sheen::write::glsl {
namespace {

constexpr diag::Error missing_in_target{"missing-in-target", "{} {} lacks {}{}{}"};

constexpr uint16_t never = UINT16_MAX;

/// Of GLSL or of ESSL.
struct Support {
    uint16_t core = never;
    uint16_t extended = never;
};

struct Row {
    Support desktop;
    Support embedded;
};

constexpr Row rows[] = {
#define SHEEN_FEATURE(name, description, gl, gl_extension, gl_extended, es, es_extension, es_extended) \
    {{gl, gl_extended}, {es, es_extended}},
#include "write/glsl/features.def"
#undef SHEEN_FEATURE
};

enum Column : uint8_t { Description, DesktopExtension, EmbeddedExtension, ColumnCount };

/// The texts of all rows, each with a line break after it. In the rows they would take four times the room.
constexpr std::string_view texts =
#define SHEEN_FEATURE(name, description, gl, gl_extension, gl_extended, es, es_extension, es_extended) \
    description "\n" gl_extension "\n" es_extension "\n"
#include "write/glsl/features.def"
#undef SHEEN_FEATURE
    ;

constexpr auto text_starts = [] {
    std::array<uint16_t, ColumnCount * std::size(rows) + 1> starts = {};
    for (size_t index = 1; index < starts.size(); ++index) {
        starts[index] = static_cast<uint16_t>(texts.find('\n', starts[index - 1]) + 1);
    }
    return starts;
}();

std::string_view text_of(Feature feature, Column column) {
    const size_t index = ColumnCount * static_cast<size_t>(feature) + column;
    return texts.substr(text_starts[index], text_starts[index + 1] - text_starts[index] - 1U);
}

const Support& support_of(GlslTarget target, Feature feature) {
    const Row& row = rows[static_cast<size_t>(feature)];
    return target.is_es ? row.embedded : row.desktop;
}

/// Returns whether it is new.
bool add_once(Arena& arena, ArenaVector<std::string_view>& list, std::string_view item) {
    if (std::find(list.begin(), list.end(), item) != list.end()) {
        return false;
    }
    list.push_back(arena, item);
    return true;
}

void report(Context& context, std::string_view what, std::string_view user, uint16_t first_version) {
    if (!add_once(context.arena, context.state.refused, what)) {
        return;
    }
    const std::string_view need = user.empty() ? user : diag::format_text(context.arena, ", which '{}' needs", user);
    const std::string_view prefix = context.target.is_es ? "essl" : "glsl";
    const std::string_view advice =
        first_version == never ? "" : diag::format_text(context.arena, "; try {}{}", prefix, first_version);
    context.diagnostics.report(missing_in_target, context.span, context.target.is_es ? "ESSL" : "GLSL",
                               context.target.version, what, need, advice);
}

}  // namespace

bool is_core(GlslTarget target, Feature feature) {
    return target.version >= support_of(target, feature).core;
}

bool is_available(GlslTarget target, Feature feature) {
    return is_core(target, feature) || target.version >= support_of(target, feature).extended;
}

void require(Context& context, Feature feature, std::string_view user) {
    const Support& support = support_of(context.target, feature);
    if (context.target.version >= support.core) {
        return;
    }
    if (context.target.version >= support.extended) {
        add_once(context.arena, context.state.extensions,
                 text_of(feature, context.target.is_es ? EmbeddedExtension : DesktopExtension));
        return;
    }
    report(context, text_of(feature, Description), user, std::min(support.core, support.extended));
}

void refuse(Context& context, std::string_view what) {
    report(context, what, {}, never);
}

void write_header(const Context& context, text::Output& out) {
    const GlslTarget target = context.target;
    out << "#version " << uint32_t{target.version};
    if (target.is_es && !is_essl100(target)) {
        out << " es";
    }
    out << (context.state.needs_compatibility ? " compatibility\n" : "\n");
    for (const std::string_view extension : context.state.extensions) {
        // WebGL has this one under another name.
        const bool has_twin = extension == "EXT_clip_cull_distance";
        if (has_twin) {
            out << "#ifdef GL_ANGLE_clip_cull_distance\n#extension GL_ANGLE_clip_cull_distance : require\n#else\n";
        }
        out << "#extension GL_" << extension << " : require\n" << (has_twin ? "#endif\n" : "");
    }
    if (target.is_es && context.state.model == spirv::ExecutionModel::Fragment) {
        out << "\nprecision highp float;\nprecision highp int;\n";
    }
    out << '\n';
}

}  // namespace sheen::write::glsl
