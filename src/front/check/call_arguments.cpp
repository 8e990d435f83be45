#include "front/check/call_arguments.h"

#include "front/check/access.h"
#include "front/check/conversions.h"
#include "front/check/nodes.h"

namespace sheen::front {

const Expression* pass_argument(Context& context, const Expression* argument, const Type* type, Direction direction) {
    if (innermost_element(type)->is_opaque()) {
        note_use(argument);
        return argument;
    }
    if (direction != Direction::Out && !check_read(context, argument)) {
        return make_error(context, argument->span);
    }
    if (direction == Direction::In) {
        return argument->type == type ? argument : try_convert(context, argument, type);
    }
    const char* action = direction == Direction::Out ? "bind an 'out' parameter to" : "bind an 'inout' parameter to";
    return check_write(context, argument, action) ? argument : make_error(context, argument->span);
}

void abandon_arguments(Expressions arguments) {
    for (const Expression* argument : arguments) {
        note_use(argument);
    }
}

}  // namespace sheen::front
