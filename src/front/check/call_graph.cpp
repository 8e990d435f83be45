// What only all functions together can show: the entry point, recursion and missing bodies.

#include "front/check/functions.h"
#include "front/sksl/effects.h"

namespace sheen::front {
namespace {

constexpr diag::Error missing_main{"missing-main", "the shader has no '{}'"};
constexpr diag::Error recursion{"recursion", "this call makes '{}' recursive, which {} does not allow"};
constexpr diag::Error missing_body{"missing-body", "'{}' is called, but never defined"};

/// A depth-first walk with a stack of its own, since a chain of calls can be of any length.
class CallWalk {
public:
    explicit CallWalk(Context& context)
        : context_(context), states_(context.arena.make_array<State>(context.unit.functions.size())) {}

    /// Walks from a call that runs, and lists what it reaches.
    void walk_reachable(const CallSite& call) {
        is_reachable_ = true;
        walk(call);
    }

    /// Walks a function that nothing reaches, where recursion is an error all the same.
    void walk_unreachable(Function* function) {
        is_reachable_ = false;
        walk({function, function->name.span});
    }

private:
    enum class State : uint8_t { Unvisited, Open, Done };

    struct Frame {
        const Function* function;
        uint32_t next_call;
    };

    void walk(const CallSite& start) {
        visit(start);
        while (!stack_.empty()) {
            Frame& frame = stack_.back();
            if (frame.next_call == frame.function->calls.size()) {
                finish(*frame.function);
                stack_.pop_back();
            } else {
                ++frame.next_call;
                visit(frame.function->calls[frame.next_call - 1]);
            }
        }
    }

    void visit(const CallSite& call) {
        const Function& callee = *call.callee;
        State& state = states_[callee.index];
        if (state == State::Open) {
            context_.report(recursion, call.span, callee.name.text, context_.language.is_sksl() ? "SkSL" : "GLSL");
        }
        if (state != State::Unvisited) {
            return;
        }
        // After an earlier error, the body may be there under a faulty header. Like 'main', it may be in another file.
        // SkSL has no other files, and wants a body for every call.
        const bool needs_body = context_.language.is_sksl() || (is_reachable_ && context_.requires_main);
        if (callee.body == nullptr && needs_body && was_sound_) {
            context_.report(missing_body, call.span, callee.name.text).note(callee.name.span, "it is declared here");
        }
        state = State::Open;
        stack_.push_back(context_.arena, {&callee, 0});
    }

    void finish(const Function& function) {
        states_[function.index] = State::Done;
        if (is_reachable_) {
            context_.unit.reachable_functions.push_back(context_.arena, &function);
        }
    }

    Context& context_;
    std::span<State> states_;
    ArenaVector<Frame> stack_;
    bool is_reachable_ = false;
    bool was_sound_ = !context_.diagnostics.has_errors();
};

Function* find_entry_point(Context& context) {
    Function* function = context.overloads.get(context.names.intern("main"));
    while (function != nullptr && function->body == nullptr) {
        function = function->next_overload;
    }
    return function;
}

}  // namespace

void check_call_graph(Context& context, Span end) {
    CallWalk walk(context);
    Function* entry_point = find_entry_point(context);
    context.unit.entry_point = entry_point;
    for (const CallSite& call : context.initializer_calls) {
        walk.walk_reachable(call);
    }
    if (entry_point != nullptr) {
        walk.walk_reachable({entry_point, entry_point->name.span});
    } else if (context.requires_main && !context.diagnostics.has_errors()) {
        context.report(
            missing_main, end,
            context.language.is_runtime_effect() ? sksl::describe_effect_main(context.language) : "void main()");
    }
    for (Function* function : context.unit.functions) {
        if (function->body != nullptr) {
            walk.walk_unreachable(function);
        }
    }
}

}  // namespace sheen::front
