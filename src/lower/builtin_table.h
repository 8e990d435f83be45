#pragma once

#include <cstdint>

#include "eval/scalar.h"
#include "front/builtins/intrinsic.h"
#include "ir/opcode.h"

// Which instruction each built-in function becomes.

namespace sheen::lower {

/// How a call's arguments become an instruction's operands.
enum class Form : uint8_t {
    None,
    Plain,    ///< As they are.
    Splat,    ///< A scalar among vectors is widened first.
    Pair,     ///< The instruction has two results: the call's value and its `out` argument.
    Product,  ///< The instruction has two results, the low and the high half, for the two `out` arguments.
    Dot,
    IntegerDot,
    Bits,  ///< Plain for 32-bit integers, and built from that for others.
    Select,
    PerColumn,
    Helper,  ///< One of SkSL's short formulas.
    Blend,
    Interpolation,
    MeshLaunch,  ///< The payload, if there is one, comes last.
    Lookup,
    Fetch,
    Gather,
    Query,
    Clock,
    Zero,  ///< The arguments are evaluated for their effects alone.
    ImageLoad,
    ImageStore,
    Cooperative,
    Subgroup,  ///< The subgroup's scope comes first.
    Reduce,
    InclusiveScan,
    ExclusiveScan,
    QuadSwap,
    Ballot,
    PerComponent,  ///< The instruction takes only a scalar as its first operand.
    ScopedBarrier,
    Atomic,
    RayData,   ///< The last argument is passed as a pointer.
    RayQuery,  ///< The second argument says which intersection is meant.
    Barrier,
    Effect,  ///< A call of a function that is added to an SkSL runtime effect.
};

struct Recipe {
    Form form = Form::None;
    ir::Opcode opcode = ir::Native::None;
};

/// `scalar` is the kind of the first parameter's components.
Recipe recipe_for(front::Intrinsic intrinsic, ScalarKind scalar);

}  // namespace sheen::lower
