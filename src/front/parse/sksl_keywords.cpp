// SkSL's keywords, reserved words and built-in types.

#include <array>

#include "base/word_index.h"
#include "front/dialects/sksl_gates.h"
#include "front/parse/keyword_rows.h"
#include "front/tree/type_words.h"

namespace sheen::front {
namespace {

using namespace keyword_rows;

/// A word that is no identifier even where its gate is closed.
constexpr KeywordRow kept(const KeywordRow& row) {
    return row.reserved_since(0, 0);
}

constexpr KeywordRow precision(Word name, Precision meaning) {
    return {.name = name, .keyword = Keyword::Precision, .gate = sksl_es2, .precision = meaning};
}

constexpr KeywordRow single_words[] = {
    plain("break", Keyword::Break),
    plain("case", Keyword::Case),
    plain("continue", Keyword::Continue),
    plain("default", Keyword::Default),
    plain("discard", Keyword::Discard),
    plain("do", Keyword::Do),
    plain("else", Keyword::Else),
    plain("false", Keyword::False),
    plain("for", Keyword::For),
    plain("if", Keyword::If),
    plain("layout", Keyword::Layout),
    plain("return", Keyword::Return),
    plain("struct", Keyword::Struct),
    plain("switch", Keyword::Switch),
    plain("true", Keyword::True),
    plain("while", Keyword::While),

    storage("in", Storage::Input),
    storage("out", Storage::Output),
    storage("inout", Storage::InOutParameter),
    storage("uniform", Storage::Uniform),
    kept(storage("buffer", Storage::Buffer, sksl_pipeline)),
    kept(storage("workgroup", Storage::Shared, sksl_pipeline.in({ShaderStage::Compute}))),

    modifier("const", Modifier::Const),
    modifier("inline", Modifier::Inline),
    modifier("noinline", Modifier::NoInline),
    kept(modifier("flat", Modifier::Flat, sksl_pipeline)),
    kept(modifier("noperspective", Modifier::NoPerspective, sksl_pipeline)),
    kept(modifier("readonly", Modifier::ReadOnly, sksl_pipeline)),
    kept(modifier("writeonly", Modifier::WriteOnly, sksl_pipeline)),

    precision("lowp", Precision::Low),
    precision("mediump", Precision::Medium),
    precision("highp", Precision::High),

    type("void", {TypeKind::Void}, sksl_es2),
    type("shader", {TypeKind::Shader}, sksl_es2),
    type("colorFilter", {TypeKind::ColorFilter}, sksl_es2),
    type("blender", {TypeKind::Blender}, sksl_es2),
    kept(type("atomicUint", {TypeKind::AtomicUint}, sksl_pipeline)),
    kept(type("sampler", {TypeKind::Sampler, ScalarKind::Float32}, sksl_pipeline)),
    kept(type("texture2D", {TypeKind::Texture, ScalarKind::Float32}, sksl_pipeline)),
    kept(type("subpassInput", {TypeKind::SubpassInput, ScalarKind::Float32}, sksl_pipeline)),
    kept(type("subpassInputMS",
              {.kind = TypeKind::SubpassInput, .scalar = ScalarKind::Float32, .image = {.is_multisampled = true}},
              sksl_pipeline)),
    kept(type("samplerExternalOES",
              {.kind = TypeKind::CombinedSampler, .scalar = ScalarKind::Float32, .image = {Dimension::External}},
              sksl_pipeline)),
    type("colorSpaceXform", {TypeKind::Scalar, ScalarKind::Float32, 4, 4}, sksl_pipeline),
};

/// Each gives a family of GLSL's samplers and images, which older pipeline programs have.
constexpr ImageShape image_shapes[] = {
    {Dimension::D1},
    {Dimension::D2},
    {Dimension::D3},
    {Dimension::Cube},
    {Dimension::Rect},
    {Dimension::Buffer},
    {.dimension = Dimension::D1, .is_arrayed = true},
    {.dimension = Dimension::D2, .is_arrayed = true},
    {.dimension = Dimension::Cube, .is_arrayed = true},
    {.dimension = Dimension::D2, .is_multisampled = true},
    {.dimension = Dimension::D2, .is_arrayed = true, .is_multisampled = true},
};

// clang-format off
constexpr Word reserved_words[] = {
    "asm", "atomic_uint", "attribute", "cast", "class", "enum", "extern", "external", "fixed", "fvec2", "fvec3",
    "fvec4", "goto", "hvec2", "hvec3", "hvec4", "input", "interface", "invariant", "isubpassInput", "isubpassInputMS",
    "long", "namespace", "output", "packed", "pixel_local", "precision", "public", "readonlyTexture2D", "sampler3DRect",
    "samplerShadow", "sizeof", "static", "superp", "template", "this", "typedef", "union", "unsigned", "using",
    "usubpassInput", "usubpassInputMS", "varying", "volatile", "writeonlyTexture2D",
};
// clang-format on

/// A scalar type, its vectors and, for floats, its matrices.
struct NumericFamily {
    FixedText<7> name;
    ScalarKind scalar;
    Flavor flavor;
    Gate gate;
    bool has_glsl_names = false;  ///< `ivec2`, `mat3`.
};

constexpr NumericFamily numeric_families[] = {
    {"bool", ScalarKind::Bool, Flavor::Plain, sksl_es2, true},
    {"int", ScalarKind::Int32, Flavor::Plain, sksl_es2, true},
    {"short", ScalarKind::Int32, Flavor::Medium, sksl_es2},
    {"uint", ScalarKind::Uint32, Flavor::Plain, sksl_es3, true},
    {"ushort", ScalarKind::Uint32, Flavor::Medium, sksl_es3},
    {"float", ScalarKind::Float32, Flavor::Plain, sksl_es2, true},
    {"half", ScalarKind::Float32, Flavor::Medium, sksl_es2},
    {"double", ScalarKind::Float64, Flavor::Plain, sksl_pipeline, true},
};

/// Spells out the families, while the C++ compiler runs.
struct TableBuilder {
    std::array<KeywordRow, 400> rows = {};
    size_t count = 0;

