#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/enum_set.h"
#include "eval/scalar.h"
#include "front/tree/identifier.h"
#include "front/tree/qualifiers.h"

namespace sheen::front {

struct Expression;
struct SpirvType;
struct Struct;

enum class TypeKind : uint8_t {
    Error,  ///< The poison type: an error has been reported, and whatever meets it stays silent.
    Void,
    Scalar,
    Vector,
    Matrix,
    CooperativeMatrix,  ///< This and the next two are `ParameterizedType`s.
    TensorLayout,
    TensorView,
    Array,
    Struct,           ///< Blocks too.
    Reference,        ///< To a buffer block, by its address.
    Spirv,            ///< `spirv_type(...)`: it can be copied and passed, but has no size and no operators.
    AtomicUint,       ///< SkSL's `atomicUint`. It is no handle: it lies in memory as a `uint` does.
    CombinedSampler,  ///< `sampler2D`
    Texture,          ///< `texture2D`
    Image,            ///< `image2D`
    SubpassInput,
    Sampler,  ///< `sampler` and `samplerShadow`
    AtomicCounter,
    AccelerationStructure,
    RayQuery,
    Shader,  ///< This and the next two are the children of an SkSL runtime effect.
    ColorFilter,
    Blender,
};

/// What tells SkSL's types apart that have the same components. Only 32-bit numbers are other than `Plain`.
enum class Flavor : uint8_t {
    Plain,
    Medium,   ///< `half`, `short` and `ushort`, which are lowered as the plain types with relaxed precision.
    Literal,  ///< That of `1` and `1.0`, which take the type of what they meet.
};

/// `External` is that of `samplerExternalOES`, which is sampled like a `sampler2D`.
enum class Dimension : uint8_t { D1, D2, D3, Cube, Rect, Buffer, External };

struct ImageShape {
    Dimension dimension = Dimension::D2;
    bool is_arrayed : 1 = false;
    bool is_multisampled : 1 = false;
    bool is_shadow : 1 = false;

    constexpr bool operator==(const ImageShape&) const = default;
};

enum class LengthKind : uint8_t {
    Literal,
    Specialization,  ///< `expression` gives it. `value` is its default, which only block layout and locations may use.
    Runtime,         ///< The last member of a buffer block.
    Implicit,        ///< Not known yet; `value` is one more than the highest constant index so far.
};

/// Every expression that names an array shares its length, so settling an implicit one reaches them all. A checked
/// unit has no `Implicit` length left.
struct ArrayLength {
    LengthKind kind = LengthKind::Implicit;
    bool is_per_vertex = false;  ///< The stage's layout will give the length, so any index may be used before that.
    bool is_faulty = false;      ///< Its error has been reported, and an array with it is poison.
    uint32_t value = 0;
    const Expression* expression = nullptr;
};

/// Types other than arrays are unique, so their addresses can be compared. `same_type` compares any two.
struct Type {
    TypeKind kind = TypeKind::Error;
    ScalarKind scalar = ScalarKind::Bool;  ///< Of a scalar, a vector or a matrix, or of an image's texels.
    uint8_t rows = 0;                      ///< 1 for a scalar; a vector's size; the size of a matrix's columns.
    uint8_t columns = 0;                   ///< 1 for a scalar or a vector.
    Flavor flavor = Flavor::Plain;
    ImageShape image;
    const Type* element = nullptr;  ///< Of an array, or the block that a reference refers to.
    ArrayLength* length = nullptr;  ///< Of an array.
    Struct* structure = nullptr;
    SpirvType* spirv = nullptr;

    constexpr bool is_error() const {
        return kind == TypeKind::Error;
    }

    constexpr bool is_void() const {
        return kind == TypeKind::Void;
    }

    constexpr bool is_scalar() const {
        return kind == TypeKind::Scalar;
    }

    constexpr bool is_vector() const {
        return kind == TypeKind::Vector;
    }

    constexpr bool is_matrix() const {
        return kind == TypeKind::Matrix;
    }

    constexpr bool is_cooperative_matrix() const {
        return kind == TypeKind::CooperativeMatrix;
    }

    constexpr bool is_parameterized() const {
        return kind >= TypeKind::CooperativeMatrix && kind <= TypeKind::TensorView;
    }

    constexpr bool is_array() const {
        return kind == TypeKind::Array;
    }

    constexpr bool is_struct() const {
        return kind == TypeKind::Struct;
    }

    constexpr bool is_reference() const {
        return kind == TypeKind::Reference;
    }

    /// A scalar, a vector or a matrix, of numbers or of bools.
    constexpr bool has_components() const {
        return kind >= TypeKind::Scalar && kind <= TypeKind::Matrix;
    }

    constexpr bool is_opaque() const {
        return kind >= TypeKind::CombinedSampler;
    }

    constexpr bool is_ray_handle() const {
        return kind == TypeKind::AccelerationStructure || kind == TypeKind::RayQuery;
    }

