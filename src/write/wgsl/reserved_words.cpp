#include "write/wgsl/reserved_words.h"

#include "write/text/words.h"

namespace sheen::write::wgsl {
namespace {

constexpr WordList keywords(
    "_ alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if "
    "let loop override requires return struct switch true var while NULL Self abstract active alignas alignof as asm "
    "asm_fragment async attribute auto await become binding_array cast catch class co_await co_return co_yield "
    "coherent column_major common compile compile_fragment concept const_cast consteval constexpr constinit crate "
    "debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external "
    "fallthrough filter final finally friend from fxgroup get goto groupshared highp impl implements import inline "
    "instanceof interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new "
    "nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package "
    "packoffset partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref "
    "regardless register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static "
    "static_assert static_cast std subroutine super target template this thread_local throw trait try type typedef "
    "typeid typename typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with "
    "writeonly yield ");

constexpr WordList functions(
    "abs acos acosh all any asin asinh atan atan2 atanh ceil clamp cos cosh cross degrees determinant distance dot "
    "exp exp2 floor fma fwidth ldexp length log log2 max min normalize pow radians reflect refract round saturate "
    "sign sin sinh smoothstep sqrt step tan tanh transpose trunc modf frexp array arrayLength atomic bitcast bool "
    "countLeadingZeros countOneBits countTrailingZeros dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine extractBits "
    "f16 f32 faceForward firstLeadingBit firstTrailingBit fract function fwidthCoarse fwidthFine i32 insertBits "
    "inverseSqrt mix private ptr quantizeToF16 read read_write reverseBits sampler sampler_comparison select storage "
    "storageBarrier u32 uniform workgroup workgroupBarrier write atomicAdd atomicAnd atomicCompareExchangeWeak "
    "atomicExchange atomicLoad atomicMax atomicMin atomicOr atomicStore atomicSub atomicXor pack2x16float "
    "pack2x16snorm pack2x16unorm pack4x8snorm pack4x8unorm unpack2x16float unpack2x16snorm unpack2x16unorm "
    "unpack4x8snorm unpack4x8unorm quadBroadcast quadSwapDiagonal quadSwapX quadSwapY subgroupAdd subgroupAll "
    "subgroupAnd subgroupAny subgroupBallot subgroupBroadcast subgroupBroadcastFirst subgroupElect "
    "subgroupExclusiveAdd subgroupExclusiveMul subgroupInclusiveAdd subgroupInclusiveMul subgroupMax subgroupMin "
    "subgroupMul subgroupOr subgroupShuffle subgroupShuffleDown subgroupShuffleUp subgroupShuffleXor subgroupXor "
    "textureBarrier textureDimensions textureGather textureGatherCompare textureLoad textureNumLayers "
    "textureNumLevels textureNumSamples textureSample textureSampleBias textureSampleCompare "
    "textureSampleCompareLevel textureSampleGrad textureSampleLevel textureStore texture_1d texture_2d "
    "texture_2d_array texture_3d texture_cube texture_cube_array texture_multisampled_2d ");

constexpr WordList shapes("vec mat ");

/// `vec3`, `mat2x2f`, `rgba8unorm` and their kin.
bool is_type_or_format(std::string_view word) {
    const std::string_view shape = word.substr(0, word.find_last_not_of("fhiu") + 1);
    const bool is_format = word.starts_with('r') && word.find_first_of("1238") != std::string_view::npos &&
                           (word.ends_with("norm") || word.ends_with("int") || word.ends_with("float"));
    return is_format || (shape.size() > 3 && text::is_sized_word(shape, shapes));
}

}  // namespace

bool is_keyword(std::string_view word) {
    return keywords.has(word);
}

bool is_reserved(std::string_view word) {
    return is_keyword(word) || functions.has(word) || word.starts_with(text::helper_prefix) ||
           word.starts_with("texture_depth_") || word.starts_with("texture_storage_") || is_type_or_format(word);
}

}  // namespace sheen::write::wgsl