    constexpr void add(const KeywordRow& row) {
        rows[count] = row;
        ++count;
    }

    constexpr void add_glsl_name(const TypeWord& word, const TypeDescription& meaning, const Gate& gate) {
        KeywordRow row = kept(type(Word(word.view()), meaning, gate));
        row.is_alias = meaning.scalar != ScalarKind::Float64;
        add(row);
    }

    constexpr void add_numeric(const NumericFamily& family, uint8_t row_count, uint8_t columns) {
        const TypeDescription meaning = {.kind = TypeKind::Scalar,
                                         .scalar = family.scalar,
                                         .rows = row_count,
                                         .columns = columns,
                                         .flavor = family.flavor};
        const bool is_oblong = columns > 1 && columns != row_count;
        const Gate gate = is_oblong && family.gate.sksl == SkslLevel::Es2 ? sksl_es3 : family.gate;
        TypeWord word;
        word += family.name.view();
        if (columns > 1) {
            word += digit_word(columns);
            word += "x";
        }
        word += row_count > 1 ? digit_word(row_count) : "";
        // Today's Skia reserves 'double' and 'dvec2', and leaves 'double2' to the user.
        const KeywordRow row = type(Word(word.view()), meaning, gate);
        add(family.scalar == ScalarKind::Float64 && row_count > 1 ? row : kept(row));
        if (!family.has_glsl_names || row_count == 1) {
            return;
        }
        add_glsl_name(numeric_word(words_of(family.scalar), row_count, columns, true), meaning, gate);
        if (columns == row_count) {
            add_glsl_name(numeric_word(family.scalar, row_count, columns), meaning, gate);
        }
    }

    constexpr void add_opaque(TypeKind kind, ScalarKind texel, ImageShape shape) {
        const Word name(opaque_word(kind, texel, shape).view());
        add(kept(type(name, {.kind = kind, .scalar = texel, .image = shape}, sksl_pipeline)));
    }

    constexpr void add_family(ImageShape shape) {
        for (const ScalarKind texel : {ScalarKind::Float32, ScalarKind::Int32, ScalarKind::Uint32}) {
            add_opaque(TypeKind::CombinedSampler, texel, shape);
            add_opaque(TypeKind::Image, texel, shape);
            // Of Vulkan's textures, SkSL has `texture2D`, and leaves `texture2DRect` to the user.
            const Word texture(opaque_word(TypeKind::Texture, texel, shape).view());
            if (texture.view() != "texture2D" && texture.view() != "texture2DRect") {
                add(plain(texture, Keyword::Reserved));
            }
        }
        if (shape.dimension != Dimension::D3 && shape.dimension != Dimension::Buffer && !shape.is_multisampled) {
            shape.is_shadow = true;
            add_opaque(TypeKind::CombinedSampler, ScalarKind::Float32, shape);
        }
    }

    constexpr void add_family(const NumericFamily& family) {
        for (uint8_t size = 1; size <= 4; ++size) {
            add_numeric(family, size, 1);
            for (uint8_t columns = 2; columns <= 4 && size > 1 && is_float(family.scalar); ++columns) {
                add_numeric(family, size, columns);
            }
        }
    }
};

constexpr TableBuilder built_table = [] {
    TableBuilder builder;
    for (const KeywordRow& row : single_words) {
        builder.add(row);
    }
    for (const Word& word : reserved_words) {
        builder.add(plain(word, Keyword::Reserved));
    }
    for (const NumericFamily& family : numeric_families) {
        builder.add_family(family);
    }
    for (const ImageShape shape : image_shapes) {
        builder.add_family(shape);
    }
    return builder;
}();

constexpr auto keywords = used_rows<built_table>();
constexpr WordIndex<keywords.size()> keyword_index(keywords);

}  // namespace

const KeywordRow* find_sksl_keyword(std::string_view word, uint32_t hash) {
    return keyword_index.find(keywords, word, hash);
}

std::span<const KeywordRow> sksl_keywords() {
    return keywords;
}

}  // namespace sheen::front