    constexpr bool is_child() const {
        return kind >= TypeKind::Shader;
    }

    constexpr bool is_unsized_array() const {
        return is_array() && (length->kind == LengthKind::Implicit || length->kind == LengthKind::Runtime);
    }

    constexpr unsigned component_count() const {
        return unsigned{rows} * columns;
    }
};

/// What a type is, or holds at any depth.
enum class Content : uint8_t {
    Error,
    Bool,
    Integer,
    Float,
    Double,
    Integer8,  ///< This and the next two come with `Integer`.
    Integer16,
    Integer64,
    Float16,  ///< This and the next come with `Float`.
    BFloat16,
    Matrix,
    Parameterized,
    Array,
    Struct,
    Reference,
    Opaque,
    Image,
    AtomicCounter,
    AtomicUint,
    Child,  ///< It comes with `Opaque`.
    Spirv,
    UnsizedArray,
    SpecializedArray,
};

using Contents = EnumSet<Content>;

struct Member {
    Identifier name;
    const Type* type = nullptr;
    Qualifiers qualifiers;  ///< A block's member has taken over what its block declares for it.
    bool is_used = false;   ///< The source names it, read or written.
};

/// A struct or a block. `make_struct` fills in everything after `members`.
///
/// The block of a reference has no members between its forward declaration and its definition.
struct Struct {
    Identifier name;
    bool is_block = false;
    bool is_redeclared = false;           ///< A built-in block that the source spells out.
    bool is_read_only_reference = false;  ///< The block of a reference is `readonly` as a whole.
    uint32_t reference_alignment = 0;     ///< In bytes, of the block of a reference.
    uint32_t reference_size = 0;          ///< The step of arithmetic on such a reference, once some has asked for it.
    uint32_t memory_block = 0;  ///< The place of a defined reference's block among the interface's `memory_blocks`.
    std::span<Member> members;
    uint32_t index = 0;  ///< Dense within the unit.
    uint32_t depth = 0;
    uint64_t scalar_count = 0;
    Contents contents;  ///< Of the members.
};

const Type* error_type();
const Type* void_type();

/// A scalar (1 row, 1 column), a vector (1 column) or a matrix.
const Type* numeric_type(ScalarKind scalar, unsigned rows = 1, unsigned columns = 1);

/// `flavor` is ignored unless `scalar` is a 32-bit number.
const Type* numeric_type(ScalarKind scalar, unsigned rows, unsigned columns, Flavor flavor);

/// `kind` is one from `CombinedSampler` to `Sampler`. A `Sampler` has `Float32` texels and only `is_shadow` set.
const Type* opaque_type(TypeKind kind, ScalarKind texel, ImageShape shape);

/// `void`, `atomicUint` or any opaque type. `texel` and `shape` count only for the kinds of `opaque_type`.
const Type* non_numeric_type(TypeKind kind, ScalarKind texel = {}, ImageShape shape = {});

const Type* array_type(Arena& arena, const Type* element, ArrayLength length);

/// The same components, flavor included, in another shape.
inline const Type* with_shape(const Type* type, unsigned rows, unsigned columns = 1) {
    return numeric_type(type->scalar, rows, columns, type->flavor);
}

inline const Type* with_flavor(const Type* type, Flavor flavor) {
    return numeric_type(type->scalar, type->rows, type->columns, flavor);
}

/// The same shape with other components, which are plain.
inline const Type* with_scalar(const Type* type, ScalarKind scalar) {
    return numeric_type(scalar, type->rows, type->columns);
}

/// What is left when every array dimension is taken away.
inline const Type* innermost_element(const Type* type) {
    while (type->is_array()) {
        type = type->element;
    }
    return type;
}

/// A ray query, or an array of them.
inline bool is_ray_query(const Type* type) {
    return innermost_element(type)->kind == TypeKind::RayQuery;
}

/// A block, or an array of blocks.
inline bool is_block(const Type* type) {
    const Type* element = innermost_element(type);
    return element->is_struct() && element->structure->is_block;
}

/// What indexing gives: an array's element, a matrix's column or a vector's component.
const Type* indexed_type(const Type* type);

bool same_type(const Type* left, const Type* right);
Contents contents_of(const Type* type);

/// The scalars and opaque handles in a value, with unsized arrays counted as one element. Saturates at 2^32.
uint64_t scalar_count(const Type* type);

/// The product of the lengths of all dimensions, and one for a type that is no array. Saturates at 2^32 - 1.
uint32_t element_count(const Type* type);

/// How many arrays and structs lie inside each other.
uint32_t nesting_depth(const Type* type);

/// The type as GLSL writes it: "vec3", "Light[4]", "usampler2DArray".
std::string_view spell(Arena& arena, const Type* type);

/// The type as SkSL writes it: "half3", "float2x2[4]". A literal's type is spelled as the plain one.
std::string_view spell_in_sksl(Arena& arena, const Type* type);

}  // namespace sheen::front
