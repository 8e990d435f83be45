#pragma once

#include <cstdint>

#include "base/arena_vector.h"
#include "base/optional_number.h"
#include "front/check/context.h"
#include "front/interface/ranges.h"

namespace sheen::front {

struct Subroutine {
    Function* function = nullptr;
    OptionalNumber index;
};

struct SubroutineType {
    Function* signature = nullptr;   ///< As the source declares it.
    Function* dispatcher = nullptr;  ///< Made for the first call.
    Span first_call;
    ArenaVector<const Subroutine*> members;
};

struct SubroutineState {
    NameMap<SubroutineType*> types_by_name;
    ArenaVector<SubroutineType*> types;
    ArenaVector<Subroutine*> subroutines;  ///< In order of definition.
    Ranges indices;
    Ranges locations;  ///< They are not those of other uniforms.
};

/// The function that the calls through uniforms of `type` go to.
Function& dispatcher_of(Context& context, SubroutineType& type);

/// Gives that function its body. The type has members, and each has its index.
void define_dispatcher(Context& context, const SubroutineType& type);

}  // namespace sheen::front
