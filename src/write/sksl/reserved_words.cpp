#include "write/sksl/reserved_words.h"

#include "write/text/words.h"

namespace sheen::write::sksl {
namespace {

constexpr WordList keywords(
    "asm attribute blender break buffer case cast class colorFilter const continue default discard do double else "
    "enum extern external false fixed flat for goto highp if in inline inout input interface invariant layout long "
    "lowp mediump namespace noinline noperspective out output packed pixel_local precision public readonly return "
    "shader sizeof static struct superp switch template this true typedef uniform union unsigned using varying void "
    "volatile while workgroup writeonly atomicUint sampler subpassInput subpassInputMS colorSpaceXform texture1D "
    "texture2D texture3D ");

constexpr WordList functions(
    "abs acos acosh all any asin asinh atan atan2 atanh ceil clamp cos cosh cross degrees determinant distance dot "
    "exp exp2 floor fma fwidth ldexp length log log2 max min normalize pow radians reflect refract round saturate "
    "sign sin sinh smoothstep sqrt step tan tanh transpose trunc modf frexp dFdx dFdy equal faceforward "
    "floatBitsToInt floatBitsToUint fract fromLinearSrgb greaterThan greaterThanEqual intBitsToFloat inverse "
    "inversesqrt isinf isnan lessThan lessThanEqual matrixCompMult mix mod not notEqual outerProduct packUnorm2x16 "
    "premul roundEven toLinearSrgb uintBitsToFloat unpackUnorm2x16 unpremul ");

constexpr WordList number_types("bool int uint short ushort half float double vec ivec uvec bvec dvec hvec fvec mat ");

/// GLSL's, such as `isampler2DArray` and `imageCube`.
bool is_opaque_type(std::string_view word) {
    for (const std::string_view stem : {"sampler", "isampler", "usampler", "image", "iimage", "uimage"}) {
        const std::string_view rest = word.starts_with(stem) ? word.substr(stem.size()) : "";
        if (rest.find('D') == 1 || rest.starts_with("Cube") || rest == "Buffer" || rest == "ExternalOES") {
            return true;
        }
    }
    return false;
}

}  // namespace

bool is_keyword(std::string_view word) {
    return keywords.has(word) || text::is_sized_word(word, number_types) || word.starts_with("gl_") ||
           word.starts_with("sk_") || is_opaque_type(word);
}

bool is_reserved(std::string_view word) {
    return is_keyword(word) || functions.has(word) || word.starts_with(text::helper_prefix) ||
           word.starts_with("sheen_");
}

}  // namespace sheen::write::sksl
