#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/enum_set.h"
#include "eval/scalar.h"
#include "front/builtins/intrinsic.h"
#include "front/dialects/gate.h"
#include "front/tree/qualifiers.h"
#include "front/tree/type.h"

// The generic signatures of built-in functions. signature_notation.h says how they are written.

namespace sheen::front {

using ScalarKinds = EnumSet<ScalarKind, uint16_t>;

/// How many rows or columns a type has. The first four are worth their own number.
enum class Extent : uint8_t {
    One = 1,
    Two,
    Three,
    Four,
    N,            ///< The same throughout the signature: two to four, or one to four in a `genFType` or its like.
    M,            ///< A second such number, from two to four.
    Coordinates,  ///< As many as it takes to name a texel of the signature's image.
};

/// A type, parts of which a `Binding` may have to fill in.
struct TypePattern {
    TypeKind kind = TypeKind::Void;  ///< `Scalar` stands for vectors and matrices too.
    ScalarKind scalar = ScalarKind::Float32;
    Flavor flavor = Flavor::Plain;
    bool has_generic_scalar = false;
    bool has_generic_shape = false;  ///< Only `image.is_multisampled` counts.
    Extent rows = Extent::One;
    Extent columns = Extent::One;
    uint8_t array_length = 0;  ///< Zero where it is not an array.
    ImageShape image;

    constexpr bool operator==(const TypePattern&) const = default;
};

enum class Direction : uint8_t { In, Out, InOut };

struct Parameter {
    TypePattern type;
    Direction direction = Direction::In;
    Precision precision = Precision::None;  ///< If it has one, this counts in place of the argument's.
    bool affects_precision = true;
    bool must_be_constant = false;
    bool is_read_only = false;  ///< Of an image: the function never writes it.
    bool is_write_only = false;
    uint8_t name_index = 0;  ///< Many parameters share a name.

    std::string_view name() const;

    constexpr bool operator==(const Parameter&) const = default;
};

struct Signature {
    uint16_t gate_index = 0;  ///< Many signatures share a gate.
    Intrinsic intrinsic = {};
    ScalarKinds scalars;  ///< What the generic scalar may be. Never empty.
    TypePattern result;
    Precision result_precision = Precision::None;  ///< If it has none, the highest of the parameters' is taken.
    uint8_t smallest_n = 2;
    bool has_side_effects = false;
    bool is_of_older_sksl = false;  ///< Newer programs may use its name, and their functions hide it.
    uint8_t required_count = 0;     ///< The parameters after these are optional.
    uint8_t parameter_count = 0;
    uint16_t first_parameter = 0;  ///< See `parameters_of`.

    const Gate& gate() const;

    constexpr bool takes(size_t argument_count) const {
        return argument_count >= required_count && argument_count <= parameter_count;
    }
};

/// The choices that turn a generic signature into one overload. Each is made by the first argument that needs it.
struct Binding {
    bool has_scalar = false;
    ScalarKind scalar = ScalarKind::Float32;
    uint8_t n = 0;  ///< Zero until it is chosen, as is `m`.
    uint8_t m = 0;
    ImageShape image;
};

/// Makes the choices that `pattern` needs and that are still open, coming as near to `type` as `signature` allows.
void deduce(const Signature& signature, const TypePattern& pattern, const Type& type, Binding& binding);

/// Deduces, and says whether `pattern` then is `type`.
bool match(const Signature& signature, const TypePattern& pattern, const Type& type, Binding& binding);

/// Makes the choices that are still open, in any way that `signature` allows.
void complete(const Signature& signature, Binding& binding);

const Type* instantiate(Arena& arena, const TypePattern& pattern, const Binding& binding);

/// Whether `language` has any of the signatures.
bool has_open_signature(std::span<const Signature> signatures, const Language& language);

/// The kinds of component that the built-in functions have overloads for in `language`.
ScalarKinds overload_kinds(const Language& language);

}  // namespace sheen::front
